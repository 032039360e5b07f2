//! Starting, listing and stopping UI sessions.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use onecarta_driver::bridge::Bridge;
use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_driver::seam::Seam;
use onecarta_driver::session::{Knowledge, Session, Settings};
use onecarta_indexer::display_path;
use onecarta_indexer::model::{LayerRole, Property};
use onecarta_indexer::store::Snapshot;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ui::IN_SESSION;
use crate::server::lock;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};
use crate::server::ui::{UiSession, session_id};

/// These are answered while another call of the session is running.
pub const OUT_OF_TURN: &[&str] = &["session_status", "sessions_list", "stop_session", "client_busy_status"];

/// A client that is attached to was started before, so it need not be waited for long.
const ATTACH_TIMEOUT: Duration = Duration::from_secs(30);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new::<_, Status, _>("start_session", ("core", Risk::LiveWrite, Shared { snapshot: true, ..IN_SESSION }), start),
        Tool::new::<_, Stopped, _>("stop_session", ("core", Risk::LiveWrite, IN_SESSION), stop),
        Tool::new::<_, StatusOrNone, _>("session_status", ("core", Risk::LiveRead, IN_SESSION), status),
        Tool::new::<SessionsList, Listed, _>("sessions_list", ("core", Risk::LiveRead, Shared::NOTHING), |_, call| {
            let sessions: Vec<_> = call.server.ui.of(&call.client.account).iter().map(|one| Status::of(one)).collect();
            Ok(Reply::plain(&Listed { count: sessions.len(), sessions }))
        }),
    ]
}

/// Start a UI session
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct StartSession {
    /// rehearsal: for a model of the client with no 1C, or rehearsal:FILE with a JSON file of its data; attach:HOST:PORT for a running test client
    base_url: String,
    /// Minutes without a call after which it stops; 0 is never
    #[serde(default = "an_hour")]
    idle_timeout_minutes: u64,
    /// Has no effect: a session always uses the snapshot
    rag_enabled: bool,
    include_timings: bool,
    username: String,
    password: String,
    version: String,
    extra_args: String,
    execute: String,
    command_parameter: String,
    /// Has no effect: there is no hosted index
    summary_rag_config: String,
}

fn an_hour() -> u64 {
    60
}

/// What does not change while a session runs.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct SessionFacts {
    pub session_id: String,
    base_url: String,
    /// `rehearsal`, or `attach`.
    target_connection_mode: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rag_snapshot: Option<String>,
    rag_enabled: bool,
    /// The snapshot's, not the infobase's.
    configuration_name: String,
    configuration_version: String,
    extension_names: Vec<String>,
    pub idle_timeout_seconds: u64,
    read_only: bool,
    #[serde(flatten)]
    manual: Option<ManualStart>,
}

/// What it takes to start the test manager by hand.
#[derive(Clone, Serialize, JsonSchema)]
struct ManualStart {
    bridge_url: String,
    ws_port: u16,
    testclient_port: u16,
    /// The manager's configuration, as Configurator XML.
    manager_source: String,
    next_step: &'static str,
}

#[derive(Serialize, JsonSchema)]
struct Status {
    running: bool,
    #[serde(flatten)]
    facts: SessionFacts,
    rehearsal: bool,
    /// The platform's, once the manager has connected.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<String>,
    bridge_connected: bool,
    /// The client has not answered a call yet.
    busy: bool,
}

impl Status {
    fn of(ui: &UiSession) -> Status {
        let peer = ui.line.as_ref().map(|line| line.peer());
        Status {
            running: true,
            facts: ui.facts.clone(),
            rehearsal: ui.is_rehearsal(),
            bridge_connected: peer.as_ref().is_none_or(Option::is_some),
            version: peer.flatten().map(|peer| peer.platform),
            busy: ui.line.as_ref().is_some_and(|line| line.is_busy()),
        }
    }
}

fn describe(snapshot: &Snapshot) -> Result<SessionFacts> {
    let (root, layers) = (snapshot.root()?.map(|(_, root)| root), &snapshot.info().layers);
    Ok(SessionFacts {
        rag_snapshot: Some(snapshot.name().to_owned()),
        rag_enabled: true,
        configuration_name: root.map(|root| root.name.clone()).unwrap_or_default(),
        configuration_version: root.map_or("", |root| root.word(Property::Version)).to_owned(),
        extension_names: layers
            .iter()
            .filter(|layer| matches!(layer.role, LayerRole::Extension(_)))
            .map(|layer| layer.name.clone())
            .collect(),
        ..SessionFacts::default()
    })
}

