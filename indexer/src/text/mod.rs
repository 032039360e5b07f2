//! The text index: derived from a snapshot's database, and rebuilt from it whenever the two differ.

mod analyzer;
mod document;
mod reader;
mod topic;
mod writer;

pub use analyzer::{is_stop_word, term};
pub(crate) use document::Document;
pub use document::{Entry, Field};
pub use reader::TextIndex;
pub(crate) use topic::TopicSources;
pub use topic::topic;
pub(crate) use writer::TextWriter;

/// Raise it when the analyzer, the documents or the order of a completed object's members change.
const LAYOUT: u32 = 4;

/// What a text index must carry to belong to a generation, as this program reads it.
pub(crate) fn stamp(generation: &str) -> String {
    format!("{generation} {LAYOUT} {}", env!("CARGO_PKG_VERSION"))
}
