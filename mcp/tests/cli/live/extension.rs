//! The extension by itself: its sources, and the protocol as any client meets it.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use super::{Published, exported};
use crate::{Scratch, demo};

const JSON: &str = "Content-Type: application/json\r\n";

impl Published {
    /// The status, the headers and the body.
    fn http(&self, method: &str, route: &str, headers: &str, body: &str) -> (u16, String, String) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let mut reply = String::new();
        let start = format!(
            "{method} /demo/hs/onecarta/{route} HTTP/1.1\r\nHost: localhost\r\n\
             Connection: close\r\n"
        );
        write!(
            stream,
            "{start}{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        assert_ne!(&head[9..12], "500", "{body}");
        (
            head[9..12].parse().unwrap(),
            head.to_owned(),
            body.to_owned(),
        )
    }

    fn ask(&self, method: &str, params: Value) -> Value {
        let request = json!({"jsonrpc": "2.0", "id": "а", "method": method, "params": params});
        let reply: Value =
            serde_json::from_str(&self.http("POST", "mcp", JSON, &request.to_string()).2).unwrap();
        assert_eq!(reply["id"], "а");
        reply
    }

    /// Its structure, or the text of its error.
    fn call(&self, tool: &str, arguments: Value) -> Value {
        let mut result =
            self.ask("tools/call", json!({"name": tool, "arguments": arguments}))["result"].take();
        if result["isError"] == true {
            return result["content"][0]["text"].take();
        }
        assert_eq!(
            serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap(),
            result["structuredContent"]
        );
        result["structuredContent"].take()
    }
}

#[test]
fn the_export_indexes_and_checks_clean_over_the_demo_in_both_formats() {
    for format in ["designer", "edt"] {
        let scratch = Scratch::new();
        let base = demo(&format!("{format}/base"));
        let exported = scratch
            .run(&["live", "export", "live", "--source", &base, "--json"])
            .json();
        assert_eq!(
            [&exported["language"], &exported["compatibility_mode"]],
            ["Русский", "Version8_3_27"]
        );
        assert_eq!(
            scratch
                .run(&["index", &base, "--extension", "live", "--code", "--strict"])
                .status,
            0
        );
        assert_eq!(
            scratch.run(&["check", "--json"]).json()["findings"],
            json!([])
        );
        assert_eq!(
            scratch.run(&["show", "Onecarta_Протокол.Ответить"]).status,
            0
        );
        assert!(
            scratch
                .run(&["live", "export", "live"])
                .stderr
                .contains("is not empty")
        );
    }
}

