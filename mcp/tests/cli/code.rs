//! The commands that need module code.

use serde_json::json;

use crate::Scratch;

const METHOD: &str = "Ценообразование.СуммаСтроки";

#[test]
fn a_command_that_needs_code_adds_it_when_the_sources_are_at_hand() {
    for flags in [&[][..], &["--source", "src"]] {
        let scratch = Scratch::new();
        scratch.copy_demo();
        scratch.run(&["index", "src"]);
        scratch.run(&["pack", "plain.pack"]);
        let calls = scratch
            .run(&[&["calls", METHOD, "--json"], flags].concat())
            .json();
        assert_eq!(
            (&calls["total"], &calls["notes"]),
            (&json!(1), &json!(null))
        );
        assert_eq!(scratch.run(&["stats", "--json"]).json()["code"], true);
        let packed = scratch.run(&["calls", METHOD, "--snapshot", "plain.pack"]);
        assert!(packed.stdout.contains("--code"), "{}", packed.stdout);
    }
}

#[test]
fn a_drafts_findings_reach_sarif_and_a_baseline_and_nothing_is_written() {
    let scratch = Scratch::with_demo();
    let draft = "\u{feff}Процедура А()\r\n\tБ = Справочники.Склад;\r\nКонецПроцедуры";
    scratch.write("draft.bsl", draft);
    let check = [
        "check",
        "Документ.РеализацияТоваров.МодульОбъекта",
        "--draft",
        "draft.bsl",
    ];
    let sarif = scratch.run(&[&check[..], &["--format", "sarif"]].concat());
    let result = &sarif.json()["runs"][0]["results"][0];
    assert_eq!(
        (sarif.status, &result["ruleId"]),
        (1, &json!("code-metadata"))
    );
    assert_eq!(
        result["locations"][0]["physicalLocation"]["region"],
        json!({"startLine": 2, "startColumn": 18})
    );

    scratch.write("baseline.sarif", &sarif.stdout);
    scratch.write("draft.bsl", &draft.replace("А()", "А()\r\n"));
    assert_eq!(
        scratch
            .run(&[&check[..], &["--baseline", "baseline.sarif"]].concat())
            .status,
        0
    );
    assert_eq!(scratch.run(&["check"]).status, 0);
    assert_eq!(scratch.run(&["check", "--draft", "draft.bsl"]).status, 2);
    assert_eq!(scratch.run(&["check", "--rule", "code-typo"]).status, 2);
}

#[test]
fn setup_registers_a_server_with_code_unless_told_otherwise() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let has_code = |flags: &[&str]| {
        let setup =
            scratch.run(&[&["setup", "cursor", "--source", "src", "--json"], flags].concat());
        setup.json()["args"]
            .as_array()
            .unwrap()
            .contains(&json!("--code"))
    };
    assert!(has_code(&[]) && !has_code(&["--no-code"]));
}
