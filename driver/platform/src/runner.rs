//! Running programs in a workspace, and waiting for them while watching their logs.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use onecarta_query::{Code, Failure, Result};

use crate::desktop::Desktop;
use crate::install::Install;
use crate::limits::TimeLimit;
use crate::logs::{self, Cause};
use crate::machine::{Machine, unwritable};
use crate::process::{Exit, Process, Spec};
use crate::record::Role;
use crate::secret::{Secret, mask};
use crate::workspace::Workspace;

const POLL: Duration = Duration::from_millis(10);
/// Logs are read once in so many polls.
const POLLS_BETWEEN_LOGS: u32 = 10;

/// Whoever waits for the work: it is told of progress, and may cancel.
pub trait Observer: Sync {
    fn is_cancelled(&self) -> bool;
    fn waiting(&self, what: &str);
}

/// Runs the programs of one release of the platform. Dropping it stops those that still run.
pub struct Runner<'a> {
    pub machine: Machine,
    pub install: Install,
    pub workspace: Workspace,
    pub observer: &'a dyn Observer,
    /// What must not get into a message or a kept log.
    pub secrets: Vec<Secret>,
    /// The hidden desktops of its programs, which last only while they are held.
    pub desktops: Vec<Desktop>,
}

/// A program to run to its end.
pub struct Job<'a> {
    /// As messages call it.
    pub name: &'a str,
    pub spec: Spec,
    /// The log that its arguments name, if they name one.
    pub log: Option<PathBuf>,
    /// The lines of its standard input. A prompt beyond them meets the end of the input.
    pub answers: &'a [&'a str],
    pub interruption: Interruption,
}

#[derive(Clone, Copy)]
pub enum Interruption {
    /// It is stopped at this limit, or when the work is cancelled.
    After(TimeLimit),
    /// It changes a base, and killing it could leave that half changed. Once it has started,
    /// nothing stops it: no limit, no cancellation, not the end of this process, and not another
    /// process's sweep. Only a prompt that would repeat for ever does.
    Never,
}

/// How a program has ended. A status of 0 does not prove that it has done its work.
#[derive(Debug)]
pub struct Finished {
    pub name: String,
    pub exit: Exit,
    /// Its output and then its log, without the secrets.
    pub log: Vec<String>,
}

/// A program's failure, with its cause if the logs name one.
#[derive(Debug)]
pub struct ProgramError {
    pub cause: Option<Cause>,
    pub failure: Failure,
}

/// A running program, and where it writes.
pub struct Watched {
    pub(crate) name: String,
    pub(crate) process: Process,
    pub(crate) logs: Vec<PathBuf>,
    /// Its log may have any words, so only its end is a sign of failure.
    pub(crate) is_chatty: bool,
}

impl From<Failure> for ProgramError {
    fn from(failure: Failure) -> ProgramError {
        ProgramError {
            cause: None,
            failure,
        }
    }
}

impl From<ProgramError> for Failure {
    fn from(error: ProgramError) -> Failure {
        error.failure
    }
}

impl ProgramError {
    /// A cause in the log says more than the exit, and the exit more than `otherwise`.
    fn new(name: &str, exit: Option<Exit>, log: &[String], otherwise: Failure) -> ProgramError {
        let cause = logs::cause(log);
        let (code, what) = match (cause, exit) {
            (Some(cause), _) => (Code::Unavailable, format!("failed: {}", cause.advice())),
            (None, Some(Exit::Killed)) => (Code::Unavailable, "was killed".to_owned()),
            (None, Some(Exit::Status(status))) => {
                (Code::Unavailable, format!("ended with the status {status}"))
            }
            (None, None) => (otherwise.code, otherwise.message),
        };
        ProgramError {
            cause,
            failure: Failure::new(code, format!("{name} {what}. {}", logs::excerpt(log))),
        }
    }
}

impl Finished {
    /// Fails unless the status is 0.
    pub fn check(&self) -> std::result::Result<(), ProgramError> {
        if self.exit == Exit::Status(0) {
            return Ok(());
        }
        Err(ProgramError::new(
            &self.name,
            Some(self.exit),
            &self.log,
            Failure::new(Code::Unavailable, "failed"),
        ))
    }
}

