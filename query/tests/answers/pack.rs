//! Packs: what they answer, what they record, and what is refused.

use std::path::{Path, PathBuf};

use onecarta_generator::Format;
use onecarta_indexer::store::Store;
use onecarta_indexer::{Error, Silent};
use onecarta_query::search::{SearchOptions, search};
use serde_json::{Value, json};

use crate::support::*;

fn packed(base: &Indexed) -> PathBuf {
    let file = base.project.store().folder().with_file_name("demo.pack");
    base.snapshot.pack(&file, &Silent).unwrap();
    file
}

#[test]
fn a_pack_answers_elsewhere_as_its_snapshot_did_and_holds_no_path() {
    let demo = Project::demo(Format::Designer).index_with_code();
    // An update, with a new first object, so that there is a patch and ids are out of order.
    demo.project.write(
        "base/Catalogs/Первый.xml",
        descriptor("Catalog", "Первый", "", ""),
    );
    demo.project.edit(
        "base/Configuration.xml",
        "<Catalog>",
        "<Catalog>Первый</Catalog><Catalog>",
    );
    let mut demo = demo.project.index_with_code();
    let file = packed(&demo);
    let elsewhere = Project::new();
    let unpacked = elsewhere.store().unpack(&file, None, &Silent).unwrap();
    let database = std::fs::read(
        only_entry(&elsewhere.store().folder().join("generations")).join("model.sqlite"),
    )
    .unwrap();
    let root = demo.project.path("").to_string_lossy().into_owned();
    assert!(!String::from_utf8_lossy(&database).contains(&root));
    let direct = elsewhere.store().open_pack(&file).unwrap();
    for snapshot in [unpacked, direct] {
        let mut opened = Indexed {
            snapshot,
            project: Project::new(),
        };
        assert_eq!(opened.export(), demo.export());
        assert_eq!(opened.answers(), demo.answers());
        assert_eq!(
            opened.stats()["content_hash"],
            demo.snapshot.content_hash().unwrap()
        );
    }
}

#[test]
fn the_content_hash_follows_the_model_and_not_its_place_or_line_ends() {
    let hash = |edit: &dyn Fn(&Project)| {
        let project = Project::demo(Format::Designer);
        edit(&project);
        project.index_with_code().snapshot.content_hash().unwrap()
    };
    let to_unix = |project: &Project| {
        for file in walkdir::WalkDir::new(project.path(""))
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            std::fs::write(
                file.path(),
                std::fs::read_to_string(file.path())
                    .unwrap()
                    .replace("\r\n", "\n"),
            )
            .unwrap();
        }
    };
    assert_eq!(hash(&|_| ()), hash(&to_unix));
    assert_ne!(
        hash(&|_| ()),
        hash(&|project| project.edit("base/Catalogs/Склады.xml", "Warehouses", "Warehauses"))
    );
}

/// A pack with another header, and a checksum that is right.
fn resealed(pack: &[u8], edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let end = 24 + u32::from_le_bytes(pack[20..24].try_into().unwrap()) as usize;
    let mut header = serde_json::from_slice(&pack[24..end]).unwrap();
    edit(&mut header);
    let header = serde_json::to_vec(&header).unwrap();
    let body = [
        &pack[..20],
        &(header.len() as u32).to_le_bytes(),
        &header,
        &pack[end..pack.len() - 16],
    ]
    .concat();
    [&body[..], &xxhash_rust::xxh3::xxh3_128(&body).to_le_bytes()].concat()
}

