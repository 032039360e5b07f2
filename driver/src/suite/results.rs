//! How a suite went.

use std::path::PathBuf;

use onecarta_indexer::store::Snapshot;
use serde::Serialize;

use crate::journal::Files;
use crate::scenario::Finding;

#[serde_with::apply(
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
)]
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct Case {
    pub name: String,
    pub file: Option<String>,
    pub findings: Vec<Finding>,
    /// What the snapshot lacks, and code or the platform may add. It does not fail the case.
    pub warnings: Vec<Finding>,
    /// Why it was not run.
    pub skipped: Option<String>,
    /// The steps that a check could not judge, counted from 1.
    pub unchecked_steps: Vec<usize>,
    pub seconds: f64,
}

#[derive(Serialize)]
#[non_exhaustive]
pub struct Results {
    pub snapshot: String,
    /// They ran with no 1C.
    pub rehearsal: bool,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub scenarios: Vec<Case>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Files>,
    /// The folder of the evidence.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

impl Results {
    pub fn of(snapshot: &Snapshot, scenarios: Vec<Case>) -> Results {
        let failed = scenarios
            .iter()
            .filter(|case| !case.findings.is_empty())
            .count();
        let skipped = scenarios
            .iter()
            .filter(|case| case.skipped.is_some())
            .count();
        Results {
            snapshot: snapshot.name().to_owned(),
            rehearsal: false,
            passed: scenarios.len() - failed - skipped,
            failed,
            skipped,
            scenarios,
            evidence: None,
            folder: None,
        }
    }
}
