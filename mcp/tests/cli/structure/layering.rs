//! Imports run one way, and each crate keeps to its own tools.

use std::path::Path;
use std::process::Command;

/// Every crate that `package` is built from.
fn crates_of(package: &str) -> Vec<String> {
    let arguments = [
        "tree",
        "--locked",
        "--edges",
        "normal",
        "--prefix",
        "none",
        "--package",
        package,
    ];
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .filter_map(|line| line.split(' ').next())
        .map(str::to_owned)
        .collect()
}

/// The source files of `folder` that name `word`.
fn naming(folder: &str, word: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("..")
        .join(folder);
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|file| file.file_type().is_file());
    let found = files
        .filter(|file| std::fs::read_to_string(file.path()).is_ok_and(|text| text.contains(word)));
    found
        .map(|file| {
            file.path()
                .strip_prefix(&root)
                .unwrap()
                .to_string_lossy()
                .replace('\\', "/")
        })
        .collect()
}

#[test]
fn each_crate_stands_only_on_those_below_it() {
    let layers = [
        "onecarta-syntax",
        "onecarta-indexer",
        "onecarta-query",
        "onecarta-editor",
        "onecarta-platform",
        "onecarta-deploy",
        "onecarta-debugger",
        "onecarta-driver",
        "onecarta",
    ];
    for (at, layer) in layers.iter().enumerate() {
        let all = crates_of(layer);
        let has = |name: &str| all.iter().any(|known| known == name);
        let is_allowed =
            |name: &String| !name.starts_with("onecarta") || layers[..=at].contains(&name.as_str());
        assert!(all.iter().all(is_allowed), "{layer}: {all:?}");
        assert_eq!(
            [has("tokio"), has("rmcp"), has("clap")],
            [at >= 7, at == 8, at == 8],
            "{layer}"
        );
    }
}

#[test]
fn only_the_readers_parse_sources_and_only_the_transports_know_the_protocol() {
    for (folder, word, allowed) in [
        ("indexer/src", "quick_xml", &["read/"][..]),
        (
            "mcp/src",
            "rmcp",
            &[
                "server/handler.rs",
                "server/stdio.rs",
                "server/http.rs",
                "server/tests.rs",
            ],
        ),
    ] {
        let files = naming(folder, word);
        assert!(
            !files.is_empty()
                && files
                    .iter()
                    .all(|file| allowed.iter().any(|start| file.starts_with(start))),
            "{files:?}"
        );
    }
    assert_eq!(naming("query/src", "quick_xml"), [""; 0]);
}
