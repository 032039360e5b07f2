//! Telling of UI sessions, and stopping one.

use onecarta_driver::launch::Running;
use onecarta_indexer::display_path;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::operation::{AsJson, Effect, Group, Operation, ToolCall};
use crate::state::{SessionFacts, UiSession, lock};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only("stop_session", Group::Core, Effect::DrivesClient, stop)
            .names_session(),
        Operation::tool_only("session_status", Group::Core, Effect::ReadsBase, status)
            .names_session(),
        Operation::tool_only("sessions_list", Group::Core, Effect::ReadsBase, list),
    ]
}

/// What the server has started.
#[derive(Serialize, JsonSchema)]
struct Launched {
    platform_dir: String,
    target_connection_value: String,
    display: String,
    client_display: String,
    ibsrv_port: Option<u16>,
    data_dir: String,
    log_dir: String,
    manager_pid: u32,
    manager_alive: bool,
    testclient_alive: bool,
    test_client: TestClient,
}

#[derive(Serialize, JsonSchema)]
struct TestClient {
    pid: u32,
    /// Another program has the file base open, so the client does not go through ibsrv.
    connection_fallback: bool,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct SessionState {
    /// False once a program that the server has started for it has ended.
    running: bool,
    #[serde(flatten)]
    facts: SessionFacts,
    #[serde(flatten)]
    launched: Option<Launched>,
    rehearsal: bool,
    /// The platform's, once it is known.
    version: Option<String>,
    bridge_connected: bool,
    /// The client has not answered a call yet.
    busy: bool,
}

impl Launched {
    fn of(running: &Running) -> Launched {
        let [(manager_pid, manager_alive), (pid, testclient_alive)] = running.manager_and_client();
        Launched {
            platform_dir: display_path(&running.install.folder),
            target_connection_value: running.connection.value.clone(),
            display: running.displays[0].name(),
            client_display: running.displays[1].name(),
            ibsrv_port: running.connection.server_port,
            data_dir: display_path(running.folder()),
            log_dir: display_path(running.folder()),
            manager_pid,
            manager_alive,
            testclient_alive,
            test_client: TestClient {
                pid,
                connection_fallback: running.connection.is_fallback,
            },
        }
    }
}

impl SessionState {
    pub fn of(ui: &UiSession) -> SessionState {
        let peer = ui.line.as_ref().and_then(|line| line.peer());
        let mut state = SessionState {
            running: true,
            facts: lock(&ui.facts).clone(),
            launched: None,
            rehearsal: ui.is_rehearsal(),
            bridge_connected: ui.line.is_none() || peer.is_some(),
            version: peer.map(|peer| peer.platform),
            busy: ui.is_client_busy(),
        };
        if let Some(running) = &*lock(&ui.processes) {
            let launched = Launched::of(running);
            state.running = launched.manager_alive && launched.testclient_alive;
            state.launched = Some(launched);
            if let Some(version) = running.install.version {
                state.version = Some(version.to_string());
            }
        }
        state
    }
}

/// Stop a UI session, even in the middle of a call or of its start
///
/// Use it when you are done with the client. Example: `{}`
#[derive(Deserialize, JsonSchema)]
struct StopSession {
    /// Has no effect: a session's folder always goes with it
    #[serde(default, rename = "clean_data")]
    _clean_data: bool,
}

#[derive(Serialize, JsonSchema)]
struct Stopped {
    stopped: bool,
    session_id: String,
    rehearsal: bool,
    components: &'static [&'static str],
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

fn stop(_: StopSession, call: &ToolCall) -> Result<AsJson<Stopped>> {
    let session_id = call.ui_session_id()?;
    let sessions = &call.state.sessions;
    let is_starting = sessions.is_changing(call.account(), &session_id);
    let ui = sessions.find(call.account(), &session_id);
    let stopped = is_starting || ui.is_some();
    let rehearsal = ui.as_ref().is_some_and(|ui| ui.is_rehearsal());
    let components: &[&str] = match ui {
        Some(ui) if ui.access.is_some() => &["test_client", "manager", "bridge"],
        Some(ui) if ui.line.is_some() => &["bridge"],
        Some(_) => &["rehearsal"],
        None => &[],
    };
    sessions.stop(call.account(), &session_id);
    let reason = if stopped {
        None
    } else {
        Some("session_not_found")
    };
    Ok(AsJson(Stopped {
        stopped,
        session_id,
        rehearsal,
        components,
        reason,
    }))
}

/// Tell a UI session's state, and keep it from stopping as idle
///
/// Use it when a call says that the session is unavailable. Example: `{}`
#[derive(Deserialize, JsonSchema)]
struct SessionStatus {}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum StatusOrNone {
    Running(Box<SessionState>),
    Absent {
        running: bool,
        session_id: String,
        reason: &'static str,
    },
}

fn status(_: SessionStatus, call: &ToolCall) -> Result<AsJson<StatusOrNone>> {
    let session_id = call.ui_session_id()?;
    let sessions = &call.state.sessions;
    let is_changing = sessions.is_changing(call.account(), &session_id);
    let Some(ui) = sessions.find(call.account(), &session_id) else {
        let reason = if is_changing {
            "starting_or_stopping"
        } else {
            "session_not_found"
        };
        return Ok(AsJson(StatusOrNone::Absent {
            running: false,
            session_id,
            reason,
        }));
    };
    ui.mark_used();
    Ok(AsJson(StatusOrNone::Running(Box::new(SessionState::of(
        &ui,
    )))))
}

/// List this account's UI sessions
///
/// Use it to find a session_id. Example: `{}`
#[derive(Deserialize, JsonSchema)]
struct SessionsList {}

#[derive(Serialize, JsonSchema)]
struct Listed {
    count: usize,
    sessions: Vec<SessionState>,
}

fn list(_: SessionsList, call: &ToolCall) -> Result<AsJson<Listed>> {
    let mut sessions = Vec::new();
    for id in call.state.sessions.ids(call.account()) {
        if let Some(ui) = call.state.sessions.find(call.account(), &id) {
            sessions.push(SessionState::of(&ui));
        }
    }
    Ok(AsJson(Listed {
        count: sessions.len(),
        sessions,
    }))
}
