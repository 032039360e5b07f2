//! What every step of a start does: run a program, and wait for a condition while watching it and its logs.

use std::ffi::OsString;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use onecarta_query::{Code, Failure, Result};

use super::install::Install;
use super::logs::{self, Cause};
use super::process::{Process, Spec};
use super::workspace::{Role, Workspace};
use super::{Launcher, Limit};
use crate::secret::Secret;
use crate::session::Caller;

const POLL: Duration = Duration::from_millis(10);
/// Logs are read once in so many polls.
const LOG_POLLS: u32 = 10;

/// A failure, with its cause if the logs name one.
pub struct Setback {
    pub cause: Option<Cause>,
    pub failure: Failure,
}

pub type Stepped<T> = std::result::Result<T, Setback>;

impl From<Failure> for Setback {
    fn from(failure: Failure) -> Setback {
        Setback { cause: None, failure }
    }
}

impl From<Setback> for Failure {
    fn from(setback: Setback) -> Failure {
        setback.failure
    }
}

/// A running program, and where it writes.
pub struct Watched {
    pub name: &'static str,
    pub process: Process,
    pub logs: Vec<PathBuf>,
    /// Its log may have any words, so only its end is a sign of failure.
    pub is_chatty: bool,
}

pub struct Steps<'a> {
    pub launcher: &'a Launcher,
    pub install: Install,
    pub workspace: Workspace,
    pub caller: &'a dyn Caller,
    /// What must not get into a message.
    pub secrets: Vec<Secret>,
    /// A hidden desktop lasts only while something has it open.
    pub desktops: Vec<crate::camera::Desktop>,
}

pub fn unwritable(error: std::io::Error) -> Failure {
    Failure::new(
        Code::Store,
        format!("cannot write in the data folder: {error}; {}, or set ONEC_MCP_DATA_DIR", onecarta_indexer::write_advice(&error)),
    )
}

pub fn words<const N: usize>(words: [&str; N]) -> Vec<OsString> {
    words.map(OsString::from).to_vec()
}

/// The platform does not take the `\\?\` of a canonical path.
pub fn path_word(start: &str, path: &Path) -> OsString {
    if cfg!(windows) {
        format!("{start}{}", onecarta_indexer::display_path(path)).into()
    } else {
        [start.as_ref(), path.as_os_str()].into_iter().collect()
    }
}

/// On Linux the platform reads arguments and file names in the locale's encoding, and a container often has none.
fn utf8_locale(variable: impl Fn(&str) -> Option<String>) -> Option<(&'static str, OsString)> {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(|name| variable(name).filter(|value| !value.is_empty()));
    let is_utf8 = locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"));
    (cfg!(target_os = "linux") && !is_utf8).then(|| ("LC_ALL", "C.UTF-8".into()))
}

impl Watched {
    /// It has ended, or its log says that it will not get any further.
    pub fn has_failed(&self) -> bool {
        self.process.exit().is_some() || !self.is_chatty && logs::cause(&logs::lines(&self.logs)).is_some()
    }
}

