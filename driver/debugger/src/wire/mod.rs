//! RDBG, the debug server's protocol: XML over HTTP. The vendor does not document it.
//!
//! Requests hold only elements that the Designer has been seen to send, or that two copies of the
//! schema agree on. Answers are read by local names, and what is unknown in them is passed over.

mod answer;
mod link;
mod request;
mod types;

pub use self::answer::{Answer, Evaluated, Event, Halt, Member, RawFrame, RawValue, Target};
pub use self::link::{Fault, Link};
pub use self::request::{Identity, Lines, Request};
pub use self::types::{Action, Calculation, ModuleId, PathItem, View};
