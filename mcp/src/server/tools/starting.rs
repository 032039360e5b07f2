//! The ways in which a UI session begins: a rehearsal, a client that runs already, a platform's own, or an earlier server's.

use std::path::Path;
use std::time::{Duration, Instant};

use onecarta_driver::bridge::Bridge;
use onecarta_driver::launch::{Access, Extras, Label, Order, Orphan, Started, Target};
use onecarta_driver::rehearsal::{Client, Seed};
use onecarta_driver::secret::{Login, Secret};
use onecarta_driver::session::{Knowledge, Session, Settings};
use onecarta_indexer::display_path;
use onecarta_indexer::store::Snapshot;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sessions::{Binding, ManualStart, SessionFacts, Status};
use super::ui::IN_SESSION;
use crate::infobase;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};
use crate::server::ui::UiSession;

/// A client that is attached to was started before, so it need not be waited for long.
const ATTACH_TIMEOUT: Duration = Duration::from_secs(30);

pub fn tool() -> Tool {
    Tool::new::<_, Begun, _>("start_session", ("core", Risk::LiveWrite, Shared { snapshot: true, ..IN_SESSION }), start)
}

/// Start a UI session: a 1C test client, or a rehearsal
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct StartSession {
    /// A URL, server/base, folder, connection string, saved title or name in the launcher's list; empty for the demo base. rehearsal: or rehearsal:SEED.json needs no 1C; attach:HOST:PORT takes a running test client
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
    include_timings: bool,
    /// Has no effect: a session always uses the snapshot
    rag_enabled: bool,
    /// Has no effect: there is no hosted index
    summary_rag_config: String,
}

fn an_hour() -> f64 {
    60.0
}

#[derive(Serialize, JsonSchema)]
struct Begun {
    #[serde(flatten)]
    status: Status,
    #[serde(rename = "_timings", skip_serializing_if = "Option::is_none")]
    timings: Option<Timings>,
}

#[derive(Serialize, JsonSchema)]
struct Timings {
    total_ms: f64,
}

fn start(asked: StartSession, call: &Call) -> Result<Reply> {
    let (sessions, account, started) = (&call.server.ui, &call.client.account, Instant::now());
    let fresh = format!("sess_{}", &uuid::Uuid::new_v4().simple().to_string()[..12]);
    let given = call.session_id.as_deref().filter(|id| !id.trim().is_empty());
    let session_id = sessions.id(given.or((!call.client.is_local()).then_some(&fresh)), &call.client)?;
    let claim = sessions.claim(account, &session_id, &call.work)?;
    let idle_timeout_seconds = (asked.idle_timeout_minutes * 60.0).clamp(0.0, u32::MAX.into());
    let label = Label {
        account: account.clone(),
        session_id,
        base_url: asked.base_url.clone(),
        snapshot: call.snapshot.clone(),
        idle_timeout_seconds,
    };
    let ui = claim.fill(match asked.base_url.trim().split_once(':') {
        Some(("rehearsal", seed)) => rehearse(seed.trim(), &label, call),
        Some(("attach", address)) => attach(address, &label, call),
        _ => launch(&asked, label, call),
    }?);
    let timings = asked.include_timings.then(|| Timings { total_ms: started.elapsed().as_secs_f64() * 1000.0 });
    Ok(Reply::plain(&Begun { status: Status::of(&ui), timings }))
}

fn settings(label: &Label, call: &Call) -> Settings {
    // Stored trees go there, and the folder must ignore itself in Git from the start.
    let _ = call.server.library.store.create();
    Settings { shelf: Some(call.shelf(&label.session_id)), ..call.server.ui.settings.clone() }
}

fn facts(label: &Label, mode: &str, binding: Binding, call: &Call) -> SessionFacts {
    SessionFacts {
        session_id: label.session_id.clone(),
        base_url: label.base_url.clone(),
        target_connection_mode: mode.to_owned(),
        binding,
        idle_timeout_seconds: label.idle_timeout_seconds,
        read_only: call.server.ui.settings.is_read_only,
        ..SessionFacts::default()
    }
}

fn current_snapshot(call: &Call) -> Result<Snapshot> {
    call.own_snapshot(call.server.rag.bound(&call.client.account).as_deref())
}

/// The snapshot that is asked for, the one remembered for the base, the demo's for the demo, or else the current one.
fn bind(asked: Option<&str>, target: Option<&Target>, call: &Call) -> Result<(Knowledge, Binding)> {
    const UNKNOWN: &str =
        "this is the current snapshot, and may be another base's; if so, give `snapshot` or call rag_session_autoconfigure";
    const NONE: &str = "there is no snapshot, so nothing is validated; rag_session_autoconfigure, in the group rag, makes one";
    let remembered = target
        .filter(|_| asked.is_none())
        .map(|target| infobase::remembered(&call.server.library.store, target))
        .transpose()?
        .flatten();
    let (snapshot, rag_notice) = match asked.or(remembered.as_deref()) {
        Some(name) => (Some(call.own_snapshot(Some(name))?), None),
        None if target == Some(&Target::Demo) => (Some(call.server.ui.launcher.demo_snapshot()?), None),
        None => match current_snapshot(call) {
            Err(failure) if failure.code == Code::NoSnapshot => (None, Some(NONE)),
            snapshot => (Some(snapshot?), target.and(Some(UNKNOWN))),
        },
    };
    let mut binding = snapshot.as_ref().map(Binding::to).transpose()?.unwrap_or_default();
    binding.rag_notice = rag_notice;
    Ok((snapshot.map(Knowledge::of).unwrap_or_default(), binding))
}

