//! Indexing an infobase, and the snapshot that a session then gets.

use serde_json::json;

use super::*;
use crate::credentials::add;

#[test]
#[ignore = "needs Xvfb"]
fn a_session_s_own_base_is_dumped_through_its_server_and_remembered() {
    let machine = Machine::new();
    machine.run(&["index", &demo("designer/base"), "--name", "текущий"]);
    let login = json!({"base_url": machine.base(), "username": "Анна", "password": PASSWORD});
    let mut server = machine.serve(&["--enable-rag"], &[]);
    let started = ok(server.call("start_session", login.clone()));
    assert!(started["rag_snapshot"] == "текущий" && started["rag_notice"].is_string());
    assert_eq!(
        server.call(
            "rag_session_autoconfigure",
            json!({"dump_if_missing": false})
        )["error"]["code"],
        "no_snapshot"
    );
    let configured = ok(server.call(
        "rag_session_autoconfigure",
        json!({"snapshot_name": "живой"}),
    ));
    assert_eq!(
        (
            &configured["session_snapshot"],
            &configured["runtime_extensions"]
        ),
        (&json!("живой"), &json!(["Лояльность"]))
    );
    assert_eq!(server.call("active_window", json!({}))["snapshot"], "живой");
    end(server);

    let mut server = machine.serve(&["--enable-rag"], &[]);
    let started = ok(server.call("start_session", login));
    assert!(started["rag_snapshot"] == "живой" && started["rag_notice"].is_null());
    // A snapshot of the user's own sources is never replaced by a dump.
    let runs = machine.runs("designer");
    let bound = ok(server.call(
        "rag_session_autoconfigure",
        json!({"snapshot_name": "текущий"}),
    ));
    assert_eq!(bound["session_snapshot"], "текущий");
    assert!(runs > 0, "the first dump is counted");
    assert_eq!(machine.runs("designer"), runs);
    let web =
        json!({"snapshot_name": "живой", "dump_connection_value": "http://host.invalid/base"});
    assert!(message(&server.call("rag_session_autoconfigure", web)).contains("web address"));
    server.call("stop_session", json!({}));
    let files = ok(server.call(
        "rag_session_autoconfigure",
        json!({"cf_files": "[\"base.cf\"]", "cfe_files": "Лояльность.cfe"}),
    ));
    assert_eq!(files["index_result"]["sources"], 2);
    machine.assert_clean();
}

#[test]
#[ignore = "needs Xvfb"]
fn index_infobase_gives_what_the_sources_do_and_a_failed_dump_loses_nothing() {
    let machine = Machine::new();
    let base = machine.base();
    assert!(
        machine
            .run(&["index", "--infobase", &base])
            .stderr
            .contains("credentials add")
    );
    add(
        &machine,
        PASSWORD,
        &["--url", "my base", "--username", "Анна"],
    );
    let built = machine
        .run(&["index", "--infobase", "my base", "--json"])
        .json();
    let sources = Scratch::with_demo().run(&["stats", "--json"]).json();
    assert!(
        built["objects"].is_number()
            && ["objects", "forms"]
                .iter()
                .all(|key| built[key] == sources[key]),
        "{built}"
    );

    machine.fault("designer", "licence");
    assert!(
        machine
            .run(&["index", "--infobase", &base])
            .stderr
            .contains("no licence")
    );
    machine.fault("designer", "hang");
    let mut indexing = Running(
        machine
            .command(&["index", "--infobase", &base])
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    until(|| {
        machine
            .processes()
            .iter()
            .any(|(_, line)| line.contains("--linger"))
    });
    signal("INT", indexing.0.id());
    assert_eq!(indexing.0.wait().unwrap().code(), Some(130));
    machine.assert_clean();
    let after = machine.run(&["stats", "--json"]).json();
    assert_eq!(after["objects"], built["objects"]);
    assert!(after["stale"].is_null());
    // The dump is whole, since indexing it again gives the same.
    let dump = machine
        .path(".onecarta/dumps")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(
        Scratch::new()
            .run(&["index", &dump.to_string_lossy(), "--json"])
            .json()["objects"],
        sources["objects"]
    );
    assert_eq!(
        machine.path(".onecarta/dumps").read_dir().unwrap().count(),
        1
    );
}
