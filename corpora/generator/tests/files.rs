use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use onecarta_generator::{Format, demo, random};

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    entries
        .map(|entry| {
            (
                entry.path().strip_prefix(folder).unwrap().to_owned(),
                std::fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn the_committed_demo_is_current() {
    let fresh = tempfile::tempdir().unwrap();
    demo::write(fresh.path()).unwrap();
    let fresh = files(fresh.path());
    let committed = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../demo"));
    let stale: Vec<_> = fresh
        .keys()
        .chain(committed.keys())
        .filter(|path| fresh.get(*path) != committed.get(*path))
        .collect();
    assert!(
        stale.is_empty(),
        "delete corpora/demo and run `cargo run -p onecarta-generator -- demo corpora/demo`: \
         {stale:?}"
    );
}

#[test]
fn the_seed_alone_decides_the_files() {
    let generate = |seed| {
        let folder = tempfile::tempdir().unwrap();
        random::write(random::LEAST_OBJECTS, seed, Format::Designer, folder.path()).unwrap();
        files(folder.path())
    };
    assert!(generate(7) == generate(7));
    assert!(generate(7) != generate(8));
}
