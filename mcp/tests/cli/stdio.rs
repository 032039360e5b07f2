//! The MCP server over stdio, line by line.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::{Running, Scratch, demo};

pub struct Session {
    pub server: Running,
    lines: Lines<BufReader<ChildStdout>>,
    pub notifications: Vec<String>,
}

pub fn hello() -> Value {
    json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}})
}

impl Session {
    fn spawn(scratch: &Scratch, arguments: &[&str]) -> Session {
        Session::spawn_as(
            scratch
                .command(&[&["serve"], arguments].concat())
                .stderr(Stdio::null()),
        )
    }

    fn spawn_as(command: &mut Command) -> Session {
        let mut server = Running(
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        Session {
            lines: BufReader::new(server.0.stdout.take().unwrap()).lines(),
            server,
            notifications: Vec::new(),
        }
    }

    pub fn start(scratch: &Scratch, arguments: &[&str]) -> Session {
        Session::start_as(
            scratch
                .command(&[&["serve"], arguments].concat())
                .stderr(Stdio::null()),
        )
    }

    pub fn start_as(command: &mut Command) -> Session {
        let mut session = Session::spawn_as(command);
        assert_eq!(
            session.ask("initialize", hello())["result"]["serverInfo"]["name"],
            "onecarta"
        );
        session.send(br#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        session
    }

    pub fn send(&mut self, line: &[u8]) {
        self.server
            .0
            .stdin
            .as_mut()
            .unwrap()
            .write_all(&[line, b"\n"].concat())
            .unwrap();
    }

    /// Every line on the way must be a JSON-RPC message.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(
            json!({"jsonrpc": "2.0", "id": "ours", "method": method, "params": params})
                .to_string()
                .as_bytes(),
        );
        loop {
            let message: Value =
                serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap();
            assert_eq!(message["jsonrpc"], "2.0");
            if message["id"] == "ours" {
                return message;
            }
            self.notifications
                .extend(message["method"].as_str().map(str::to_owned));
        }
    }

    pub fn next(&mut self) -> Value {
        serde_json::from_str(&self.lines.next().unwrap().unwrap()).unwrap()
    }

    pub fn call(&mut self, name: &str, arguments: Value) -> Value {
        let mut result =
            self.ask("tools/call", json!({"name": name, "arguments": arguments}))["result"].take();
        assert_eq!(
            result["isError"] == true,
            result["structuredContent"]["error"].is_object(),
            "{result}"
        );
        assert!(!result["content"][0]["text"].as_str().unwrap().is_empty());
        result["structuredContent"].take()
    }

    pub fn tools(&mut self) -> Vec<String> {
        self.ask("tools/list", json!({}))["result"]["tools"]
            .as_array()
            .unwrap()
            .iter()
            .map(|tool| tool["name"].as_str().unwrap().to_owned())
            .collect()
    }
}

