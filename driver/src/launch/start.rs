//! The start of a session on a real platform, and taking one over from an earlier server.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};

use super::arguments::{self, Extras};
use super::display::Display;
use super::infobase::Own;
use super::install::{Install, OLDEST, Version};
use super::logs::Cause;
use super::ports::{Ports, is_open};
use super::process::Identity;
use super::steps::{Setback, Stepped, Steps, Watched, unwritable};
use super::workspace::{Kept, Label, Role, Workspace};
use super::{Access, Connection, Launcher, Limit, PORT_ATTEMPTS, Target};
use crate::bridge::{Bridge, Line};
use crate::camera::{Camera, Desktop};
use crate::credentials::Credentials;
use crate::secret::{Login, Secret};
use crate::session::{Caller, Knowledge, Session, Settings};

const CLIENT_PORTS: u16 = 1538;
const WATCH: Duration = Duration::from_millis(20);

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
    kept: Kept,
}

impl Running {
    pub fn folder(&self) -> &Path {
        &self.workspace.folder
    }

    fn camera(&self) -> Option<Camera> {
        Camera::of(self.displays[1].clone(), self.workspace.find(Role::TestClient)?.pid)
    }

    /// The id of each, and whether it runs.
    pub fn manager_and_client(&self) -> [(u32, bool); 2] {
        [Role::Manager, Role::TestClient]
            .map(|role| self.workspace.find(role).map_or((0, false), |one| (one.pid, one.is_alive())))
    }

    pub fn note_snapshot(&mut self, name: &str) {
        self.workspace.record.kept.iter_mut().for_each(|kept| kept.label.snapshot = Some(name.to_owned()));
        // A later server would only bind the earlier snapshot.
        let _ = self.workspace.save();
    }

    /// Has the client end by itself, which frees its licence. Dropping stops what is left.
    pub fn close_client(&self, session: &mut Session) {
        if session.ask_client_to_close() {
            self.workspace.find(Role::TestClient).iter().for_each(Identity::await_end);
        }
    }

    /// Whether `leave` would keep the client running.
    pub fn is_kept(&self) -> bool {
        self.workspace.record.kept.is_some()
    }

    /// For the end of this process: under a scope the client stays, and else nothing does.
    pub fn leave(mut self) {
        if self.workspace.record.kept.is_some() {
            self.workspace.stop(|role| matches!(role, Role::Manager | Role::ManagerServer));
            self.workspace.leave();
        }
    }
}

impl Orphan {
    pub fn label(&self) -> &Label {
        &self.kept.label
    }
}

impl Connection {
    fn new(switch: &str, value: String) -> Connection {
        Connection { switch: switch.to_owned(), value, ..Connection::default() }
    }

    fn to(server: &super::standalone::Standalone) -> Connection {
        Connection { server_port: Some(server.port), ..Connection::new("/WS", server.url()) }
    }
}

impl Launcher {
    /// Clears away what ended servers have left, and gives the clients that are ours to take over.
    pub fn sweep(&self) -> Vec<Orphan> {
        Workspace::sweep(self)
            .into_iter()
            .filter_map(|workspace| Some(Orphan { kept: workspace.record.kept.clone()?, workspace }))
            .collect()
    }

    /// On a failure, nothing is left.
    pub fn start(&self, order: Order, knowledge: Knowledge, settings: Settings, caller: &dyn Caller) -> Result<Started> {
        let Order { access, extras, .. } = &order;
        if let Some(file) = extras.execute.as_ref().filter(|file| !file.is_file()) {
            return Err(Failure::new(Code::InvalidArgument, format!("argument `execute`: there is no file {}", file.display())));
        }
        let version = order.version.or_else(|| access.target.published_version());
        let mut steps = Steps::new(self, Install::choose(version, &["1cv8c", "ibcmd"], Some(OLDEST))?, caller)?;
        steps.secrets.extend(access.logins.iter().map(|(login, _)| login.password.clone()).chain(extras.secrets()));
        let displays = steps.displays()?;
        let (bridge, manager) = steps.start_manager(&displays[0])?;
        let connection = match &access.target {
            Target::Web(url) => Connection::new("/WS", url.clone()),
            Target::Server(address) => Connection::new("/S", address.clone()),
            Target::File(folder) => steps.open_file_base(folder)?,
            Target::Demo => {
                let folder = if order.is_throwaway { steps.own_copy(Own::Demo, "demo") } else { steps.lasting_demo() }?;
                steps.open_file_base(&folder)?
            }
        };
        let (line, bridge_port) = (bridge.line(), bridge.port());
        steps.await_manager(&manager, &line)?;
        let mut session = Session::new(Box::new(bridge), knowledge, settings);
        let login = steps.start_client(&order, (&connection, &displays[1]), (&mut session, &line, &manager))?;
        let client_port = session.settings.port;
        steps.workspace.record.kept = self.scope.clone().map(|scope| Kept {
            scope,
            label: order.label.clone(),
            platform: steps.install.folder.clone(),
            connection: connection.clone(),
            client_port,
            displays: displays.clone(),
        });
        steps.workspace.save().map_err(unwritable)?;
        let Steps { workspace, desktops, install, .. } = steps;
        let running = Running { workspace, _desktops: desktops, install, connection, displays, bridge_port, client_port, login };
        running.camera().iter().for_each(Camera::enlarge);
        session.camera = running.camera();
        Ok(Started { session, line, running })
    }

