//! Answers from a snapshot, as typed results. Nothing here parses a source file or prints.

pub mod bound;
pub mod calls;
mod cause;
pub mod check;
mod choice;
pub mod code;
pub mod code_name;
pub mod diff;
mod error;
pub mod events;
pub mod export;
pub mod fields;
pub mod form;
pub mod form_code;
mod form_role;
pub mod graph;
pub mod grep;
pub mod link;
pub mod list;
pub mod lookup;
pub mod memory;
pub mod module_text;
mod note;
pub mod pack;
pub mod package;
pub mod paging;
pub mod picture;
pub mod places;
pub mod query;
mod released;
pub mod rights;
mod rule;
pub mod search;
pub mod show;
pub mod snapshots;
pub mod stale;
pub mod stats;
pub mod store_file;
pub mod syntax;
pub mod usages;
pub mod validate;
pub mod view;

pub use bound::has_all_code;
pub use error::{Code, Failure, Result};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

/// A result, with the snapshot that gave it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Answer<T> {
    /// Absent from an answer that needed none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub snapshot: String,
    #[serde(flatten)]
    pub result: T,
    /// Present if the sources were looked at, and have changed since the snapshot was built.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stale: Option<stale::Stale>,
}

impl<T> Answer<T> {
    /// Damage met on the way outranks the result, which may then be wrongly empty.
    pub fn of(snapshot: &Snapshot, answer: impl FnOnce() -> Result<T>) -> Result<Answer<T>> {
        let result = answer();
        snapshot.check_lookups()?;
        Ok(Answer {
            snapshot: snapshot.name().to_owned(),
            result: result?,
            stale: None,
        })
    }

    /// Looks at the snapshot's sources, which takes a `stat` of each file.
    pub fn verified(self, snapshot: &Snapshot) -> Answer<T> {
        Answer {
            stale: stale::stale(snapshot),
            ..self
        }
    }
}