#[test]
fn each_tool_gives_what_its_command_does() {
    let scratch = Scratch::with_demo();
    let mut session = Session::start(&scratch, &[]);
    // Over MCP, messages name tools in place of commands.
    let printed = |arguments: &[&str]| -> Value {
        let text = scratch
            .run(arguments)
            .stdout
            .replace("`onecarta search`", "metadata_search")
            .replace("`onecarta index --code`", "metadata_index with code: true");
        serde_json::from_str(&text).unwrap()
    };
    for (command, key, value) in [
        ("search", "query", "цены товаров"),
        ("show", "name", "Справочник.Склад"),
        ("list", "kind", "Document"),
        ("rights", "name", "Документ.РеализацияТоваров"),
        ("graph", "name", "Справочник.Склады"),
        ("show", "name", "Справочник.Склады"),
        ("form", "name", "Обработка.ЗагрузкаЦен.Форма"),
        ("fields", "name", "Отчет.ОстаткиТоваров"),
        ("link", "name", "e1cib/list/Справочник.Склады"),
        ("usages", "name", "Справочник.Склады"),
        ("query", "text", "ВЫБРАТЬ Т.Нет ИЗ Справочник.Склады КАК Т"),
    ] {
        let of_tool = session.call(
            &format!("metadata_{command}"),
            json!({key: value, "snapshot": null}),
        );
        assert_eq!(of_tool, printed(&[command, value, "--json"]));
    }
    for command in ["stats", "check", "snapshots"] {
        assert_eq!(
            session.call(&format!("metadata_{command}"), json!({})),
            printed(&[command, "--json"])
        );
    }
    assert_eq!(
        session.call("metadata_diff", json!({"extension": "Лояльность"})),
        scratch
            .run(&["diff", "--extension", "Лояльность", "--json"])
            .json()
    );
    session.call("metadata_export", json!({"file": "model.jsonl"}));
    assert_eq!(
        std::fs::read_to_string(scratch.path("model.jsonl")).unwrap(),
        scratch.run(&["export"]).stdout
    );
    assert_eq!(
        session.call("metadata_export", json!({"file": "model.jsonl"}))["error"]["code"],
        "invalid_argument"
    );
    let hash = session.call("metadata_pack", json!({"file": "a.pack"}))["content_hash"].take();
    assert_eq!(
        session.call("metadata_stats", json!({"snapshot": "a.pack"}))["content_hash"],
        hash
    );
    assert_eq!(
        session.call(
            "metadata_unpack",
            json!({"file": "a.pack", "name": "копия"})
        )["snapshot"],
        "копия"
    );
}

#[test]
fn a_wrong_argument_is_named_with_what_is_allowed() {
    let scratch = Scratch::with_demo();
    let mut session = Session::start(&scratch, &[]);
    for (tool, arguments, words) in [
        (
            "metadata_show",
            json!({"nmae": "x"}),
            ["`nmae`", "name, sections, snapshot, offset"],
        ),
        ("metadata_show", json!({}), ["missing", "`name`"]),
        (
            "metadata_search",
            json!({"query": "x", "limit": "many"}),
            ["`limit`", "whole number"],
        ),
        (
            "metadata_search",
            json!({"query": "x", "offset": -1}),
            ["`offset`", "whole number"],
        ),
        (
            "metadata_search",
            json!({"query": "x", "kind": "zzzzzz"}),
            ["zzzzzz", "InformationRegister"],
        ),
        (
            "metadata_form",
            json!({"name": "x", "picture": "a.png"}),
            ["`picture`", "element"],
        ),
        (
            "tool_groups",
            json!({"action": "on"}),
            ["`action`", "`enable`"],
        ),
        (
            "tool_groups",
            json!({"action": "enable", "groups": "rga"}),
            ["rga", "rag"],
        ),
    ] {
        let error = session.call(tool, arguments)["error"].to_string();
        assert!(
            error.contains("invalid_argument") && words.iter().all(|word| error.contains(word)),
            "{error}"
        );
    }
    assert!(
        session.ask("tools/call", json!({"name": "nothing"}))["error"]["message"]
            .as_str()
            .unwrap()
            .contains("metadata_show")
    );
}

#[test]
fn malformed_messages_cost_nothing_but_themselves() {
    let scratch = Scratch::with_demo();
    let mut session = Session::spawn(&scratch, &[]);
    let deep = "[".repeat(100_000);
    let lines: [&[u8]; 8] = [
        b"{",
        b"\xff\xfe",
        b"",
        b"[]",
        b"{\"id\": 1}",
        br#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#,
        br#"{"jsonrpc":"2.0","id":2,"result":{}}"#,
        deep.as_bytes(),
    ];
    for line in &lines {
        session.send(line);
    }
    assert!(session.ask("initialize", hello())["result"].is_object());
    for line in &lines {
        session.send(line);
    }
    assert!(session.ask("no/such", json!({}))["error"].is_object());
    assert!(session.ask("tools/call", json!({"name": 5}))["error"].is_object());
    assert_eq!(session.call("metadata_stats", json!({}))["objects"], 31);
    drop(session.server.0.stdin.take());
    assert!(session.server.0.wait().unwrap().success());
}

