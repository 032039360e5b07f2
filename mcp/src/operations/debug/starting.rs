//! `debug_start` and `debug_stop`.

use std::sync::Arc;

use onecarta_debugger::{Debugger, Order};
use onecarta_platform::Target;
use onecarta_platform::secret::{Login, Secret};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::operation::{AsJson, Effect, Group, Operation, ToolCall};
use crate::state::Debugging;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only("debug_start", Group::Debug, Effect::DrivesClient, start)
            .reads_snapshot(),
        Operation::tool_only("debug_stop", Group::Debug, Effect::DrivesClient, stop),
    ]
}

/// Start the debugger, which is experimental
///
/// Use it before setting breakpoints; then start_session with debug: true gives a client to work.
/// Example: `{"base": "dev"}`
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Start {
    /// A base's name or address; a server base is debugged through its cluster's port 1550
    base: String,
    /// A debug server that runs already [default: one of its own]
    url: String,
    /// What that server calls the base
    alias: String,
    /// That server's
    password: Secret,
    /// Also start a plain client on the base, for a person to work
    client: bool,
}

#[derive(Serialize, JsonSchema)]
struct Started {
    url: String,
    alias: String,
    /// What any other client is started with to be debugged.
    client_switches: String,
}

fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn start_with(asked: &Start, target: Option<&Target>, call: &ToolCall) -> Result<Arc<Debugging>> {
    let order = Order::for_base(
        target,
        given(&asked.url),
        given(&asked.alias),
        call.sources_to_debug()?,
    )?;
    let order = Order {
        password: asked.password.clone(),
        ..order
    };
    call.with_platform(|workplace| {
        call.state.debuggers.start(call.account(), || {
            Debugger::start(order, workplace.observer)
        })
    })
}

/// For a UI session on this base.
pub fn start_debugger(target: &Target, call: &ToolCall) -> Result<Arc<Debugging>> {
    start_with(&Start::default(), Some(target), call)
}

fn start(asked: Start, call: &ToolCall) -> Result<AsJson<Started>> {
    let access = given(&asked.base)
        .map(|base| call.base_to_open(base, Login::default()))
        .transpose()?;
    if asked.client && access.is_none() {
        return Err(Failure::new(
            Code::InvalidArgument,
            "argument `client`: give the `base` to start it on",
        ));
    }
    let debugger =
        &start_with(&asked, access.as_ref().map(|access| &access.target), call)?.debugger;
    if let Some(access) = access.filter(|_| asked.client)
        && let Err(failure) = call
            .with_platform(|workplace| debugger.start_client(&access, false, workplace.observer))
    {
        call.state.debuggers.stop(call.account());
        return Err(access.scrub(failure));
    }
    Ok(AsJson(Started {
        url: debugger.url().to_owned(),
        alias: debugger.alias().to_owned(),
        client_switches: debugger.client_switches().join(" "),
    }))
}

/// Clear the breakpoints, let all code run on, and stop the debugger
///
/// Use it when you are done. Example: `{}`
#[derive(Deserialize, JsonSchema)]
struct Stop {}

#[derive(Serialize, JsonSchema)]
struct Stopped {
    /// False if there was none.
    stopped: bool,
}

fn stop(_: Stop, call: &ToolCall) -> Result<AsJson<Stopped>> {
    Ok(AsJson(Stopped {
        stopped: call.state.debuggers.stop(call.account()),
    }))
}
