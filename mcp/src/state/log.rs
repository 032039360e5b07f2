//! What the server tells its operator: lines on stderr, and a file of tool calls.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, UNIX_EPOCH};

use onecarta_query::Code;
use serde::Serialize;

use super::options::LogLevel;
use super::threads::lock;
use crate::console::say;

const MAX_BYTES: u64 = 10_000_000;
const OLD_FILES: usize = 5;

pub struct Log {
    pub level: LogLevel,
    /// The file of tool calls.
    pub calls: Option<Mutex<PathBuf>>,
}

/// Arguments are left out, since they may hold a user's data.
#[derive(Serialize)]
struct CallLine<'a> {
    time: u64,
    tool: &'a str,
    account: &'a str,
    milliseconds: u128,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Code>,
}

impl Log {
    pub fn say(&self, level: LogLevel, line: &str) {
        if level >= self.level {
            say(line);
        }
    }

    pub fn call(&self, tool: &str, account: &str, took: Duration, error: Option<Code>) {
        let milliseconds = took.as_millis();
        tracing::debug!(tool, milliseconds, ?error, "called");
        if self.calls.is_none() && self.level > LogLevel::Debug {
            return;
        }
        let time = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let line = CallLine {
            time,
            tool,
            account,
            milliseconds,
            error,
        };
        let line = serde_json::to_string(&line).unwrap_or_default();
        self.say(LogLevel::Debug, &line);
        let Some(file) = self.calls.as_ref().map(lock) else {
            return;
        };
        if let Err(error) = append(&file, &line) {
            self.say(
                LogLevel::Warning,
                &format!("cannot write to {}: {error}", file.display()),
            );
        }
    }
}

fn append(file: &Path, line: &str) -> io::Result<()> {
    if file.metadata().is_ok_and(|facts| facts.len() > MAX_BYTES) {
        let old = |number: usize| file.with_added_extension(number.to_string());
        for number in (1..OLD_FILES).rev() {
            let _ = fs::rename(old(number), old(number + 1));
        }
        let _ = fs::rename(file, old(1));
    }
    writeln!(
        File::options().create(true).append(true).open(file)?,
        "{line}"
    )
}