#[test]
fn the_handshake_does_not_wait_for_a_build_and_edits_are_picked_up() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    let lock = std::fs::File::create(scratch.path(".onecarta/writer.lock")).unwrap();
    lock.lock().unwrap();
    let mut sessions = [(); 2].map(|()| Session::start(&scratch, &["--source", "src"]));
    assert_eq!(
        sessions[0].ask("resources/list", json!({}))["result"]["resources"],
        json!([])
    );
    drop(lock);
    let title = |session: &mut Session| {
        session.call("metadata_show", json!({"name": "Справочник.Склады"}))["synonyms"]["en"].take()
    };
    assert_eq!(
        sessions.each_mut().map(title),
        ["Warehouses"; 2],
        "two editors share one store"
    );
    scratch.edit("src/base/Catalogs/Склады.xml", "Warehouses", "Depots");
    while sessions.each_mut().map(title) != ["Depots"; 2] {}
    scratch.write("src/base/Configuration.xml", "");
    while !sessions[0].call("metadata_show", json!({"name": "Справочник.Склады"}))["stale"]
        .to_string()
        .contains("could not be updated")
    {}
}

#[test]
fn a_snapshot_that_another_process_rebuilds_is_picked_up() {
    let scratch = Scratch::with_demo();
    let mut session = Session::start(&scratch, &[]);
    assert_eq!(session.call("metadata_stats", json!({}))["objects"], 31);
    scratch.run(&["index", &demo("edt/base"), "--name", "Торговля"]);
    assert_eq!(session.call("metadata_stats", json!({}))["objects"], 29);
}

