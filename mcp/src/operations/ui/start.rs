//! The ways in which a UI session begins: as a rehearsal, on a client that runs already,
//! on a client that the server starts, or on one that an earlier server has left.

use std::sync::Arc;
use std::time::{Duration, Instant};

use onecarta_driver::bridge::Bridge;
use onecarta_driver::launch::{Extras, Order, Orphan, Started, base_snapshots};
use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_driver::session::{Knowledge, Session, Settings};
use onecarta_indexer::display_path;
use onecarta_indexer::store::Snapshot;
use onecarta_platform::secret::{Login, Secret};
use onecarta_platform::{Access, Label, Target};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::status::SessionState;
use crate::operation::{AsJson, Effect, Group, InputPath, Operation, ToolCall};
use crate::operations::debug::start_debugger;
use crate::state::{Binding, Debugging, ManualStart, SessionFacts, UiSession};

/// A client that is attached to was started before, so it need not be waited for long.
const ATTACH_TIMEOUT: Duration = Duration::from_secs(30);

const MAYBE_ANOTHER_BASE: &str = "this is the current snapshot, and may be another base's; if so, \
                                  give `snapshot` or call rag_session_autoconfigure";
const NO_SNAPSHOT: &str = "there is no snapshot, so nothing is validated; \
                           rag_session_autoconfigure, in the group rag, makes one";

pub fn operation() -> Operation {
    Operation::tool_only("start_session", Group::Core, Effect::DrivesClient, start)
        .reads_snapshot()
        .waits_in_session()
}

/// Start a UI session: a 1C test client, or a rehearsal
///
/// Use it before any other UI tool. A rehearsal needs no 1C. Example: `{"base_url": "rehearsal:"}`
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct StartSession {
    /// A base's name, URL, server/base, folder, connection string, saved title or launcher's name;
    /// empty for the demo base. rehearsal: or rehearsal:SEED.json needs no 1C; attach:HOST:PORT
    /// takes a running test client
    base_url: String,
    /// Leave the login out to use the saved one
    username: String,
    password: Secret,
    /// The platform's, with all four numbers
    version: String,
    /// Minutes without a call after which it stops; 0 is never
    #[serde(default = "an_hour")]
    idle_timeout_minutes: f64,
    /// More switches for the client
    extra_args: String,
    /// An .epf for the client to open
    execute: String,
    /// The client's /C
    command_parameter: String,
    /// Debug the client, with the debugger that runs or with a new one; needs --allow-deploy
    debug: bool,
    include_timings: bool,
    /// Has no effect: a session always uses the snapshot
    rag_enabled: bool,
    /// Has no effect: there is no hosted index
    summary_rag_config: String,
    /// Only thin: there is no browser client
    client_mode: String,
    /// The manager is always of the client's version, so this stands for `version`
    manager_version: String,
    /// Has no effect
    html_mode: String,
    /// Has no effect
    browser_path: String,
    /// Has no effect
    browser_headless: Option<bool>,
    /// Has no effect
    browser_test_server: String,
}

impl StartSession {
    /// Takes in the arguments of Answer42's later releases, and refuses what they cannot have here.
    fn settled(mut self) -> Result<StartSession> {
        let wrong = |message: &str| Err(Failure::new(Code::InvalidArgument, message));
        if !["", "thin"].contains(&self.client_mode.trim()) {
            return wrong("there is only the thin client; give client_mode thin, or leave it out");
        }
        if self.version.is_empty() {
            self.version = self.manager_version.clone();
        }
        if !["", &self.version].contains(&self.manager_version.as_str()) {
            return wrong("the manager and the client must be of one version; give only `version`");
        }
        Ok(self)
    }
}

fn an_hour() -> f64 {
    60.0
}

#[derive(Serialize, JsonSchema)]
struct StartedSession {
    #[serde(flatten)]
    state: SessionState,
    #[serde(rename = "_timings", skip_serializing_if = "Option::is_none")]
    timings: Option<Timings>,
}

#[derive(Serialize, JsonSchema)]
struct Timings {
    total_ms: f64,
}

