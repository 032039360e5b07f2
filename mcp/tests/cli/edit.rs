//! Edits as commands and as tools.

use serde_json::json;

use crate::Scratch;
use crate::stdio::Session;

const FIELD: &str = "Справочник.Склады.Реквизит.Адрес";
const FILE: &str = "src/base/Catalogs/Склады.xml";

fn indexed() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_demo();
    assert_eq!(scratch.run(&["index", "src"]).status, 0);
    scratch
}

fn has_field(scratch: &Scratch) -> bool {
    std::fs::read_to_string(scratch.path(FILE))
        .unwrap()
        .contains("<Name>Адрес<")
}

#[test]
fn an_edit_gives_the_contracts_keys_and_the_next_answer_has_it() {
    let scratch = indexed();
    let made = scratch
        .run(&["edit", "add", FIELD, "Type=Строка(80)", "--json"])
        .json();
    assert_eq!(made["applied"], true);
    assert_eq!(
        made["files"],
        json!([{"file": "Catalogs/Склады.xml", "change": "changed", "origin": "Торговля"}])
    );
    assert_eq!(made["changes"][0]["name"], FIELD);
    assert_eq!(
        (&made["adopted"], &made["findings"]),
        (&json!([]), &json!([]))
    );
    assert!(
        made["diff"]
            .as_str()
            .unwrap()
            .contains("+++ b/Catalogs/Склады.xml")
    );
    assert_eq!(
        scratch.run(&["show", FIELD, "--verify", "--json"]).json()["type"],
        json!(["Строка(80)"])
    );

    let again = scratch.run(&["edit", "add", FIELD, "--json"]);
    assert_eq!(
        (again.status, &again.json()["error"]["code"]),
        (2, &json!("refused"))
    );
    let revision = made["revision"].as_str().unwrap();
    assert_eq!(
        scratch.run(&["edit", "undo", "--expect", revision]).status,
        0
    );
    assert!(!has_field(&scratch));
}

#[test]
fn a_batch_and_a_method_are_read_as_windows_saves_them() {
    let scratch = indexed();
    scratch.write(
        "batch.yaml",
        &format!("\u{feff}- add: {FIELD}\r\n  properties:\r\n    - Type=String(80)\r\n"),
    );
    assert_eq!(scratch.run(&["edit", "apply", "batch.yaml"]).status, 0);
    assert!(has_field(&scratch));
    scratch.write(
        "method.bsl",
        "\u{feff}Процедура П()\r\n\tСообщить(Адрес);\r\nКонецПроцедуры\r\n",
    );
    let made = scratch.run(&[
        "edit",
        "method",
        "Справочник.Склады.МодульОбъекта.П",
        "method.bsl",
    ]);
    assert!(
        made.stdout.contains("+\tСообщить(Адрес);"),
        "{}{}",
        made.stdout,
        made.stderr
    );
}

#[test]
fn a_pack_is_not_edited() {
    let scratch = indexed();
    assert_eq!(scratch.run(&["pack", "demo.pack"]).status, 0);
    let refused = scratch.run(&["edit", "add", FIELD, "--snapshot", "demo.pack"]);
    assert!(
        refused.stderr.contains("a pack has no sources"),
        "{}",
        refused.stderr
    );
}

#[test]
fn the_tools_are_off_unless_the_operator_allows_them() {
    let scratch = indexed();
    for (flags, words) in [
        (&[][..], "--allow-edits"),
        (&["--tool-profile", "full"], "--allow-edits"),
        (&["--allow-edits", "--read-only"], "read-only"),
    ] {
        let mut session = Session::start(&scratch, flags);
        let error = session.call("edit_add", json!({"name": FIELD}))["error"].take();
        assert!(
            error["message"].as_str().unwrap().contains(words),
            "{error}"
        );
        assert_eq!(
            session.tools().contains(&"edit_add".to_owned()),
            flags.contains(&"--allow-edits")
        );
    }
    assert!(!has_field(&scratch));
}

#[test]
fn a_watched_source_answers_from_the_edit_at_once() {
    let scratch = indexed();
    let mut session = Session::start(&scratch, &["--source", "src", "--allow-edits"]);
    let edits = json!([{"add": FIELD}, {"rename": "Справочник.Склады", "new_name": "Места"}]);
    assert_eq!(
        session.call("edit_apply", json!({"edits": edits}))["applied"],
        true
    );
    let shown = session.call("metadata_show", json!({"name": "Справочник.Места.Адрес"}));
    assert_eq!(shown["name"], "Справочник.Места.Реквизит.Адрес");
    assert_eq!(session.call("edit_undo", json!({}))["applied"], true);
    assert!(!has_field(&scratch));
}

