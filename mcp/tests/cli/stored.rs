//! What users stored with each release. Never rewrite those files. A release that changes or adds a
//! format adds a folder with those things, and the rest is taken from the release before it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use onecarta_driver::named::has;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::Scratch;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = std::fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = listing.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn copy_into(scratch: &Scratch, thing: &Path) {
    for file in WalkDir::new(thing).into_iter().map(Result::unwrap) {
        let below = file.path().strip_prefix(thing.parent().unwrap()).unwrap();
        let to = scratch.0.path().join(below);
        if file.file_type().is_dir() {
            std::fs::create_dir(to).unwrap();
        } else {
            std::fs::copy(file.path(), to).unwrap();
        }
    }
}

/// One for each release, the oldest first.
fn copies() -> Vec<Scratch> {
    let mut things = BTreeMap::new();
    let mut copies = Vec::new();
    for release in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")) {
        for thing in entries(&release) {
            things.insert(thing.file_name().unwrap().to_owned(), thing);
        }
        let scratch = Scratch::new();
        for thing in things.values() {
            copy_into(&scratch, thing);
        }
        copies.push(scratch);
    }
    assert!(copies.len() > 1);
    copies
}

#[track_caller]
fn expect(scratch: &Scratch, arguments: &[&str], expected: Value) {
    let answer = scratch
        .run(
            &[
                arguments,
                &["--json", "--store", "store", "--memory", "notes"],
            ]
            .concat(),
        )
        .json();
    assert!(has(&answer, &expected), "{answer} lacks {expected}");
}

#[test]
fn the_store_and_the_pack_answer() {
    for scratch in copies() {
        for snapshot in ["Торговля", "demo.pack"] {
            expect(
                &scratch,
                &["stats", "--snapshot", snapshot],
                json!({"objects": 31, "forms": 11}),
            );
            let hit = json!({"name": "Документ.РеализацияТоваров"});
            expect(
                &scratch,
                &["search", "РТ", "--limit", "1", "--snapshot", snapshot],
                json!({"hits": [hit]}),
            );
        }
    }
}

#[test]
fn the_notes_are_whole_and_their_anchors_still_hold() {
    for scratch in copies() {
        let listed = scratch
            .run(&[
                "memory", "list", "--all", "--json", "--store", "store", "--memory", "notes",
            ])
            .json();
        let notes = listed["notes"].as_array().unwrap();
        assert!(
            notes.len() == 7
                && notes.iter().all(|note| note["stale"].is_null())
                && listed["problems"].is_null(),
            "{listed}"
        );
        let dead_end = json!({"title": "Артикул не уникален", "instead": "Искать по коду"});
        expect(
            &scratch,
            &["show", "Справочник.Номенклатура.Артикул"],
            json!({"memory": {"notes": [dead_end]}}),
        );
        let hit = json!({"name": "Справочник.Контрагенты"});
        expect(
            &scratch,
            &["search", "клиентура", "--limit", "1"],
            json!({"hits": [hit]}),
        );
    }
}

#[test]
fn the_scenario_runs_and_the_journal_gives_it_again() {
    for scratch in copies() {
        expect(
            &scratch,
            &["run", "scenario.yaml"],
            json!({"passed": 1, "failed": 0}),
        );
        assert_eq!(scratch.run(&["report", "recording"]).status, 0);
        expect(
            &scratch,
            &["run", "recording/scenario.yaml"],
            json!({"passed": 1, "failed": 0}),
        );
        let report = std::fs::read_to_string(scratch.path("recording/recording.html")).unwrap();
        assert!(report.contains("Ромашка") && report.contains("data:image/png"));
    }
}

#[test]
fn the_logins_are_listed() {
    for scratch in copies() {
        let listed = scratch.run(&["credentials", "list"]).stdout;
        assert!(
            listed.contains("Торговля") && listed.contains("https://trade.example.invalid/base"),
            "{listed}"
        );
    }
}

#[test]
fn a_snapshot_from_before_code_was_kept_says_how_to_get_it() {
    let scratch = &copies()[0];
    let refusal = scratch.run(&["grep", "Цена", "--snapshot", "demo.pack"]);
    assert!(
        refusal.stderr.contains("onecarta index --code"),
        "{}",
        refusal.stderr
    );
    let report = scratch
        .run(&["check", "--snapshot", "demo.pack", "--json"])
        .json();
    assert!(
        report["notes"].to_string().contains("earlier release"),
        "{report}"
    );
}

#[test]
fn later_snapshots_answer_about_code() {
    for scratch in &copies()[1..] {
        for snapshot in ["Торговля", "demo.pack"] {
            let method = "Ценообразование.СуммаСтроки";
            let text = scratch.run(&["code", method, "--snapshot", snapshot, "--store", "store"]);
            assert!(
                text.stdout.contains("Цена * Количество"),
                "{}{}",
                text.stdout,
                text.stderr
            );
            expect(
                scratch,
                &["calls", method, "--snapshot", snapshot],
                json!({"calls": [{}]}),
            );
        }
    }
}

#[test]
fn the_named_bases_are_listed() {
    for scratch in &copies()[1..] {
        let repository = json!({"address": "tcp://server/trade", "user": "Анна"});
        let dev = json!({"name": "dev", "connection": "File=\"dev\"", "sources": "sources", "default": true, "repositories": [repository]});
        let test = json!({"name": "test", "user": "Анна", "default": false});
        let listed = scratch.run(&["base", "list", "--json"]).json();
        assert!(has(&listed, &json!({"bases": [dev, test]})), "{listed}");
    }
}
