//! What a pipeline and an editor run: check, diff, pack, and a watched index.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Scratch, demo};

const FORM: &str = "src/base/Documents/РеализацияТоваров/Forms/ФормаДокумента/Ext/Form.xml";

#[test]
fn check_prints_each_format_and_fails_only_on_what_its_baseline_lacks() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let check =
        |arguments: &[&str]| scratch.run(&[&["check", "--source", "src"], arguments].concat());
    assert_eq!(check(&[]).status, 0);
    scratch.edit(FORM, "Объект.Комментарий", "Объект.&lt;Нет&amp;&#1;");
    assert_eq!(
        (check(&[]).status, check(&["--fail-on", "error"]).status),
        (1, 0)
    );
    let text = check(&[]).stdout;
    assert!(text.starts_with("Errors: 0, warnings: 1;"), "{text}");
    assert!(text.contains(&format!("\n{FORM}:")), "{text}");

    assert_eq!(
        check(&["--format", "gitlab"]).json()[0]["location"]["path"],
        FORM
    );
    let result = &check(&["--format", "sarif"]).json()["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], "unresolved-path");
    assert!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
            .as_str()
            .unwrap()
            .starts_with("src/base/Documents/%D0%A0")
    );
    let junit = check(&["--format", "junit"]).stdout;
    assert!(
        junit.contains("<testsuite name=\"unresolved-path\" tests=\"1\" failures=\"1\"")
            && junit.contains("Объект.&lt;Нет&amp; of"),
        "{junit}"
    );

    for format in ["json", "sarif", "gitlab"] {
        scratch.write("baseline", &check(&["--format", format]).stdout);
        assert_eq!(check(&["--baseline", "baseline"]).status, 0, "{format}");
    }
    scratch.edit(FORM, "Объект.Склад", "Объект.Нет");
    assert_eq!(
        check(&["--baseline", "baseline", "--fail-on", "error"]).status,
        1
    );
    let results =
        check(&["--baseline", "baseline", "--format", "sarif"]).json()["runs"][0]["results"].take();
    assert_eq!(
        (
            results.as_array().unwrap().len(),
            &results[0]["baselineState"]
        ),
        (1, &json!("new"))
    );
    scratch.write("baseline", "{}");
    assert_eq!(check(&["--baseline", "baseline"]).status, 2);
}

#[test]
fn diff_takes_snapshots_packs_and_folders_and_adds_none_to_the_store() {
    let scratch = Scratch::with_demo();
    scratch.copy_demo();
    scratch.edit("src/base/Catalogs/Склады.xml", "Warehouses", "Depots");
    assert_eq!(scratch.run(&["pack", "old.pack"]).status, 0);
    for before in ["Торговля", "old.pack", &demo("edt")] {
        let changes = scratch.run(&["diff", before, "src", "--json"]).json()["changes"].clone();
        assert_eq!(
            changes[0]["details"],
            json!([{"property": "Synonym (en)", "before": "Warehouses", "after": "Depots"}]),
            "{changes}"
        );
        assert_eq!(changes.as_array().unwrap().len(), 1);
    }
    assert_eq!(
        scratch.run(&["snapshots", "--json"]).json()["snapshots"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert!(
        scratch
            .run(&[
                "diff",
                "--extension",
                "Лояльность",
                "--snapshot",
                "old.pack"
            ])
            .stdout
            .contains("+ Справочник.Лояльность_Карты")
    );
    assert_eq!(
        [&["diff", "Торговля"][..], &["diff", "Торговля", "нет"]]
            .map(|arguments| scratch.run(arguments).status),
        [2, 2]
    );
}

#[test]
#[ignore = "needs git"]
fn a_pack_records_the_commit_only_of_sources_that_it_matches() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let git = |arguments: &str| {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
        let output = Command::new("git")
            .args(identity)
            .args(arguments.split(' '))
            .current_dir(scratch.path("src"))
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let commit = ["init", "add .", "commit -m first", "rev-parse HEAD"].map(git)[3].clone();
    let base_of = |arguments: &[&str]| {
        scratch.run(&[arguments, &["--json"]].concat()).json()["layers"][0].clone()
    };
    assert_eq!(
        base_of(&["pack", "a.pack", "--source", "src"])["commit"],
        commit
    );
    assert_eq!(
        base_of(&["stats", "--snapshot", "a.pack"])["commit"],
        commit
    );
    scratch.edit("src/base/Catalogs/Склады.xml", "Warehouses", "Depots");
    assert_eq!(base_of(&["pack", "a.pack"])["commit"], Value::Null);
    assert_eq!(
        base_of(&["pack", "a.pack", "--source", "src"])["modified"],
        true
    );
}

#[test]
fn an_answer_says_on_request_that_the_sources_have_moved_on() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    assert_eq!(
        scratch.run(&["index", "src", "--json"]).json()["build"],
        "full"
    );
    scratch.edit("src/base/Catalogs/Склады.xml", "Warehouses", "Depots");
    assert_eq!(
        scratch.run(&["show", "Справочник.Склады", "--json"]).json()["stale"],
        Value::Null
    );
    assert_eq!(
        scratch
            .run(&["show", "Справочник.Склады", "--json", "--verify"])
            .json()["stale"]["changed"],
        1
    );
    assert!(
        scratch
            .run(&["stats"])
            .stderr
            .contains("the sources have changed")
    );
    assert_eq!(
        [&[][..], &[], &["--full"]].map(|flags| scratch
            .run(&[&["index", "src", "--json"], flags].concat())
            .json()["build"]
            .clone()),
        ["incremental", "unchanged", "full"]
    );
}

#[test]
fn a_snapshot_whose_record_of_its_sources_is_damaged_is_not_taken_for_current() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    scratch.run(&["index", "src"]);
    let mut generations = scratch.path(".onecarta/generations").read_dir().unwrap();
    let generation = generations.next().unwrap().unwrap().path();
    std::fs::write(generation.join("sources.bin"), "damaged").unwrap();

    let stale = || scratch.run(&["check", "--json"]).json()["stale"].take();
    let message = stale()["message"].to_string();
    assert!(message.contains("it is not known whether"), "{message}");
    assert_eq!(scratch.run(&["index", "src"]).status, 0);
    assert!(stale().is_null());
}

#[test]
fn a_watched_index_follows_edits_and_outlives_broken_sources() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    // The store is inside the watched folder, and must not wake the watch.
    let mut command =
        scratch.command(&["index", "src", "--watch", "--json", "--store", "src/store"]);
    let mut watch = crate::Running(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let mut lines = BufReader::new(watch.0.stdout.take().unwrap())
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    assert_eq!(lines.next().unwrap()["objects"], 31);
    scratch.edit(
        "src/base/Configuration.xml",
        "<Catalog>Договоры</Catalog>",
        "",
    );
    assert!(lines.any(|update| update["objects"] == 30 && update["build"] == "incremental"));
    scratch.write("src/base/Configuration.xml", "<<<<<<< HEAD");
    assert_eq!(lines.next().unwrap()["error"]["code"], "invalid_source");
    std::fs::remove_dir_all(scratch.path("src/base")).unwrap();
    scratch.copy_demo();
    assert!(lines.any(|update| update["objects"] == 31 && update["problems"] == json!([])));
}
