//! A build that dies at each step of publishing. Fail points are process-wide, so this file holds
//! one test.

use std::panic::{AssertUnwindSafe, catch_unwind};

use onecarta_generator::{Format, demo};
use onecarta_indexer::Silent;
use onecarta_indexer::model::{Kind, Property};
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Store;

#[test]
fn a_build_that_dies_leaves_the_old_snapshot_or_the_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let base = folder.path().join("base");
    let extension = folder.path().join("extension");
    onecarta_generator::write(&demo::base(), Format::Designer, &base).unwrap();
    onecarta_generator::write(&demo::extension(), Format::Designer, &extension).unwrap();
    let old = SourcePaths::of(base.clone());
    let new = SourcePaths {
        main: base,
        extensions: vec![extension],
        code: false,
    };
    let store = Store::at(folder.path().join("store"));

    for (point, is_published) in [
        ("build::objects-read", false),
        ("build::bodies-written", false),
        ("store::before-pointer", false),
        ("store::drafted", false),
        ("store::after-pointer", true),
    ] {
        store.rebuild(&old, None, &Silent).unwrap();
        let generations = std::fs::read_dir(store.folder().join("generations"))
            .unwrap()
            .count();
        assert_eq!(
            generations, 1,
            "what the build before {point} left behind is swept"
        );

        fail::cfg(point, "panic").unwrap();
        assert!(
            catch_unwind(AssertUnwindSafe(|| store
                .index(&new, None, &Silent)
                .map(drop)))
            .is_err(),
            "{point} is never reached"
        );
        fail::remove(point);

        let snapshot = store.open(None).unwrap();
        assert_eq!(
            snapshot.object(Kind::Catalog, "Лояльность_Карты").is_some(),
            is_published,
            "{point}"
        );
        assert_eq!(
            snapshot.info().layers.len(),
            1 + usize::from(is_published),
            "{point}"
        );
        assert!(
            snapshot
                .listings()
                .unwrap()
                .iter()
                .all(|listing| snapshot.load(listing.id).is_ok()),
            "{point}"
        );

        // The same step of an update.
        let file = old.main.join("Catalogs/Склады.xml");
        let text = std::fs::read_to_string(&file).unwrap();
        store.rebuild(&old, None, &Silent).unwrap();
        std::fs::write(&file, text.replace("<Comment/>", "<Comment>new</Comment>")).unwrap();
        fail::cfg(point, "panic").unwrap();
        assert!(
            catch_unwind(AssertUnwindSafe(|| store
                .index(&old, None, &Silent)
                .map(drop)))
            .is_err(),
            "{point} is never reached"
        );
        fail::remove(point);
        let comment = store
            .open(None)
            .unwrap()
            .object(Kind::Catalog, "Склады")
            .unwrap()
            .word(Property::Comment)
            .to_owned();
        assert_eq!(comment == "new", is_published, "{point}");
        std::fs::write(&file, text).unwrap();
    }
}
