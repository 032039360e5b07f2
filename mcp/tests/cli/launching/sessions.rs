//! Starts that succeed, and the life of their sessions.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::ui::request;

#[test]
#[ignore = "needs Xvfb"]
fn one_call_starts_the_demo_and_stopping_leaves_nothing() {
    let machine = Machine::new();
    machine.write("tool.epf", "");
    let mut server = machine.serve(&[], &[]);
    let arguments = json!({"session_id": "../../x", "execute": "tool.epf", "command_parameter": "а б", "extra_args": "/UC 42 /C в"});
    let reply = server.ask(
        "tools/call",
        json!({"name": "start_session", "arguments": arguments, "_meta": {"progressToken": 1}}),
    );
    let started = json!({"running": true, "version": VERSION, "rehearsal": true, "target_connection_mode": "/WS", "rag_snapshot": "onecarta-demo"});
    let started = expect(reply["result"]["structuredContent"].clone(), started);
    assert!(
        started["display"] != started["client_display"]
            && server
                .notifications
                .contains(&"notifications/progress".to_owned())
    );
    // Two each of Xvfb, ibsrv and 1cv8c.
    assert_eq!(machine.processes().len(), 6);
    let line = format!(
        "|/UC|42|/Execute|{}|/C|а б;в|/TESTCLIENT|",
        machine.path("tool.epf").display()
    );
    assert!(
        machine
            .processes()
            .iter()
            .any(|(_, own)| own.contains(&line)),
        "{:?}",
        machine.processes()
    );

    let mut call = |tool, mut arguments: Value| {
        arguments["session_id"] = json!("../../x");
        ok(server.call(tool, arguments))
    };
    let first = expect(
        call("screenshot", json!({})),
        json!({"window_geometry": {"width": 1920, "height": 1200}, "fallback": null}),
    );
    call(
        "open_navigation_link",
        json!({"navigation_link": "e1cib/data/Справочник.Контрагенты"}),
    );
    expect(
        call(
            "set_field_value",
            json!({"field_name": "Наименование", "value": "Ромашка"}),
        ),
        json!({"set": true}),
    );
    until(|| call("screenshot", json!({}))["bytes"] != first["bytes"]);
    expect(call("stop_session", json!({})), json!({"stopped": true}));
    machine.assert_clean();

    // The bases are built once; and a port that has been taken since is passed over.
    let taken = std::net::TcpListener::bind((
        "127.0.0.1",
        started["testclient_port"].as_u64().unwrap() as u16,
    ));
    let again = ok(server.call("start_session", json!({})));
    assert!(taken.is_err() || again["testclient_port"] != started["testclient_port"]);
    assert_eq!(machine.runs("create"), 2);
    end(server);
    machine.assert_clean();
}

#[test]
#[ignore = "needs Xvfb"]
fn eight_start_at_once_and_share_their_base_s_server_until_the_last_stops() {
    let machine = Machine::new();
    let mut servers = [(); 2].map(|()| machine.serve(&[], &[]));
    for id in 0..8 {
        servers[id % 2].send(&request(
            id,
            "start_session",
            json!({"session_id": id.to_string()}),
        ));
    }
    let started: Vec<_> = (0..8)
        .map(|id| ok(servers[id % 2].next()["result"]["structuredContent"].take()))
        .collect();
    let distinct = |key: &str| {
        started
            .iter()
            .map(|one| one[key].to_string())
            .collect::<BTreeSet<_>>()
            .len()
    };
    assert_eq!(
        [
            "testclient_port",
            "client_display",
            "data_dir",
            "ibsrv_port"
        ]
        .map(distinct),
        [8, 8, 8, 1]
    );
    assert_eq!((machine.runs("create"), machine.runs("server")), (2, 1));
    let [first, mut second] = servers;
    end(first);
    expect(
        second.call("active_window", json!({"session_id": "7"})),
        json!({"main": true}),
    );
    ok(second.call("start_session", json!({})));
    assert_eq!(machine.runs("server"), 1);
    signal("TERM", second.server.0.id());
    assert!(second.server.0.wait().unwrap().success());
    machine.assert_clean();
}

