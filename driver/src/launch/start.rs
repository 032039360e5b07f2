//! The start of a session on a real platform, and taking one over from an earlier server.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use onecarta_debugger::Debugger;
use onecarta_indexer::display_path;
use onecarta_platform::credentials::Credentials;
use onecarta_platform::display::Display;
use onecarta_platform::install::{Install, OLDEST, Version};
use onecarta_platform::secret::{Login, Secret};
use onecarta_platform::{
    Access, Cause, Connection, Desktop, Identity, KeptClient, Label, PORT_ATTEMPTS, Ports,
    ProgramError, Role, Runner, Target, TimeLimit, Watched, Workspace, is_open, unwritable,
};
use onecarta_query::{Code, Failure, Result};

use super::arguments::{self, Extras};
use super::launcher::Launcher;
use super::own_bases::{OwnBase, lasting_demo, own_copy};
use crate::bridge::{Bridge, Line};
use crate::camera::Camera;
use crate::session::{Caller, Knowledge, Session, Settings};

const FIRST_CLIENT_PORT: u16 = 1538;
const POLL: Duration = Duration::from_millis(20);
/// How long a manager that has lost its connection gets to end, so that its status can be told.
const TIME_TO_END: Duration = Duration::from_secs(1);

pub struct Order {
    pub access: Access,
    pub version: Option<Version>,
    pub extras: Extras,
    /// For the demo: a copy of its own that is thrown away, not the lasting one.
    pub is_throwaway: bool,
    /// Where it is noted how a saved login went.
    pub saved: Option<Credentials>,
    pub label: Label,
}

/// A session's processes. Dropping it stops them, and deletes their folder.
pub struct Running {
    workspace: Workspace,
    _desktops: Vec<Desktop>,
    pub install: Install,
    pub connection: Connection,
    pub displays: [Display; 2],
    pub bridge_port: u16,
    pub client_port: u16,
    /// The one that the client has used; none after a takeover.
    pub login: Login,
}

pub struct Started {
    pub session: Session,
    pub line: Arc<Line>,
    pub running: Running,
}

/// A client that an earlier server of our scope has left running.
pub struct Orphan {
    workspace: Workspace,
    kept: KeptClient,
}

impl Running {
    pub fn folder(&self) -> &Path {
        &self.workspace.folder
    }

    fn camera(&self) -> Option<Camera> {
        Camera::of(
            self.displays[1].clone(),
            self.workspace.find(Role::TestClient)?.pid,
        )
    }

    /// The id of each, and whether it runs.
    pub fn manager_and_client(&self) -> [(u32, bool); 2] {
        [Role::Manager, Role::TestClient].map(|role| {
            self.workspace
                .find(role)
                .map_or((0, false), |one| (one.pid, one.is_alive()))
        })
    }

    pub fn note_snapshot(&mut self, name: &str) {
        if let Some(mut kept) = self.workspace.kept_client().cloned() {
            kept.label.snapshot = Some(name.to_owned());
            // If this is not saved, a later server only binds the earlier snapshot.
            let _ = self.workspace.keep_client(kept);
        }
    }

    /// Has the client end by itself, which frees its licence. Dropping stops what is left.
    pub fn close_client(&self, session: &mut Session) {
        if session.ask_client_to_close()
            && let Some(client) = self.workspace.find(Role::TestClient)
        {
            client.await_end();
        }
    }

    /// Whether `leave` would keep the client running.
    pub fn is_kept(&self) -> bool {
        self.workspace.kept_client().is_some()
    }

    /// For the end of this process: under a scope the client stays, and else nothing does.
    pub fn leave(mut self) {
        if self.is_kept() {
            self.workspace
                .stop(|role| matches!(role, Role::Manager | Role::OwnServer));
            self.workspace.leave();
        }
    }
}

impl Orphan {
    pub fn label(&self) -> &Label {
        &self.kept.label
    }
}

impl Launcher {
    /// Clears away what ended servers have left, and gives the clients that are ours to take over.
    pub fn sweep(&self) -> Vec<Orphan> {
        let mut orphans = Vec::new();
        for workspace in Workspace::sweep(&self.machine()) {
            if let Some(kept) = workspace.kept_client().cloned() {
                orphans.push(Orphan { workspace, kept });
            }
        }
        orphans
    }

