//! Answer42's `rag_` tools, with its parameters and result keys, answered from onecarta's store.

mod arguments;
mod infobase;
mod lookups;
mod registry;
mod snapshots;
mod sources;

use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    let mut all = sources::operations();
    all.extend(snapshots::operations());
    all.push(infobase::operation());
    all.extend(lookups::operations());
    all
}