#[test]
#[ignore = "needs Xvfb"]
fn every_kind_of_target_is_reached_on_its_own_version() {
    let machine = Machine::new();
    machine.install("8.5.1.1", &["1cv8c", "ibcmd"]);
    let base = machine.base();
    machine.write(
        ".1C/1cestart/ibases.v8i",
        &format!("\u{feff}[Моя база]\r\nConnect=File=\"{base}\";\r\n"),
    );
    let mut server = machine.serve(&[], &[]);
    let mut reaches = |mut arguments: Value, expected| {
        arguments["username"] = json!("Анна");
        arguments["password"] = json!(PASSWORD);
        expect(server.call("start_session", arguments), expected);
        server.call("stop_session", json!({}));
    };
    reaches(
        json!({"base_url": "моя база"}),
        json!({"version": "8.5.1.1", "target_connection_mode": "/F", "base_url": base, "rag_enabled": false}),
    );
    reaches(
        json!({"base_url": base, "version": VERSION}),
        json!({"version": VERSION, "target_connection_mode": "/WS"}),
    );
    reaches(
        json!({"base_url": base, "version": "8.3.27.1"}),
        json!({"error": {"suggestions": ["8.5.1.1", VERSION]}}),
    );

    // A client of someone else's has it open.
    let database = std::fs::File::open(machine.path("my base/1Cv8.1CD")).unwrap();
    database.lock_shared().unwrap();
    reaches(
        json!({"base_url": base, "version": VERSION}),
        json!({"target_connection_mode": "/F", "test_client": {"connection_fallback": true}}),
    );
    database.unlock().unwrap();

    let (_published, port) = machine.publish(&base);
    let url = format!("http://127.0.0.1:{port}/trade/");
    reaches(
        json!({"base_url": format!("{url}ru_RU/#e1cib/list/X")}),
        json!({"version": VERSION, "target_connection_value": url}),
    );
    reaches(
        json!({"base_url": format!("Srvr=\"127.0.0.1:{port}\";Ref=\"trade\";")}),
        json!({"target_connection_mode": "/S"}),
    );
    end(server);
    machine.assert_clean();

    let folder = machine.program("");
    let mut server = machine.serve(&[], &[("ONEC_PLATFORM_DIR", folder.to_str().unwrap())]);
    expect(
        server.call("start_session", json!({"version": "8.5.1.1"})),
        json!({"version": VERSION}),
    );
    end(server);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_the_user_s_own_display_only_the_client_s_window_is_taken() {
    let machine = Machine::new();
    let mut screen = Command::new("Xvfb");
    screen.args([
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1024x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]);
    let mut screen = Running(
        screen
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let number = std::io::BufRead::lines(std::io::BufReader::new(screen.0.stdout.take().unwrap()))
        .next()
        .unwrap()
        .unwrap();
    let mut server = machine.serve(&[], &[("DISPLAY", &format!(":{number}"))]);
    expect(
        server.call("start_session", json!({})),
        json!({"client_display": format!(":{number}")}),
    );
    expect(
        server.call("screenshot", json!({})),
        json!({"window_geometry": {"x": 20, "width": 800, "height": 600}}),
    );
    end(server);
    machine.assert_clean();
    signal("TERM", screen.0.id());
    screen.0.wait().unwrap();
}

#[test]
#[ignore = "needs Xvfb"]
fn an_idle_session_stops_by_itself() {
    let machine = Machine::new();
    let mut server = machine.serve(&[], &[]);
    ok(server.call("start_session", json!({"idle_timeout_minutes": 0.01})));
    until(|| machine.leftovers().is_empty());
    assert_eq!(server.call("sessions_list", json!({}))["count"], 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_server_of_the_same_scope_takes_the_client_over_after_an_end_or_a_crash() {
    let machine = Machine::new();
    let scope = ["--session-scope", "work"];
    let mut server = machine.serve(&scope, &[]);
    assert!(
        machine
            .run(&["serve", scope[0], scope[1]])
            .stderr
            .contains("another server")
    );
    let client = ok(server.call("start_session", json!({})))["test_client"].take();
    server.call(
        "open_navigation_link",
        json!({"navigation_link": "e1cib/data/Справочник.Склады"}),
    );
    server.call(
        "set_field_value",
        json!({"field_name": "Наименование", "value": "Дальний"}),
    );
    for ending in [end, drop] {
        ending(server);
        server = machine.serve(&scope, &[]);
        expect(
            server.call("field_info", json!({"field_name": "Наименование"})),
            json!({"data_text": "Дальний", "snapshot": "onecarta-demo"}),
        );
        expect(
            server.call("session_status", json!({})),
            json!({"running": true, "test_client": client}),
        );
    }
    end(server);
    assert!(!machine.leftovers().is_empty());
    let _stranger = machine.serve(&[], &[("ONEC_MCP_ORPHAN_TTL_SECONDS", "0")]);
    until(|| machine.leftovers().is_empty());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_doctor_s_report_replays_without_a_platform_and_notices_another_answer() {
    let machine = Machine::new();
    expect(
        machine.run(&["doctor", "--json"]).json(),
        json!({"driver_ready": true, "platforms": [{"version": VERSION, "chosen": true}], "problems": []}),
    );
    let verdict = json!({"passed": true, "rehearsal": true, "checks": 33, "extension_checks": 11, "delivery_checks": 25, "failures": []});
    expect(
        machine.run(&["doctor", "--live", "--json"]).json(),
        verdict.clone(),
    );
    machine.assert_clean();
    let report = std::fs::read_to_string(machine.path("onecarta-doctor.json")).unwrap();
    assert!(!report.contains("ws://") && !report.contains(machine.path("").to_str().unwrap()));

    let elsewhere = Scratch::new();
    elsewhere.write("report.json", &report);
    expect(
        elsewhere
            .run(&["doctor", "--replay", "report.json", "--json"])
            .json(),
        verdict,
    );
    elsewhere.write(
        "report.json",
        &report.replace(r#"{"value":"Ромашка"}"#, r#"{"value":"Лютик"}"#),
    );
    assert_eq!(
        elsewhere.run(&["doctor", "--replay", "report.json"]).status,
        1
    );

    machine.fault("client", "licence");
    machine.fault("import-extension", "licence");
    let run = machine.run(&["doctor", "--live"]);
    assert!(
        run.status == 1
            && run.stdout.matches("no licence").count() > 2
            && run.stdout.contains("deploy of a new extension"),
        "{}",
        run.stdout
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn scenarios_run_on_a_base_and_a_list_whose_table_is_gone_fails_the_smoke() {
    let machine = Machine::new();
    machine.run(&["index", &crate::demo("designer/base")]);
    machine.write(
        "a.yaml",
        "onecarta_scenario: 1\nsteps:\n\
         - open_navigation_link: {navigation_link: Склады, open: new}\n\
         - set_form_fields: {values: {Наименование: \"${ONECARTA_SECRET_A}\"}}",
    );
    let run = crate::Run::of(
        machine
            .command(&["run", "a.yaml", "a.yaml", "--base", "", "--json"])
            .env("ONECARTA_SECRET_A", "hunter2"),
    );
    expect(run.json(), json!({"passed": 2, "evidence": {"events": 4}}));
    assert!(
        machine.runs("client") == 1
            && !std::fs::read_to_string(machine.path("build/recordings/run/journal.jsonl"))
                .unwrap()
                .contains("hunter2")
    );

    // The snapshot is ahead of the base.
    machine.copy_demo();
    let form = "src/base/Catalogs/Номенклатура/Forms/ФормаСписка/Ext/Form.xml";
    machine.edit(form, r#"<Table name="Список""#, r#"<Table name="Товары""#);
    let failed =
        json!({"name": "e1cib/list/Справочник.Номенклатура", "findings": [{"tool": "table_rows"}]});
    expect(
        machine
            .run(&["smoke", "--source", "src/base", "--base", "", "--json"])
            .json(),
        json!({"failed": 1, "scenarios": [failed], "evidence": {"events": 1}}),
    );
    machine.assert_clean();
}
