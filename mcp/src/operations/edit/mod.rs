//! The operations that change sources.

mod batch;
mod content;
mod extension;
mod flags;
mod method;
mod new;
mod rights;
mod running;
mod things;

use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let summary = "Change the sources; each edit is checked before a file changes";
    let mut all = vec![Operation::heading("edit", summary)];
    all.extend(things::operations());
    all.extend(rights::operations());
    all.push(method::operation());
    all.extend(extension::operations());
    all.push(new::operation());
    all.extend(batch::operations());
    all
}
