//! What an edit gives back.

use onecarta_query::check::Finding;
use onecarta_query::diff::Change;
use schemars::JsonSchema;
use serde::Serialize;

use crate::editing::Uncertain;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Outcome {
    /// False for a dry run, and where there was nothing to change.
    pub applied: bool,
    /// That of the sources as they are now. `expect` takes it.
    pub revision: String,
    pub notes: Vec<String>,
    /// Those of `check` that the edit brings.
    pub findings: Vec<Finding>,
    /// The places that may mean a renamed or removed thing, and were left.
    pub uncertain: Vec<Uncertain>,
    /// What an extension had to adopt.
    pub adopted: Vec<String>,
    /// What a refresh could not carry over, each with its cause.
    pub conflicts: Vec<String>,
    pub changes: Vec<Change>,
    pub files: Vec<ChangedFile>,
    /// Unified.
    pub diff: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ChangedFile {
    /// Relative to the root of `origin`.
    pub file: String,
    pub change: FileChangeKind,
    /// The path that a renamed file had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_file: Option<String>,
    pub origin: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FileChangeKind {
    Added,
    Changed,
    Removed,
    Renamed,
}

impl FileChangeKind {
    pub fn name(self) -> &'static str {
        ["added", "changed", "removed", "renamed"][self as usize]
    }
}
