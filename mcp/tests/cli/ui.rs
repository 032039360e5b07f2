//! UI sessions in the server. What the actions do is tested beside the harness.

use serde_json::{Value, json};

use crate::Scratch;
use crate::stdio::Session;

pub fn request(id: usize, tool: &str, arguments: Value) -> Vec<u8> {
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": tool, "arguments": arguments}})
        .to_string()
        .into()
}

#[test]
fn sessions_are_started_listed_and_stopped() {
    let scratch = Scratch::with_demo();
    let mut server = Session::start(&scratch, &[]);
    assert_eq!(
        server.call("ui_tree", json!({}))["error"]["code"],
        "unavailable"
    );
    for wrong in ["rehearsal:absent.json", "attach:host:port"] {
        assert_eq!(
            server.call("start_session", json!({"base_url": wrong}))["error"]["code"],
            "invalid_argument"
        );
    }
    let started = server.call("start_session", json!({"base_url": "rehearsal:"}));
    assert_eq!(
        (&started["rehearsal"], &started["extension_names"]),
        (&json!(true), &json!(["Лояльность"]))
    );
    assert_eq!(
        server.call("start_session", json!({"base_url": "rehearsal:"}))["error"]["code"],
        "invalid_argument"
    );
    let attached = server.call(
        "start_session",
        json!({"base_url": "attach:", "session_id": "../real"}),
    );
    assert!(
        std::path::Path::new(attached["manager_source"].as_str().unwrap())
            .join("Configuration.xml")
            .is_file()
    );
    assert_eq!(
        (&attached["rehearsal"], &attached["bridge_connected"]),
        (&json!(false), &json!(false))
    );
    assert_eq!(server.call("sessions_list", json!({}))["count"], 2);
    assert_eq!(server.call("stop_session", json!({}))["stopped"], true);
    assert_eq!(
        server.call("stop_session", json!({}))["reason"],
        "session_not_found"
    );
    assert_eq!(server.call("session_status", json!({}))["running"], false);
    assert_eq!(
        server.call("ui_tree", json!({}))["error"]["suggestions"],
        json!(["../real"])
    );
}

#[test]
fn calls_of_one_session_run_in_order_and_a_stuck_session_holds_up_no_other() {
    let scratch = Scratch::with_demo();
    let mut server = Session::start(&scratch, &[]);
    server.call(
        "start_session",
        json!({"base_url": "attach:", "session_id": "stuck"}),
    );
    // More than the server has threads.
    for id in 100..200 {
        server.send(&request(
            id,
            "wait_client_idle",
            json!({"session_id": "stuck", "timeout": 3600}),
        ));
    }
    server.send(&request(
        0,
        "start_session",
        json!({"base_url": "rehearsal:"}),
    ));
    server.send(&request(
        1,
        "open_navigation_link",
        json!({"navigation_link": "e1cib/data/Справочник.Склады"}),
    ));
    for id in (2..60).step_by(2) {
        server.send(&request(
            id,
            "set_field_value",
            json!({"field_name": "Наименование", "value": id}),
        ));
        server.send(&request(
            id + 1,
            "field_info",
            json!({"field_name": "Наименование"}),
        ));
    }
    for reply in (0..60).map(|_| server.next()) {
        let id = reply["id"].as_u64().unwrap();
        let result = &reply["result"]["structuredContent"];
        assert!(result["error"].is_null(), "{reply}");
        if id >= 2 && id % 2 == 1 {
            assert_eq!(result["data_text"], (id - 1).to_string());
        }
    }
    assert_eq!(
        server.call("client_busy_status", json!({"session_id": "stuck"}))["busy"],
        true
    );
    server.send(&request(99, "stop_session", json!({"session_id": "stuck"})));
    assert_eq!(
        (0..101).filter(|_| server.next()["id"].is_number()).count(),
        101
    );
}

#[test]
fn a_stored_tree_is_a_resource_and_reveals_its_tools() {
    let scratch = Scratch::with_demo();
    let mut server = Session::start(&scratch, &[]);
    server.call("start_session", json!({"base_url": "rehearsal:"}));
    assert!(!server.tools().contains(&"ui_tree_diff".to_owned()));
    let uri = server.call("ui_tree", json!({"delivery": "resource"}))["resource_uri"].take();
    assert!(server.tools().contains(&"ui_tree_diff".to_owned()));
    server.call("stop_session", json!({}));
    assert!(
        server.ask("resources/read", json!({"uri": uri}))["result"]["contents"][0]["text"]
            .as_str()
            .unwrap()
            .contains("Торговля (rehearsal)")
    );
    assert_eq!(
        server.call(
            "ui_tree_resource_search",
            json!({"resource_uri": uri, "type": "окно"})
        )["count"],
        1
    );
}