fn rehearse(seed: &str, label: &Label, call: &Call) -> Result<UiSession> {
    let read = |file: &Path| call.server.library.folders.check_read(file).and_then(|()| Seed::read(file));
    let settings = Settings { seed: Some(seed).filter(|file| !file.is_empty()).map(Into::into), ..settings(label, call) };
    let seed = settings.seed.as_deref().map(read).transpose()?.unwrap_or_default();
    let snapshot = label.snapshot.as_deref().map_or_else(|| current_snapshot(call), |name| call.own_snapshot(Some(name)))?;
    let (client, facts) = (Client::new(snapshot.opener()()?, &seed)?, facts(label, "rehearsal", Binding::to(&snapshot)?, call));
    Ok(UiSession::new(facts, Session::new(Box::new(client), Knowledge::of(snapshot), settings), None, None))
}

fn attach(address: &str, label: &Label, call: &Call) -> Result<UiSession> {
    let ((host, port), usual) = (address.rsplit_once(':').unwrap_or(("", address)), settings(label, call));
    let wrong = |_| Failure::new(Code::InvalidArgument, "argument `base_url`: write attach:PORT or attach:HOST:PORT");
    let port = if port.is_empty() { usual.port } else { port.parse().map_err(wrong)? };
    let host = if host.is_empty() { usual.host.clone() } else { host.to_owned() };
    let ((knowledge, binding), folder) =
        (bind(label.snapshot.as_deref(), None, call)?, call.server.library.store.folder().join("manager"));
    let bridge = onecarta_driver::manager::write(&folder).and_then(|()| Bridge::listen());
    let bridge = bridge.map_err(|error| Failure::new(Code::Store, format!("cannot prepare the bridge: {error}")))?;
    let manual = ManualStart {
        bridge_url: bridge.url(),
        manager_source: display_path(&std::path::absolute(&folder).unwrap_or(folder)),
        next_step: "load manager_source into an empty infobase, and start that on this machine with /TESTMANAGER /C and bridge_url",
    };
    let facts = SessionFacts {
        ws_port: Some(bridge.port()),
        testclient_port: Some(port),
        manual: Some(manual),
        ..facts(label, "attach", binding, call)
    };
    let (line, settings) = (bridge.line(), Settings { host, port, attach_timeout: ATTACH_TIMEOUT, ..usual });
    Ok(UiSession::new(facts, Session::new(Box::new(bridge), knowledge, settings), Some(line), None))
}

fn launch(asked: &StartSession, label: Label, call: &Call) -> Result<UiSession> {
    let (sessions, extras) = (&call.server.ui, Extras::new(&asked.execute, &asked.command_parameter, &asked.extra_args)?);
    if sessions.settings.is_read_only && !extras.is_empty() {
        return Err(Failure::new(
            Code::Refused,
            "the server is read-only, and `execute`, `command_parameter` and `extra_args` may run code; leave them out",
        ));
    }
    if !call.client.is_local() {
        extras.check_harmless()?;
        extras.execute.iter().try_for_each(|file| call.server.library.folders.check_read(file))?;
    }
    let version = Some(asked.version.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose()?;
    let access = call.access(&asked.base_url, Login { user: asked.username.clone(), password: asked.password.clone() })?;
    let (knowledge, binding) = bind(label.snapshot.as_deref(), Some(&access.target), call)?;
    let label = Label { base_url: access.target.address(), ..label };
    let order = Order {
        access: access.clone(),
        version,
        extras,
        is_throwaway: false,
        saved: sessions.credentials(&label.account),
        label: label.clone(),
    };
    let started =
        sessions.launcher.start(order, knowledge, settings(&label, call), call).map_err(|failure| access.scrub(failure))?;
    label.snapshot.iter().try_for_each(|name| infobase::remember(&call.server.library.store, &access.target, name))?;
    let access = Access { logins: vec![(started.running.login.clone(), None)], ..access };
    Ok(launched(started, access, &label, binding, call))
}

/// A client that an earlier server of this scope has left.
pub fn adopt(orphan: Orphan, call: &Call) -> Result<UiSession> {
    let label = orphan.label().clone();
    // Its login is needed only for a dump, so a credentials file that has broken since must not cost the client.
    let access = call
        .access(&label.base_url, Login::default())
        .or_else(|_| Access::find(&label.base_url, Login::default(), None, &|_| Ok(())))?;
    let (knowledge, binding) = bind(label.snapshot.as_deref(), Some(&access.target), call).unwrap_or_default();
    let started = call.server.ui.launcher.adopt(orphan, knowledge, settings(&label, call), call)?;
    Ok(launched(started, access, &label, binding, call))
}

fn launched(
    Started { session, line, running }: Started,
    access: Access,
    label: &Label,
    binding: Binding,
    call: &Call,
) -> UiSession {
    let facts = SessionFacts {
        ws_port: Some(running.bridge_port),
        testclient_port: Some(running.client_port),
        ..facts(label, &running.connection.switch, binding, call)
    };
    UiSession::new(facts, session, Some(line), Some((running, access)))
}
