//! A configuration repository, which only the Designer can work with.

mod log;
mod request;
mod run;

pub use self::request::{
    Action, ObjectOutcome, ObjectState, RepositoryOptions, RepositoryReport, Version,
};
pub use self::run::repository;
