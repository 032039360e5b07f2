//! Every tool, by group.

mod choice;
mod credentials;
mod index;
mod live;
mod memory;
mod rag_infobase;
mod rag_lookups;
mod rag_registry;
mod rag_sources;
#[cfg(test)]
mod reference;
mod sessions;
mod starting;
mod ui;

pub use choice::{COMPACT_GROUP, dispatcher};
pub use live::GROUP as LIVE_GROUP;
pub use memory::GROUP as MEMORY_GROUP;
pub use rag_registry::Rag;
pub use sessions::{OUT_OF_TURN, SessionFacts};
pub use starting::adopt;

use super::tool::Tool;

pub fn all() -> Vec<Tool> {
    let mut tools: Vec<_> = [
        index::tools(),
        memory::tools(),
        sessions::tools(),
        ui::tools(),
        live::tools(),
        credentials::tools(),
        rag_sources::tools(),
        vec![rag_infobase::tool()],
        rag_lookups::tools(),
        choice::tools(),
    ]
    .into_iter()
    .flatten()
    .collect();
    tools.sort_by_key(|tool| choice::DESCRIPTIONS.iter().position(|(group, _)| *group == tool.group).unwrap_or(usize::MAX));
    tools
}
