//! The MCP server over HTTP: who gets in, and what they may touch.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::stdio::hello;
use crate::{Running, Scratch, demo};

pub struct Server {
    _process: Running,
    address: String,
    token: String,
}

impl Server {
    pub fn start(scratch: &Scratch, arguments: &[&str]) -> Server {
        let mut command = scratch.command(
            &[
                &[
                    "serve",
                    "--http",
                    "--http-port",
                    "0",
                    "--discovery-file",
                    "found.json",
                ],
                arguments,
            ]
            .concat(),
        );
        let mut process = Running(command.stderr(Stdio::null()).spawn().unwrap());
        while !scratch.path("found.json").exists() {
            assert!(process.0.try_wait().unwrap().is_none());
        }
        let found: Value =
            serde_json::from_slice(&std::fs::read(scratch.path("found.json")).unwrap()).unwrap();
        let address = found["url"]
            .as_str()
            .unwrap()
            .trim_start_matches("http://")
            .trim_end_matches("/mcp")
            .to_owned();
        Server {
            _process: process,
            address,
            token: found["token"].as_str().unwrap().to_owned(),
        }
    }

    /// `headers` replace the usual ones of the same name.
    fn send(&self, line: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let bearer = format!("Bearer {}", self.token);
        let length = body.len().to_string();
        let usual = [
            ("Host", &*self.address),
            ("Authorization", &bearer),
            ("Content-Type", "application/json"),
            ("Accept", "application/json, text/event-stream"),
            ("Content-Length", &length),
            ("Connection", "close"),
        ];
        let all = usual
            .iter()
            .filter(|(name, _)| headers.iter().all(|(given, _)| given != name))
            .chain(headers);
        let head: String = all
            .filter(|(_, value)| !value.is_empty())
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // The server may answer and close before it has the whole body.
        let _ = stream.write_all(format!("{line} HTTP/1.1\r\n{head}\r\n{body}").as_bytes());
        stream
    }

    pub fn request(&self, line: &str, headers: &[(&str, &str)], body: &str) -> (u16, String) {
        let mut response = Vec::new();
        let _ = self.send(line, headers, body).read_to_end(&mut response);
        let response = String::from_utf8_lossy(&response).into_owned();
        (response[9..12].parse().unwrap(), response)
    }

    pub fn call(&self, headers: &[(&str, &str)], name: &str, arguments: Value) -> Value {
        let (_, response) = self.request(
            "POST /mcp",
            headers,
            &message("tools/call", json!({"name": name, "arguments": arguments})),
        );
        let line = response
            .lines()
            .rfind(|line| line.contains("\"jsonrpc\""))
            .unwrap_or_else(|| panic!("{response}"));
        serde_json::from_str::<Value>(line.trim_start_matches("data: ")).unwrap()["result"]
            ["structuredContent"]
            .take()
    }
}

fn message(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()
}

#[test]
fn a_request_needs_the_token_a_known_host_and_origin_and_a_bounded_body() {
    let scratch = Scratch::with_demo();
    assert!(
        scratch
            .run(&["serve", "--http", "--http-port", "0"])
            .stderr
            .contains("needs a token")
    );
    scratch.write("empty", "\n");
    assert_eq!(
        scratch
            .run(&[
                "serve",
                "--http",
                "--http-port",
                "0",
                "--http-token-file",
                "empty"
            ])
            .status,
        2
    );
    let server = Server::start(
        &scratch,
        &["--http-allowed-origin", "https://editor.example"],
    );
    assert!(server.address.starts_with("127.0.0.1:"));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&scratch.path("found.json").metadata().unwrap())
            & 0o777,
        0o600
    );
    let start = message("initialize", hello());
    for (header, status) in [
        (("X", ""), 200),
        (("Authorization", ""), 401),
        (("Authorization", "Bearer "), 401),
        (
            ("Authorization", &format!("Bearer {}", &server.token[1..])),
            401,
        ),
        (("Host", "evil.example"), 403),
        (("Origin", "https://evil.example"), 403),
        (("Origin", "http://localhost:3000"), 200),
        (("Origin", "https://editor.example"), 200),
        (("X-Answer42-Tools", "nothing"), 400),
    ] {
        let (got, response) = server.request("POST /mcp", &[header], &start);
        assert!(
            got == status && !response.to_lowercase().contains("mcp-session-id"),
            "{header:?}: {response}"
        );
    }
    assert_eq!(
        server
            .request("POST /mcp", &[], &" ".repeat((4 << 20) + 1))
            .0,
        413
    );
    assert_eq!(server.request("POST /mcp", &[], "{").0 / 100, 4);
    assert_eq!(
        server
            .request("GET /health", &[("Authorization", "")], "")
            .0,
        200
    );
}

