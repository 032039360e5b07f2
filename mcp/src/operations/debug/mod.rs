//! The debugger: its tools, and the command that an editor runs.

mod adapter;
mod breakpoints;
mod looking;
mod running;
mod starting;

pub use self::starting::start_debugger;
use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let mut all = vec![adapter::operation()];
    all.extend(starting::operations());
    all.extend(breakpoints::operations());
    all.extend(running::operations());
    all.extend(looking::operations());
    all
}
