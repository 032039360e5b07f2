//! This machine's settings for running the platform, and the data folder that all onecarta
//! processes on it share.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use onecarta_indexer::write_advice;
use onecarta_query::{Code, Failure, Result};

use crate::limits::TimeLimit;

#[derive(Clone)]
pub struct Machine {
    /// The data folder. It holds the kept infobases, and a workspace for each piece of work.
    pub home: PathBuf,
    /// With a scope, test clients outlive this process, and a later process of the same scope takes
    /// them over.
    pub scope: Option<String>,
    /// For one step of a start, such as `ibsrv` getting ready.
    pub step_limit: TimeLimit,
    /// How long a client without an owner is kept for the next process of its scope.
    pub(crate) orphan_time: Duration,
    /// On Windows, each program gets a hidden desktop.
    pub(crate) hides_windows: bool,
}

impl Machine {
    pub fn from_environment(scope: Option<String>) -> Result<Machine> {
        let home = match std::env::var_os("ONEC_MCP_DATA_DIR") {
            Some(given) if !given.is_empty() => PathBuf::from(given),
            _ => etcetera::choose_base_strategy()
                .map(|folders| folders.cache_dir())
                .unwrap_or_default()
                .join("onecarta"),
        };
        let desktop = std::env::var("ONEC_MCP_WINDOWS_DESKTOP")
            .unwrap_or_default()
            .to_lowercase();
        Ok(Machine {
            home: std::path::absolute(&home).unwrap_or(home),
            scope: scope.filter(|scope| !scope.is_empty()),
            step_limit: TimeLimit::from_environment("START_SESSION_TIMEOUT", &[], 120)?,
            orphan_time: TimeLimit::from_environment("ORPHAN_TTL_SECONDS", &[], 1800)?.time,
            hides_windows: ["hidden", "background", "1", "true", "yes", "on"]
                .contains(&desktop.as_str()),
        })
    }

    /// Creates a folder in the data folder. It is private, since logs and cookies are there.
    pub fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.home.join(name);
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder)?;
        Ok(folder)
    }

    /// Fails unless the data folder can be written.
    pub fn check_home(&self) -> Result<()> {
        let locks = self.folder("locks").map_err(unwritable)?;
        tempfile::tempfile_in(locks).map_err(unwritable)?;
        Ok(())
    }

    /// The file that processes lock to keep each other out of the work that `key` names. It is not
    /// locked yet.
    pub fn lock_file(&self, key: &str) -> io::Result<File> {
        open_lock(&self.folder("locks")?.join(key))
    }

    /// Only one process at a time may have a scope. It has it for as long as it keeps the file.
    pub fn claim_scope(&self) -> Result<Option<File>> {
        let Some(scope) = &self.scope else {
            return Ok(None);
        };
        let file = self
            .lock_file(&format!("scope-{}", digest(scope)))
            .map_err(unwritable)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(std::fs::TryLockError::Error(error)) => Err(unwritable(error)),
            Err(std::fs::TryLockError::WouldBlock) => Err(Failure::new(
                Code::Refused,
                format!("another server has the session scope {scope}; stop it, or choose another"),
            )),
        }
    }
}

pub(crate) fn open_lock(path: &Path) -> io::Result<File> {
    File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)
}

/// The failure to write in the data folder.
pub fn unwritable(error: io::Error) -> Failure {
    let advice = write_advice(&error);
    Failure::new(
        Code::Store,
        format!("cannot write in the data folder: {error}; {advice}, or set ONEC_MCP_DATA_DIR"),
    )
}

/// A name for a file that is safe whatever the text.
pub fn digest(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

/// Tries for a while, since on Windows a process's files stay open for a moment after it has ended.
pub fn remove_folder(folder: &Path) {
    let attempts = if cfg!(windows) { 50 } else { 2 };
    for _ in 0..attempts {
        match std::fs::remove_dir_all(folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                std::thread::sleep(Duration::from_millis(100))
            }
            _ => return,
        }
    }
}