#[test]
fn tools_touch_only_the_folders_that_the_operator_allowed() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    scratch.write("out/keep", "");
    assert_eq!(
        scratch
            .run(&["pack", "outside.pack", "--source", "src"])
            .status,
        0
    );
    let server = Server::start(
        &scratch,
        &["--source", "src", "--allow-dir", "out", "--enable-rag"],
    );
    let mut refused = vec![
        ("metadata_index", json!({"path": demo("edt")})),
        (
            "metadata_index",
            json!({"path": "src/base", "extensions": [demo("edt/extension")]}),
        ),
        ("metadata_index", json!({"path": "absent"})),
        (
            "metadata_diff",
            json!({"before": "Торговля", "after": "outside.pack"}),
        ),
        ("metadata_check", json!({"baseline": "found.json"})),
        ("metadata_stats", json!({"snapshot": "./outside.pack"})),
        ("metadata_unpack", json!({"file": "outside.pack"})),
        ("metadata_pack", json!({"file": "src/a.pack"})),
        ("metadata_pack", json!({"file": "out/../a.pack"})),
        (
            "metadata_export",
            json!({"file": "out/absent/../../a.jsonl"}),
        ),
        ("rag_source_add", json!({"name": "x", "path": demo("edt")})),
        ("rag_sources_add_from_directory", json!({"path": "."})),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink(demo("edt/base"), scratch.path("out/link")).unwrap();
    refused.extend(
        [
            ("metadata_index", json!({"path": "out"})),
            ("metadata_pack", json!({"file": "out/link/a.pack"})),
        ]
        .into_iter()
        .filter(|_| cfg!(unix)),
    );
    for (tool, arguments) in refused {
        assert_eq!(
            server.call(&[], tool, arguments.clone())["error"]["code"],
            "refused",
            "{tool} {arguments}"
        );
    }
    assert_eq!(
        server.call(&[], "metadata_stats", json!({"snapshot": "outside.pack"}))["error"]["code"],
        "no_snapshot"
    );
    assert!(server.call(&[], "metadata_pack", json!({"file": "out/a.pack"}))["bytes"].is_u64());
    assert_eq!(
        server.call(&[], "metadata_stats", json!({"snapshot": "out/a.pack"}))["objects"],
        31
    );
    assert_eq!(
        server.call(&[], "metadata_index", json!({"path": "src/base"}))["objects"],
        29
    );
}

#[test]
#[cfg(unix)]
fn a_link_inside_the_sources_leads_only_to_allowed_folders() {
    let scratch = Scratch::new();
    scratch.copy_demo();
    scratch.write("outside.html", "<p>Тайна</p>");
    scratch.write("src/inside.html", "<p>Справка</p>");
    for (target, catalog) in [("outside.html", "Склады"), ("src/inside.html", "Договоры")]
    {
        let folder = scratch.path(&format!("src/base/Catalogs/{catalog}/Ext/Help"));
        std::fs::create_dir_all(&folder).unwrap();
        std::os::unix::fs::symlink(scratch.path(target), folder.join("ru.html")).unwrap();
    }
    // The command line follows any link, and the server must not serve what it has found.
    assert_eq!(
        scratch
            .run(&["show", "Справочник.Склады", "--source", "src", "--json"])
            .json()["help"],
        "Тайна"
    );
    let server = Server::start(&scratch, &["--source", "src"]);
    while server.call(&[], "metadata_stats", json!({}))["stale"].is_object() {}
    assert_eq!(
        server.call(&[], "metadata_show", json!({"name": "Справочник.Договоры"}))["help"],
        "Справка"
    );
    let refused = server
        .call(&[], "metadata_show", json!({"name": "Справочник.Склады"}))
        .to_string();
    assert!(
        refused.contains("a link leads outside") && !refused.contains("Тайна"),
        "{refused}"
    );
}

