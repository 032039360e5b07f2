//! A recording's folder, and the lines of its journal.

use std::path::Path;

use onecarta_query::{Code, Failure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::step::{Arguments, Step};

pub(crate) const FORMAT: u32 = 1;

pub(crate) const JOURNAL: &str = "journal.jsonl";

pub(crate) const SEED: &str = "seed.json";

pub(crate) const FRAMES: &str = "frames";

/// The journal's first line.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Heading {
    pub(crate) format: u32,
    pub(crate) title: String,
    pub(crate) onecarta: String,
    pub(crate) started: String,
    pub(crate) platform: String,
    pub(crate) rehearsal: bool,
    pub(crate) snapshot: Option<String>,
    /// Steps that passed are left out.
    pub(crate) only_failures: bool,
    /// That of the feature file.
    pub(crate) language: onecarta_indexer::model::Script,
}

#[serde_with::apply(
    String => #[serde(skip_serializing_if = "String::is_empty")],
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
)]
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Event {
    /// From 1.
    pub index: usize,
    /// In UTC.
    pub time: String,
    pub duration_ms: u64,
    /// The scenario that it is a step of.
    pub scenario: String,
    pub action: String,
    pub params: Arguments,
    /// As JSON, cut if it is long.
    pub result: String,
    pub failed: bool,
    pub error: Option<String>,
    pub messages: Vec<String>,
    pub note: String,
    /// Relative to the recording's folder.
    pub frame: Option<String>,
    pub screenshot_error: Option<String>,
}

/// A later line of the journal.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Entry {
    pub(crate) event: Event,
    /// What it adds to the scenario.
    pub(crate) steps: Vec<Step>,
    /// The same as lines of a feature file.
    pub(crate) feature: Vec<String>,
    pub(crate) fields: Vec<(String, uuid::Uuid)>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Files {
    pub events: usize,
    pub failures: usize,
    pub manifest: String,
    pub html: String,
    pub pdf: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// The scenario for Vanessa Automation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feature: Option<String>,
}

pub(crate) fn unwritable(folder: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::new(
        Code::Store,
        format!(
            "cannot write the recording in {}: {error}; check the folder, and the free space",
            folder.display()
        ),
    )
}
