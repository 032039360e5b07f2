//! However a debugger ends, no client stays stopped and no `dbgs` of its own runs.

use serde_json::json;

use super::super::{Machine, end, expect, message, ok, signal, until};
use super::{FORM, place, post, wait};

const LEFT_CLEAN: &str = "debuggers 0, breakpoints 0, stopped 0";

#[test]
#[ignore = "needs the stand-in"]
fn a_stop_a_closed_input_a_signal_and_a_lost_poll_all_let_the_client_go() {
    let machine = Machine::debuggable();
    let (_dbgs, url) = machine.debug_server(&[]);
    for way in ["stop", "input", "signal", "poll"] {
        let (mut server, client) = machine.debug(json!({"url": url}));
        ok(server.call(
            "debug_set_breakpoint",
            json!({"method": "Ценообразование.Итог", "line": 6}),
        ));
        ok(server.call("debug_stop_on_errors", json!({})));
        let run = client.run(FORM, "Загрузить");
        wait(&mut server);
        assert_eq!(
            post(&url, "state", ""),
            "debuggers 1, breakpoints 1, stopped 1"
        );
        match way {
            "stop" => drop(expect(
                server.call("debug_stop", json!({})),
                json!({"stopped": true}),
            )),
            "input" => end(server),
            "signal" => {
                signal("TERM", server.server.0.id());
                server.server.0.wait().unwrap();
            }
            _ => {
                machine.manner("dropping-polls");
                until(|| post(&url, "state", "") == LEFT_CLEAN);
                assert!(message(&wait(&mut server)).contains("cannot be reached"));
            }
        }
        assert_eq!(run.join().unwrap(), "Деление на 0", "{way}");
        assert_eq!(post(&url, "state", ""), LEFT_CLEAN, "{way}");
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn a_second_debugger_is_refused_and_a_killed_one_s_place_is_taken_over() {
    let machine = Machine::debuggable();
    let (_dbgs, url) = machine.debug_server(&["--password=секрет"]);
    let start = json!({"url": url, "password": "секрет"});
    assert!(
        message(
            &machine
                .serve(&["--allow-deploy"], &[])
                .call("debug_start", json!({"url": url}))
        )
        .contains("needs its password")
    );
    let (mut server, client) = machine.debug(start.clone());
    ok(server.call(
        "debug_set_breakpoint",
        json!({"method": "Ценообразование.Доля"}),
    ));
    let run = client.run(FORM, "Загрузить");
    wait(&mut server);

    assert!(message(&server.call("debug_start", start.clone())).contains("runs already"));
    let mut second = machine.serve(&["--allow-deploy"], &[]);
    assert!(message(&second.call("debug_start", start.clone())).contains("another onecarta"));
    let elsewhere = machine.path("elsewhere");
    let mut third = machine.serve(
        &["--allow-deploy"],
        &[("ONEC_MCP_DATA_DIR", elsewhere.to_str().unwrap())],
    );
    assert!(
        message(&third.call("debug_start", start.clone())).contains("another debugger is attached")
    );

    drop(server);
    ok(second.call("debug_start", start));
    assert_eq!(place(&wait(&mut second)), "pause Доля:18 Загрузить:14");
    second.call("debug_stop", json!({}));
    run.join().unwrap();
}

#[test]
#[ignore = "needs the stand-in"]
fn a_target_that_quits_and_a_server_that_forgets_or_dies_hang_nothing() {
    let machine = Machine::debuggable();
    let (mut server, client) = machine.debug(json!({}));
    ok(server.call(
        "debug_set_breakpoint",
        json!({"method": "Ценообразование.Доля"}),
    ));
    post(&client.url, "forget", "");
    until(|| machine.runs("initSettings") == 2 && machine.runs("attachDetachDbgTargets") == 4);
    let _run = client.run(FORM, "Загрузить");
    assert_eq!(place(&wait(&mut server)), "breakpoint Доля:18 Загрузить:14");

    machine.manner("no-results");
    server.send(&crate::ui::request(
        1,
        "debug_evaluate",
        json!({"expression": "Часть"}),
    ));
    until(|| machine.runs("evalExpr") == 1);
    post(&client.url, "quit", &client.session);
    assert!(server.next().to_string().contains("that session has ended"));
    until(|| server.call("debug_wait", json!({"wait_seconds": 0}))["threads"] == json!([]));

    let (dbgs, _) = machine
        .processes()
        .into_iter()
        .find(|(_, line)| line.contains("/dbgs|"))
        .unwrap();
    signal("KILL", dbgs);
    assert!(message(&wait(&mut server)).contains("the debugger has ended"));
    ok(server.call("debug_start", json!({})));
    // Its own dbgs does not outlive even a killed server.
    drop(server);
    until(|| machine.processes().is_empty());
}
