//! Notes through the command line, the server and a UI session.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::Scratch;
use crate::stdio::Session;

fn titles(result: &Value) -> Vec<&str> {
    result["memory"]["notes"]
        .as_array()
        .into_iter()
        .flatten()
        .map(|note| note["title"].as_str().unwrap())
        .collect()
}

#[test]
fn a_dead_end_outlives_the_server_comes_with_its_form_and_goes_stale_on_a_rename() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let start = || Session::start(&scratch, &["--source", "src"]);
    let note = json!({"kind": "dead-end", "text": "Артикул не уникален", "why": "Загрузка", "anchors": ["Номенклатура.Артикул"]});
    assert_eq!(start().call("memory_add", note)["outcome"], "added");

    let mut server = start();
    assert!(server.tools().contains(&"memory_brief".to_owned()));
    let form = server.call(
        "metadata_form",
        json!({"name": "Справочник.Номенклатура.ФормаОбъекта"}),
    );
    assert_eq!(
        (titles(&form), &form["memory"]["notes"][0]["why"]),
        (vec!["Артикул не уникален"], &json!("Загрузка"))
    );

    scratch.edit(
        "src/base/Catalogs/Номенклатура.xml",
        "<Name>Артикул</Name>",
        "<Name>Шифр</Name>",
    );
    server.call("metadata_index", json!({"path": "src"}));
    let mut stale = || {
        let findings = server.call("metadata_check", json!({}))["findings"].take();
        findings
            .as_array()
            .unwrap()
            .iter()
            .find(|finding| finding["origin"] == "memory")
            .cloned()
    };
    let finding = stale().unwrap();
    assert_eq!(
        finding["details"],
        json!(["Справочник.Номенклатура.Реквизит.Шифр"])
    );
    assert_eq!(
        (&finding["rule"], &finding["path"]),
        (
            &json!("note-anchor-renamed"),
            &json!("onecarta-memory/dead-ends.md")
        )
    );
    assert_eq!(
        scratch
            .run(&[
                "memory",
                "confirm",
                form["memory"]["notes"][0]["id"].as_str().unwrap()
            ])
            .status,
        0
    );
    assert_eq!(stale(), None);
}

#[test]
fn a_session_gives_notes_as_a_form_opens_and_runbooks_as_it_posts() {
    let scratch = Scratch::with_demo();
    scratch.run(&[
        "memory",
        "add",
        "dead-end",
        "Склад не меняют",
        "--anchor",
        "РеализацияТоваров.Склад",
    ]);
    scratch.run(&[
        "memory",
        "add",
        "runbook",
        "Сверьте остатки",
        "--before",
        "post",
        "--anchor",
        "РеализацияТоваров",
    ]);
    let open = json!({"navigation_link": "e1cib/data/Документ.РеализацияТоваров"});
    let mut server = Session::start(&scratch, &[]);
    server.call("start_session", json!({"base_url": "rehearsal:"}));
    for _ in 0..2 {
        assert_eq!(
            titles(&server.call("open_navigation_link", open.clone())),
            ["Склад не меняют", "Сверьте остатки"]
        );
        assert!(server.call("ui_tree", json!({}))["memory"].is_null());
        assert_eq!(
            titles(&server.call("click_button", json!({"name": "ФормаПровести"}))),
            ["Сверьте остатки"]
        );
        server.call("close_form", json!({}));
    }

    let mut without = Session::start(&scratch, &["--disable-group", "memory"]);
    assert!(
        without.call("metadata_show", json!({"name": "РеализацияТоваров"}))["memory"].is_null()
    );
}

#[test]
fn sixteen_processes_lose_no_note() {
    let scratch = Scratch::new();
    let add = |number: usize| {
        let text =
            format!("Заметка о проведении документа реализации товаров из процесса {number}");
        scratch
            .command(&["memory", "add", "journal", &text, "--memory", "notes"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut child in (0..16).map(add).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    let listed = scratch
        .run(&["--memory", "notes", "memory", "list", "--json"])
        .json();
    assert_eq!(
        (
            listed["notes"].as_array().unwrap().len(),
            &listed["problems"]
        ),
        (16, &Value::Null)
    );
}

#[test]
fn init_replaces_nothing_and_a_note_alone_is_a_find() {
    let scratch = Scratch::with_demo();
    scratch.write("onecarta-memory/facts.md", "## Принтер жует этикетки\n");
    let init = scratch.run(&["memory", "init"]);
    assert!(
        init.stdout.contains("6 files are new") && init.stdout.contains("memory_brief"),
        "{}",
        init.stdout
    );
    let found = scratch.run(&["search", "принтер", "этикеток"]);
    assert!(
        found.status == 0 && found.stdout.contains("Принтер жует этикетки"),
        "{}",
        found.stdout
    );
    assert!(
        scratch
            .run(&["memory", "brief", "--tokens", "100"])
            .stdout
            .contains("Принтер")
    );
    assert_eq!(scratch.run(&["memory", "add", "idea", "Текст"]).status, 2);
}