    /// On a failure, nothing is left.
    pub fn start(
        &self,
        order: Order,
        knowledge: Knowledge,
        settings: Settings,
        caller: &dyn Caller,
    ) -> Result<Started> {
        self.start_on(order, false, knowledge, settings, caller)
    }

    /// Like `start`. The new client is not held at a breakpoint while it starts, since nobody could
    /// let it go on.
    pub fn start_debugged(
        &self,
        mut order: Order,
        debugger: &Arc<Debugger>,
        knowledge: Knowledge,
        settings: Settings,
        caller: &dyn Caller,
    ) -> Result<Started> {
        order.extras.args.extend(debugger.client_switches());
        let mut started = debugger
            .passing_new_threads(|| self.start_on(order, true, knowledge, settings, caller))?;
        started.line.wait_out_stops_of(Some(debugger.clone()));
        started.session.debugger = Some(debugger.clone());
        Ok(started)
    }

    fn start_on(
        &self,
        order: Order,
        is_debugged: bool,
        knowledge: Knowledge,
        settings: Settings,
        caller: &dyn Caller,
    ) -> Result<Started> {
        if let Some(file) = &order.extras.execute
            && !file.is_file()
        {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("argument `execute`: there is no file {}", file.display()),
            ));
        }
        let version = order
            .version
            .or_else(|| order.access.target.published_version());
        let mut runner = self.runner(
            Install::choose(version, &["1cv8c", "ibcmd"], Some(OLDEST))?,
            &caller,
        )?;
        runner.secrets.extend(
            order
                .access
                .logins
                .iter()
                .map(|(login, _)| login.password.clone()),
        );
        runner.secrets.extend(order.extras.secrets());

        let displays = runner.displays()?;
        let [manager_display, client_display] = &displays;
        // The base is opened while the manager starts.
        let (bridge, manager) = Manager::start(self, &mut runner, manager_display)?;
        let connection = open_base(&mut runner, &order, is_debugged)?;
        manager.await_connection(&runner)?;
        let mut session = Session::new(Box::new(bridge), knowledge, settings);
        let login = manager.start_client(
            &mut runner,
            &order,
            &connection,
            client_display,
            &mut session,
        )?;

        let client = KeptClient {
            scope: self.scope.clone().unwrap_or_default(),
            label: order.label,
            platform: runner.install.folder.clone(),
            connection,
            client_port: session.settings.port,
            displays,
        };
        if self.scope.is_some() {
            runner
                .workspace
                .keep_client(client.clone())
                .map_err(unwritable)?;
        }
        let started = manager.started(runner, client, login, session);
        if let Some(camera) = &started.session.camera {
            camera.enlarge();
        }
        Ok(started)
    }

    /// Gives the client a new manager. If that fails, the client is stopped too.
    pub fn adopt(
        &self,
        orphan: Orphan,
        knowledge: Knowledge,
        settings: Settings,
        caller: &dyn Caller,
    ) -> Result<Started> {
        let Orphan { workspace, kept } = orphan;
        let mut runner = Runner::in_workspace(
            self.machine(),
            Install::at(&kept.platform),
            workspace,
            &caller,
        );
        let [manager_display, _] = &kept.displays;
        // The manager's hidden desktop has gone with the earlier manager.
        if let Display::Desktop(name) = manager_display {
            runner.desktops.extend(Desktop::create(name).ok());
        }
        let (bridge, manager) = Manager::start(self, &mut runner, manager_display)?;
        manager.await_connection(&runner)?;
        let mut session = Session::new(
            Box::new(bridge),
            knowledge,
            Settings {
                port: kept.client_port,
                ..settings
            },
        );
        let client = runner.workspace.find(Role::TestClient);
        manager.attach(&runner, &mut session, &|| {
            !client.as_ref().is_some_and(Identity::is_alive)
        })?;
        Ok(manager.started(runner, kept, Login::default(), session))
    }
}

