//! Starting the platform's programs, owning them, and clearing them away.

mod arguments;
pub mod display;
mod dump;
mod infobase;
pub mod install;
mod logs;
mod ports;
mod process;
mod publish;
mod standalone;
mod start;
mod steps;
mod target;
mod workspace;

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};

pub use self::arguments::Extras;
pub use self::dump::{DumpOrder, Origin, is_dump};
pub use self::logs::decode;
pub use self::start::{Order, Orphan, Running, Started};
pub use self::target::{Access, Target, listed_bases};
pub use self::workspace::Label;

/// How often a program is started again when a port that was free is taken under it.
const PORT_ATTEMPTS: usize = 3;

#[derive(Clone)]
pub struct Launcher {
    /// Holds the kept infobases, and a folder for each session.
    pub home: PathBuf,
    /// With one, clients outlive this process, and a later one of the same scope takes them over.
    pub scope: Option<String>,
    timeouts: Timeouts,
    orphan_time: Duration,
    /// On Windows, each program gets a hidden desktop.
    is_hidden: bool,
}

#[derive(Clone, Copy)]
struct Timeouts {
    step: Limit,
    manager: Limit,
    client: Limit,
    dump: Limit,
}

/// How long to wait, and the variable that sets it, less its `ONEC_MCP_`.
#[derive(Clone, Copy)]
struct Limit {
    time: Duration,
    variable: &'static str,
}

impl Limit {
    /// The first of `variables` that is set decides; with none, the first is the one to set.
    fn from_environment(variables: &[&'static str], usual_seconds: u64) -> Result<Limit> {
        for variable in variables {
            if let Some(seconds) = number_in(variable)? {
                return Ok(Limit { time: crate::session::seconds(seconds), variable });
            }
        }
        Ok(Limit { time: crate::session::seconds(usual_seconds), variable: variables[0] })
    }
}

/// How the client reaches its base.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Connection {
    /// `/WS`, `/S` or `/F`.
    pub switch: String,
    pub value: String,
    pub server_port: Option<u16>,
    /// `ibsrv` could not lock the file base, so the client opens it directly.
    pub is_fallback: bool,
}

/// A whole number in one of Answer42's variables.
pub fn number_in(name: &str) -> Result<Option<u64>> {
    let name = format!("ONEC_MCP_{name}");
    let wrong = |_| Failure::new(Code::InvalidArgument, format!("{name} must be a whole number; correct it or unset it"));
    std::env::var(&name).ok().filter(|text| !text.trim().is_empty()).map(|text| text.trim().parse().map_err(wrong)).transpose()
}

/// A name for a file that is safe whatever the text.
pub fn digest(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
}

impl Launcher {
    pub fn from_environment(scope: Option<String>) -> Result<Launcher> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache = variable("LOCALAPPDATA")
            .or_else(|| variable("XDG_CACHE_HOME"))
            .or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let home = variable("ONEC_MCP_DATA_DIR").unwrap_or_else(|| cache.unwrap_or_default().join("onecarta"));
        const STEP: &str = "START_SESSION_TIMEOUT";
        Ok(Launcher {
            home: std::path::absolute(&home).unwrap_or(home),
            scope: scope.filter(|scope| !scope.is_empty()),
            timeouts: Timeouts {
                step: Limit::from_environment(&[STEP], 120)?,
                manager: Limit::from_environment(&["BRIDGE_CONNECT_TIMEOUT", "START_SESSION_BRIDGE_CONNECT_TIMEOUT", STEP], 99)?,
                client: Limit::from_environment(
                    &["TEST_CLIENT_READY_TIMEOUT", "START_SESSION_TEST_CLIENT_READY_TIMEOUT", STEP],
                    150,
                )?,
                dump: Limit::from_environment(&["DUMP_TIMEOUT"], 3600)?,
            },
            orphan_time: Limit::from_environment(&["ORPHAN_TTL_SECONDS"], 1800)?.time,
            is_hidden: std::env::var("ONEC_MCP_WINDOWS_DESKTOP")
                .is_ok_and(|word| ["hidden", "background", "1", "true", "yes", "on"].contains(&&*word.to_lowercase())),
        })
    }

    /// A folder of the home's. It is private, since logs and cookies are there.
    fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let (folder, mut builder) = (self.home.join(name), std::fs::DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map(|()| folder)
    }

    pub fn check_home(&self) -> Result<()> {
        self.folder("locks").and_then(tempfile::tempfile_in).map(drop).map_err(steps::unwritable)
    }

    fn lock_file(&self, key: &str) -> io::Result<File> {
        File::options().write(true).create(true).truncate(false).open(self.folder("locks")?.join(key))
    }

    /// Only one server at a time may have a scope, for as long as it keeps the file.
    pub fn claim_scope(&self) -> Result<Option<File>> {
        let Some(scope) = &self.scope else { return Ok(None) };
        let file = self.lock_file(&format!("scope-{}", digest(scope))).map_err(steps::unwritable)?;
        let taken =
            |_| Failure::new(Code::Refused, format!("another server has the session scope {scope}; stop it, or choose another"));
        file.try_lock().map(|()| Some(file)).map_err(taken)
    }
}
