//! Reads 1C:Enterprise sources, base plus extensions, into snapshots, and opens them again.

mod build;
pub mod disk;
mod error;
pub mod language;
pub mod merge;
pub mod model;
pub mod read;
pub mod resolve;
pub mod store;
pub mod text;

pub use build::{Progress, Silent, Stage};
pub use error::{Error, Result, display_path, write_advice};
