//! The tools that let code run, and wait for its next stop.

use std::time::Duration;

use onecarta_debugger::{Resume, Stop, Thread};
use onecarta_indexer::Progress as _;
use onecarta_query::{Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::operation::{Effect, Group, Operation, Page, Render, ToolCall, Whole};
use crate::state::{Debugging, crashed, lock};

const LONGEST_WAIT_SECONDS: u64 = 600;

pub fn operations() -> Vec<Operation> {
    let resuming = |name: &str, how: Resume, summary: &str| {
        let run = move |asked: Run, call: &ToolCall| resume(&asked, how, call);
        Operation::tool_only(name, Group::Debug, Effect::DrivesClient, run)
            .with_tool_summary(format!("{summary}. Use it at a stop. Example: `{{}}`"))
    };
    vec![
        Operation::tool_only("debug_wait", Group::Debug, Effect::ReadsBase, wait),
        resuming(
            "debug_continue",
            Resume::Continue,
            "Let the code run on, and give its next stop, or the result of the UI action that was waiting",
        ),
        resuming(
            "debug_step_over",
            Resume::Over,
            "Run one statement, and give the stop after it",
        ),
        resuming(
            "debug_step_in",
            Resume::In,
            "Step into the method that is called",
        ),
        resuming(
            "debug_step_out",
            Resume::Out,
            "Run until the method has returned",
        ),
        Operation::tool_only("debug_pause", Group::Debug, Effect::DrivesClient, pause),
    ]
}

#[derive(Serialize, JsonSchema)]
struct Progress {
    /// Absent if the code runs, or is idle.
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<Stop>,
    /// The UI actions that had answered "stopped at", and have ended since.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    finished: Vec<Finished>,
    /// What log points have written since the last answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    log: Vec<String>,
    threads: Vec<Thread>,
}

#[derive(Serialize, JsonSchema)]
struct Finished {
    tool: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
}

impl Render for Progress {
    fn render(&self, page: &mut Page) {
        page.remarks("Log", &self.log);
        for Finished {
            tool,
            result,
            failure,
        } in &self.finished
        {
            page.line(match failure {
                Some(failure) => format!("{tool} has failed: {failure}"),
                None => format!(
                    "{tool} has finished: {}",
                    result.as_ref().unwrap_or(&Value::Null)
                ),
            });
        }
        match &self.stop {
            Some(stop) => stop.render(page),
            None if self.threads.is_empty() => {
                page.line("Nothing is stopped, and no client is being debugged.")
            }
            None => page.line("Nothing is stopped."),
        }
    }
}

fn progress(debugging: &Debugging, seconds: u64, call: &ToolCall) -> Result<Whole<Progress>> {
    let debugger = &debugging.debugger;
    let has_finished = || {
        lock(&debugging.waiting)
            .iter()
            .any(|action| action.work.is_finished())
    };
    let is_stopped = debugger.wait(
        Duration::from_secs(seconds.min(LONGEST_WAIT_SECONDS)),
        &|| call.work.is_cancelled() || has_finished(),
    )?;
    let stop = is_stopped.then(|| debugger.stop(None)).transpose()?;
    let mut finished = Vec::new();
    for action in lock(&debugging.waiting).extract_if(.., |action| action.work.is_finished()) {
        let outcome = action.work.join().unwrap_or_else(|_| Err(crashed()));
        finished.push(Finished {
            tool: action.tool,
            failure: outcome.as_ref().err().cloned(),
            result: outcome.ok(),
        });
    }
    Ok(Whole(Progress {
        stop,
        finished,
        log: debugger.take_log(),
        threads: debugger.threads(),
    }))
}

/// Wait for a stop, and give its reason, frames, source and local variables
///
/// Use it when something other than your UI action runs the code. Example: `{"wait_seconds": 60}`
#[derive(Deserialize, JsonSchema)]
struct Wait {
    /// [default: 30]
    wait_seconds: Option<u64>,
}

fn wait(asked: Wait, call: &ToolCall) -> Result<Whole<Progress>> {
    progress(
        &*call.state.debuggers.find(call.account())?,
        asked.wait_seconds.unwrap_or(30),
        call,
    )
}

#[derive(Deserialize, JsonSchema)]
struct Run {
    /// [default: the one that stopped last]
    thread: Option<u32>,
    /// How long to wait for the next stop [default: 10]
    wait_seconds: Option<u64>,
}

fn resume(asked: &Run, how: Resume, call: &ToolCall) -> Result<Whole<Progress>> {
    let debugging = call.state.debuggers.find(call.account())?;
    debugging.debugger.resume(asked.thread, how)?;
    progress(&debugging, asked.wait_seconds.unwrap_or(10), call)
}

/// Stop whichever code runs next
///
/// Use it to see where a client is busy. Example: `{}`
#[derive(Deserialize, JsonSchema)]
struct Pause {
    /// [default: 10]
    wait_seconds: Option<u64>,
}

fn pause(asked: Pause, call: &ToolCall) -> Result<Whole<Progress>> {
    let debugging = call.state.debuggers.find(call.account())?;
    debugging.debugger.pause()?;
    progress(&debugging, asked.wait_seconds.unwrap_or(10), call)
}