#[test]
fn accounts_keep_their_tasks_and_clients_their_groups() {
    let scratch = Scratch::with_demo();
    scratch.write("accounts", "# id and token\nsecond other-token\n");
    let server = Server::start(
        &scratch,
        &["--http-accounts", "accounts", "--tool-log", "calls.log"],
    );
    let second = [("Authorization", "bearer other-token")];
    let task = json!({"task_id": server.call(&[], "metadata_check", json!({"background": true}))["task_id"]});
    assert_eq!(
        server.call(&second, "task_cancel", task.clone())["error"]["code"],
        "not_found"
    );
    assert!(server.call(&[], "task_status", task)["status"].is_string());

    server.call(
        &[("X-Answer42-Client", "a")],
        "tool_groups",
        json!({"action": "enable", "groups": "rag"}),
    );
    let has_rag = |path: &str, headers: &[(&str, &str)]| {
        server
            .request(
                &format!("POST {path}"),
                headers,
                &message("tools/list", json!({})),
            )
            .1
            .contains("\"rag_query\"")
    };
    assert!(has_rag("/mcp?client=a", &[]) && has_rag("/mcp?tools=index%2Crag", &[]));
    assert!(!has_rag("/mcp?client=b", &[]) && !has_rag("/mcp?client=a", &second));
    let log = std::fs::read_to_string(scratch.path("calls.log")).unwrap();
    assert!(
        log.lines()
            .nth(1)
            .unwrap()
            .contains(r#""tool":"task_cancel","account":"second""#)
            && !log.contains(&server.token),
        "{log}"
    );
}

#[test]
fn a_client_that_leaves_mid_call_stops_its_work_and_no_other() {
    let scratch = Scratch::with_demo();
    let server = Server::start(
        &scratch,
        &["--allow-dir", &demo("edt"), "--tool-log", "calls.log"],
    );
    let lock = std::fs::File::open(scratch.path(".onecarta/writer.lock")).unwrap();
    lock.lock().unwrap();
    let params = json!({"name": "metadata_index", "arguments": {"path": demo("edt")}, "_meta": {"progressToken": 1}});
    let mut stream = server.send("POST /mcp", &[], &message("tools/call", params));
    let mut seen = Vec::new();
    while !String::from_utf8_lossy(&seen).contains("Waiting for another build") {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    drop(stream);
    while !std::fs::read_to_string(scratch.path("calls.log"))
        .is_ok_and(|log| log.contains("cancelled"))
    {}
    assert_eq!(
        server.call(&[], "metadata_snapshots", json!({}))["snapshots"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn a_screenshot_s_link_works_once_without_the_token_and_leaves_no_file() {
    let scratch = Scratch::with_demo();
    let server = Server::start(
        &scratch,
        &["--http-public-base-url", "https://proxy.invalid/"],
    );
    let session = json!({"session_id": server.call(&[], "start_session", json!({"base_url": "rehearsal:"}))["session_id"]});
    let picture = server.call(&[], "screenshot", session);
    assert!(
        picture["path"].is_null()
            && !scratch.path("build").exists()
            && picture["url_ttl_seconds"] == 3600,
        "{picture}"
    );
    let path = picture["url"]
        .as_str()
        .unwrap()
        .strip_prefix("https://proxy.invalid")
        .unwrap();
    let ask =
        |method: &str| server.request(&format!("{method} {path}"), &[("Authorization", "")], "");
    assert_eq!(ask("HEAD").0, 405);
    assert!(
        matches!(ask("GET"), (200, response) if response.contains("image/png") && response.contains("IHDR"))
    );
    assert_eq!(ask("GET").0, 404);
}

#[test]
fn an_account_has_its_own_sessions_and_logins_and_cannot_reach_the_machine_s_files_through_a_client()
 {
    let scratch = Scratch::with_demo();
    scratch.write("accounts", "other other-token");
    scratch.write("base/1Cv8.1CD", "");
    let server = Server::start(&scratch, &["--http-accounts", "accounts"]);
    let other = [("Authorization", "Bearer other-token")];
    let session = json!({"session_id": server.call(&[], "start_session", json!({"base_url": "rehearsal:"}))["session_id"]});
    server.call(
        &[],
        "credentials_save",
        json!({"url": "srv/base", "username": "a", "password": "b"}),
    );
    assert_eq!(
        server.call(&other, "credentials_list", json!({}))["result"],
        json!([])
    );
    assert_eq!(server.call(&other, "sessions_list", json!({}))["count"], 0);
    assert_eq!(
        server.call(&other, "stop_session", session.clone())["stopped"],
        false
    );
    assert_eq!(server.call(&[], "session_status", session)["running"], true);
    for arguments in [
        json!({"base_url": scratch.path("base")}),
        json!({"execute": "accounts"}),
        json!({"extra_args": "/DumpResult accounts"}),
    ] {
        assert_eq!(
            server.call(&[], "start_session", arguments)["error"]["code"],
            "refused"
        );
    }
}
