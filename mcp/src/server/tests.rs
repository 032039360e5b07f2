//! What no real tool can be made to do on demand: panic, and take its time over stopping.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Parser;
use onecarta_indexer::Progress;
use onecarta_indexer::store::Store;
use onecarta_query::Result;
use onecarta_query::memory::Notebook;
use rmcp::ServiceExt;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};

use super::choosing::toolbox;
use super::handler::Handler;
use crate::operation::{Effect, Group, Operation, ToolCall};
use crate::outcome::{JsonObject, Reply};
use crate::state::{Client, Scope, ServeOptions, State};

#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    options: ServeOptions,
}

fn panics(_: JsonObject, _: &ToolCall) -> Result<Reply> {
    panic!("on purpose")
}

fn lingers(_: JsonObject, call: &ToolCall) -> Result<Reply> {
    wait_until(|| call.work.is_cancelled() && MAY_STOP.load(Ordering::Relaxed));
    Err(onecarta_indexer::Error::Cancelled.into())
}

fn reports(_: JsonObject, call: &ToolCall) -> Result<Reply> {
    call.work.begin("Working", 5);
    wait_until(|| call.work.is_cancelled());
    SAW_CANCEL.store(true, Ordering::Relaxed);
    Err(onecarta_indexer::Error::Cancelled.into())
}

static MAY_STOP: AtomicBool = AtomicBool::new(false);
static SAW_CANCEL: AtomicBool = AtomicBool::new(false);

/// Far beyond any honest wait: it only turns a hang into a failure.
const HANG: Duration = Duration::from_secs(120);

fn wait_until(holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < HANG, "the wait never ended");
        std::thread::yield_now();
    }
}

struct Session(BufReader<DuplexStream>);

impl Session {
    async fn start() -> Session {
        let options = CommandLine::parse_from(["serve"]).options;
        let state = State::new(
            Store::at("unused"),
            Notebook::at("unused"),
            &[],
            None,
            &options,
        )
        .unwrap();
        let mut operations = crate::operations::all();
        operations.extend([
            Operation::tool_only("panics", Group::Index, Effect::Reads, panics).may_take_long(),
            Operation::tool_only("lingers", Group::Index, Effect::Reads, lingers).may_take_long(),
            Operation::tool_only("reports", Group::Index, Effect::Reads, reports).may_take_long(),
        ]);
        let handler = Handler::new(
            Arc::new(state),
            toolbox(operations),
            Client::new(String::new(), Scope::Process),
        );
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        tokio::spawn(async { handler.serve(theirs).await.unwrap().waiting().await });
        let mut session = Session(BufReader::new(ours));
        let hello = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
        session.ask("initialize", hello).await;
        session
    }

    async fn send(&mut self, message: Value) {
        self.0
            .write_all(format!("{message}\n").as_bytes())
            .await
            .unwrap();
    }

    /// The next message that comes, whatever it is.
    async fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
            .await;
        let mut line = String::new();
        self.0.read_line(&mut line).await.unwrap();
        serde_json::from_str(&line).unwrap()
    }

    async fn wait_while(&mut self, task: &Value, status: &str) {
        let started = Instant::now();
        while self.call("task_status", task).await["status"] == status {
            assert!(started.elapsed() < HANG, "the task stays {status}");
        }
    }

    async fn call(&mut self, name: &str, arguments: &Value) -> Value {
        self.ask("tools/call", json!({"name": name, "arguments": arguments}))
            .await["result"]["structuredContent"]
            .take()
    }
}

#[tokio::test]
async fn a_panic_costs_one_request_or_one_task() {
    let mut session = Session::start().await;
    assert_eq!(
        session.call("panics", &json!({})).await["error"]["code"],
        "internal"
    );
    let task =
        json!({"task_id": session.call("panics", &json!({"background": true})).await["task_id"]});
    session.wait_while(&task, "running").await;
    assert_eq!(session.call("task_status", &task).await["status"], "failed");
    assert_eq!(
        session.call("task_result", &task).await["error"]["code"],
        "internal"
    );
}

#[tokio::test]
async fn a_task_is_cancelled_only_once_it_has_stopped() {
    let mut session = Session::start().await;
    let task =
        json!({"task_id": session.call("lingers", &json!({"background": true})).await["task_id"]});
    assert_eq!(
        session.call("task_result", &task).await["status"],
        "running"
    );
    assert_eq!(
        session.call("task_cancel", &task).await["status"],
        "cancelling"
    );
    assert_eq!(
        session.call("task_status", &task).await["status"],
        "cancelling"
    );
    MAY_STOP.store(true, Ordering::Relaxed);
    session.wait_while(&task, "cancelling").await;
    assert_eq!(
        session.call("task_status", &task).await["status"],
        "cancelled"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_call_reports_progress_and_its_work_stops_when_it_is_cancelled() {
    let mut session = Session::start().await;
    let progress = session
        .ask(
            "tools/call",
            json!({"name": "reports", "_meta": {"progressToken": "p"}}),
        )
        .await;
    assert_eq!(
        progress["params"],
        json!({"progressToken": "p", "progress": 1.0, "total": 6.0, "message": "Working"})
    );
    session.send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}})).await;
    wait_until(|| SAW_CANCEL.load(Ordering::Relaxed));
}

#[test]
fn definitions_stay_within_their_budgets() {
    let toolbox = toolbox(crate::operations::all());
    for (group, most_bytes) in [(Group::Index, 17_200), (Group::Compact, 6000)] {
        let mut definitions = Vec::new();
        for tool in toolbox.of_group(group) {
            let schemas = tool.schemas();
            definitions.push(json!({"name": tool.name, "description": schemas.description, "inputSchema": *schemas.input}));
        }
        let bytes = json!(definitions).to_string().len();
        assert!(
            bytes < most_bytes,
            "the definitions of the group {group} take {bytes} bytes, over its limit of {most_bytes}; shorten their help, or raise the limit here for a new tool"
        );
    }
}

#[test]
fn each_tool_that_is_listed_by_default_has_advice_and_an_example_that_it_takes() {
    let toolbox = toolbox(crate::operations::all());
    for group in [Group::Core, Group::Index, Group::Memory, Group::Live] {
        for tool in toolbox.of_group(group) {
            let description = &tool.schemas().description;
            assert!(description.contains(". Use it "), "{description}");
            let (_, example) = description.split_once("Example: `").expect(description);
            let arguments = serde_json::from_str(example.trim_end_matches('`')).expect(description);
            tool.check_arguments(arguments).expect(description);
        }
    }
}
