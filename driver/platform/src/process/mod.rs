//! Child processes, each with all that it starts. One is known by its id and its start time, never
//! by its name.

mod spec;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use self::spec::Spec;
#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;
#[cfg(windows)]
pub use self::windows::wide;

/// How long a process gets to end by itself.
const GRACE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(5);

/// Names a process even after its id has gone to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub pid: u32,
    /// In the system's own terms.
    started: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Exit {
    Status(i32),
    /// A signal has ended it.
    Killed,
}

pub struct Process {
    pub identity: Identity,
    exit: Arc<OnceLock<Exit>>,
}

impl Process {
    pub fn start(spec: &Spec) -> io::Result<Process> {
        let child = system::Child::start(spec)?;
        // It is not reaped yet, so its id is still its own.
        let started = system::look_up(child.id())
            .map(|(started, _)| started)
            .unwrap_or_default();
        let identity = Identity {
            pid: child.id(),
            started,
        };
        let exit = Arc::new(OnceLock::new());
        let noted = exit.clone();
        let waiter = std::thread::Builder::new()
            .spawn(move || noted.set(child.wait().map_or(Exit::Killed, Exit::Status)));
        if let Err(error) = waiter {
            identity.stop();
            return Err(error);
        }
        Ok(Process { identity, exit })
    }

    /// `None` while it runs.
    pub fn exit(&self) -> Option<Exit> {
        self.exit.get().copied()
    }
}

impl Identity {
    pub fn is_alive(&self) -> bool {
        system::look_up(self.pid)
            .is_some_and(|(started, is_running)| is_running && started == self.started)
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
            system::kill(self.pid, &self.started);
            self.await_end();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_that_only_has_the_id_is_left_alone() {
        let own = system::look_up(std::process::id()).unwrap().0;
        assert!(
            Identity {
                pid: std::process::id(),
                started: own
            }
            .is_alive()
        );
        let earlier = Identity {
            pid: std::process::id(),
            started: "earlier".to_owned(),
        };
        earlier.stop();
        assert!(!earlier.is_alive());
    }
}
