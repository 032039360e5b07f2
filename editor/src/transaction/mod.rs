//! An edit from the request to the files: plan it, index it, check it, and only then write it.

mod limits;
mod outcome;
mod run;
mod unified;
mod verdict;

pub use self::outcome::{ChangedFile, FileChangeKind, Outcome};
pub use self::run::{Sources, apply, new_configuration, undo};
