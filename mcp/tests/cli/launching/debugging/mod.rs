//! The debugger, on a stand-in for `dbgs` that runs module code on the harness's evaluator.

mod leaving;
mod stepping;
mod with_driver;

use std::io::{Read, Write};
use std::thread::JoinHandle;

use serde_json::{Value, json};

use super::{Machine, ok, until};
use crate::Running;
use crate::stdio::Session;

const FORM: &str = "Обработка.ЗагрузкаЦен.Форма.Форма";
const FORM_FILE: &str = "DataProcessors/ЗагрузкаЦен/Forms/Форма/Ext/Form/Module.bsl";
const COMMON_FILE: &str = "CommonModules/Ценообразование/Ext/Module.bsl";
const FORM_MODULE: &str = include_str!("../../../../clients/debugged/form.bsl");
const COMMON_MODULE: &str = include_str!("../../../../clients/debugged/common.bsl");

impl Machine {
    /// The base `dev` has the demo, with code that the evaluator can run.
    fn debuggable() -> Machine {
        let machine = Machine::with_base(&["ibcmd", "1cv8c", "ibsrv", "dbgs"]);
        machine.write(&format!("src/base/{FORM_FILE}"), FORM_MODULE);
        // As Windows saves it.
        machine.write(
            &format!("src/base/{COMMON_FILE}"),
            &format!("\u{feff}{}", COMMON_MODULE.replace('\n', "\r\n")),
        );
        machine.done("deploy --force");
        machine
    }

    fn manner(&self, words: &str) {
        std::fs::write(self.program("debug-manner"), words).unwrap();
    }

    /// Someone else's, with its URL.
    fn debug_server(&self, more: &[&str]) -> (Running, String) {
        let port = std::net::TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        let mut command = std::process::Command::new(self.program("dbgs"));
        command
            .env("LC_ALL", "C.UTF-8")
            .args(["--addr=127.0.0.1", &format!("--port={port}")])
            .args(more);
        let server = Running(command.spawn().unwrap());
        until(|| std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
        (server, format!("http://127.0.0.1:{port}"))
    }

    /// A server with a debugger, and a client's session for it.
    fn debug(&self, start: Value) -> (Session, Client) {
        let mut server = self.serve(&["--allow-deploy"], &[]);
        let url = ok(server.call("debug_start", start))["url"]
            .as_str()
            .unwrap()
            .to_owned();
        let session = post(&url, "start", self.path("dev").to_str().unwrap());
        (server, Client { url, session })
    }
}

fn post(url: &str, route: &str, body: &str) -> String {
    let mut stream = std::net::TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    write!(
        stream,
        "POST /stand-in/{route} HTTP/1.1\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let mut answer = String::new();
    let _ = stream.read_to_string(&mut answer);
    answer
        .split_once("\r\n\r\n")
        .unwrap_or_default()
        .1
        .to_owned()
}

struct Client {
    url: String,
    session: String,
}

impl Client {
    /// The thread ends with the method, and gives the text of its error.
    fn run(&self, owner: &str, method: &str) -> JoinHandle<String> {
        let (url, body) = (self.url.clone(), [&self.session, owner, method].join("\n"));
        std::thread::spawn(move || post(&url, "run", &body))
    }
}

/// The reason, and each frame's method and line.
#[track_caller]
fn place(answer: &Value) -> String {
    let stop = &answer["stop"];
    let frames = stop["frames"]
        .as_array()
        .unwrap_or_else(|| panic!("no stop in {answer}"))
        .iter();
    let frames = frames.map(|frame| {
        format!(
            "{}:{}",
            frame["method"]
                .as_str()
                .unwrap()
                .rsplit('.')
                .next()
                .unwrap(),
            frame["line"]
        )
    });
    format!(
        "{} {}",
        stop["reason"].as_str().unwrap(),
        Vec::from_iter(frames).join(" ")
    )
}

fn values(variables: &Value) -> Value {
    let pairs = variables.as_array().unwrap().iter().map(|one| {
        (
            one["name"].as_str().unwrap().to_owned(),
            one["value"].clone(),
        )
    });
    Value::Object(pairs.collect())
}

fn wait(server: &mut Session) -> Value {
    server.call("debug_wait", json!({}))
}
