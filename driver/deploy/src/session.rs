//! A base that is open for a run of steps. No other onecarta on the machine works on it meanwhile.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::read_text;
use onecarta_indexer::display_path;
use onecarta_platform::display::Display;
use onecarta_platform::install::Install;
use onecarta_platform::secret::{Login, Secret};
use onecarta_platform::{
    Access, Cause, Connection, DESIGNER_LOG, Exit, Finished, Ibcmd, Interruption, Job, Machine,
    Runner, Target, TimeLimit, digest, path_argument, remove_folder, unwritable, words,
};
use onecarta_query::{Failure, Result};

use crate::bases::Base;
use crate::commands::{LIST_FILE, Program, RESULT_FILE, Route, Step};
use crate::context::Workplace;
use crate::error::invalid;
use crate::ledger::Ledger;
use crate::reading::{NO_EXTENSION, ensure_ended_well, failure, says};
use crate::versions::Versions;

/// Windows takes no longer command line, and `ibcmd` takes no list file.
const MOST_LINE_LETTERS: usize = 30_000;

pub struct Session<'a> {
    pub runner: Runner<'a>,
    pub route: Route,
    /// Those to try if the route's is refused.
    other_logins: Vec<Login>,
    display: Option<Display>,
    /// Each command line, and what it wrote.
    pub log: Vec<String>,
    _turn: Option<File>,
}

/// The one that has the Designer or `ibcmd`, or both if any has.
fn install() -> Result<Install> {
    let choose = |programs: &[&str]| Install::choose(None, programs, None);
    choose(&["1cv8", "ibcmd"])
        .or_else(|_| choose(&["ibcmd"]))
        .or_else(|_| choose(&["1cv8"]))
}

/// It needs no platform and no base, so a dry run can show it. The other logins come with it.
pub fn route_to(base: &Base, workplace: Workplace<'_>) -> Result<(Route, Vec<Login>)> {
    let target = base.target()?;
    let saved = |spellings: &[&str], user: &str| -> Result<Vec<Login>> {
        let found = workplace
            .credentials
            .map(|all| all.matching(spellings))
            .transpose()?
            .unwrap_or_default();
        let mut logins: Vec<Login> = found
            .into_iter()
            .map(|(_, login)| login)
            .filter(|login| user.is_empty() || login.user == user)
            .collect();
        logins.extend(logins.is_empty().then(|| Login {
            user: user.to_owned(),
            password: Secret::default(),
        }));
        Ok(logins)
    };
    let (connection, is_file) = match &target {
        Target::File(folder) => (Connection::new("/F", display_path(folder)), true),
        Target::Server(address) => (Connection::new("/S", address.replace('/', "\\")), false),
        _ => {
            return Err(invalid(format!(
                "{} is a web address, through which no configuration can be loaded; add it by its folder or its server/base",
                base.name
            )));
        }
    };
    let mut repositories = Vec::new();
    for one in &base.repositories {
        let mut login = saved(&[&one.address], &one.user)?.remove(0);
        if let Ok(password) = std::env::var("ONECARTA_REPOSITORY_PASSWORD") {
            login.password = Secret::new(password);
        }
        repositories.push((one.extension.clone(), one.address.clone(), login));
    }
    // Through a database server, `ibcmd` would not see the cluster's sessions.
    let takes_ibcmd = is_file
        && repositories.is_empty()
        && install().ok().is_none_or(|install| install.has("ibcmd"));
    let program = if takes_ibcmd {
        Program::Ibcmd
    } else {
        Program::Designer
    };
    let mut logins = saved(&[&target.address(), &base.connection], &base.user)?;
    Ok((
        Route {
            program,
            connection,
            login: logins.remove(0),
            repositories,
        },
        logins,
    ))
}

impl Route {
    /// The same base through the Designer, if the step's list is too long for `ibcmd`.
    pub fn fitting(&self, step: Step<'_>) -> Route {
        let letters: usize = step
            .list()
            .into_iter()
            .flatten()
            .map(|one| one.chars().count() + 3)
            .sum();
        let is_flat = matches!(
            step,
            Step::Dump {
                format: onecarta_indexer::read::Format::Flat,
                ..
            }
        );
        let program = if letters > MOST_LINE_LETTERS || is_flat {
            Program::Designer
        } else {
            self.program
        };
        Route {
            program,
            ..self.clone()
        }
    }
}