    /// Gives the client a new manager. If that fails, the client is stopped too.
    pub fn adopt(
        &self,
        Orphan { workspace, kept }: Orphan,
        knowledge: Knowledge,
        settings: Settings,
        caller: &dyn Caller,
    ) -> Result<Started> {
        let mut steps = Steps {
            launcher: self,
            install: Install::at(&kept.platform),
            workspace,
            caller,
            secrets: Vec::new(),
            desktops: Vec::new(),
        };
        // The manager's hidden desktop has gone with it.
        if let Display::Desktop(name) = &kept.displays[0] {
            steps.desktops.extend(Desktop::create(name).ok());
        }
        let (bridge, manager) = steps.start_manager(&kept.displays[0])?;
        let (line, bridge_port) = (bridge.line(), bridge.port());
        steps.await_manager(&manager, &line)?;
        let mut session = Session::new(Box::new(bridge), knowledge, Settings { port: kept.client_port, ..settings });
        let client = steps.workspace.find(Role::TestClient);
        steps.attach(&mut session, &line, &manager, &|| !client.as_ref().is_some_and(Identity::is_alive))?;
        let (Steps { workspace, desktops, install, .. }, Kept { connection, displays, client_port, .. }) = (steps, kept);
        let running = Running {
            workspace,
            _desktops: desktops,
            install,
            connection,
            displays,
            bridge_port,
            client_port,
            login: Login::default(),
        };
        session.camera = running.camera();
        Ok(Started { session, line, running })
    }
}