#[test]
fn tools_write_only_in_the_servers_folders() {
    let scratch = indexed();
    scratch.write("other/.keep", "");
    let mut session = Session::start(&scratch, &["--allow-edits", "--allow-dir", "other"]);
    let new_in = |folder: &str| json!({"what": "configuration", "folder": folder, "properties": "Name=Новая"});
    for (tool, arguments) in [
        ("edit_add", json!({"name": FIELD})),
        ("edit_new", new_in("other/../new")),
    ] {
        let error = session.call(tool, arguments)["error"].take();
        assert!(
            error["message"]
                .as_str()
                .unwrap()
                .contains("outside the server's folders"),
            "{error}"
        );
    }
    assert!(!has_field(&scratch) && !scratch.path("new").exists());
    assert_eq!(
        session.call("edit_new", new_in("other/new"))["applied"],
        true
    );

    // With no folder named, it is the project's.
    let mut session = Session::start(&scratch, &["--allow-edits"]);
    assert_eq!(
        session.call("edit_add", json!({"name": FIELD}))["applied"],
        true
    );
}

#[test]
fn a_tools_long_diff_is_cut_and_says_so() {
    let scratch = indexed();
    let mut session = Session::start(&scratch, &["--allow-edits"]);
    let form = "Документ.РеализацияТоваров.Форма.Новая";
    let edits: Vec<_> = (0..4)
        .map(|number| json!({"add": format!("{form}{number}")}))
        .collect();
    let outcome = session.call("edit_apply", json!({"edits": edits, "dry_run": true}));
    assert!(outcome["diff"].as_str().unwrap().len() <= 12_000);
    assert!(
        outcome["notes"][0]
            .as_str()
            .unwrap()
            .starts_with("the diff has"),
        "{}",
        outcome["notes"]
    );
}

/// The guide has the same ticket.
#[test]
fn a_ticket_goes_from_a_new_extension_to_a_passing_scenario() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let mut session = Session::start(
        &scratch,
        &["--source", "src/base", "--allow-edits", "--allow-dir", "."],
    );
    let mut call = |tool: &str, arguments| {
        let result = session.call(tool, arguments);
        assert!(result["error"].is_null(), "{tool}: {result}");
        result
    };
    let (sale, form) = (
        "Документ.РеализацияТоваров",
        "Документ.РеализацияТоваров.Форма.ФормаДокумента",
    );
    call(
        "edit_new",
        json!({"what": "extension", "folder": "delivery", "properties": ["Name=Доставка", "NamePrefix=Дост_"]}),
    );
    let field = [
        "Type=Строка(100)",
        "Synonym=Адрес доставки",
        "FillChecking=ShowError",
    ];
    call(
        "edit_add",
        json!({"name": format!("{sale}.Реквизит.Дост_Адрес"), "properties": field, "in": "Доставка"}),
    );
    let element = format!("{form}.Элемент.Дост_Адрес");
    call(
        "edit_add",
        json!({"name": element, "properties": "DataPath=Объект.Дост_Адрес", "after": "Склад", "in": "Доставка"}),
    );
    call(
        "edit_intercept",
        json!({"name": format!("{element}.ПриИзменении"), "way": "after", "in": "Доставка"}),
    );
    assert_eq!(call("metadata_check", json!({}))["findings"], json!([]));

    let started = call("start_session", json!({"base_url": "rehearsal:"}));
    assert_eq!(started["extension_names"], json!(["Доставка"]));
    call("recording_start", json!({"output_dir": "recording"}));
    call(
        "open_navigation_link",
        json!({"navigation_link": sale, "open": "new"}),
    );
    call(
        "set_field_value",
        json!({"field_name": "Адрес доставки", "value": "Тверь"}),
    );
    call("recording_stop", json!({}));
    drop(session);

    let replayed = scratch.run(&["run", "recording"]);
    assert!(
        replayed.stdout.contains("1 passed, 0 failed"),
        "{}{}",
        replayed.stdout,
        replayed.stderr
    );
}

#[test]
fn a_schema_is_read_in_the_encoding_that_it_declares() {
    let scratch = indexed();
    let head = br#"<?xml version="1.0" encoding="windows-1251"?>
<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:a"><complexType name=""#;
    std::fs::write(
        scratch.path("tax.XSD"),
        [head, &b"\xc8\xcd\xcd\"/></schema>"[..]].concat(),
    )
    .unwrap();
    assert_eq!(
        scratch
            .run(&["edit", "add", "ПакетXDTO.Налоги", "--from", "tax.XSD"])
            .status,
        0
    );
    assert!(
        scratch
            .run(&["xsd", "Налоги"])
            .stdout
            .contains(r#"<xs:complexType name="ИНН"/>"#)
    );
}

#[test]
fn index_says_when_it_leaves_a_new_extension_out() {
    let scratch = indexed();
    let notes = |arguments: &[&str]| {
        let made = scratch.run(&[&["index", "src", "--json"], arguments].concat());
        made.json()["notes"].to_string()
    };
    let made = scratch.run(&["edit", "new", "extension", "delivery", "Name=Доставка"]);
    assert_eq!(made.status, 0, "{}", made.stderr);
    assert!(!notes(&["--extension", "delivery"]).contains("no longer has"));
    assert!(notes(&[]).contains("delivery; give it with --extension"));
}
