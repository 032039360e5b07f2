//! Every tool, by group.

mod choice;
mod index;
mod rag_lookups;
mod rag_registry;
mod rag_sources;
#[cfg(test)]
mod reference;

pub use choice::{COMPACT_GROUP, dispatcher};
pub use rag_registry::Rag;

use super::tool::Tool;

pub fn all() -> Vec<Tool> {
    [index::tools(), rag_sources::tools(), rag_lookups::tools(), choice::tools()].into_iter().flatten().collect()
}
