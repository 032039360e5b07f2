//! A toy operation, defined in this one file, is found on every surface.
//!
//! This test is a program of its own. With `TOY` set it is onecarta with the toy added.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use clap::Args;
use onecarta::operation::{Call, Effect, Group, Operation, OutputPath, Page, Render, Whole};
use onecarta_query::{Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

fn operations() -> Vec<Operation> {
    let mut all = onecarta::operations::all();
    all.push(Operation::new("sign", Group::Index, Effect::WritesSources, sign).reads_snapshot());
    all
}

/// Write the snapshot's name into a file
#[derive(Args, Deserialize, JsonSchema)]
struct Sign {
    /// The file to sign
    file: OutputPath,
}

#[derive(Serialize, JsonSchema)]
struct Signed {
    signature: String,
}

impl Render for Signed {
    fn render(&self, page: &mut Page) {
        page.line(format!("Signed by {}.", self.signature));
    }
}

fn sign(asked: Sign, call: &Call) -> Result<Whole<Signed>> {
    let file = asked.file.allowed(call)?;
    let signature = call.read(|snapshot| Ok(snapshot.name().to_owned()))?;
    std::fs::write(file, &signature)
        .map_err(|error| Failure::of_file(&error, error.to_string()))?;
    Ok(Whole(Signed { signature }))
}

fn main() -> ExitCode {
    if std::env::var_os("TOY").is_some() {
        return onecarta::run(operations());
    }
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    output(
        folder,
        &[
            "index",
            concat!(env!("CARGO_MANIFEST_DIR"), "/../corpora/demo/designer"),
        ],
    );
    it_is_a_command(folder);
    it_is_a_tool(folder);
    its_dispatcher_and_read_only_go_by_its_effect(folder);
    over_http_its_path_is_confined(folder);
    it_is_in_the_reference();
    ExitCode::SUCCESS
}

const SUMMARY: &str = "Write the snapshot's name into a file";

fn it_is_a_command(folder: &Path) {
    assert!(output(folder, &["--help"]).contains(SUMMARY));
    assert!(output(folder, &["sign", "--help"]).contains("The file to sign"));
    assert!(output(folder, &["completions", "zsh"]).contains("The file to sign:_files"));
    assert_eq!(output(folder, &["sign", "a.txt"]), "Signed by Торговля.\n");
    assert_eq!(
        output(folder, &["sign", "a.txt", "--json"]),
        "{\"signature\":\"Торговля\"}\n"
    );
    assert_eq!(
        std::fs::read_to_string(folder.join("a.txt")).unwrap(),
        "Торговля"
    );
}

fn it_is_a_tool(folder: &Path) {
    let listed = ask(
        folder,
        &["--full-schemas"],
        request("tools/list", json!({})),
    );
    let tools = listed["tools"].as_array().unwrap();
    let tool = tools
        .iter()
        .find(|tool| tool["name"] == "metadata_sign")
        .unwrap();
    assert_eq!(tool["description"], SUMMARY);
    let arguments = json!({
        "file": {"description": "The file to sign", "type": "string"},
        "snapshot": {"type": "string"},
    });
    assert_eq!(tool["inputSchema"]["properties"], arguments);
    assert_eq!(
        tool["outputSchema"]["anyOf"][0]["required"],
        json!(["signature"])
    );
    assert_eq!(tool["annotations"]["readOnlyHint"], false);

    let reply = ask(folder, &[], call("metadata_sign", json!({"file": "b.txt"})));
    assert_eq!(reply["structuredContent"], json!({"signature": "Торговля"}));
    assert_eq!(reply["content"][0]["text"], "Signed by Торговля.\n");
}

fn its_dispatcher_and_read_only_go_by_its_effect(folder: &Path) {
    let compact = ["--tool-profile", "compact"];
    let entry = ask(
        folder,
        &compact,
        call("onecarta_catalog", json!({"operation": "metadata_sign"})),
    );
    assert_eq!(
        entry["structuredContent"]["operations"][0]["tool"],
        "onecarta_write"
    );

    let direct = json!({"file": "c.txt"});
    let dispatched = json!({"operation": "metadata_sign", "arguments": direct});
    for (flags, tool, arguments) in [
        (&compact[..], "onecarta_read", &dispatched),
        (
            &["--tool-profile", "compact", "--read-only"],
            "onecarta_write",
            &dispatched,
        ),
        (&["--read-only"], "metadata_sign", &direct),
        (&["--disable-group", "index"], "metadata_sign", &direct),
    ] {
        let reply = ask(folder, flags, call(tool, arguments.clone()));
        assert_eq!(
            reply["structuredContent"]["error"]["code"], "refused",
            "{flags:?}"
        );
    }
    assert!(!folder.join("c.txt").exists());
    ask(folder, &compact, call("onecarta_write", dispatched));
    assert!(folder.join("c.txt").exists());
}

fn over_http_its_path_is_confined(folder: &Path) {
    std::fs::create_dir(folder.join("allowed")).unwrap();
    let flags = [
        "serve",
        "--http",
        "--http-port",
        "0",
        "--http-token",
        "t",
        "--allow-dir",
        "allowed",
    ];
    let mut server = program(folder, &flags)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(server.stderr.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    let address = line
        .trim()
        .trim_start_matches("Serving MCP at http://")
        .trim_end_matches("/mcp");
    let post = |file: &str| {
        let body = call("metadata_sign", json!({"file": file})).to_string();
        let mut stream = std::net::TcpStream::connect(address)?;
        write!(
            stream,
            "POST /mcp HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer t\r\n\
             Connection: close\r\nAccept: application/json, text/event-stream\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )?;
        let mut response = String::new();
        stream.read_to_string(&mut response).map(|_| response)
    };
    let outside = post("d.txt");
    let inside = post("allowed/d.txt");
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(outside.unwrap().contains("may not write d.txt"));
    assert!(inside.unwrap().contains("Signed by"));
    assert!(!folder.join("d.txt").exists());
}

fn it_is_in_the_reference() {
    let commands = onecarta::reference::commands_page(&operations());
    assert!(commands.contains(&format!(
        "## onecarta sign\n\n{SUMMARY}. Effect: writes sources."
    )));
    let tools = onecarta::reference::tools_page(operations());
    assert!(tools.contains(&format!(
        "| `metadata_sign` | {SUMMARY} | writes sources | **`file`**"
    )));
}

fn program(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(arguments).current_dir(folder).env("TOY", "1");
    command
        .env("ONECARTA_STORE", "store")
        .env("ONEC_MCP_DATA_DIR", folder.join("data"));
    command
}

fn output(folder: &Path, arguments: &[&str]) -> String {
    let output = program(folder, arguments).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn request(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
}

fn call(tool: &str, arguments: Value) -> Value {
    request("tools/call", json!({"name": tool, "arguments": arguments}))
}

/// The result of one request to a new server on stdio.
fn ask(folder: &Path, flags: &[&str], asked: Value) -> Value {
    let mut command = program(folder, &[&["serve"], flags].concat());
    let mut server = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = server.stdin.take().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let client = json!({"name": "test", "version": "1"});
    let hello = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
    let mut reply = Value::Null;
    for message in [request("initialize", hello), asked] {
        writeln!(input, "{message}").unwrap();
        reply = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
    }
    drop(input);
    server.wait().unwrap();
    reply["result"].take()
}
