//! What an operation is, and what it is given when it runs.
//!
//! An operation is defined once, as an [`Operation`]. Its command, its tool, their help and
//! schemas, its dispatcher, its refusals and its reference entries all follow from that.
//! `docs/adding-an-operation.md` walks through an example.

mod arguments;
mod call;
mod command;
mod definition;
mod effect;
mod json_pages;
mod paths;
mod schema;
mod tool;
mod tool_call;
mod workplace;

pub(crate) use self::arguments::one_or_many;
pub use self::call::Call;
pub use self::command::CommandCall;
pub(crate) use self::command::{Command, GlobalFlags};
pub use self::definition::Operation;
pub(crate) use self::effect::Dispatcher;
pub use self::effect::Effect;
pub use self::paths::{InputPath, OutputPath, SnapshotOrPath, SourcePath};
pub(crate) use self::tool::Tool;
pub use self::tool_call::ToolCall;
pub use crate::console::Status;
pub use crate::outcome::{AsJson, Whole};
pub use crate::render::{Page, Render};
pub use crate::state::Group;