#[test]
fn background_work_gives_a_task_whose_result_is_the_tools() {
    let scratch = Scratch::new();
    let mut session = Session::start(&scratch, &[]);
    let task = json!({"task_id": session.call("metadata_index", json!({"path": demo("edt"), "background": true}))["task_id"]});
    while session.call("task_status", task.clone())["status"] == "running" {}
    assert_eq!(
        session.call("task_cancel", task.clone())["status"],
        "completed"
    );
    assert_eq!(session.call("task_result", task)["objects"], 31);

    let lock = std::fs::File::open(scratch.path(".onecarta/writer.lock")).unwrap();
    lock.lock().unwrap();
    let task = json!({"task_id": session.call("metadata_index", json!({"path": demo("designer"), "background": true}))["task_id"]});
    while session.call("task_cancel", task.clone())["status"] != "cancelled" {}
    assert_eq!(
        session.call("metadata_snapshots", json!({}))["snapshots"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn groups_are_shown_on_request_and_those_that_the_operator_turned_off_cannot_be_called() {
    let scratch = Scratch::with_demo();
    let query = json!({"query": "склады"});
    let enable = json!({"action": "enable", "groups": "rag"});
    let has_rag = |session: &mut Session| session.tools().contains(&"rag_query".to_owned());
    let mut session = Session::start(&scratch, &[]);
    assert!(!has_rag(&mut session) && session.call("rag_query", query.clone())["fts"].is_array());
    session.call("tool_groups", enable.clone());
    assert!(has_rag(&mut session) && session.notifications == ["notifications/tools/list_changed"]);

    for (flags, can_enable) in [
        (&["--tool-profile", "index"][..], true),
        (&["--disable-rag", "--tool-profile", "full"], false),
        (&["--tool-groups", "off", "--tool-profile", "index"], false),
    ] {
        let mut session = Session::start(&scratch, flags);
        assert_eq!(
            session.call("rag_query", query.clone())["error"]["code"],
            "refused",
            "{flags:?}"
        );
        session.call("tool_groups", enable.clone());
        session.call("tool_groups", json!({"action": "enable", "groups": "all"}));
        assert_eq!(
            (
                has_rag(&mut session),
                session.call("rag_query", query.clone())["fts"].is_array()
            ),
            (can_enable, can_enable),
            "{flags:?}"
        );
    }
    let mut session = Session::start(&scratch, &["--disable-group", "index"]);
    assert!(
        session.ask(
            "resources/read",
            json!({"uri": "onecarta://object/Справочник.Склады"})
        )["error"]
            .is_object()
    );
    assert_eq!(
        scratch.run(&["serve", "--tool-profile", "nothing"]).status,
        2
    );
}

#[test]
fn the_compact_profile_runs_each_operation_only_through_its_own_dispatcher() {
    let scratch = Scratch::with_demo();
    let mut session = Session::start(&scratch, &["--tool-profile", "compact", "--disable-rag"]);
    assert_eq!(
        session.tools(),
        [
            "onecarta_catalog",
            "onecarta_read",
            "onecarta_write",
            "onecarta_live_read",
            "onecarta_live_write"
        ]
    );
    let show =
        &session.call("onecarta_catalog", json!({"operation": "metadata_show"}))["operations"][0];
    assert_eq!(
        (&show["tool"], &show["input_schema"]["required"]),
        (&json!("onecarta_read"), &json!(["name"]))
    );
    assert_eq!(
        session.call(
            "onecarta_read",
            json!({"operation": "metadata_show", "arguments": {"name": "Склады"}})
        )["kind"],
        "Catalog"
    );
    for (tool, arguments, code) in [
        (
            "onecarta_read",
            json!({"operation": "metadata_pack", "arguments": {"file": "a.pack"}}),
            "refused",
        ),
        (
            "onecarta_read",
            json!({"operation": "metadata_stats", "arguments": {"more": 1}}),
            "invalid_argument",
        ),
        (
            "onecarta_read",
            json!({"operation": "rag_query", "arguments": {"query": "x"}}),
            "invalid_argument",
        ),
        (
            "onecarta_read",
            json!({"operation": "onecarta_write"}),
            "invalid_argument",
        ),
        ("metadata_pack", json!({"file": "a.pack"}), "refused"),
    ] {
        assert_eq!(session.call(tool, arguments)["error"]["code"], code);
    }
}

#[test]
fn answer42s_tools_register_build_and_look_up_across_a_restart() {
    let scratch = Scratch::new();
    let mut session = Session::start(&scratch, &["--enable-rag"]);
    let added = session.call(
        "rag_source_add",
        json!({"name": "trade", "path": demo("edt/base"), "kind": "base", "session_id": "any"}),
    );
    assert_eq!(
        (&added["id"], &added["detected_format"]),
        (&json!(1), &json!("edt"))
    );
    assert_eq!(
        session.call(
            "rag_sources_add_from_directory",
            json!({"path": demo("designer"), "prefix": "x_"})
        )["registered_count"],
        2
    );
    let created = session.call(
        "rag_snapshot_create",
        json!({"name": "both", "base": "trade", "extensions": ["x_Лояльность"]}),
    );
    assert_eq!(
        created["layers"][1],
        json!({"source": "x_Лояльность", "source_id": 3, "order": 1, "role": "extension", "format": "designer_xml"})
    );
    assert!(
        session.call("rag_query", json!({"query": "склады"}))["error"]["message"]
            .as_str()
            .unwrap()
            .contains("rag_index_build")
    );

    let mut session = Session::start(&scratch, &["--enable-rag"]);
    let built = session.call("rag_index_build", json!({"snapshot": "both"}));
    assert_eq!(
        ["sources", "objects", "forms", "table_parts"].map(|key| built[key].clone()),
        [2, 31, 11, 3]
    );
    let found = session.call("rag_lookup_object", json!({"object": "контрагенты"}));
    let points = json!({"name": "Лояльность_Баллы", "type_name": "Число(10,0)", "synonym": "Бонусные баллы", "required": false, "role": "attribute"});
    assert!(
        found["matches"][0]["attributes"]
            .as_array()
            .unwrap()
            .contains(&points),
        "{found}"
    );
    assert_eq!(
        session.call("rag_lookup_object", json!({"object": "Нет"}))["matches"],
        json!([])
    );
    assert_eq!(
        session.call("rag_query", json!({"query": "Склады"}))["terms"][0]["object_full_name"],
        "Справочник.Склады"
    );
    assert!(
        session.call(
            "dynamic_list_metadata_available_fields",
            json!({"object": "Склады"})
        )["fields"]
            .to_string()
            .contains("Наименование")
    );
    assert_eq!(
        session.call("rag_snapshots_list", json!({}))["result"][0]["built"],
        true
    );
    assert_eq!(
        session.call("rag_available_configurations", json!({}))["extensions"][0]["name"],
        "x_Лояльность"
    );
}

#[test]
fn resources_and_prompts_are_listed_and_read() {
    let scratch = Scratch::with_demo();
    let mut session = Session::start(&scratch, &[]);
    for resource in session.ask("resources/list", json!({}))["result"]["resources"]
        .take()
        .as_array()
        .unwrap()
    {
        let text =
            session.ask("resources/read", json!({"uri": resource["uri"]}))["result"]["contents"][0]
                ["text"]
                .take();
        assert_eq!(
            serde_json::from_str::<Value>(text.as_str().unwrap()).unwrap()["name"],
            resource["name"]
        );
    }
    assert!(
        session.ask(
            "resources/read",
            json!({"uri": "onecarta://form/Склады.ФормаСписка"})
        )["result"]
            .to_string()
            .contains("elements")
    );
    assert_eq!(
        session.ask("resources/read", json!({"uri": "onecarta://object/Нет"}))["error"]["code"],
        -32002
    );
    let prompt = session.ask(
        "prompts/get",
        json!({"name": "query_workflow", "arguments": {"question": "Остатки?"}}),
    );
    assert!(
        prompt["result"]["messages"][0]["content"]["text"]
            .as_str()
            .unwrap()
            .ends_with("Остатки?")
    );
}

#[test]
fn what_setup_prints_starts_a_server_from_any_folder() {
    let scratch = Scratch::new();
    let elsewhere = Scratch::new();
    scratch.copy_demo();
    for (client, pointer) in [
        ("claude-code", "/mcpServers"),
        ("claude-desktop", "/mcpServers"),
        ("cursor", "/mcpServers"),
        ("vscode", "/servers"),
        ("openclaw", "/mcp/servers"),
    ] {
        let config = scratch.run(&["setup", client, "--source", "src"]).json();
        let arguments: Vec<_> = config.pointer(pointer).unwrap()["onecarta"]["args"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one.as_str().unwrap())
            .collect();
        assert_eq!(
            Session::start(&elsewhere, &arguments[1..]).call("metadata_stats", json!({}))["objects"],
            31
        );
    }
    assert!(
        scratch
            .run(&["setup", "codex"])
            .stdout
            .starts_with("[mcp_servers.onecarta]\ncommand = \"")
    );
}

#[test]
fn tools_leave_a_watched_snapshot_as_the_operator_set_it() {
    let scratch = Scratch::new();
    let mut session = Session::start(&scratch, &["--source", &demo("designer"), "--code"]);
    let method = json!({"name": "ОбщийМодуль.Ценообразование.ЦенаТовара"});
    let name = session.call("metadata_show", method.clone())["snapshot"].take();
    assert_eq!(
        session.call(
            "metadata_index",
            json!({"path": demo("designer"), "full": true})
        )["snapshot"],
        name
    );
    assert_eq!(
        session.call(
            "metadata_index",
            json!({"path": demo("edt/base"), "name": name})
        )["error"]["code"],
        "refused"
    );
    assert_eq!(session.call("metadata_show", method)["kind"], "Method");
}

#[test]
fn a_line_that_is_not_json_gets_a_parse_error_and_the_session_goes_on() {
    let mut session = Session::start(&Scratch::new(), &[]);
    for line in [&b"hello"[..], b"{\"jsonrpc\": ", b"\xff\xfe"] {
        session.send(line);
        let reply = session.next();
        assert_eq!(
            (&reply["error"]["code"], &reply["id"]),
            (&json!(-32700), &Value::Null)
        );
    }
    assert_eq!(session.ask("ping", json!({}))["result"], json!({}));
}