fn open_base(runner: &mut Runner<'_>, order: &Order, is_debugged: bool) -> Result<Connection> {
    let folder = match &order.access.target {
        Target::Web(url) => return Ok(Connection::new("/WS", url.clone())),
        Target::Server(address) => return Ok(Connection::new("/S", address.clone())),
        Target::File(folder) => folder.clone(),
        Target::Demo if order.is_throwaway => own_copy(runner, OwnBase::Demo, "demo")?,
        Target::Demo => lasting_demo(runner)?,
    };
    // Opened directly, a file base runs its server's code in the client, where it can be debugged.
    let has_server = runner.install.has("ibsrv") && !is_debugged;
    Ok(match runner.share_server(&folder, has_server)? {
        Some(_) if is_debugged => {
            return Err(Failure::new(
                Code::Refused,
                "another session's server holds the base, and cannot be debugged; stop that session first",
            ));
        }
        Some(server) => server.web_connection(),
        None => Connection {
            is_fallback: has_server,
            ..Connection::new("/F", display_path(&folder))
        },
    })
}

/// The test manager of a session that is starting.
struct Manager<'a> {
    launcher: &'a Launcher,
    program: Watched,
    line: Arc<Line>,
    bridge_port: u16,
}

impl<'a> Manager<'a> {
    fn start(
        launcher: &'a Launcher,
        runner: &mut Runner<'_>,
        display: &Display,
    ) -> Result<(Bridge, Manager<'a>)> {
        let base = own_copy(runner, OwnBase::Manager, "manager")?;
        // Opening a file base directly takes a local licence.
        let connection = if runner.install.has("ibsrv") {
            runner.start_own_server(&base, None)?.web_connection()
        } else {
            Connection::new("/F", display_path(&base))
        };
        let bridge = Bridge::listen().map_err(|error| {
            Failure::new(
                Code::Unavailable,
                format!("cannot listen on loopback: {error}"),
            )
        })?;
        runner
            .secrets
            .extend(bridge.url().rsplit('/').next().map(Secret::new));
        let log = runner.fresh_file("manager.log");
        let spec = display.place(runner.spec(
            "1cv8c",
            arguments::manager(&connection, &log, &bridge.url()),
            "manager",
        ));
        let program = runner.start(Role::Manager, "the test manager", &spec, Some(log))?;
        let manager = Manager {
            launcher,
            program,
            line: bridge.line(),
            bridge_port: bridge.port(),
        };
        Ok((bridge, manager))
    }

    fn await_connection(&self, runner: &Runner<'_>) -> Result<()> {
        let has_called = || self.line.peer().is_some() || self.line.refusal().is_some();
        runner.await_ready(&self.program, self.launcher.manager_limit, has_called)?;
        match self.line.refusal() {
            Some(why) => Err(Failure::new(
                Code::Unavailable,
                format!("the test manager was turned away: {why}"),
            )),
            None => Ok(()),
        }
    }

    /// Tries each login in turn, and gives the one that worked.
    fn start_client(
        &self,
        runner: &mut Runner<'_>,
        order: &Order,
        connection: &Connection,
        display: &Display,
        session: &mut Session,
    ) -> Result<Login> {
        let mut logins = &order.access.logins[..];
        let mut port = Ports::reserve(FIRST_CLIENT_PORT, 1)?;
        // Holding the ports that were taken keeps them from being offered again.
        let mut taken_ports = Vec::new();
        while let [(login, saved_url), later_logins @ ..] = logins {
            let log = runner.fresh_file("client.log");
            let args = arguments::client(connection, &log, &order.extras, port.first, login)?;
            let mut spec = display.place(runner.spec("1cv8c", args, "client"));
            if let Some(path) =
                path_without_browser(&runner.workspace.folder).map_err(unwritable)?
            {
                spec.env.push(("PATH", path));
            }
            let client = runner.start(Role::TestClient, "the test client", &spec, Some(log))?;
            session.settings.port = port.first;
            let outcome = self.await_client(runner, &client, session);

            let is_refused = matches!(
                outcome,
                Err(ProgramError {
                    cause: Some(Cause::Login),
                    ..
                })
            );
            if let (Some(saved), Some(url)) = (&order.saved, saved_url)
                && (outcome.is_ok() || is_refused)
            {
                // The session is worth more than the note.
                let _ = saved.note(url, login, outcome.is_ok());
            }
            let Err(error) = outcome else {
                return Ok(login.clone());
            };
            runner.workspace.stop(|role| role == Role::TestClient);
            if error.cause == Some(Cause::Port) && taken_ports.len() + 1 < PORT_ATTEMPTS {
                taken_ports.push(std::mem::replace(
                    &mut port,
                    Ports::reserve(FIRST_CLIENT_PORT, 1)?,
                ));
            } else if is_refused && !later_logins.is_empty() {
                logins = later_logins;
            } else {
                return Err(error.failure);
            }
        }
        Err(Failure::new(Code::Internal, "there is no login to try"))
    }

