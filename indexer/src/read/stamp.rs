//! What a build saw of each file, so that a later run can tell whether the sources moved on.

use std::fs::Metadata;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// A file written this shortly before a build may be written again without its time changing.
const CLOCK_STEP_NANOS: u64 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub size: u64,
    modified: u64,
    /// The inode's change time, which tools that restore the modification time cannot set.
    changed: u64,
}

impl State {
    pub fn of(metadata: &Metadata) -> State {
        let modified = metadata.modified().map_or(0, nanos);
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime() as u64)
                .wrapping_mul(1_000_000_000)
                .wrapping_add(metadata.ctime_nsec() as u64)
        };
        #[cfg(not(unix))]
        let changed = modified;
        State {
            size: metadata.len(),
            modified,
            changed,
        }
    }

    /// Of a file that is not written yet. No file has its times, so the next look compares contents.
    pub(crate) fn of_size(size: u64) -> State {
        State {
            size,
            modified: 0,
            changed: 0,
        }
    }

    /// Leaves out the change time, which a new hard link moves too.
    pub(crate) fn is_unwritten_since(self, earlier: State) -> bool {
        self.size == earlier.size && self.modified == earlier.modified
    }

    /// Whether any write after `seen`, in nanoseconds since 1970, is sure to change it.
    pub fn is_settled_at(&self, seen: u64) -> bool {
        self.changed.saturating_add(CLOCK_STEP_NANOS) < seen
    }
}

pub fn nanos(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH)
        .map_or(0, |since| since.as_nanos() as u64)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub path: String,
    /// `None` for a file that was looked for and was not there.
    pub state: Option<State>,
    pub hash: u64,
    /// What is read again when the file changes: a position in the build's ledger.
    pub(crate) entry: u32,
}

impl Stamp {
    /// Makes the next update read the file again.
    pub(crate) fn void(&mut self) {
        self.state = None;
    }
}
