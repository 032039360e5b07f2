//! One debugger's session with a debug server.
//!
//! One thread keeps a poll open, and takes in results. A second one judges each halt, for which it
//! may evaluate a condition. Callers' threads send everything else.

mod control;
mod halts;
mod inspecting;
mod life;
mod polling;
mod state;

pub use self::control::Resume;
pub use self::life::{Debugger, Order, Server};
pub use self::state::{Errors, Notice};
