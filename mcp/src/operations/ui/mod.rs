//! UI sessions, and the driver's actions in them.

mod actions;
mod start;
mod status;
mod stopping;

pub use self::start::adopt;
use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let mut all = vec![start::operation()];
    all.extend(status::operations());
    all.extend(actions::operations());
    all
}
