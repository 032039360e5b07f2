//! Child processes, each with all that it starts. One is known by its id and its start time, never by its name.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

const GRACE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(5);

#[derive(Default)]
pub struct Spec {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub folder: PathBuf,
    /// Gets both streams. A file needs no reader, so the process can outlive us.
    pub output: PathBuf,
    pub input: Option<PathBuf>,
    /// On Windows: the desktop to start on, and whether the process is to stay when this one ends.
    pub desktop: Option<String>,
    pub outlives: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub pid: u32,
    /// In the system's own terms.
    started: String,
}

pub struct Process {
    pub identity: Identity,
    /// `None` inside for one that a signal ended.
    exit: Arc<OnceLock<Option<i32>>>,
}

impl Spec {
    fn command(&self) -> io::Result<Command> {
        let (mut command, output) = (Command::new(&self.program), std::fs::File::create(&self.output)?);
        let input = self.input.as_ref().map(std::fs::File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        system::add_arguments(&mut command, self);
        command.envs(self.env.iter().cloned()).env_remove("ONEC_MCP_HTTP_TOKEN").current_dir(&self.folder);
        command.stdin(input).stdout(output.try_clone()?).stderr(output);
        Ok(command)
    }

    pub fn start(&self) -> io::Result<Process> {
        let (child, exit) = (system::Child::start(self)?, Arc::new(OnceLock::new()));
        // It is not reaped yet, so its id is still its own.
        let identity =
            Identity { pid: child.id(), started: system::look_up(child.id()).map(|(started, _)| started).unwrap_or_default() };
        let noted = exit.clone();
        std::thread::Builder::new().spawn(move || noted.set(child.wait())).inspect_err(|_| identity.stop())?;
        Ok(Process { identity, exit })
    }
}

impl Process {
    /// `None` while it runs.
    pub fn exit(&self) -> Option<Option<i32>> {
        self.exit.get().copied()
    }
}

impl Identity {
    pub fn is_alive(&self) -> bool {
        system::look_up(self.pid).is_some_and(|(started, is_running)| is_running && started == self.started)
    }

    /// Waits for a few seconds at most.
    pub fn await_end(&self) {
        let started = Instant::now();
        while self.is_alive() && started.elapsed() < GRACE {
            std::thread::sleep(POLL);
        }
    }

    /// Asks it to end first, since killing a client can corrupt a file base.
    pub fn stop(&self) {
        if self.is_alive() {
            if system::ask_to_end(self.pid) {
                self.await_end();
            }
            system::kill(self);
            self.await_end();
        }
    }
}

/// One argument as `1cv8` and `1cv8c` read it on Windows. They know no backslash escapes; a quote inside is already doubled.
#[cfg(any(windows, test))]
fn quoted(argument: &str) -> String {
    if argument.is_empty() || argument.contains([' ', '\t', '"']) { format!("\"{argument}\"") } else { argument.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_argument_stays_one_argument() {
        assert_eq!(
            ["/N", "", r"C:\My base\", r#"a\"" /Out b"#].map(quoted),
            ["/N", r#""""#, r#""C:\My base\""#, r#""a\"" /Out b""#]
        );
    }

    #[test]
    fn a_process_that_only_has_the_id_is_left_alone() {
        let own = system::look_up(std::process::id()).unwrap().0;
        assert!(Identity { pid: std::process::id(), started: own }.is_alive());
        let earlier = Identity { pid: std::process::id(), started: "earlier".to_owned() };
        earlier.stop();
        assert!(!earlier.is_alive());
    }
}
