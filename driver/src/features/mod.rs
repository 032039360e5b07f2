//! Vanessa Automation's feature files: checking them against a snapshot, and playing them.
//!
//! `file` reads one, and `shapes` tells what a step means. `follow` goes through the steps, with
//! the `windows` that each may be in, and `judge` looks its names up in `forms`.

mod check;
mod file;
mod follow;
mod forms;
mod judge;
mod library;
mod play;
mod shapes;
mod titles;
mod windows;

pub use self::check::{FeatureReport, StepCounts, check};
pub(crate) use self::follow::follow;
pub(crate) use self::library::{Library, files_in, has_extension};
pub(crate) use self::play::scenarios;