fn start(asked: StartSession, call: &ToolCall) -> Result<AsJson<StartedSession>> {
    let asked = asked.settled()?;
    let started = Instant::now();
    let session_id = new_session_id(call)?;
    let claim = call
        .state
        .sessions
        .claim(call.account(), &session_id, &call.work)?;
    let label = Label {
        account: call.account().to_owned(),
        session_id,
        base_url: asked.base_url.clone(),
        snapshot: call.snapshot.clone(),
        idle_timeout_seconds: (asked.idle_timeout_minutes * 60.0).clamp(0.0, u32::MAX.into()),
    };
    let session = match asked.base_url.trim().split_once(':') {
        Some(("rehearsal" | "attach", _)) if asked.debug => {
            let message = "argument `debug`: only a client that the server starts can be debugged, and a rehearsal runs no code; give a base";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        Some(("rehearsal", seed)) => rehearse(seed.trim(), &label, call)?,
        Some(("attach", address)) => attach(address, &label, call)?,
        _ => launch(&asked, label, call)?,
    };
    let state = SessionState::of(&claim.fill(session));
    let total_ms = started.elapsed().as_secs_f64() * 1000.0;
    let timings = asked.include_timings.then_some(Timings { total_ms });
    Ok(AsJson(StartedSession { state, timings }))
}

/// Over HTTP, a client that names no session is given a new id.
fn new_session_id(call: &ToolCall) -> Result<String> {
    let is_named = call
        .session_id
        .as_ref()
        .is_some_and(|id| !id.trim().is_empty());
    if is_named || call.client.is_local() {
        return call.ui_session_id();
    }
    Ok(format!(
        "sess_{}",
        &uuid::Uuid::new_v4().simple().to_string()[..12]
    ))
}

fn settings(label: &Label, call: &ToolCall) -> Settings {
    // Stored trees go there, and the folder must ignore itself in Git from the start.
    let _ = call.store().create();
    Settings {
        shelf: Some(call.shelf(&label.session_id)),
        ..call.state.sessions.settings.clone()
    }
}

fn facts(label: &Label, mode: &str, binding: Binding, call: &ToolCall) -> SessionFacts {
    SessionFacts {
        session_id: label.session_id.clone(),
        base_url: label.base_url.clone(),
        target_connection_mode: mode.to_owned(),
        binding,
        idle_timeout_seconds: label.idle_timeout_seconds,
        read_only: call.state.is_read_only,
        ..SessionFacts::default()
    }
}

fn current_snapshot(call: &ToolCall) -> Result<Snapshot> {
    call.own_snapshot_named(call.state.rag.bound(call.account()).as_deref())
}

/// Takes the snapshot that is asked for, else the one remembered for the base,
/// else the demo's for the demo, else the current one.
fn bind(
    asked: Option<&str>,
    target: Option<&Target>,
    call: &ToolCall,
) -> Result<(Knowledge, Binding)> {
    let name = match (asked, target) {
        (Some(name), _) => Some(name.to_owned()),
        (None, Some(target)) => base_snapshots::remembered(call.store(), target)?,
        (None, None) => None,
    };
    let mut notice = None;
    let snapshot = if let Some(name) = name {
        call.own_snapshot_named(Some(&name))?
    } else if target == Some(&Target::Demo) {
        call.state.sessions.launcher.demo_snapshot()?
    } else {
        if target.is_some() {
            notice = Some(MAYBE_ANOTHER_BASE);
        }
        match current_snapshot(call) {
            Err(failure) if failure.code == Code::NoSnapshot => {
                let mut binding = Binding::default();
                binding.rag_notice = Some(NO_SNAPSHOT);
                return Ok((Knowledge::default(), binding));
            }
            current => current?,
        }
    };
    let mut binding = Binding::to(&snapshot)?;
    binding.rag_notice = notice;
    Ok((Knowledge::of(snapshot), binding))
}

fn rehearse(seed_file: &str, label: &Label, call: &ToolCall) -> Result<UiSession> {
    let mut settings = settings(label, call);
    let mut seed = Seed::default();
    if !seed_file.is_empty() {
        seed = Seed::read(InputPath::new(seed_file).allowed(call)?)?;
        settings.seed = Some(seed_file.into());
    }
    let snapshot = match &label.snapshot {
        Some(name) => call.own_snapshot_named(Some(name))?,
        None => current_snapshot(call)?,
    };
    let client = Client::new(snapshot.opener()()?, &seed)?;
    let facts = facts(label, "rehearsal", Binding::to(&snapshot)?, call);
    let session = Session::new(Box::new(client), Knowledge::of(snapshot), settings);
    Ok(UiSession::new(facts, session, None))
}

fn attach(address: &str, label: &Label, call: &ToolCall) -> Result<UiSession> {
    let mut settings = Settings {
        attach_timeout: ATTACH_TIMEOUT,
        ..settings(label, call)
    };
    let (host, port) = address.rsplit_once(':').unwrap_or(("", address));
    if !host.is_empty() {
        host.clone_into(&mut settings.host);
    }
    if !port.is_empty() {
        settings.port = port.parse().map_err(|_| {
            let message = "argument `base_url`: write attach:PORT or attach:HOST:PORT";
            Failure::new(Code::InvalidArgument, message)
        })?;
    }
    let (knowledge, binding) = bind(label.snapshot.as_deref(), None, call)?;

    let folder = call.store().folder().join("manager");
    let unprepared =
        |error| Failure::new(Code::Store, format!("cannot prepare the bridge: {error}"));
    onecarta_driver::manager::write(&folder).map_err(unprepared)?;
    let bridge = Bridge::listen().map_err(unprepared)?;
    let manual = ManualStart {
        bridge_url: bridge.url(),
        manager_source: display_path(&std::path::absolute(&folder).unwrap_or(folder)),
        next_step: "load manager_source into an empty infobase, and start that on this machine \
                    with /TESTMANAGER /C and bridge_url",
    };
    let facts = SessionFacts {
        ws_port: Some(bridge.port()),
        testclient_port: Some(settings.port),
        manual: Some(manual),
        ..facts(label, "attach", binding, call)
    };
    let line = bridge.line();
    Ok(UiSession::new(
        facts,
        Session::new(Box::new(bridge), knowledge, settings),
        Some(line),
    ))
}

fn allowed_extras(asked: &StartSession, call: &ToolCall) -> Result<Extras> {
    let extras = Extras::new(&asked.execute, &asked.command_parameter, &asked.extra_args)?;
    if call.state.is_read_only && !extras.is_empty() {
        return Err(Failure::new(
            Code::Refused,
            "the server is read-only, and `execute`, `command_parameter` and `extra_args` may run \
             code; leave them out",
        ));
    }
    if !call.client.is_local() {
        extras.check_harmless()?;
    }
    if let Some(file) = &extras.execute {
        InputPath::new(file).allowed(call)?;
    }
    Ok(extras)
}

fn launch(asked: &StartSession, label: Label, call: &ToolCall) -> Result<UiSession> {
    let extras = allowed_extras(asked, call)?;
    let version = match asked.version.trim() {
        "" => None,
        text => Some(text.parse()?),
    };
    let login = Login {
        user: asked.username.clone(),
        password: asked.password.clone(),
    };
    let access = call.base_to_open(&asked.base_url, login)?;
    let (knowledge, binding) = bind(label.snapshot.as_deref(), Some(&access.target), call)?;
    let label = Label {
        base_url: access.target.address(),
        ..label
    };
    let order = Order {
        access: access.clone(),
        version,
        extras,
        is_throwaway: false,
        saved: call.credentials(),
        label: label.clone(),
    };
    let (debugging, owns_debugger) = debugger_for(asked, &access.target, call)?;
    let (launcher, settings) = (&call.state.sessions.launcher, settings(&label, call));
    let started = match &debugging {
        Some(debugging) => {
            launcher.start_debugged(order, &debugging.debugger, knowledge, settings, call)
        }
        None => launcher.start(order, knowledge, settings, call),
    };
    if started.is_err() && owns_debugger {
        call.state.debuggers.stop(call.account());
    }
    let started = started.map_err(|failure| access.scrub(failure))?;
    if let Some(name) = &label.snapshot {
        base_snapshots::remember(call.store(), &access.target, name)?;
    }
    let access = Access {
        logins: vec![(started.running.login.clone(), None)],
        ..access
    };
    let mut session = launched(started, access, &label, binding, call);
    (session.debugging, session.owns_debugger) = (debugging, owns_debugger);
    Ok(session)
}

/// With whether it is a new one.
fn debugger_for(
    asked: &StartSession,
    target: &Target,
    call: &ToolCall,
) -> Result<(Option<Arc<Debugging>>, bool)> {
    if !asked.debug {
        return Ok((None, false));
    }
    if call.state.offer.is_disabled(Group::Debug) {
        return Err(Failure::new(
            Code::Refused,
            "the debugger is off; the server's operator can turn it on with --allow-deploy",
        ));
    }
    match call.state.debuggers.running(call.account()) {
        Some(running) => Ok((Some(running), false)),
        None => Ok((Some(start_debugger(target, call)?), true)),
    }
}

/// Takes over a client that an earlier server of this scope has left.
pub fn adopt(orphan: Orphan, call: &ToolCall) -> Result<UiSession> {
    let label = orphan.label().clone();
    let access = match call.base_to_open(&label.base_url, Login::default()) {
        Ok(access) => access,
        // Its login is needed only for a dump, so a broken file of logins must not cost the client.
        Err(_) => Access::find(&label.base_url, Login::default(), None, &|_| Ok(()))?,
    };
    let (knowledge, binding) =
        bind(label.snapshot.as_deref(), Some(&access.target), call).unwrap_or_default();
    let started =
        call.state
            .sessions
            .launcher
            .adopt(orphan, knowledge, settings(&label, call), call)?;
    Ok(launched(started, access, &label, binding, call))
}

fn launched(
    started: Started,
    access: Access,
    label: &Label,
    binding: Binding,
    call: &ToolCall,
) -> UiSession {
    let Started {
        session,
        line,
        running,
    } = started;
    let facts = SessionFacts {
        ws_port: Some(running.bridge_port),
        testclient_port: Some(running.client_port),
        ..facts(label, &running.connection.switch, binding, call)
    };
    UiSession::new(facts, session, Some(line)).with_processes(running, access)
}
