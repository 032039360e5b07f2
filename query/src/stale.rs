//! Whether a snapshot's sources have moved on.

use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Failure;
use crate::view::is_zero;

const FILES_NAMED: usize = 10;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Stale {
    pub message: String,
    /// How many files were changed, added or removed. A new object counts as the root file that
    /// lists it.
    #[serde(skip_serializing_if = "is_zero")]
    pub changed: usize,
    /// The first of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

/// `None` if they have not, or if the snapshot came from a pack and has none here.
pub fn stale(snapshot: &Snapshot) -> Option<Stale> {
    if snapshot.info().packed.is_some() {
        return None;
    }
    let mut provenance = match snapshot.provenance() {
        Ok(provenance) => provenance,
        Err(error) => {
            let message = format!(
                "it is not known whether the sources have changed ({error}); `onecarta index` builds the snapshot anew"
            );
            return Some(Stale {
                message,
                changed: 0,
                files: Vec::new(),
            });
        }
    };
    let drift = provenance.survey();
    if drift.is_none() {
        return None;
    }
    let message = if provenance.paths.main.exists() {
        "the sources have changed since this snapshot was built; `onecarta index` or --source \
         brings it up to date"
    } else {
        "the sources that this snapshot was built from are gone"
    };
    let changed = drift.files.len();
    Some(Stale {
        message: message.to_owned(),
        changed,
        files: drift
            .files
            .into_iter()
            .take(FILES_NAMED)
            .map(|(_, file)| file)
            .collect(),
    })
}

impl Failure {
    /// Adds that the snapshot's sources have moved on, if they have: what was not found may be
    /// there now.
    pub fn verified(mut self, snapshot: &Snapshot) -> Failure {
        if let Some(stale) = stale(snapshot) {
            self.message += &format!("; note that {}", stale.message);
        }
        self
    }
}
