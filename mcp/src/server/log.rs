//! What the server tells its operator: lines on stderr, and a file of tool calls.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use onecarta_query::Code;
use serde::Serialize;

use super::lock;
use super::options::LogLevel;
use crate::output::say;

const MAX_BYTES: u64 = 10_000_000;
const OLD_FILES: usize = 5;

pub struct Log {
    pub level: LogLevel,
    pub calls: Option<Mutex<PathBuf>>,
}

impl Log {
    pub fn say(&self, level: LogLevel, line: &str) {
        if level >= self.level {
            say(line);
        }
    }

    /// Arguments are left out, since they may hold a user's data.
    pub fn call(&self, tool: &str, account: &str, took: Duration, error: Option<Code>) {
        #[derive(Serialize)]
        struct Line<'a> {
            time: u64,
            tool: &'a str,
            account: &'a str,
            milliseconds: u128,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<Code>,
        }

        if self.calls.is_none() && self.level > LogLevel::Debug {
            return;
        }
        let time = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let line =
            serde_json::to_string(&Line { time, tool, account, milliseconds: took.as_millis(), error }).unwrap_or_default();
        self.say(LogLevel::Debug, &line);
        let Some(path) = self.calls.as_ref().map(lock) else { return };
        if path.metadata().is_ok_and(|file| file.len() > MAX_BYTES) {
            let numbered = |number: usize| if number == 0 { path.clone() } else { path.with_added_extension(number.to_string()) };
            (0..OLD_FILES).rev().for_each(|number| drop(std::fs::rename(numbered(number), numbered(number + 1))));
        }
        if let Err(error) =
            std::fs::File::options().create(true).append(true).open(&*path).and_then(|mut file| writeln!(file, "{line}"))
        {
            self.say(LogLevel::Warning, &format!("cannot write to {}: {error}", path.display()));
        }
    }
}
