//! Describes configurations, and writes them through the editor in format 2.20.

pub mod demo;
mod files;
mod output;
pub mod random;
pub mod spec;
mod wizard;

pub use self::output::{Format, write};
