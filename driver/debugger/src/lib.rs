//! Debugs 1C code through `dbgs`, the platform's debug server. It is experimental.
//!
//! `wire` is the protocol. `sources` turns its ids into files, and `breakpoints` names into lines.
//! Start at [`Debugger`], over which `dap` speaks the Debug Adapter Protocol.

mod breakpoints;
pub mod dap;
mod programs;
mod session;
mod sources;
mod stop;
pub mod wire;

pub use self::breakpoints::{Breakpoint, Location, Wish};
pub use self::session::{Debugger, Errors, Notice, Order, Resume, Server};
pub use self::sources::Sources;
pub use self::stop::{Frame, Reason, Scope, SourceLine, Stop, Thread, Variable, Variables};
