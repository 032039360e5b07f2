//! Answers from a snapshot, as typed results. Nothing here reads a source file or prints.

mod error;
pub mod export;
pub mod fields;
pub mod form;
pub mod link;
mod lookup;
pub mod picture;
pub mod query;
pub mod search;
pub mod show;
pub mod stats;
pub mod usages;
pub mod view;

pub use error::{Code, Failure, Result};
use onecarta_indexer::store::Snapshot;
use serde::Serialize;

/// A result, with the snapshot that gave it.
#[derive(Debug, Serialize)]
pub struct Answer<T> {
    pub snapshot: String,
    #[serde(flatten)]
    pub result: T,
}

impl<T> Answer<T> {
    /// Damage met on the way outranks the result, which may then be wrongly empty.
    fn of(snapshot: &Snapshot, answer: impl FnOnce() -> Result<T>) -> Result<Answer<T>> {
        let result = answer();
        snapshot.check_lookups()?;
        Ok(Answer { snapshot: snapshot.name().to_owned(), result: result? })
    }
}
