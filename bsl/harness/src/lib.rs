//! Runs our BSL, unchanged: the test manager between a real WebSocket and a rehearsal, and the live
//! extension over real HTTP. It is not 1C.
//!
//! It evaluates only the subset of the language that we ship. What it does not know is a fault that
//! `Попытка` cannot catch.

mod collections;
pub mod debuggee;
mod library;
pub mod live;
mod machine;
mod manager;
pub mod measure;
mod names;
mod server;
mod stack;
pub mod sweep;
mod syntax;
mod testing;
mod value;
mod world;

pub use self::collections::presentation;
pub use self::library::CORE_MEMBERS;
pub use self::machine::run_function;
pub use self::manager::{Accident, Manager, Mishap, SharedClient, modules};
pub use self::syntax::{Expression, Module, Place};
pub use self::value::Value;
pub use self::world::Tested;
