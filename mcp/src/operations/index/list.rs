//! `list`.

use clap::Args;
use onecarta_query::list::{ListOptions, Listed, list};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation, one_or_many};

pub fn operation() -> Operation {
    Operation::new("list", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// List the objects or members of a kind by property, type or name, with chosen columns
///
/// Use it for "which documents have…" or "which jobs are on", in place of many lookups. Example:
/// `{"kind": "ScheduledJob", "where": ["Use=true"], "show": ["Schedule"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct List {
    /// Such as Document, ScheduledJob or Form; Field is any field
    kind: Option<String>,

    /// Only in this object, subsystem or extension
    #[arg(long = "in", value_name = "NAME")]
    #[serde(rename = "in")]
    within: Option<String>,

    /// KEY=VALUE or KEY!=VALUE, with * for any text. A key is Name, Synonym, Type, Origin, a
    /// property, or a kind of member, as in Field=Склад
    #[arg(long = "where", value_name = "KEY=VALUE")]
    #[serde(rename = "where", default, deserialize_with = "one_or_many")]
    conditions: Vec<String>,

    /// The keys to give as columns
    #[arg(long = "show", value_name = "KEY", value_delimiter = ',')]
    #[serde(rename = "show", default, deserialize_with = "one_or_many")]
    columns: Vec<String>,
}

fn run(asked: List, call: &Call) -> Result<Answer<Listed>> {
    let options = ListOptions {
        kind: asked.kind.as_deref(),
        within: asked.within.as_deref(),
        conditions: &asked.conditions,
        columns: &asked.columns,
    };
    call.answer(|snapshot| list(snapshot, options))
}
