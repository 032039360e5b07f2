//! Building snapshots, and asking them.

mod build;
mod calls;
mod check;
mod code;
mod diff;
mod export;
mod fields;
mod form;
mod graph;
mod grep;
mod link;
mod list;
mod pack;
mod picture;
mod query;
mod rights;
mod search;
mod show;
mod snapshots;
mod stats;
mod syntax;
mod unpack;
mod usages;
mod xsd;

use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    vec![
        build::operation(),
        search::operation(),
        show::operation(),
        list::operation(),
        form::operation(),
        fields::operation(),
        link::operation(),
        usages::operation(),
        rights::operation(),
        graph::operation(),
        code::operation(),
        calls::operation(),
        grep::operation(),
        syntax::operation(),
        query::operation(),
        stats::operation(),
        snapshots::operation(),
        snapshots::list_command(),
        snapshots::default_command(),
        snapshots::drop_command(),
        check::operation(),
        diff::operation(),
        pack::operation(),
        unpack::operation(),
        xsd::operation(),
        export::command(),
        export::tool(),
    ]
}
