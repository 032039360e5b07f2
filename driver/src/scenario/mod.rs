//! Scenarios: steps in a YAML file that a person can edit, to check against a snapshot and to
//! replay.

mod check;
mod elements;
mod file;
mod places;
mod replay;
mod smoke;
mod yaml;

use std::path::PathBuf;

use indexmap::IndexMap;

pub use self::check::{Checked, Finding};
pub use self::replay::close_all;
pub use self::smoke::smoke;
pub use crate::step::{Arguments, Place, Step};

#[derive(Clone, Default)]
pub struct Scenario {
    pub title: String,
    /// A rehearsal's data.
    pub seed: Option<PathBuf>,
    pub steps: Vec<Step>,
    /// The fields that it was recorded with, by which one that has been renamed is found.
    pub fields: IndexMap<String, uuid::Uuid>,
}
