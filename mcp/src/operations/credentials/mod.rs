//! Saved logins. The command keeps a password out of the chat, so it is the better way to save one.

mod command;
mod results;
mod tools;

use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let mut all = vec![command::operation()];
    all.extend(tools::operations());
    all
}