impl<'a> Session<'a> {
    fn with(route: Route, workplace: Workplace<'a>) -> Result<Session<'a>> {
        let runner = Runner::new(
            Machine::from_environment(None)?,
            install()?,
            workplace.observer,
        )?;
        Ok(Session {
            runner,
            route,
            other_logins: Vec::new(),
            display: None,
            log: Vec::new(),
            _turn: None,
        })
    }

    pub fn open(base: &Base, workplace: Workplace<'a>) -> Result<Session<'a>> {
        // A missing base is found out here, since `ibcmd` would leave a folder behind.
        let Access { target, .. } = Access::find(
            &base.connection,
            Login::default(),
            None,
            workplace.may_touch,
        )?;
        let (route, other_logins) = route_to(base, workplace)?;
        let mut session = Session {
            other_logins,
            ..Session::with(route, workplace)?
        };
        session._turn = Some(
            session
                .runner
                .lock(&format!("deploy-{}", digest(&target.address())))?,
        );
        // A file base that a UI session's server holds can be reached only through that.
        if let Target::File(folder) = &target
            && let Some(server) = session.runner.share_server(folder, false)?
        {
            session.route.connection = server.direct_connection();
            session.route.program = Program::Designer;
        }
        let logins = session
            .other_logins
            .iter()
            .chain([&session.route.login])
            .chain(session.route.repositories.iter().map(|(.., login)| login));
        session
            .runner
            .secrets
            .extend(logins.map(|login| login.password.clone()));
        Ok(session)
    }

    /// On a new base in this folder, or else in one that goes when the session ends.
    pub fn on_new_base(folder: Option<&Path>, workplace: Workplace<'a>) -> Result<Session<'a>> {
        let program = if install()?.has("ibcmd") {
            Program::Ibcmd
        } else {
            Program::Designer
        };
        let route = Route {
            program,
            connection: Connection::default(),
            login: Login::default(),
            repositories: Vec::new(),
        };
        let mut session = Session::with(route, workplace)?;
        let base = folder.map_or(session.work().join("base"), Path::to_owned);
        session.route.connection = Connection::new("/F", display_path(&base));
        let interruption = Interruption::Never;
        let finished = if program == Program::Ibcmd {
            session.runner.ibcmd(Ibcmd {
                command: &["infobase", "create"],
                base: &base,
                switches: words(["--create-database"]),
                answers: &[],
                interruption,
            })?
        } else {
            let log = session.runner.fresh_file(DESIGNER_LOG);
            let mut args = words([
                "CREATEINFOBASE",
                &Target::File(base.clone()).connection(),
                "/DisableStartupDialogs",
                "/Out",
            ]);
            args.push(path_argument("", &log));
            let spec = session
                .display()?
                .place(session.runner.spec("1cv8", args, "designer"));
            session.runner.run(Job {
                name: "the creation of the base",
                spec,
                log: Some(log),
                answers: &[],
                interruption,
            })?
        };
        ensure_ended_well(&finished)?;
        if !base.join("1Cv8.1CD").is_file() {
            return Err(failure(&finished));
        }
        Ok(session)
    }

    pub fn work(&self) -> &Path {
        &self.runner.workspace.folder
    }

    /// It is inside the workspace, so no step ever dumps into a user's folder.
    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.work().join(name);
        remove_folder(&folder);
        std::fs::create_dir_all(&folder).map_err(unwritable)?;
        Ok(folder)
    }

    fn display(&mut self) -> Result<Display> {
        if self.display.is_none() {
            self.display = self.runner.displays::<1>()?.into_iter().next();
        }
        Ok(self.display.clone().unwrap_or_default())
    }

    pub fn limit() -> Result<TimeLimit> {
        TimeLimit::from_environment("DUMP_TIMEOUT", &[], 3600)
    }

    /// Runs it to its end, whatever its status.
    pub fn run(&mut self, step: Step<'_>, extension: Option<&str>) -> Result<Finished> {
        loop {
            let finished = self.run_once(step, extension)?;
            let is_refused = finished
                .check()
                .is_err_and(|error| error.cause == Some(Cause::Login));
            if !is_refused || self.other_logins.is_empty() {
                return Ok(finished);
            }
            self.route.login = self.other_logins.remove(0);
        }
    }

    fn run_once(&mut self, step: Step<'_>, extension: Option<&str>) -> Result<Finished> {
        let route = self.route.fitting(step);
        let program = route.program_for(step);
        if !self.runner.install.has(program.file_name()) {
            Install::choose(None, &[program.file_name()], None)
                .map(|install| self.runner.install = install)?;
        }
        if let Some(list) = step.list() {
            std::fs::write(
                self.work().join(LIST_FILE),
                format!("\u{feff}{}", list.join("\r\n")),
            )
            .map_err(unwritable)?;
        }
        self.log.push(format!(
            "$ {}",
            route.shown(step, extension, self.work())?.join(" ")
        ));
        let args: Vec<OsString> = route.arguments(step, extension, self.work())?;
        let mut spec = self.runner.spec(program.file_name(), args, "step");
        let (log, result) = (
            self.runner.fresh_file(DESIGNER_LOG),
            self.runner.fresh_file(RESULT_FILE),
        );
        if program == Program::Designer {
            spec = self.display()?.place(spec);
        }
        let interruption = if step.changes_base() {
            Interruption::Never
        } else {
            Interruption::After(Session::limit()?)
        };
        // Whatever `ibcmd` asks to confirm, the user has not agreed to.
        let answers: &[&str] = if program == Program::Ibcmd {
            &["n"]
        } else {
            &[]
        };
        let mut finished = self.runner.run(Job {
            name: step.title(),
            spec,
            log: Some(log),
            answers,
            interruption,
        })?;
        // The Designer may end with 0, and have written another status here.
        if let Some(status) = read_text(&result)
            .ok()
            .and_then(|text| text.trim().parse().ok())
            .filter(|_| finished.exit == Exit::Status(0))
        {
            finished.exit = Exit::Status(status);
        }
        self.log.extend(finished.log.iter().cloned());
        self.log.push(match finished.exit {
            Exit::Status(status) => format!("(status {status})"),
            Exit::Killed => "(stopped)".to_owned(),
        });
        Ok(finished)
    }

    /// Fails unless the status is 0 and the file has something in it.
    pub fn make(&mut self, step: Step<'_>, extension: Option<&str>, file: &Path) -> Result<()> {
        let finished = self.run(step, extension)?;
        ensure_ended_well(&finished)?;
        if file.metadata().is_ok_and(|made| made.len() > 0) {
            Ok(())
        } else {
            Err(failure(&finished))
        }
    }

    /// `None` if the base has no such extension.
    pub fn versions(&mut self, extension: Option<&str>) -> Result<Option<Versions>> {
        let folder = self.empty_folder("versions")?;
        let finished = self.run(Step::Versions(&folder), extension)?;
        if extension.is_some() && says(&finished, &[NO_EXTENSION]) {
            return Ok(None);
        }
        ensure_ended_well(&finished)?;
        Versions::in_folder(&folder)?
            .map(Some)
            .ok_or_else(|| failure(&finished))
    }

    /// The name of a scratch base's one extension. The Designer lists bare names, and `ibcmd` keys.
    pub fn only_extension(&mut self) -> Result<Option<String>> {
        let finished = self.run(Step::Extensions, None)?;
        ensure_ended_well(&finished)?;
        let name_in = |line: &String| match line.split_once(':') {
            Some((key, name)) => {
                (key.trim() == "name").then(|| name.trim().trim_matches('"').to_owned())
            }
            None => onecarta_indexer::model::name::is_identifier(line).then(|| line.clone()),
        };
        finished
            .log
            .iter()
            .find_map(name_in)
            .map(Some)
            .ok_or_else(|| failure(&finished))
    }

    /// Keeps the log, and gives its path. A failure gets that path too.
    pub fn finish<T>(self, ledger: &Ledger, work: &str, result: Result<T>) -> Result<(T, String)> {
        let log = ledger.keep_log(work, &self.log);
        match (result, log) {
            (Err(failure), Ok(log)) if !self.log.is_empty() => Err(Failure {
                message: format!("{}. The whole log is {log}", failure.message),
                ..failure
            }),
            (result, log) => Ok((result?, log?)),
        }
    }
}
