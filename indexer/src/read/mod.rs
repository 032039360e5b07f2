//! Source files into the model. Nothing outside this module knows which format a source has.

mod descriptor;
mod designer;
mod discover;
mod edt;
mod field_values;
mod files;
mod form_parts;
mod form_settings;
mod help;
mod interface;
mod layout;
mod listing;
mod module;
mod opening;
mod parts;
mod rights;
mod schema;
mod source;
mod stack;
mod stamp;
mod support;
mod values;
mod xml;

pub use discover::Location;
pub(crate) use files::Files;
pub use files::{MAX_FILE_BYTES, is_lfs_pointer};
pub use layout::Format;
pub(crate) use layout::Place;
pub use module::outline;
pub use opening::confine_links;
pub(crate) use source::{Entry, Log, Source};
pub(crate) use stack::Stack;
pub use stack::{SourcePaths, sources_at};
pub use stamp::Stamp;
pub(crate) use stamp::{State, Verdict, nanos};
pub use xml::MAX_DEPTH;