impl<'a> Steps<'a> {
    pub fn new(launcher: &'a Launcher, install: Install, caller: &'a dyn Caller) -> Result<Steps<'a>> {
        Ok(Steps {
            launcher,
            install,
            workspace: Workspace::create(launcher).map_err(unwritable)?,
            caller,
            secrets: Vec::new(),
            desktops: Vec::new(),
        })
    }

    /// A file in the workspace that no earlier launch has written to.
    pub fn fresh(&self, name: &str) -> PathBuf {
        let file = self.workspace.folder.join(name);
        let _ = std::fs::remove_file(&file);
        file
    }

    pub fn spec(&self, program: &str, args: Vec<OsString>, log_name: &str) -> Spec {
        let (folder, output) = (self.workspace.folder.clone(), self.fresh(&format!("{log_name}.out")));
        Spec {
            program: self.install.program(program),
            args,
            env: utf8_locale(|name| std::env::var(name).ok()).into_iter().collect(),
            folder,
            output,
            outlives: self.launcher.scope.is_some(),
            ..Spec::default()
        }
    }

    pub fn launch(name: &'static str, spec: &Spec, log: Option<PathBuf>) -> Result<Watched> {
        let unstarted = |error| {
            Failure::new(
                Code::Unavailable,
                format!("cannot start {}: {error}; `onecarta doctor` says what is installed", spec.program.display()),
            )
        };
        Ok(Watched {
            name,
            process: spec.start().map_err(unstarted)?,
            logs: std::iter::once(spec.output.clone()).chain(log).collect(),
            is_chatty: false,
        })
    }

    /// It is written down at once, so that it is cleared away even if this process dies.
    pub fn start(&mut self, role: Role, name: &'static str, spec: &Spec, log: Option<PathBuf>) -> Result<Watched> {
        self.go_on()?;
        let watched = Steps::launch(name, spec, log)?;
        self.workspace.record.processes.push((role, watched.process.identity.clone()));
        self.workspace.save().map(|()| watched).map_err(unwritable)
    }

    pub fn go_on(&self) -> Result<()> {
        if self.caller.is_cancelled() { Err(Failure::new(Code::Cancelled, "the start was cancelled")) } else { Ok(()) }
    }

    pub fn scrub(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_owned(), |text, secret| secret.scrub(&text))
    }

    /// `otherwise` is what happened, if it has not ended and its log names no cause.
    pub fn setback(&self, watched: &Watched, (code, otherwise): (Code, &str)) -> Setback {
        let lines = logs::lines(&watched.logs);
        let (cause, name) = (logs::cause(&lines), watched.name);
        let (code, what) = match (cause, watched.process.exit()) {
            (Some(cause), _) => (Code::Unavailable, format!("failed: {}", cause.advice())),
            (_, Some(status)) => {
                (Code::Unavailable, status.map_or("was killed".to_owned(), |status| format!("ended with the status {status}")))
            }
            _ => (code, self.scrub(otherwise)),
        };
        Setback {
            cause,
            failure: Failure::new(code, format!("{name} {what}. {}", logs::excerpt(&lines, |line| self.scrub(line)))),
        }
    }

    /// Until `is_ready`, which is asked last, since a port can be open in a program that is about to fail.
    pub(super) fn await_ready(&self, watched: &Watched, limit: Limit, mut is_ready: impl FnMut() -> bool) -> Stepped<()> {
        let (started, mut reported) = (Instant::now(), None);
        for poll in 0_u32.. {
            self.go_on()?;
            if reported.replace(started.elapsed().as_secs()) != reported {
                self.caller.waiting(&format!("Waiting for {}", watched.name));
            }
            if watched.process.exit().is_some() || poll % LOG_POLLS == 0 && watched.has_failed() || started.elapsed() > limit.time
            {
                break;
            }
            if is_ready() {
                return Ok(());
            }
            std::thread::sleep(POLL);
        }
        let late = format!("was not ready in {} s; ONEC_MCP_{} sets another limit", limit.time.as_secs(), limit.variable);
        Err(self.setback(watched, (Code::Timeout, &late)))
    }

    /// Runs a program to its end.
    pub(super) fn run(&mut self, name: &'static str, spec: &Spec, log: Option<PathBuf>, limit: Limit) -> Stepped<()> {
        let watched = Watched { is_chatty: true, ..self.start(Role::Tool, name, spec, log)? };
        let outcome = self
            .await_ready(&watched, limit, || false)
            .or_else(|setback| if watched.process.exit() == Some(Some(0)) { Ok(()) } else { Err(setback) });
        self.workspace.stop(|role| role == Role::Tool);
        outcome
    }

    /// Keeps other starts, in any process, out of one piece of work.
    pub fn lock(&self, key: &str) -> Result<File> {
        let file = self.launcher.lock_file(key).map_err(unwritable)?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => return Err(unwritable(error)),
                Err(TryLockError::WouldBlock) => self.go_on().map(|()| std::thread::sleep(POLL))?,
            }
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::utf8_locale;

    #[test]
    fn only_a_locale_that_is_not_utf8_is_replaced() {
        let is_replaced = |variables: &[(&str, &str)]| {
            utf8_locale(|name| variables.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).to_owned())).is_some()
        };
        assert!(is_replaced(&[]) && is_replaced(&[("LC_ALL", "C"), ("LANG", "ru_RU.UTF-8")]));
        assert!(!is_replaced(&[("LC_ALL", ""), ("LANG", "ru_RU.utf8")]));
    }
}