impl Watched {
    /// No workspace knows of it yet.
    pub(crate) fn start(name: &str, spec: &Spec, log: Option<PathBuf>) -> Result<Watched> {
        let program = spec.program.display();
        // The arguments are left out, since a password may be among them.
        tracing::debug!("Starting {name}: {program}");
        let process = Process::start(spec).map_err(|error| {
            Failure::new(
                Code::Unavailable,
                format!(
                    "cannot start {program}: {error}; `onecarta doctor` says what is installed"
                ),
            )
        })?;
        let mut logs = vec![spec.output.clone()];
        logs.extend(log);
        Ok(Watched {
            name: name.to_owned(),
            process,
            logs,
            is_chatty: false,
        })
    }

    pub fn has_ended(&self) -> bool {
        self.process.exit().is_some()
    }

    /// It has ended, or its log says that it will not get any further.
    pub fn has_failed(&self) -> bool {
        self.has_ended()
            || !self.is_chatty && logs::cause(&logs::recent_lines(&self.logs)).is_some()
    }
}

impl<'a> Runner<'a> {
    pub fn new(
        machine: Machine,
        install: Install,
        observer: &'a dyn Observer,
    ) -> Result<Runner<'a>> {
        let workspace = Workspace::create(&machine).map_err(unwritable)?;
        Ok(Runner::in_workspace(machine, install, workspace, observer))
    }

    /// For a workspace that `Workspace::sweep` has taken over.
    pub fn in_workspace(
        machine: Machine,
        install: Install,
        workspace: Workspace,
        observer: &'a dyn Observer,
    ) -> Runner<'a> {
        Runner {
            machine,
            install,
            workspace,
            observer,
            secrets: Vec::new(),
            desktops: Vec::new(),
        }
    }

    /// A path in the workspace that no earlier program has written to.
    pub fn fresh_file(&self, name: &str) -> PathBuf {
        let file = self.workspace.folder.join(name);
        let _ = std::fs::remove_file(&file);
        file
    }

    /// One of the platform's programs, to run in the workspace with its output in
    /// `<output_name>.out`.
    pub fn spec(&self, program: &str, args: Vec<OsString>, output_name: &str) -> Spec {
        Spec {
            program: self.install.program(program),
            args,
            env: utf8_locale(|name| std::env::var(name).ok())
                .into_iter()
                .collect(),
            folder: self.workspace.folder.clone(),
            output: self.fresh_file(&format!("{output_name}.out")),
            outlives: self.machine.scope.is_some(),
            ..Spec::default()
        }
    }

    /// Starts a program that the workspace then owns.
    pub fn start(
        &mut self,
        role: Role,
        name: &str,
        spec: &Spec,
        log: Option<PathBuf>,
    ) -> Result<Watched> {
        self.check_cancelled()?;
        let watched = Watched::start(name, spec, log)?;
        self.workspace
            .add(role, &watched.process.identity)
            .map_err(unwritable)?;
        Ok(watched)
    }

    /// Runs a program to its end, whatever its status. It fails only if the program did not start,
    /// or was interrupted.
    pub fn run(&mut self, job: Job<'_>) -> std::result::Result<Finished, ProgramError> {
        let Job {
            name,
            mut spec,
            log,
            answers,
            interruption,
        } = job;
        if !answers.is_empty() {
            let input = self.fresh_file("answers.txt");
            std::fs::write(&input, answers.join("\n") + "\n").map_err(unwritable)?;
            spec.input = Some(input);
        }
        let role = match interruption {
            Interruption::After(_) => Role::Tool,
            Interruption::Never => Role::UninterruptibleTool,
        };
        spec.outlives = role == Role::UninterruptibleTool;
        let watched = Watched {
            is_chatty: true,
            ..self.start(role, name, &spec, log)?
        };
        let ended = self.await_end(&watched, interruption);
        self.workspace.stop(|known| known == role);
        let exit = ended?;
        tracing::debug!("{name} has ended: {exit:?}");
        let log = match exit {
            Exit::Killed => {
                logs::without_repeats(self.scrub_lines(logs::recent_lines(&watched.logs)))
            }
            Exit::Status(_) => self.scrub_lines(logs::all_lines(&watched.logs)),
        };
        Ok(Finished {
            name: name.to_owned(),
            exit,
            log,
        })
    }

    fn await_end(
        &self,
        watched: &Watched,
        interruption: Interruption,
    ) -> std::result::Result<Exit, ProgramError> {
        let mut wait = Wait::new();
        loop {
            if let Some(exit) = watched.process.exit() {
                return Ok(exit);
            }
            // It has changed nothing yet, so it is stopped whatever it was to do.
            if wait.polls.is_multiple_of(POLLS_BETWEEN_LOGS)
                && logs::is_stuck_at_prompt(&watched.logs[0])
            {
                return Ok(Exit::Killed);
            }
            match interruption {
                Interruption::Never if self.observer.is_cancelled() => {
                    wait.pause(
                        self.observer,
                        &format!("{}, which must not be stopped halfway", watched.name),
                    );
                    continue;
                }
                Interruption::Never => {}
                Interruption::After(limit) if wait.started.elapsed() > limit.time => {
                    return Err(self.timeout_of(watched, limit));
                }
                Interruption::After(_) => self.check_cancelled()?,
            }
            wait.pause(self.observer, &watched.name);
        }
    }

    /// Waits until `is_ready`. That is asked last, since a port can be open in a program that is
    /// about to fail.
    pub fn await_ready(
        &self,
        watched: &Watched,
        limit: TimeLimit,
        mut is_ready: impl FnMut() -> bool,
    ) -> std::result::Result<(), ProgramError> {
        let mut wait = Wait::new();
        loop {
            self.check_cancelled()?;
            let has_failed = if wait.polls.is_multiple_of(POLLS_BETWEEN_LOGS) {
                watched.has_failed()
            } else {
                watched.has_ended()
            };
            if has_failed || wait.started.elapsed() > limit.time {
                return Err(self.timeout_of(watched, limit));
            }
            if is_ready() {
                return Ok(());
            }
            wait.pause(self.observer, &watched.name);
        }
    }

    fn timeout_of(&self, watched: &Watched, limit: TimeLimit) -> ProgramError {
        let late = format!(
            "was not ready in {} s; ONEC_MCP_{} sets another limit",
            limit.time.as_secs(),
            limit.variable
        );
        self.error_of(watched, Failure::new(Code::Timeout, late))
    }

    /// What went wrong with a program. `otherwise` is what it did, for when it has not ended and
    /// its log names no cause.
    pub fn error_of(&self, watched: &Watched, mut otherwise: Failure) -> ProgramError {
        otherwise.message = self.scrub(otherwise.message);
        let log = self.scrub_lines(logs::recent_lines(&watched.logs));
        ProgramError::new(&watched.name, watched.process.exit(), &log, otherwise)
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.observer.is_cancelled() {
            Err(Failure::new(Code::Cancelled, "the work was cancelled"))
        } else {
            Ok(())
        }
    }

    /// Keeps other runners, in any process, out of the work that `key` names, for as long as the
    /// file is held.
    pub fn lock(&self, key: &str) -> Result<File> {
        let file = self.machine.lock_file(key).map_err(unwritable)?;
        let mut wait = Wait::new();
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => return Err(unwritable(error)),
                Err(TryLockError::WouldBlock) => self.check_cancelled()?,
            }
            wait.pause(self.observer, "another onecarta that is at the same work");
        }
    }

    fn scrub(&self, text: String) -> String {
        let spellings: Vec<_> = self.secrets.iter().flat_map(Secret::spellings).collect();
        mask(&text, &spellings)
    }

    fn scrub_lines(&self, lines: Vec<String>) -> Vec<String> {
        lines.into_iter().map(|line| self.scrub(line)).collect()
    }
}

/// The pauses of one wait. The observer hears of it once a second.
struct Wait {
    started: Instant,
    polls: u32,
    reported_second: Option<u64>,
}

impl Wait {
    fn new() -> Wait {
        Wait {
            started: Instant::now(),
            polls: 0,
            reported_second: None,
        }
    }

    fn pause(&mut self, observer: &dyn Observer, awaited: &str) {
        let second = Some(self.started.elapsed().as_secs());
        if self.reported_second != second {
            self.reported_second = second;
            observer.waiting(&format!("Waiting for {awaited}"));
        }
        self.polls = self.polls.wrapping_add(1);
        std::thread::sleep(POLL);
    }
}

/// On Linux the platform reads arguments and file names in the locale's encoding, and a container
/// often has none.
fn utf8_locale(variable: impl Fn(&str) -> Option<String>) -> Option<(&'static str, OsString)> {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| variable(name).filter(|value| !value.is_empty()));
    let is_utf8 =
        locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"));
    (cfg!(target_os = "linux") && !is_utf8).then(|| ("LC_ALL", "C.UTF-8".into()))
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