#[test]
fn a_cut_altered_newer_or_hostile_pack_is_refused_by_name_and_changes_no_snapshot() {
    let demo = Indexed::demo();
    let file = packed(&demo);
    let store = demo.project.store();
    let good = std::fs::read(&file).unwrap();
    store.open_pack(&file).unwrap();
    let files = || {
        walkdir::WalkDir::new(store.folder().parent().unwrap())
            .sort_by_file_name()
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .collect::<Vec<_>>()
    };
    let before = (
        files(),
        std::fs::read(store.folder().join("catalog.json")).unwrap(),
    );
    let with_byte = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let named = |name: &str| resealed(&good, |header| header["files"][1]["name"] = json!(name));
    for (bad, cause) in [
        (Vec::new(), "cut off"),
        (good[..20].to_vec(), "cut off"),
        (good[..60].to_vec(), "cut off"),
        (good[..good.len() - 1].to_vec(), "cut off"),
        (with_byte(good.len() / 2, !good[good.len() / 2]), "altered"),
        ([&good[..], b"x"].concat(), "altered"),
        (
            b"version https://git-lfs.github.com/spec/v1".to_vec(),
            "not a pack",
        ),
        (with_byte(16, 99), "update onecarta"),
        (named("../../../outside"), "no snapshot has"),
        (named("text/../../../outside"), "no snapshot has"),
        (named("patch.sqlite"), "no snapshot has"),
        (
            resealed(&good, |header| {
                header["files"][0]["bytes"] = json!(u64::MAX)
            }),
            "expand",
        ),
        (
            resealed(&good, |header| header["files"][0]["bytes"] = json!(100)),
            "size that it declares",
        ),
        (
            resealed(&good, |header| {
                header["files"][1]["name"] = json!("model.sqlite")
            }),
            "not a snapshot",
        ),
    ] {
        std::fs::write(&file, bad).unwrap();
        for opened in [
            store.unpack(&file, Some("Торговля"), &Silent),
            store.open_pack(&file),
        ] {
            let message = opened.err().unwrap().to_string();
            assert!(
                message.contains(cause) && message.contains("demo.pack"),
                "{cause}: {message}"
            );
        }
        assert_eq!(
            (
                files(),
                std::fs::read(store.folder().join("catalog.json")).unwrap()
            ),
            before,
            "{cause}"
        );
    }
}

#[test]
fn packing_and_unpacking_replace_only_packs() {
    let demo = Indexed::demo();
    let source = demo.project.path("base/Configuration.xml");
    assert!(matches!(
        demo.snapshot.pack(&source, &Silent),
        Err(Error::WouldOverwrite { .. })
    ));
    assert_eq!(packed(&demo), packed(&demo));
    for _ in 0..2 {
        assert_eq!(
            demo.project
                .store()
                .unpack(&packed(&demo), None, &Silent)
                .unwrap()
                .name(),
            "Торговля-2"
        );
    }
}

/// Never rewrite these files: they stand for what users have stored. A new format adds a folder.
#[test]
fn the_stores_and_packs_of_every_format_still_open_whole() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    for format in 1..=onecarta_indexer::store::FORMAT {
        let from = kept.join(format.to_string());
        let project = Project::new();
        for file in walkdir::WalkDir::new(from.join("store"))
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            project.write(
                file.path().strip_prefix(&from).unwrap().to_str().unwrap(),
                std::fs::read(file.path()).unwrap(),
            );
        }
        let store = Store::at(project.path("store"));
        for snapshot in [
            store.open(None).unwrap(),
            store.open_pack(&from.join("demo.pack")).unwrap(),
        ] {
            let mut opened = Indexed {
                snapshot,
                project: Project::new(),
            };
            assert_eq!(opened.export().len(), 44);
            assert_has(
                &opened.show("Справочник.Склады"),
                json!({"synonyms": {"en": "Depots"}, "support": {"status": "locked"}}),
            );
            assert_eq!(
                to_json(search(&opened.snapshot, "depots", SearchOptions::default()))["hits"][0]["name"],
                "Справочник.Склады"
            );
            assert_eq!(
                opened.show("ОбщийМодуль.Ценообразование.СуммаСтроки")["method"]["intercepted_by"]
                    [0]["how"],
                "ChangeAndValidate"
            );
            assert_has(
                &opened.stats()["problems"],
                json!([{"file": "Catalogs/Договоры/Ext/Predefined.xml"}]),
            );
            assert!(
                opened
                    .answers()
                    .iter()
                    .all(|answer| answer["error"].is_null())
            );
        }
    }
}
