//! Listing and stopping UI sessions, and what is told of one.

use std::time::Instant;

use onecarta_driver::launch::Running;
use onecarta_indexer::display_path;
use onecarta_indexer::model::{LayerRole, Property};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ui::IN_SESSION;
use crate::server::lock;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};
use crate::server::ui::UiSession;

/// These are answered while another call of the session is running.
pub const OUT_OF_TURN: &[&str] = &["session_status", "sessions_list", "stop_session", "client_busy_status"];

pub fn tools() -> Vec<Tool> {
    vec![
        super::starting::tool(),
        Tool::new::<_, Stopped, _>("stop_session", ("core", Risk::LiveWrite, IN_SESSION), stop),
        Tool::new::<_, StatusOrNone, _>("session_status", ("core", Risk::LiveRead, IN_SESSION), status),
        Tool::new::<SessionsList, Listed, _>("sessions_list", ("core", Risk::LiveRead, Shared::NOTHING), |_, call| {
            let sessions: Vec<_> = call.server.ui.of(&call.client.account).iter().map(|(_, one)| Status::of(one)).collect();
            Ok(Reply::plain(&Listed { count: sessions.len(), sessions }))
        }),
    ]
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct SessionFacts {
    pub session_id: String,
    /// Without any login.
    pub base_url: String,
    /// `rehearsal`, `attach`, or the client's switch: `/WS`, `/S` or `/F`.
    pub target_connection_mode: String,
    #[serde(flatten)]
    pub binding: Binding,
    pub idle_timeout_seconds: f64,
    pub read_only: bool,
    pub ws_port: Option<u16>,
    pub testclient_port: Option<u16>,
    #[serde(flatten)]
    pub manual: Option<ManualStart>,
}

/// The snapshot that a session validates against.
#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Binding {
    pub rag_snapshot: Option<String>,
    rag_enabled: bool,
    pub rag_notice: Option<&'static str>,
    /// The snapshot's, not the infobase's.
    pub configuration_name: String,
    pub configuration_version: String,
    pub extension_names: Vec<String>,
}

/// What it takes to start the test manager by hand.
#[derive(Clone, Serialize, JsonSchema)]
pub struct ManualStart {
    pub bridge_url: String,
    /// The manager's configuration, as Configurator XML.
    pub manager_source: String,
    pub next_step: &'static str,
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
pub struct Status {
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

impl Binding {
    pub fn to(snapshot: &Snapshot) -> Result<Binding> {
        let (root, layers) = (snapshot.root()?.map(|(_, root)| root), &snapshot.info().layers);
        let extensions = layers.iter().filter(|layer| matches!(layer.role, LayerRole::Extension(_)));
        Ok(Binding {
            rag_snapshot: Some(snapshot.name().to_owned()),
            rag_enabled: true,
            rag_notice: None,
            configuration_name: root.map(|root| root.name.clone()).unwrap_or_default(),
            configuration_version: root.map_or("", |root| root.word(Property::Version)).to_owned(),
            extension_names: extensions.map(|layer| layer.name.clone()).collect(),
        })
    }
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
            test_client: TestClient { pid, connection_fallback: running.connection.is_fallback },
        }
    }
}

impl Status {
    pub fn of(ui: &UiSession) -> Status {
        let (peer, facts) = (ui.line.as_ref().map(|line| line.peer()), lock(&ui.facts).clone());
        let (launched, installed) =
            lock(&ui.processes).as_ref().map(|running| (Launched::of(running), running.install.version)).unzip();
        Status {
            running: launched.as_ref().is_none_or(|launched| launched.manager_alive && launched.testclient_alive),
            facts,
            launched,
            rehearsal: ui.is_rehearsal(),
            bridge_connected: peer.as_ref().is_none_or(Option::is_some),
            version: installed.flatten().map(|version| version.to_string()).or(peer.flatten().map(|peer| peer.platform)),
            busy: ui.line.as_ref().is_some_and(|line| line.is_busy()),
        }
    }
}

/// Stop a UI session, even in the middle of a call or of its start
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

fn stop(_: StopSession, call: &Call) -> Result<Reply> {
    let (session_id, sessions, account) = (call.ui_id()?, &call.server.ui, &call.client.account);
    let (is_starting, ui) = (sessions.is_changing(account, &session_id), sessions.find(account, &session_id));
    let (stopped, rehearsal) = (is_starting || ui.is_some(), ui.as_ref().is_some_and(|ui| ui.is_rehearsal()));
    let components: &[&str] = match ui {
        Some(ui) if ui.access.is_some() => &["test_client", "manager", "bridge"],
        Some(ui) if ui.line.is_some() => &["bridge"],
        Some(_) => &["rehearsal"],
        None => &[],
    };
    sessions.stop(account, &session_id);
    Ok(Reply::plain(&Stopped { stopped, session_id, rehearsal, components, reason: (!stopped).then_some("session_not_found") }))
}

/// Tell a UI session's state, and keep it from stopping as idle
#[derive(Deserialize, JsonSchema)]
struct SessionStatus {}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum StatusOrNone {
    Running(Box<Status>),
    Absent { running: bool, session_id: String, reason: &'static str },
}

fn status(_: SessionStatus, call: &Call) -> Result<Reply> {
    let (session_id, sessions, account) = (call.ui_id()?, &call.server.ui, &call.client.account);
    let reason = if sessions.is_changing(account, &session_id) { "starting_or_stopping" } else { "session_not_found" };
    let ui = sessions.find(account, &session_id).inspect(|ui| *lock(&ui.last_used) = Instant::now());
    let absent = StatusOrNone::Absent { running: false, session_id, reason };
    Ok(Reply::plain(&ui.map_or(absent, |ui| StatusOrNone::Running(Box::new(Status::of(&ui))))))
}

/// List this account's UI sessions
#[derive(Deserialize, JsonSchema)]
struct SessionsList {}

#[derive(Serialize, JsonSchema)]
struct Listed {
    count: usize,
    sessions: Vec<Status>,
}
