//! The platform's programs that a debugger starts: its own `dbgs`, and a client.

use std::ffi::OsString;

use onecarta_indexer::display_path;
use onecarta_platform::install::Install;
use onecarta_platform::{
    Access, Cause, Desktop, Machine, Observer, PORT_ATTEMPTS, Ports, ProgramError, Role, Runner,
    Target, Watched, Workspace, is_open, login_arguments, path_argument, words,
};
use onecarta_query::{Code, Failure, Result};

/// The cluster's own is on 1550.
const FIRST_PORT: u16 = 1650;

/// Dropping it stops the program.
pub struct Program {
    pub watched: Watched,
    _workspace: Workspace,
    _desktops: Vec<Desktop>,
}

fn runner<'a>(program: &str, observer: &'a dyn Observer) -> Result<Runner<'a>> {
    Runner::new(
        Machine::from_environment(None)?,
        Install::choose(None, &[program], None)?,
        observer,
    )
}

impl Program {
    fn of(runner: Runner<'_>, watched: Watched) -> Program {
        Program {
            watched,
            _workspace: runner.workspace,
            _desktops: runner.desktops,
        }
    }

    /// On loopback, since a debugger can run any code. It ends by itself if this process dies.
    /// The result has its URL.
    pub fn debug_server(observer: &dyn Observer) -> Result<(Program, String)> {
        let mut runner = runner("dbgs", observer)?;
        // Holding the ports that were taken keeps them from being offered again.
        let mut tried = Vec::new();
        loop {
            let port = tried.push_mut(Ports::reserve(FIRST_PORT, 1)?).first;
            let args = words([
                "--addr=127.0.0.1",
                &format!("--port={port}"),
                &format!("--ownerPID={}", std::process::id()),
            ]);
            let watched =
                runner.start(Role::Tool, "dbgs", &runner.spec("dbgs", args, "dbgs"), None)?;
            match runner.await_ready(&watched, runner.machine.step_limit, || is_open(port)) {
                Ok(()) => {
                    return Ok((
                        Program::of(runner, watched),
                        format!("http://127.0.0.1:{port}"),
                    ));
                }
                Err(ProgramError {
                    cause: Some(Cause::Port),
                    ..
                }) if tried.len() < PORT_ATTEMPTS => runner.workspace.stop(|_| true),
                Err(error) => return Err(error.failure),
            }
        }
    }

    /// A thin client. A hidden one gets a display of its own.
    pub fn client(
        access: &Access,
        switches: Vec<String>,
        is_hidden: bool,
        observer: &dyn Observer,
    ) -> Result<Program> {
        let mut runner = runner("1cv8c", observer)?;
        let connection = match &access.target {
            Target::File(folder) => ["/F", &display_path(folder)].map(str::to_owned),
            Target::Server(address) => ["/S", address].map(str::to_owned),
            Target::Web(url) => ["/WS", url].map(str::to_owned),
            Target::Demo => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "name the base to start a client on",
                ));
            }
        };
        let log = runner.fresh_file("client.log");
        let mut args = words([
            "ENTERPRISE",
            &connection[0],
            &connection[1],
            "/DisableStartupMessages",
            "/Out",
        ]);
        args.push(path_argument("", &log));
        // Nobody is there to close a dialog.
        args.extend(is_hidden.then(|| "/DisableStartupDialogs".into()));
        args.extend(switches.into_iter().map(OsString::from));
        if let Some((login, _)) = access.logins.first() {
            runner.secrets.push(login.password.clone());
            args.extend(login_arguments(login)?);
        }
        let mut spec = runner.spec("1cv8c", args, "client");
        if is_hidden {
            let [display] = runner.displays()?;
            spec = display.place(spec);
        }
        let watched = runner.start(Role::TestClient, "the client", &spec, Some(log))?;
        Ok(Program::of(runner, watched))
    }
}
