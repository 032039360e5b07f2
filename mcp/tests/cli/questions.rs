//! What a developer's questions cost an agent's context, and their commands' files and texts.

use serde_json::{Value, json};

use crate::Scratch;
use crate::stdio::Session;

fn listed(scratch: &Scratch, flags: &[&str]) -> Value {
    Session::start(scratch, flags).ask("tools/list", json!({}))["result"]["tools"].take()
}

#[test]
fn the_default_list_of_tools_is_under_120_kb_and_the_full_schemas_can_be_had() {
    let scratch = Scratch::new();
    let short = listed(&scratch, &[]).to_string().len();
    assert!(short < 120_000, "{short}");
    assert!(listed(&scratch, &["--full-schemas"]).to_string().len() > 2 * short);
}

#[test]
fn a_message_over_mcp_names_a_tool() {
    let scratch = Scratch::with_demo();
    let answer = Session::start(&scratch, &[]).call("metadata_search", json!({"query": "цены"}));
    assert_eq!(
        answer["notes"],
        json!(["the base's methods were not searched; metadata_index with code: true adds them"])
    );
}

#[test]
fn a_graph_is_drawn_in_the_format_that_its_file_names() {
    let scratch = Scratch::with_demo();
    let draw = |file| scratch.run(&["graph", "Справочник.Склады", "--picture", file]);
    for (file, start) in [
        ("a.png", &b"\x89PNG"[..]),
        ("a.SVG", b"<svg"),
        ("a.mmd", b"flowchart LR"),
        ("a.md", b"```mermaid"),
    ] {
        assert_eq!(draw(file).status, 0);
        assert!(
            std::fs::read(scratch.path(file))
                .unwrap()
                .starts_with(start),
            "{file}"
        );
    }
    assert!(draw("a.gif").stderr.contains(".svg, .png, .mmd or .md"));
}

#[test]
fn syntax_needs_no_snapshot() {
    let run = Scratch::new().run(&["syntax", "Массив.Вставить"]);
    assert!(
        run.stdout.contains("Вставить(Индекс, Значение?)"),
        "{}{}",
        run.stdout,
        run.stderr
    );
}

fn open_sale(scratch: &Scratch, flags: &[&str]) -> Session {
    let mut server = Session::start(scratch, flags);
    server.call("start_session", json!({"base_url": "rehearsal:"}));
    server.call(
        "open_navigation_link",
        json!({"navigation_link": "e1cib/data/Документ.РеализацияТоваров"}),
    );
    server
}

#[test]
fn an_edit_gives_what_has_changed_and_a_brief_server_gives_only_that() {
    let scratch = Scratch::with_demo();
    for (flags, has_row) in [(&[][..], true), (&["--brief"], false)] {
        let mut server = open_sale(&scratch, flags);
        server.call("table_add_row", json!({"name": "Товары"}));
        let set = server.call(
            "table_set_field",
            json!({"table": "Товары", "field": "Количество", "value": "3"}),
        );
        assert_eq!(set["changed"], json!({"Количество": "3,000"}), "{set}");
        assert_eq!(set["current_row"].is_object(), has_row);
    }
}

#[test]
fn a_long_reading_of_the_client_comes_in_pages_when_they_are_asked_for() {
    let scratch = Scratch::with_demo();
    let mut server = open_sale(&scratch, &[]);
    for _ in 0..120 {
        server.call("table_add_row", json!({"name": "Товары"}));
    }
    let mut read = |offset: &Value| {
        server.call(
            "table_rows",
            json!({"name": "Товары", "limit": 500, "offset": offset}),
        )
    };
    assert_eq!(read(&json!(5))["error"]["code"], "invalid_argument");
    let whole = read(&Value::Null);
    assert_eq!(
        (whole["rows"].as_array().unwrap().len(), &whole["page"]),
        (120, &Value::Null)
    );

    let mut rows = Vec::new();
    let mut pages = 0;
    let mut offset = json!(0);
    while !offset.is_null() {
        let mut page = read(&offset);
        rows.append(page["rows"].as_array_mut().unwrap());
        offset = page["page"]["next_offset"].take();
        pages += 1;
    }
    assert!(pages > 1);
    assert_eq!(json!(rows), whole["rows"]);
}
