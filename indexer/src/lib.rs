//! Reads 1C:Enterprise sources, base plus extensions, into snapshots, and opens them again.

mod build;
pub mod code;
mod codec;
pub mod disk;
mod empty;
mod error;
mod indexing;
pub mod language;
pub mod merge;
pub mod model;
mod progress;
pub mod read;
pub mod resolve;
pub mod store;
pub mod text;
mod trial;

pub use empty::{MayBeEmpty, non_empty};
pub use error::{Error, Result, display_path, write_advice};
pub use progress::{Progress, Silent, Stage};
pub use trial::{Rename, Trial};