#[test]
fn the_export_takes_the_base_s_language_and_mode() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let root = "src/base/Configuration.xml";
    scratch.edit(root, "Language.Русский", "Language.English");
    scratch.edit(
        root,
        "<CompatibilityMode>Version8_3_27",
        "<CompatibilityMode>Version8_3_21",
    );
    assert_eq!(
        scratch
            .run(&["live", "export", "live", "--source", "src/base"])
            .status,
        0
    );
    let read = |file: &str| std::fs::read_to_string(scratch.path(file)).unwrap();
    assert!(
        ["Version8_3_21<", "\"2.13\"", "<Language>English<"]
            .iter()
            .all(|part| read("live/Configuration.xml").contains(part))
    );
    assert!(read("live/Languages/English.xml").contains("<LanguageCode>en<"));
    scratch.edit(root, "Version8_3_21", "Version8_3_14");
    assert_eq!(
        scratch
            .run(&["live", "export", "older", "--source", "src/base"])
            .status,
        0
    );
    assert_eq!(
        ["live", "older"].map(|folder| read(&format!("{folder}/Configuration.xml"))
            .matches("<xr:ClassId>")
            .count()),
        [7, 6]
    );
    assert!(read("older/Configuration.xml").contains(r#"version="2.9""#));
    scratch.edit(root, "Version8_3_14", "Version8_3_6");
    assert!(
        scratch
            .run(&["live", "export", "old", "--source", "src/base"])
            .stderr
            .contains("needs 8.3.10")
    );
}

#[test]
fn it_speaks_json_rpc_and_lets_no_origin_in() {
    let base = Published::new(json!({}));
    for (asked, agreed) in [
        ("2024-11-05", "2024-11-05"),
        ("2025-06-18", "2025-06-18"),
        ("2030-01-01", "2025-11-25"),
    ] {
        assert_eq!(
            base.ask("initialize", json!({"protocolVersion": asked}))["result"]["protocolVersion"],
            agreed
        );
    }
    assert_eq!(base.ask("ping", json!({}))["result"], json!({}));
    assert_eq!(
        base.ask("resources/list", json!({}))["error"]["code"],
        -32601
    );
    assert_eq!(
        base.ask("tools/call", json!({"name": "Onecarta_Значения"}))["error"]["code"],
        -32602
    );
    let notice = r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#;
    let ping = r#"{"jsonrpc":"2.0","id":0,"method":"ping"}"#;
    for (method, route, headers, body, status, part) in [
        ("GET", "health", "", "", 200, "ok"),
        ("GET", "mcp", "", "", 405, ""),
        ("OPTIONS", "mcp", "", "", 204, ""),
        (
            "OPTIONS",
            "mcp",
            "Origin: https://a.invalid\r\n",
            "",
            403,
            "origin",
        ),
        (
            "POST",
            "mcp",
            &format!("{JSON}Origin: null\r\n"),
            ping,
            403,
            "origin",
        ),
        (
            "POST",
            "mcp",
            "Content-Type: text/plain\r\n",
            ping,
            415,
            "application/json",
        ),
        (
            "POST",
            "mcp",
            &format!("{JSON}MCP-Protocol-Version: 1999-01-01\r\n"),
            ping,
            400,
            "2025-11-25",
        ),
        ("POST", "mcp", JSON, notice, 202, ""),
        (
            "POST",
            "mcp",
            JSON,
            &format!("[{notice},{ping}]"),
            200,
            r#"[{"jsonrpc":"2.0","id":0,"result":{}}]"#,
        ),
        ("POST", "mcp", JSON, "{", 400, "-32700"),
        ("POST", "mcp", JSON, "[]", 400, "-32600"),
        (
            "POST",
            "mcp",
            JSON,
            r#"{"jsonrpc":"2.0","id":{},"method":"ping"}"#,
            400,
            "-32600",
        ),
        (
            "POST",
            "mcp",
            JSON,
            r#"{"jsonrpc":"2.0","id":1,"method":"ping","params":[]}"#,
            200,
            "-32602",
        ),
    ] {
        let (given, head, text) = base.http(method, route, headers, body);
        assert_eq!(
            (given, text.is_empty(), text.contains(part)),
            (status, part.is_empty(), true),
            "{body}: {text}"
        );
        assert!(!head.contains("access-control"));
    }
    for (arguments, words) in [
        (json!({}), "text is missing"),
        (json!({"txet": ""}), "takes: text"),
        (json!({"text": 1}), "type string"),
    ] {
        assert!(
            base.call("echo", arguments)
                .as_str()
                .unwrap()
                .contains(words),
            "{words}"
        );
    }
}

#[test]
fn the_limit_goes_into_the_last_query_and_what_it_would_falsify_is_refused() {
    let base =
        Published::new(json!({"queries": [{"columns": ["А"], "rows": [[1], [2], [3], [4]]}]}));
    for (text, run, rows, truncated) in [
        (
            "// ВЫБРАТЬ\nвыбрать различные А из Т",
            "// ВЫБРАТЬ\nвыбрать различные ПЕРВЫЕ 3 А из Т",
            2,
            true,
        ),
        (
            "ВЫБРАТЬ ПЕРВЫЕ 2 А ИЗ Т",
            "ВЫБРАТЬ ПЕРВЫЕ 2 А ИЗ Т",
            2,
            false,
        ),
        (
            "ВЫБРАТЬ А ПОМЕСТИТЬ В1 ИЗ Т; ВЫБРАТЬ ПЕРВЫЕ 9 А ИЗ В1;",
            "ВЫБРАТЬ А ПОМЕСТИТЬ В1 ИЗ Т; ВЫБРАТЬ ПЕРВЫЕ 3 А ИЗ В1;",
            2,
            true,
        ),
        (
            "ВЫБРАТЬ 1 ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ 2",
            "ВЫБРАТЬ ПЕРВЫЕ 3 1 ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ ПЕРВЫЕ 3 2",
            2,
            true,
        ),
    ] {
        let result = base.call("query", json!({"text": text, "limit": 2}));
        assert_eq!(
            (
                result["rows"].as_array().unwrap().len(),
                &result["truncated"]
            ),
            (rows, &json!(truncated)),
            "{text}"
        );
        assert_eq!(base.seen().queries.pop().unwrap().0, run);
    }
    for (arguments, words) in [
        (json!({"text": "ВЫБРАТЬ 1 ОБЪЕДИНИТЬ ВЫБРАТЬ 2"}), "nest it"),
        (
            json!({"text": "ВЫБРАТЬ 1 ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ 2 АВТОУПОРЯДОЧИВАНИЕ"}),
            "nest it",
        ),
        (
            json!({"text": "ВЫБРАТЬ 1 КАК А ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ 2 УПОРЯДОЧИТЬ ПО А"}),
            "nest it",
        ),
        (
            json!({"text": "ВЫБРАТЬ А ИЗ Т ИТОГИ СУММА(А) ПО ОБЩИЕ"}),
            "GROUP BY",
        ),
        (
            json!({"text": "ВЫБРАТЬ 1 ПОМЕСТИТЬ В1"}),
            "must return rows",
        ),
        (json!({"text": "УНИЧТОЖИТЬ В1"}), "must return rows"),
        (json!({"text": "ВЫБРАТЬ 1", "limit": 1001}), "1 to 1000"),
        (json!({"text": "ВЫБРАТЬ 1", "limit": 1.5}), "integer"),
        (
            json!({"text": "ВЫБРАТЬ &А", "parameters": {"А": {"type": "ValueStorage", "value": "AQ=="}}}),
            "parameter А: The types",
        ),
        (
            json!({"text": "ВЫБРАТЬ &А", "parameters": {"А": {"type": "Date", "value": "вчера"}}}),
            "Write a date",
        ),
    ] {
        assert!(
            base.call("query", arguments)
                .as_str()
                .unwrap()
                .contains(words),
            "{words}"
        );
    }
    assert_eq!(base.seen().queries.len(), 4);
}

#[test]
fn a_table_that_the_user_may_only_read_is_queried_if_the_text_limits_itself() {
    let base = Published::new(
        json!({"unviewable": "Скрытая", "queries": [{"columns": ["А"], "rows": [[1], [2], [3]]}]}),
    );
    let result = base.call(
        "query",
        json!({"text": "ВЫБРАТЬ РАЗРЕШЕННЫЕ\n\tПЕРВЫЕ 100 А ИЗ Скрытая", "limit": 2}),
    );
    assert_eq!(
        (&result["rows"], &result["truncated"]),
        (&json!([[1], [2]]), &json!(true))
    );
    for text in [
        "ВЫБРАТЬ А ИЗ Скрытая",
        "ВЫБРАТЬ ПЕРВЫЕ 1001 А ИЗ Скрытая",
        "ВЫБРАТЬ А // ПЕРВЫЕ 1\nИЗ Скрытая",
        "ВЫБРАТЬ ПЕРВЫЕ 1 А ИЗ Скрытая; ВЫБРАТЬ А ИЗ Скрытая",
        "ВЫБРАТЬ ПЕРВЫЕ 1 А ИЗ Скрытая ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ А ИЗ Скрытая",
    ] {
        assert!(
            base.call("query", json!({"text": text}))
                .as_str()
                .unwrap()
                .contains("may read but not view"),
            "{text}"
        );
    }
    assert_eq!(base.seen().queries.len(), 1);
}

#[test]
fn the_log_of_an_english_base_reads_as_a_russian_one_does() {
    let asked = json!({"start": "2026-01-01", "end": "2026-01-02", "levels": ["error"], "events": ["А"], "user": "Анна"});
    let [russian, english] = [false, true].map(|is_english| {
        Published::new(json!({"is_english": is_english})).call("event_log", asked.clone())
    });
    assert!(russian["events"][0]["time"].is_string(), "{russian}");
    assert_eq!(english, russian);
}

#[test]
fn values_keep_their_identity_and_errors_show_no_module_text() {
    let id = "11111111-2222-3333-4444-555555555555";
    let row = json!([
        null, {"undefined": true}, {"ref": "CatalogRef.Склады"}, {"ref": "EnumRef.СтавкиНДС", "id": "НДС20", "text": "20%"},
        {"decimal": "12345678901234567890.5"}, {"columns": ["Б"], "rows": [[true]]}, {"ref": "CatalogRef.Склады", "id": id, "text": "Юг"},
    ]);
    let leak = "{Торговля ОбщийМодуль.Тайна.Модуль(3,1)}: Ожидается символ ';'\nПароль = <<?>>42";
    let columns = ["А", "Б", "В", "Г", "Д", "Е", "Ж"];
    let base = Published::new(
        json!({"queries": [{"contains": "Сбой", "error": leak}, {"columns": columns, "rows": [row]}]}),
    );
    let cells = base.call("query", json!({"text": "ВЫБРАТЬ 1"}))["rows"][0].take();
    let link = "e1cib/data/Справочник.Склады?ref=44445555555555553333222211111111";
    let expected = json!([
        null, {"type": "Undefined"}, {"type": "CatalogRef.Склады", "presentation": "", "empty": true},
        {"type": "EnumRef.СтавкиНДС", "presentation": "20%", "value": "НДС20"}, {"type": "Number", "value": "12345678901234567890.5"},
        {"columns": ["Б"], "rows": [[true]], "truncated": false}, {"type": "CatalogRef.Склады", "presentation": "Юг", "uuid": id, "link": link},
    ]);
    assert_eq!(cells, expected);
    base.call("query", json!({"text": "ВЫБРАТЬ &А", "parameters": {"А": [cells[0], cells[1], cells[3], cells[4], cells[6]]}}));
    let passed = format!(
        "[Null:, Неопределено:, EnumRef.СтавкиНДС:НДС20, Число:12345678901234567890.5, \
         CatalogRef.Склады:{id}]"
    );
    assert_eq!(base.seen().queries[1].1["А"], passed);

    assert!(
        base.call("query", json!({"text": "ВЫБРАТЬ Сбой"}))
            .as_str()
            .unwrap()
            .starts_with("A module failed")
    );
    assert!(base.seen().logged[0].contains("Пароль"));
}

#[test]
fn the_manual_s_module_adds_a_tool() {
    let scratch = exported();
    let manual = include_str!("../../../../docs/live-data.md");
    let module = manual
        .split_once("```bsl")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    scratch.write(
        "live/CommonModules/Onecarta_ИнструментПривет/Ext/Module.bsl",
        module,
    );
    scratch.edit(
        "live/Configuration.xml",
        "<HTTPService>",
        "<CommonModule>Onecarta_ИнструментПривет</CommonModule><HTTPService>",
    );
    let base = Published::from(scratch, json!({}));
    assert_eq!(
        base.ask("tools/list", json!({}))["result"]["tools"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
    assert_eq!(
        base.call("greet", json!({"name": "Анна"})),
        json!({"greeting": "Привет, Анна"})
    );
}