    fn await_client(
        &self,
        runner: &Runner<'_>,
        client: &Watched,
        session: &mut Session,
    ) -> std::result::Result<(), ProgramError> {
        let port = session.settings.port;
        runner.await_ready(client, self.launcher.client_limit, || {
            self.program.has_ended() || is_open(port)
        })?;
        let Err(failure) = self.attach(runner, session, &|| client.has_failed()) else {
            return Ok(());
        };
        if runner.observer.is_cancelled() || self.program.has_ended() {
            return Err(failure.into());
        }
        Err(runner.error_of(
            client,
            Failure::new(
                failure.code,
                format!("did not take the manager's connection: {failure}"),
            ),
        ))
    }

    /// An attempt can hang for minutes, so the programs are watched from another thread meanwhile.
    fn attach(
        &self,
        runner: &Runner<'_>,
        session: &mut Session,
        has_client_failed: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        let is_over = AtomicBool::new(false);
        let has_failed = AtomicBool::new(false);
        let observer = runner.observer;
        let attached = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    has_failed.fetch_or(has_client_failed(), Ordering::Relaxed);
                    if observer.is_cancelled() || self.program.has_ended() {
                        has_failed.store(true, Ordering::Relaxed);
                        self.line.close();
                    }
                    std::thread::sleep(POLL);
                }
            });
            let limit = self.launcher.client_limit.time;
            let attached =
                session.attach_within(limit, &|| has_failed.load(Ordering::Relaxed), &|what| {
                    observer.waiting(what)
                });
            is_over.store(true, Ordering::Relaxed);
            attached
        });
        runner.check_cancelled()?;
        if attached.is_err() && self.line.peer().is_none() {
            let _ = runner.await_ready(
                &self.program,
                TimeLimit {
                    time: TIME_TO_END,
                    ..self.launcher.manager_limit
                },
                || false,
            );
            return Err(runner
                .error_of(
                    &self.program,
                    Failure::new(Code::Unavailable, "lost its connection"),
                )
                .failure);
        }
        attached
    }

    fn started(
        self,
        runner: Runner<'_>,
        client: KeptClient,
        login: Login,
        mut session: Session,
    ) -> Started {
        let running = Running {
            workspace: runner.workspace,
            _desktops: runner.desktops,
            install: runner.install,
            connection: client.connection,
            displays: client.displays,
            bridge_port: self.bridge_port,
            client_port: client.client_port,
            login,
        };
        session.camera = running.camera();
        Started {
            session,
            line: self.line,
            running,
        }
    }
}

/// On Linux the client waits for `xdg-open`, which waits for the browser. So its `PATH` starts with
/// one that returns at once.
#[cfg(target_os = "linux")]
fn path_without_browser(workspace: &Path) -> std::io::Result<Option<OsString>> {
    let folder = workspace.join("bin");
    std::fs::create_dir_all(&folder)?;
    std::fs::write(folder.join("xdg-open"), "#!/bin/sh\n")?;
    std::fs::set_permissions(
        folder.join("xdg-open"),
        std::os::unix::fs::PermissionsExt::from_mode(0o700),
    )?;
    let usual = std::env::var_os("PATH").unwrap_or_default();
    Ok(std::env::join_paths(std::iter::once(folder).chain(std::env::split_paths(&usual))).ok())
}

#[cfg(not(target_os = "linux"))]
fn path_without_browser(_workspace: &Path) -> std::io::Result<Option<OsString>> {
    Ok(None)
}
