//! Starts that fail, and what they must not leave or tell.

use serde_json::json;

use super::*;
use crate::credentials::add;
use crate::ui::request;

/// Each with the program that a failure names. The first three run only until a base has been
/// built.
const STEPS: [(&str, &str); 8] = [
    ("create", "infobase create"),
    ("import", "config import"),
    ("apply", "config apply"),
    ("manager-server", "ibsrv"),
    ("manager", "test manager"),
    ("server", "ibsrv"),
    ("client", "test client"),
    ("attach", "test client"),
];

/// Gives once the step hangs.
fn start_until(machine: &Machine, server: &mut Session, step: &str) {
    machine.fault(step, "hang");
    server.send(&request(1, "start_session", json!({})));
    until(|| {
        machine
            .processes()
            .iter()
            .any(|(_, line)| line.contains("--linger"))
    });
    machine.fault(step, "");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_program_that_fails_is_named_with_its_cause() {
    let machine = Machine::new();
    let mut server = machine.serve(&[], &[]);
    let accidents = STEPS.map(|(step, name)| (step, "exit", [name, "an accident"]));
    let causes = [
        ("manager", "module", ["test manager", "does not compile"]),
        ("client", "licence", ["test client", "no licence"]),
        ("client", "version", ["test client", "another version"]),
        ("client", "lock", ["test client", "locked"]),
        (
            "client",
            "configuring",
            ["test client", "locked for configuring"],
        ),
        (
            "client",
            "server-licence",
            ["test client", "no server licence"],
        ),
        (
            "dial",
            "refused",
            ["test manager", "cannot connect to onecarta"],
        ),
    ];
    for (step, fault, words) in accidents.into_iter().chain(causes) {
        machine.fault(step, fault);
        let failed = server.call("start_session", json!({}));
        assert!(
            words.iter().all(|word| message(&failed).contains(word)),
            "{step}: {failed}"
        );
        machine.assert_clean();
        machine.fault(step, "");
    }
    for step in &["manager-server", "server", "client"] {
        machine.fault(step, "port");
    }
    let before = machine.runs("client");
    let client = ok(server.call("start_session", json!({})))["test_client"]["pid"].take();
    assert_eq!(machine.runs("client"), before + 2);

    signal("KILL", client);
    until(|| server.call("session_status", json!({}))["testclient_alive"] == false);
    assert_eq!(
        server.call("active_window", json!({}))["error"]["code"],
        "unavailable"
    );
    end(server);
    machine.assert_clean();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_that_is_missing_or_fails_or_hangs_is_said_to() {
    let machine = Machine::new();
    let folder = machine.program("");
    let limit = ("ONEC_MCP_START_SESSION_TIMEOUT", "2");
    let mut server = machine.serve(&[], &[("PATH", folder.to_str().unwrap()), limit]);
    assert!(message(&server.call("start_session", json!({}))).contains("install the package xvfb"));
    machine.install(VERSION, &["Xvfb"]);
    for (fault, words) in [("exit", "Xvfb ended"), ("hang", "Xvfb was not ready")] {
        machine.fault("display", fault);
        assert!(message(&server.call("start_session", json!({}))).contains(words));
        machine.assert_clean();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_program_that_hangs_is_given_up_on() {
    let machine = Machine::new();
    let mut server = machine.serve(&[], &[("ONEC_MCP_START_SESSION_TIMEOUT", "5")]);
    for (step, name) in STEPS {
        machine.fault(step, "hang");
        let failed = server.call("start_session", json!({}));
        assert!(
            failed["error"]["code"] == "timeout" && message(&failed).contains(name),
            "{step}: {failed}"
        );
        machine.assert_clean();
        machine.fault(step, "");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_timeout_names_its_own_variable_and_a_client_is_asked_to_close_before_it_is_stopped() {
    let machine = Machine::new();
    let mut server = machine.serve(&[], &[("ONEC_MCP_TEST_CLIENT_READY_TIMEOUT", "1")]);
    machine.fault("client", "hang");
    let failed = server.call("start_session", json!({}));
    assert!(
        message(&failed).contains("ONEC_MCP_TEST_CLIENT_READY_TIMEOUT sets"),
        "{failed}"
    );
    machine.fault("client", "");

    let mut server = machine.serve(&[], &[("LC_ALL", "C")]);
    ok(server.call("start_session", json!({})));
    server.call("stop_session", json!({}));
    assert_eq!(machine.runs("exit"), 1);
    machine.assert_clean();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_start_can_be_stopped_at_any_step() {
    let machine = Machine::new();
    let mut server = machine.serve(&[], &[]);
    for (step, _) in STEPS {
        start_until(&machine, &mut server, step);
        assert_eq!(
            server.call("session_status", json!({}))["reason"],
            "starting_or_stopping"
        );
        server.send(&request(2, "stop_session", json!({})));
        let mut replies = [server.next(), server.next()];
        replies.sort_by_key(|reply| reply["id"].as_u64());
        let [start, stop] = replies.map(|mut reply| reply["result"]["structuredContent"].take());
        assert!(
            start["error"]["code"] == "cancelled" && stop["stopped"] == true,
            "{step}: {start} {stop}"
        );
        machine.assert_clean();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn what_a_server_that_is_killed_mid_start_leaves_the_next_one_clears_away() {
    let machine = Machine::new();
    let mut server = machine.serve(&[], &[]);
    for (step, _) in STEPS {
        start_until(&machine, &mut server, step);
        drop(server);
        assert!(!machine.leftovers().is_empty(), "{step}");
        server = machine.serve(&[], &[]);
        until(|| machine.leftovers().is_empty());
    }
    start_until(&machine, &mut server, "client");
    signal("INT", server.server.0.id());
    server.server.0.wait().unwrap();
    machine.assert_clean();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_wrong_password_is_named_and_no_password_is_ever_told_or_written() {
    const WRONG: &str = "Wr0ng-пароль";
    let machine = Machine::new();
    let base = machine.base();
    let arguments = [
        "--log-level",
        "debug",
        "--tool-log",
        "calls.log",
        "--session-scope",
        "a",
        "--tool-profile",
        "full",
    ];
    let mut server = machine.serve(&arguments, &[]);
    let mut told = String::new();
    let mut call = |tool: &str, arguments: Value| {
        let mut reply = server.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        told += &reply.to_string();
        reply["result"]["structuredContent"].take()
    };
    for arguments in [
        json!({"base_url": base, "username": "Анна", "password": WRONG}),
        json!({"base_url": format!("File=\"{base}\";Usr=Анна;Pwd={WRONG}")}),
    ] {
        assert!(message(&call("start_session", arguments)).contains("the login was refused"));
        machine.assert_clean();
    }
    for (tool, arguments) in [
        (
            "start_session",
            json!({"base_url": base, "username": "Анна", "password": "***"}),
        ),
        (
            "start_session",
            json!({"base_url": format!("Usr=a;Pwd={WRONG}")}),
        ),
        (
            "start_session",
            json!({"base_url": base, "extra_args": format!("/P{WRONG}")}),
        ),
        (
            "start_session",
            json!({"base_url": base, "extra_args": format!("/WSP{WRONG}")}),
        ),
        (
            "start_session",
            json!({"base_url": base, "password": [WRONG]}),
        ),
        (
            "credentials_save",
            json!({"url": format!("http://a:{WRONG}@host.invalid/"), "username": "a", "password": "b"}),
        ),
        (
            "rag_session_autoconfigure",
            json!({"file_infobase_path": base, "dump_username": "Анна", "dump_password": WRONG}),
        ),
    ] {
        message(&call(tool, arguments));
    }
    call(
        "credentials_check",
        json!({"base_url": format!("http://a:{WRONG}@host.invalid/")}),
    );

    // The exact entry is tried first, and is kept although it fails.
    call(
        "credentials_save",
        json!({"url": base, "username": "Анна", "password": WRONG}),
    );
    let run = add(
        &machine,
        PASSWORD,
        &["--url", &base.replace("my base", "*"), "--username", "Анна"],
    );
    ok(call("start_session", json!({"base_url": base})));
    let listed = call("credentials_list", json!({}))["result"].take();
    assert_eq!(
        [0, 1].map(|at| &listed[at]["verification_status"]),
        ["failed", "verified"]
    );
    call(
        "credentials_save",
        json!({"url": base, "username": "Анна", "password": PASSWORD, "title": "Своя"}),
    );
    ok(call(
        "start_session",
        json!({"base_url": "своя", "session_id": "titled"}),
    ));
    ok(call(
        "start_session",
        json!({"base_url": format!("File=\"{base}\";Usr=Анна;Pwd={PASSWORD}"), "session_id": "inline"}),
    ));
    for tool in &[
        "sessions_list",
        "session_status",
        "rag_session_autoconfigure",
        "ui_tree",
    ] {
        drop(ok(call(tool, json!({}))));
    }
    end(server);

    told += &(run.stdout
        + &machine.run(&["doctor"]).stdout
        + &machine.run(&["credentials", "list"]).stdout);
    let is_ours = |file: &walkdir::DirEntry| {
        file.file_type().is_file()
            && !["logins.json", "users.txt"]
                .map(Into::into)
                .contains(&file.file_name().to_owned())
    };
    for file in walkdir::WalkDir::new(machine.path(""))
        .into_iter()
        .flatten()
        .filter(is_ours)
    {
        // Without its zeros, UTF-16 shows its Latin letters.
        told += &String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).replace('\0', "");
    }
    assert!(told.contains(r#""scope":"a""#));
    let leaks = told
        .split(['\n', '{', '}'])
        .filter(|part| part.contains("Wr0ng") || part.contains("Tr0ub4dor"));
    assert_eq!(leaks.collect::<Vec<_>>(), [""; 0]);
}
