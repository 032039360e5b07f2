//! Writes configurations as the Configurator (format 2.20) and EDT do.
//!
//! It shares no code with the indexer, so that a mistake in one cannot hide in the other.

pub mod demo;
mod designer;
mod edt;
mod markup;
mod output;
mod properties;
pub mod random;
mod shared;
pub mod spec;
mod values;
mod wizard;

pub use self::output::{Format, write};
