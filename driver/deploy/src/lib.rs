//! Delivers sources to an infobase, and brings its changes back.
//!
//! `plan` says what to send, with no platform. `commands` turns each step into a command line,
//! `session` runs it, and `reading` says what came of it. `ledger` remembers each exchange.

pub mod artifacts;
pub mod bases;
mod commands;
mod context;
pub mod deploy;
mod edt;
mod error;
mod inventory;
mod layers;
mod ledger;
mod plan;
pub mod platform_check;
pub mod pull;
pub mod reading;
pub mod repository;
mod session;
mod shapes;
pub mod status;
pub mod support;
mod versions;

pub use self::context::{Context, Workplace};
pub use self::plan::Scope;
pub use self::versions::{BaseChange, BaseChangeKind};
