//! The operations that take sources to an infobase, and bring its changes back.

mod artifacts;
mod bases;
mod check;
mod exchange;
mod repository;
mod running;
mod support;

pub use self::check::check_on_platform;
use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let mut all = bases::operations();
    all.extend(exchange::operations());
    all.extend(artifacts::operations());
    all.push(check::operation());
    all.extend(repository::operations());
    all.extend(support::operations());
    all
}
