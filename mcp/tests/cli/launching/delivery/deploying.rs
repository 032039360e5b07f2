//! `deploy`, and each way in which a load or an apply goes wrong.

use std::process::Stdio;

use serde_json::json;

use super::super::{Machine, PASSWORD, expect, ok, signal, until};
use super::{INSTALLS, MODULE, WAREHOUSES};
use crate::Running;
use crate::credentials::add;

const IBCMD: &[&str] = &["ibcmd"];

#[test]
#[ignore = "needs Xvfb"]
fn only_what_has_changed_is_sent_and_each_danger_needs_its_own_flag() {
    for programs in INSTALLS {
        let machine = Machine::deployed(programs);
        machine.assert_delivered();
        expect(
            machine.done("deploy"),
            json!({"files": [], "bases": [{"log": null}]}),
        );

        machine.append(&format!("src/base/{MODULE}"), "\n// Заметка");
        machine.done("edit add Catalog.Склады.Attribute.Зона");
        expect(
            machine.done("deploy --no-apply"),
            json!({"bases": [{"loaded": true, "applied": false}]}),
        );
        assert_eq!(
            machine.differences("src/base", "dev/configuration"),
            [""; 0]
        );
        expect(
            machine.done("status"),
            json!({"layers": [{"unapplied": true, "in_base": []}]}),
        );

        machine.write("dev/sessions.txt", "");
        let outcome = machine.fails("deploy", "--end-sessions");
        expect(
            outcome.clone(),
            json!({"files": [], "bases": [{"loaded": true, "applied": false}]}),
        );
        assert!(
            machine
                .read(outcome["bases"][0]["log"].as_str().unwrap())
                .starts_with("$ ")
        );
        machine.done("deploy --end-sessions");
        machine.assert_delivered();

        machine.write("dev/sessions.txt", "");
        machine.append(&format!("src/base/{MODULE}"), "\n// Еще");
        assert_eq!(machine.done("deploy --dynamic")["files"], json!([MODULE]));
        std::fs::remove_file(machine.path("dev/sessions.txt")).unwrap();

        machine.done("edit remove Catalog.Склады.Attribute.Зона");
        machine.fails("deploy", "Справочник.Склады.Реквизит.Зона is removed");
        assert!(
            machine
                .read(&format!("dev/configuration/{WAREHOUSES}"))
                .contains("Зона")
        );
        // A load that waits for its apply is judged too.
        machine.done("deploy --no-apply");
        machine.fails("deploy", "Справочник.Склады.Реквизит.Зона is removed");
        machine.done("deploy --allow-data-loss");
        machine.assert_delivered();
        machine.assert_clean();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_loss_that_only_the_platform_knows_of_is_not_accepted() {
    for programs in INSTALLS {
        let machine = Machine::with_base(programs);
        machine.done("edit add Catalog.Склады.Attribute.Зона");
        machine.done("deploy");
        std::fs::remove_dir_all(machine.path(".onecarta/deploys")).unwrap();
        machine.done("edit remove Catalog.Склады.Attribute.Зона");
        machine.fails("deploy", "--replace");
        machine.fails("deploy --replace", "--allow-data-loss");
        assert!(
            machine
                .read(&format!("dev/applied/configuration/{WAREHOUSES}"))
                .contains("Зона")
        );
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn a_new_error_stops_a_deploy_and_a_status_of_0_proves_nothing() {
    let machine = Machine::deployed(IBCMD);
    let sound = machine.read(&format!("src/base/{MODULE}"));
    machine.append(&format!("src/base/{MODULE}"), "\nПроцедура Б(\n");
    machine.fails("deploy", "finds errors in what is loaded");
    machine.write(&format!("src/base/{MODULE}"), &sound);

    let descriptor = machine.read(&format!("src/base/{WAREHOUSES}"));
    machine.done("edit add Catalog.Склады.Attribute.Зона Type=CatalogRef.Контрагенты");
    machine.edit(
        &format!("src/base/{WAREHOUSES}"),
        "cfg:CatalogRef.Контрагенты",
        "cfg:CatalogRef.Нет",
    );
    expect(
        machine.fails("deploy --force", "Неизвестное имя типа"),
        json!({"bases": [{"loaded": false, "applied": false}]}),
    );
    // The base has kept that load, so the old file is sent again.
    machine.write(&format!("src/base/{WAREHOUSES}"), &descriptor);
    machine.done("deploy");
    machine.assert_delivered();
    machine.done("edit add Catalog.Склады.Attribute.Зона");

    machine.fault("apply", "nothing");
    expect(
        machine.fails("deploy", "still differs"),
        json!({"bases": [{"loaded": true, "applied": false}]}),
    );
    machine.fault("apply", "");
    machine.done("deploy");
    machine.assert_delivered();

    machine.append(&format!("src/base/{MODULE}"), "\n// Заметка");
    machine.fault("import-files", "nothing");
    expect(
        machine.fails("deploy", "has not changed"),
        json!({"bases": [{"loaded": false}]}),
    );
    machine.fault("import-files", "");
    machine.edit(
        "src/base/Configuration.xml",
        "version=\"2.20\"",
        "version=\"2.21\"",
    );
    machine.fails("deploy", "newer than the platform");
}

#[test]
#[ignore = "needs the stand-in"]
fn a_prompt_that_loops_is_stopped_and_no_password_gets_out() {
    let machine = Machine::deployed(IBCMD);
    machine.write("dev/users.txt", &format!("Анна:{PASSWORD}"));
    machine.append(&format!("src/base/{MODULE}"), "\n// Заметка");
    let outcome = machine.fails("deploy", "credentials add");
    assert!(
        machine
            .read(outcome["bases"][0]["log"].as_str().unwrap())
            .len()
            < 10_000
    );
    machine.assert_clean();

    add(&machine, PASSWORD, &["--url", "dev", "--username", "Анна"]);
    let outcome = machine.done("deploy");
    let log = machine.read(outcome["bases"][0]["log"].as_str().unwrap());
    assert!(log.contains("--user=Анна --password=***") && !log.contains(PASSWORD));

    machine.done("base add gone ./gone");
    machine.fails("deploy --base gone", "1Cv8.1CD");
    assert!(!machine.path("gone").exists());
}

#[test]
#[ignore = "needs the stand-in"]
fn an_apply_outlives_a_cancel_and_a_time_limit_and_deploys_take_turns() {
    let machine = Machine::deployed(IBCMD);
    machine.append(&format!("src/base/{MODULE}"), "\n// Заметка");
    let applies = machine.runs("apply");
    machine.fault("apply", "wait");
    let start = |name: &str| {
        let mut command = machine.command(&["deploy"]);
        command
            .env("ONEC_MCP_DUMP_TIMEOUT", "2")
            .stdout(Stdio::null());
        Running(
            command
                .stderr(std::fs::File::create(machine.path(name)).unwrap())
                .spawn()
                .unwrap(),
        )
    };
    let mut first = start("first.log");
    until(|| machine.runs("apply") > applies);
    let mut second = start("second.log");
    until(|| machine.read("second.log").contains("another onecarta"));
    signal("INT", first.0.id());
    until(|| {
        machine
            .read("first.log")
            .contains("must not be stopped halfway")
    });
    std::thread::sleep(std::time::Duration::from_millis(2100));
    std::fs::remove_file(machine.program("faults/apply")).unwrap();
    assert_eq!(first.0.wait().unwrap().code(), Some(130));
    assert!(second.0.wait().unwrap().success());
    assert_eq!(machine.runs("apply"), applies + 1);
    machine.assert_delivered();
}

#[test]
#[ignore = "needs the stand-in"]
fn each_base_is_reported_and_a_renamed_extension_stays_one() {
    let machine = Machine::deployed(IBCMD);
    machine.done("base create busy busy");
    machine.write("busy/sessions.txt", "");
    machine.edit(
        "src/extension/Configuration.xml",
        "<Name>Лояльность</Name>",
        "<Name>Бонусы</Name>",
    );
    let outcomes = json!([{"base": "busy", "applied": false}, {"base": "dev", "applied": true}]);
    expect(
        machine.fails("deploy --base busy --base dev", "sessions are open"),
        json!({"bases": outcomes}),
    );
    assert_eq!(
        machine.differences("src/extension", "dev/applied/extensions/Бонусы"),
        [""; 0]
    );
    assert_eq!(
        machine.path("dev/extensions").read_dir().unwrap().count(),
        1
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn over_mcp_a_deploy_is_a_task_and_a_session_starts_by_the_base_s_name() {
    let machine = Machine::with_base(&["ibcmd", "1cv8", "1cv8c", "ibsrv"]);
    let mut server = machine.serve(&["--allow-deploy"], &[]);
    let task = ok(server.call("deploy", json!({"background": true})));
    let task = json!({"task_id": task["task_id"]});
    until(|| server.call("task_result", task.clone())["status"] != "running");
    expect(
        server.call("task_result", task),
        json!({"bases": [{"applied": true}]}),
    );
    ok(server.call("start_session", json!({"base_url": "dev"})));

    // The session's server holds the base, so the Designer goes through that.
    machine.append(&format!("src/base/{MODULE}"), "\n// Заметка");
    expect(
        server.call("deploy", json!({"dynamic": true})),
        json!({"bases": [{"applied": true}]}),
    );
    assert_eq!(machine.runs("UpdateDBCfg"), 1);
    machine.assert_delivered();
    server.call("stop_session", json!({}));
    machine.assert_clean();
}
