//! Source files into the model. Nothing outside this module knows which format a source has.

mod descriptor;
mod designer;
mod discover;
mod edt;
mod files;
mod form_parts;
mod form_settings;
mod help;
mod interface;
mod layout;
mod rights;
mod schema;
mod source;
mod stack;
mod stamp;
mod values;
mod xml;

pub use discover::Location;
pub use files::MAX_FILE_BYTES;
pub use layout::Format;
pub(crate) use layout::Place;
pub(crate) use source::{Log, Source};
pub use stack::SourcePaths;
pub(crate) use stack::Stack;
pub use stamp::Stamp;
pub(crate) use stamp::nanos;
pub use xml::MAX_DEPTH;

/// Whether every file of a source is as a build that started at `built` saw it.
pub(crate) fn is_unchanged(location: &Location, stamps: &[Stamp], built: u64) -> bool {
    use rayon::prelude::*;
    let files = files::Files::new(location.root.clone());
    stamps.par_iter().all(|stamp| stamp.holds(&files, built))
}
