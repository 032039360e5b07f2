//! Runs our BSL, unchanged: the test manager between a real WebSocket and a rehearsal, and the live extension over real HTTP.
//! It is not 1C.
//!
//! It evaluates only the subset of the language that we ship. What it does not know is a fault that `Попытка` cannot catch.

mod library;
pub mod live;
mod machine;
mod manager;
pub mod measure;
mod names;
pub mod sweep;
mod syntax;
mod testing;
mod value;

pub use library::CORE_MEMBERS;
pub use machine::run_function;
pub use manager::{Accident, Manager, Mishap, SharedClient, modules};
pub use syntax::{Expression, Module, Place};
pub use testing::Tested;