#[test]
fn the_live_dispatchers_keep_reading_and_acting_apart_and_read_only_holds() {
    let scratch = Scratch::with_demo();
    let mut server = Session::start(&scratch, &["--tool-profile", "compact", "--read-only"]);
    let mut run = |tool, operation, arguments| {
        server.call(
            tool,
            json!({"operation": operation, "arguments": arguments}),
        )
    };
    assert_eq!(
        run(
            "onecarta_live_write",
            "start_session",
            json!({"base_url": "rehearsal:"})
        )["read_only"],
        true
    );
    let link = json!({"navigation_link": "e1cib/data/Справочник.Склады"});
    assert_eq!(
        run("onecarta_live_read", "open_navigation_link", link.clone())["error"]["code"],
        "refused"
    );
    assert_eq!(
        run("onecarta_live_write", "open_navigation_link", link)["opened"],
        true
    );
    assert_eq!(
        run("onecarta_live_read", "form_state", json!({}))["modified"],
        false
    );
    assert!(
        run(
            "onecarta_live_write",
            "save_form",
            json!({"validate": false})
        )["error"]["message"]
            .as_str()
            .unwrap()
            .contains("read-only")
    );
}

#[test]
#[ignore = "needs ONECARTA_SHARED, the folder with reference/answer42-tools.json"]
fn the_tools_take_answer42_s_arguments_with_its_defaults() {
    let file = std::path::Path::new(&std::env::var_os("ONECARTA_SHARED").expect("ONECARTA_SHARED"))
        .join("reference/answer42-tools.json");
    let theirs: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let ours = Session::start(&Scratch::new(), &["--tool-profile", "full"])
        .ask("tools/list", json!({}))["result"]["tools"]
        .take();
    let mut differences = Vec::new();
    for tool in [&theirs["tools"], &theirs["later_0_12_0"]["added_tools"]]
        .into_iter()
        .flat_map(|all| all.as_array().unwrap())
    {
        let Some(own) = ours
            .as_array()
            .unwrap()
            .iter()
            .find(|own| own["name"] == tool["name"])
        else {
            assert!(
                tool["name"] == "dev_eval" || tool["group"] == "html",
                "{tool}"
            );
            continue;
        };
        for parameter in tool["parameters"].as_array().unwrap() {
            let name = &parameter["name"];
            let schema = &own["inputSchema"]["properties"][parameter["name"].as_str().unwrap()];
            let is_required = own["inputSchema"]["required"]
                .as_array()
                .is_some_and(|all| all.contains(name));
            let plain = |default: &Value| {
                Some(default.as_f64().map_or(default.clone(), Value::from))
                    .filter(|default| ![json!(null), json!(false), json!("")].contains(default))
            };
            if !schema.is_object()
                || is_required != (parameter["required"] == true)
                || plain(&schema["default"]) != plain(&parameter["default"])
            {
                differences.push(format!("{}.{}", tool["name"], name).replace('"', ""));
            }
        }
    }
    // Their schemas state no default. The first is the path's extension and then pdf; the others
    // are Answer42's.
    assert_eq!(
        differences,
        [
            "tabular_document_save.format",
            "rag_source_add.kind",
            "rag_source_add.format"
        ]
    );
}

#[test]
fn a_uuid_a_ref_and_a_link_convert_into_each_other_without_a_session() {
    let scratch = Scratch::new();
    let link = "e1cib/data/Справочник.Склады?ref=8899aabbccddeeff6677445500112233";
    let mut server = Session::start(&scratch, &[]);
    for value in [
        "00112233-4455-6677-8899-aabbccddeeff",
        "8899aabbccddeeff6677445500112233",
        link,
    ] {
        let converted = server.call(
            "convert_1c_guid_navigation_link",
            json!({"value": value, "metadata_name": if value == link { "" } else { "Справочник.Склады" }}),
        );
        assert!(
            converted["guid"] == "00112233-4455-6677-8899-aabbccddeeff"
                && converted["navigation_link"] == link,
            "{converted}"
        );
    }
}
