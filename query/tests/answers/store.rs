//! Snapshots in a store: naming, refreshing, repair and refusal.

use onecarta_generator::Format;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::{Error, Silent};
use onecarta_query::search::{SearchOptions, search};
use onecarta_query::stats::snapshots;
use serde_json::json;

use crate::support::*;

fn first_hit(base: &Indexed, words: &str) -> serde_json::Value {
    to_json(search(
        &base.project.store().open(None).unwrap(),
        words,
        SearchOptions::default(),
    ))["hits"][0]["name"]
        .clone()
}

#[test]
fn a_snapshot_outlives_its_sources_and_can_be_dropped() {
    let demo = Indexed::demo();
    std::fs::remove_dir_all(demo.project.path("")).unwrap();
    assert_eq!(first_hit(&demo, "склады"), "Справочник.Склады");
    let Indexed { snapshot, project } = demo;
    drop(snapshot);
    project.store().remove("торговля", &Silent).unwrap();
    assert_has(
        &to_json(snapshots(&project.store())),
        json!({"snapshots": [], "snapshot": null}),
    );
    assert_eq!(
        std::fs::read_dir(project.store().folder().join("generations"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn another_source_never_takes_a_snapshot_over_and_the_first_stays_default() {
    let project = Project::demo(Format::Designer);
    let store = project.store();
    let index = |path, name| store.index(&SourcePaths::of(project.path(path)), name, &Silent);
    for (path, asked, name) in [
        ("base", None, "Торговля"),
        ("", None, "Торговля-2"),
        ("base", None, "Торговля"),
        ("base", Some("v1.0"), "v1.0"),
    ] {
        assert_eq!(index(path, asked).unwrap().name(), name);
    }
    assert_eq!(store.open(None).unwrap().name(), "Торговля");
    store.set_default("V1.0", &Silent).unwrap();
    assert_eq!(store.open(None).unwrap().name(), "v1.0");
    store.remove("v1.0", &Silent).unwrap();
    assert_eq!(
        names(&to_json(snapshots(&store))["snapshots"]),
        "Торговля Торговля-2"
    );
    assert_eq!(store.open(None).unwrap().name(), "Торговля");
    assert!(matches!(
        index("base", Some("../x")),
        Err(Error::BadSnapshotName { .. })
    ));
}

#[test]
fn a_refresh_builds_again_only_when_the_sources_have_changed() {
    let project = Project::demo(Format::Designer);
    let paths = SourcePaths {
        main: project.path("base"),
        extensions: vec![project.path("extension")],
        code: false,
    };
    let mut generation = project
        .store()
        .index(&paths, None, &Silent)
        .unwrap()
        .info()
        .generation
        .clone();
    let mut is_rebuilt = || {
        let snapshot = project
            .store()
            .refresh(&project.path("base"), None, &Silent)
            .unwrap();
        assert_eq!(snapshot.info().layers.len(), 2);
        std::mem::replace(&mut generation, snapshot.info().generation.clone()) != generation
    };
    assert!(!is_rebuilt());
    project.edit("base/Catalogs/Склады.xml", "Warehouses", "Warehouses");
    assert!(!is_rebuilt(), "written again with the same content");

    let file = project.path("extension/Catalogs/Контрагенты.xml");
    let modified = file.metadata().unwrap().modified().unwrap();
    project.edit("extension/Catalogs/Контрагенты.xml", "Bonus", "Bogus");
    std::fs::File::options()
        .write(true)
        .open(file)
        .unwrap()
        .set_modified(modified)
        .unwrap();
    assert!(is_rebuilt(), "an edit that keeps size and time");
    project.write(
        "base/Catalogs/Склады/Ext/Help/ru.html",
        "<p>Где лежит товар</p>",
    );
    assert!(is_rebuilt(), "a new optional file");
    std::fs::remove_file(project.path("base/Catalogs/Договоры.xml")).unwrap();
    assert!(is_rebuilt(), "a removed file");
    assert!(!is_rebuilt());
}

#[test]
fn an_open_snapshot_stays_whole_while_it_is_replaced() {
    let demo = Indexed::demo();
    demo.project
        .edit("base/Catalogs/Склады.xml", "Warehouses", "Sheds");
    demo.project
        .store()
        .refresh(&demo.project.path(""), None, &Silent)
        .unwrap();
    assert_eq!(first_hit(&demo, "sheds"), "Справочник.Склады");
    assert_eq!(
        to_json(search(&demo.snapshot, "sheds", SearchOptions::default()))["hits"],
        json!([])
    );
    assert_eq!(
        demo.show("Справочник.Склады")["synonyms"]["en"],
        "Warehouses"
    );
}

#[test]
fn a_text_index_that_is_lost_damaged_or_foreign_is_rebuilt_from_the_database() {
    let demo = Indexed::demo();
    let other = Project::new().object("Catalog.Другой", "", "").index();
    let text = demo.generation().join("text");
    let damages: [&dyn Fn(); 3] = [
        &|| std::fs::remove_dir_all(&text).unwrap(),
        &|| std::fs::write(text.join("meta.json"), "{").unwrap(),
        &|| {
            std::fs::remove_dir_all(&text).unwrap();
            std::fs::rename(other.generation().join("text"), &text).unwrap();
        },
    ];
    for damage in damages {
        damage();
        assert_eq!(
            first_hit(&demo, "покупателя долг"),
            "Документ.РеализацияТоваров.Форма.ФормаДокумента"
        );
        assert!(
            std::fs::read_to_string(text.join("meta.json"))
                .unwrap()
                .contains(&demo.snapshot.info().generation)
        );
    }
}

#[test]
fn a_newer_or_damaged_store_is_refused_by_name_and_a_build_mends_a_damaged_one() {
    let demo = Indexed::demo();
    let store = demo.project.store();
    let database = demo.generation().join("model.sqlite");
    let Indexed { snapshot, project } = demo;
    drop(snapshot);

    let mut bytes = std::fs::read(&database).unwrap();
    let user_version = 60..64;
    bytes[user_version].copy_from_slice(&99u32.to_be_bytes());
    std::fs::write(&database, &bytes).unwrap();
    assert!(matches!(
        store.open(None),
        Err(Error::NewerFormat { found: 99, .. })
    ));

    std::fs::write(&database, &bytes[..100]).unwrap();
    assert!(matches!(store.open(None), Err(Error::Damaged { .. })));
    assert!(to_json(snapshots(&store))["snapshots"][0]["problem"].is_string());
    assert_eq!(
        store
            .refresh(&project.path(""), None, &Silent)
            .unwrap()
            .info()
            .counts
            .objects,
        31
    );

    std::fs::write(store.folder().join("catalog.json"), r#"{"format": 99}"#).unwrap();
    assert!(matches!(
        store.refresh(&project.path(""), None, &Silent),
        Err(Error::NewerFormat { .. })
    ));
    only_entry(&store.folder().join("generations"));
}

#[test]
fn one_changed_byte_is_never_served_or_packed_and_a_build_mends_it() {
    let demo = Indexed::demo();
    let store = demo.project.store();
    let database = demo.generation().join("model.sqlite");
    let mut bytes = std::fs::read(&database).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(&database, bytes).unwrap();

    let pack = demo.project.path("demo.pack");
    assert!(
        matches!(
            demo.snapshot.pack(&pack, &Silent),
            Err(Error::Damaged { .. })
        ) && !pack.exists()
    );
    let refusal = store.open(None).err().unwrap().to_string();
    assert!(
        refusal.contains("checksum") && refusal.contains("onecarta index"),
        "{refusal}"
    );
    store
        .refresh(&demo.project.path(""), None, &Silent)
        .unwrap();
    store.open(None).unwrap().verify().unwrap();
}

#[test]
fn damage_is_not_carried_through_an_update() {
    let demo = Indexed::demo();
    let database = demo.generation().join("model.sqlite");
    demo.project
        .edit("base/Catalogs/Склады.xml", "Warehouses", "Sheds");
    let store = demo.project.store();
    store
        .refresh(&demo.project.path(""), None, &Silent)
        .unwrap();
    // The update shares this file with the generation before it.
    let mut bytes = std::fs::read(&database).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(&database, bytes).unwrap();
    assert!(matches!(store.open(None), Err(Error::Damaged { .. })));
    demo.project
        .edit("base/Catalogs/Склады.xml", "Sheds", "Stores");
    store
        .refresh(&demo.project.path(""), None, &Silent)
        .unwrap()
        .verify()
        .unwrap();
}