impl Steps<'_> {
    fn open_file_base(&mut self, folder: &Path) -> Result<Connection> {
        let has_server = self.install.has("ibsrv");
        let direct = Connection { is_fallback: has_server, ..Connection::new("/F", display_path(folder)) };
        Ok(self.share_server(folder, has_server)?.as_ref().map_or(direct, Connection::to))
    }

    /// Through `ibsrv` where there is one, since a file base needs a local licence.
    fn start_manager(&mut self, display: &Display) -> Result<(Bridge, Watched)> {
        let base = self.own_copy(Own::Manager, "manager")?;
        let connection = if self.install.has("ibsrv") {
            Connection::to(&self.serve_manager(&base)?)
        } else {
            Connection::new("/F", display_path(&base))
        };
        let bridge =
            Bridge::listen().map_err(|error| Failure::new(Code::Unavailable, format!("cannot listen on loopback: {error}")))?;
        self.secrets.extend(bridge.url().rsplit('/').next().map(Secret::new));
        let log = self.fresh("manager.log");
        let spec = display.place(self.spec("1cv8c", arguments::manager(&connection, &log, &bridge.url()), "manager"));
        Ok((bridge, self.start(Role::Manager, "the test manager", &spec, Some(log))?))
    }

    fn await_manager(&self, manager: &Watched, line: &Line) -> Result<()> {
        self.await_ready(manager, self.launcher.timeouts.manager, || line.peer().is_some() || line.refusal().is_some())?;
        line.refusal()
            .map_or(Ok(()), |why| Err(Failure::new(Code::Unavailable, format!("the test manager was turned away: {why}"))))
    }

    /// Tries each login in turn, and gives the one that worked.
    fn start_client(
        &mut self,
        order: &Order,
        (connection, display): (&Connection, &Display),
        (session, line, manager): (&mut Session, &Line, &Watched),
    ) -> Result<Login> {
        let (mut logins, mut ports) = (order.access.logins.iter().peekable(), vec![Ports::reserve(CLIENT_PORTS, 1)?]);
        while let Some((login, entry)) = logins.peek().copied() {
            let (log, port) = (self.fresh("client.log"), ports.last().map_or(0, |ports| ports.first));
            let mut spec =
                display.place(self.spec("1cv8c", arguments::client(connection, &log, &order.extras, port, login)?, "client"));
            spec.env.extend(self.without_browser().map_err(unwritable)?.map(|path| ("PATH", path)));
            let client = self.start(Role::TestClient, "the test client", &spec, Some(log))?;
            session.settings.port = port;
            let outcome = self.await_client(&client, session, line, manager);
            let cause = outcome.as_ref().err().and_then(|setback| setback.cause);
            if let Some((saved, url)) =
                order.saved.as_ref().zip(entry.as_ref()).filter(|_| outcome.is_ok() || cause == Some(Cause::Login))
            {
                // The session is worth more than the note.
                let _ = saved.note(url, login, outcome.is_ok());
            }
            let Err(setback) = outcome else { return Ok(login.clone()) };
            self.workspace.stop(|role| role == Role::TestClient);
            match cause {
                Some(Cause::Port) if ports.len() < PORT_ATTEMPTS => ports.push(Ports::reserve(CLIENT_PORTS, 1)?),
                Some(Cause::Login) if logins.len() > 1 => drop(logins.next()),
                _ => return Err(setback.failure),
            }
        }
        Err(Failure::new(Code::Internal, "there is no login to try"))
    }

    fn await_client(&self, client: &Watched, session: &mut Session, line: &Line, manager: &Watched) -> Stepped<()> {
        self.await_ready(client, self.launcher.timeouts.client, || {
            manager.process.exit().is_some() || is_open(session.settings.port)
        })?;
        self.attach(session, line, manager, &|| client.has_failed()).map_err(|failure| match failure.code {
            _ if self.go_on().is_err() || manager.process.exit().is_some() => Setback::from(failure),
            code => self.setback(client, (code, &format!("did not take the manager's connection: {failure}"))),
        })
    }

    /// An attempt can hang for minutes, so the programs are watched from another thread meanwhile.
    fn attach(
        &self,
        session: &mut Session,
        line: &Line,
        manager: &Watched,
        has_client_failed: &(dyn Fn() -> bool + Sync),
    ) -> Result<()> {
        let (is_over, has_failed, caller) = (AtomicBool::new(false), AtomicBool::new(false), self.caller);
        let attached = std::thread::scope(|scope| {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    has_failed.fetch_or(has_client_failed(), Ordering::Relaxed);
                    if caller.is_cancelled() || manager.process.exit().is_some() {
                        has_failed.store(true, Ordering::Relaxed);
                        line.close();
                    }
                    std::thread::sleep(WATCH);
                }
            });
            let attached =
                session.attach_within(self.launcher.timeouts.client.time, &|| has_failed.load(Ordering::Relaxed), &|what| {
                    caller.waiting(what)
                });
            is_over.store(true, Ordering::Relaxed);
            attached
        });
        self.go_on()?;
        // The loss of its connection is noticed before its end.
        let has_gone = attached.is_err()
            && line.peer().is_none()
            && self
                .await_ready(manager, Limit { time: Duration::from_secs(1), ..self.launcher.timeouts.manager }, || false)
                .is_err();
        attached.map_err(|failure| {
            if has_gone { self.setback(manager, (Code::Unavailable, "lost its connection")).failure } else { failure }
        })
    }

    /// On Linux the client waits for `xdg-open`, which waits for the browser; so it gets one that returns at once.
    fn without_browser(&self) -> std::io::Result<Option<std::ffi::OsString>> {
        #[cfg(target_os = "linux")]
        {
            let (folder, rest) = (self.workspace.folder.join("bin"), std::env::var_os("PATH").unwrap_or_default());
            std::fs::create_dir_all(&folder)?;
            std::fs::write(folder.join("xdg-open"), "#!/bin/sh\n")?;
            std::fs::set_permissions(folder.join("xdg-open"), std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
            Ok(std::env::join_paths(std::iter::once(folder).chain(std::env::split_paths(&rest))).ok())
        }
        #[cfg(not(target_os = "linux"))]
        Ok(None)
    }
}