fn start(asked: StartSession, call: &Call) -> Result<Reply> {
    let (server, account) = (&call.server, &call.client.account);
    let fresh = format!("sess_{}", &uuid::Uuid::new_v4().simple().to_string()[..12]);
    let given = call.session_id.as_deref().filter(|id| !id.trim().is_empty());
    let id = session_id(given.or((call.client.scope != "process").then_some(&fresh)), &call.client)?;
    server.ui.check_free(account, &id)?;
    let name = call.snapshot.clone().or_else(|| server.rag.bound(account));
    let mut settings = Settings { shelf: Some(call.shelf(&id)), ..server.ui.settings.clone() };

    let (mode, seam, line, snapshot, manual): (_, Box<dyn Seam>, _, _, _) = match asked.base_url.trim().split_once(':') {
        Some(("rehearsal", seed)) => {
            let read = |file: &Path| server.library.folders.check_read(file).and_then(|()| Seed::read(file));
            let seed =
                Some(seed.trim()).filter(|file| !file.is_empty()).map(Path::new).map(read).transpose()?.unwrap_or_default();
            let snapshot = call.own_snapshot(name.as_deref())?;
            ("rehearsal", Box::new(Client::new(snapshot.opener()()?, &seed)?), None, Some(snapshot), None)
        }
        Some(("attach", address)) => {
            let (host, port) = address.rsplit_once(':').unwrap_or(("", address));
            let wrong = |_| Failure::new(Code::InvalidArgument, "argument `base_url`: write attach:PORT or attach:HOST:PORT");
            settings.port = if port.is_empty() { settings.port } else { port.parse().map_err(wrong)? };
            (settings.host, settings.attach_timeout) =
                (if host.is_empty() { settings.host } else { host.to_owned() }, ATTACH_TIMEOUT);
            let snapshot = match call.own_snapshot(name.as_deref()) {
                Err(failure) if failure.code == Code::NoSnapshot && name.is_none() => None,
                snapshot => Some(snapshot?),
            };
            let (folder, unready) = (server.library.store.folder().join("manager"), |error| {
                Failure::new(Code::Store, format!("cannot prepare the bridge: {error}"))
            });
            let bridge = server
                .library
                .store
                .create()
                .and_then(|()| onecarta_driver::manager::write(&folder))
                .and_then(|()| Bridge::listen())
                .map_err(unready)?;
            let manual = ManualStart {
                bridge_url: bridge.url(),
                ws_port: bridge.port(),
                testclient_port: settings.port,
                manager_source: display_path(&std::path::absolute(&folder).unwrap_or(folder)),
                next_step: "load manager_source into an empty infobase, and start that on this machine with /TESTMANAGER /C and bridge_url",
            };
            let line = bridge.line();
            ("attach", Box::new(bridge), Some(line), snapshot, Some(manual))
        }
        _ => {
            let message = "argument `base_url`: the server does not start 1C; give rehearsal:, or attach:HOST:PORT of a running test client";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
    };
    if mode == "rehearsal" {
        // Stored trees go there, and the folder must ignore itself in Git from the start.
        let _ = server.library.store.create();
    }
    let facts = SessionFacts {
        session_id: id,
        base_url: asked.base_url,
        target_connection_mode: mode,
        idle_timeout_seconds: asked.idle_timeout_minutes.saturating_mul(60),
        read_only: settings.is_read_only,
        manual,
        ..snapshot.as_ref().map(describe).transpose()?.unwrap_or_default()
    };
    let session = Mutex::new(Session::new(seam, snapshot.map(Knowledge::of).unwrap_or_default(), settings));
    let ui = server
        .ui
        .add(account, UiSession { facts, session, line, last_used: Mutex::new(Instant::now()), is_stopped: false.into() });
    Ok(Reply::plain(&Status::of(&ui)))
}

/// Stop a UI session, even in the middle of a call
#[derive(Deserialize, JsonSchema)]
struct StopSession {
    /// Also delete its files
    #[serde(default)]
    #[expect(dead_code, reason = "a rehearsal and an attached client have no files")]
    clean_data: bool,
}

#[derive(Serialize, JsonSchema)]
struct Stopped {
    stopped: bool,
    session_id: String,
    rehearsal: bool,
    components: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

fn stop(_: StopSession, call: &Call) -> Result<Reply> {
    let session_id = session_id(call.session_id.as_deref(), &call.client)?;
    let rehearsal = call.server.ui.find(&call.client.account, &session_id).is_some_and(|ui| ui.is_rehearsal());
    let stopped = call.server.ui.stop(&call.client.account, &session_id);
    let components = stopped.iter().map(|ui| if ui.line.is_some() { "bridge" } else { "rehearsal" }).collect();
    Ok(Reply::plain(&Stopped {
        stopped: stopped.is_some(),
        session_id,
        rehearsal,
        components,
        reason: stopped.is_none().then_some("session_not_found"),
    }))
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
    let session_id = session_id(call.session_id.as_deref(), &call.client)?;
    let ui = call.server.ui.find(&call.client.account, &session_id).inspect(|ui| *lock(&ui.last_used) = Instant::now());
    let absent = StatusOrNone::Absent { running: false, session_id, reason: "session_not_found" };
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
