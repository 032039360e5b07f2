//! What a repository is asked for, and what it answers.

use onecarta_editor::Outcome;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Makes a repository of the base's configuration, and connects the base to it.
    Create {
        address: String,
        user: String,
    },
    Connect {
        address: String,
        user: String,
    },
    Disconnect,
    Lock,
    Unlock,
    Commit {
        comment: String,
        keeps_locks: bool,
    },
    Update,
    /// From this version on.
    History {
        from: Option<u32>,
    },
    Status,
}

#[derive(Clone, Debug, Default)]
pub struct RepositoryOptions {
    pub base: Option<String>,
    /// An extension has a repository of its own.
    pub extension: Option<String>,
    pub names: Vec<String>,
    /// Every object. With neither this nor names, an unlock or a commit is of those that are locked.
    pub all: bool,
    /// Allows the base's configuration to be replaced by the repository's.
    pub replace: bool,
    /// Allows changes that are locked, and not committed, to be lost.
    pub discard_changes: bool,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct RepositoryReport {
    pub base: String,
    /// Absent if the base is not connected.
    pub address: Option<String>,
    pub objects: Vec<ObjectOutcome>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub versions: Vec<Version>,
    /// What was brought into the sources.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pulled: Option<Outcome>,
    pub notes: Vec<String>,
    /// Why not all was done. `objects` still says what was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub log: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ObjectOutcome {
    /// With English kind words.
    pub name: String,
    pub state: ObjectState,
    /// Who holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ObjectState {
    Locked,
    LockedByOther,
    /// The base got a newer version of it.
    Fetched,
    Deleted,
    Committed,
    Unchanged,
    Unlocked,
    NotLocked,
    /// It has changes, which stop an unlock.
    Changed,
    /// Neither the base nor the repository has it.
    Unknown,
    /// The log does not mention it.
    NotReported,
}

impl ObjectState {
    /// What was asked for the object was not done.
    pub fn is_obstacle(self) -> bool {
        use ObjectState::*;
        matches!(self, LockedByOther | Changed | Unknown | NotReported)
    }

    pub fn words(self) -> &'static str {
        match self {
            ObjectState::Locked => "locked",
            ObjectState::LockedByOther => "locked by another",
            ObjectState::Fetched => "fetched",
            ObjectState::Deleted => "deleted",
            ObjectState::Committed => "committed",
            ObjectState::Unchanged => "unchanged",
            ObjectState::Unlocked => "unlocked",
            ObjectState::NotLocked => "was not locked",
            ObjectState::Changed => "has changes",
            ObjectState::Unknown => "unknown",
            ObjectState::NotReported => "not reported",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Version {
    pub number: u32,
    pub user: String,
    pub date: String,
    pub comment: String,
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub removed: Vec<String>,
}
