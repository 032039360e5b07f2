//! What users stored with each release. Never rewrite those files; a release that changes a format
//! adds a folder.

use std::path::Path;

use onecarta_driver::named::has;
use serde_json::{Value, json};

use crate::Scratch;

fn copies() -> Vec<Scratch> {
    let copy = |release: &Path| {
        let scratch = Scratch::new();
        for file in walkdir::WalkDir::new(release)
            .into_iter()
            .map(Result::unwrap)
            .filter(|file| file.file_type().is_file())
        {
            let to = scratch
                .0
                .path()
                .join(file.path().strip_prefix(release).unwrap());
            std::fs::create_dir_all(to.parent().unwrap()).unwrap();
            std::fs::copy(file.path(), to).unwrap();
        }
        scratch
    };
    let releases =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")).unwrap();
    let copies: Vec<_> = releases
        .map(|release| copy(&release.unwrap().path()))
        .collect();
    assert!(!copies.is_empty());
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
