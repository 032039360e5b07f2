//! `snapshots`: listing them, choosing the default one, and dropping one.

use clap::Args;
use onecarta_query::Result;
use onecarta_query::stats::{Snapshots, snapshots};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, CommandCall, Effect, Group, Operation, Whole};

pub fn operation() -> Operation {
    Operation::new("snapshots", Group::Index, Effect::Reads, run)
}

pub fn list_command() -> Operation {
    Operation::command_only("snapshots list", Effect::Reads, list)
}

pub fn default_command() -> Operation {
    Operation::command_only("snapshots default", Effect::WritesStore, make_default)
}

pub fn drop_command() -> Operation {
    Operation::command_only("snapshots drop", Effect::WritesStore, remove)
}

/// List the snapshots
///
/// Use it to learn which names the argument `snapshot` takes. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct List {}

fn run(_: List, call: &Call) -> Result<Whole<Snapshots>> {
    snapshots(call.store()).map(Whole)
}

fn list(asked: List, call: &CommandCall) -> Result<Whole<Snapshots>> {
    call.refuse_source_flag()?;
    run(asked, call)
}

/// Make a snapshot the default one
#[derive(Args)]
struct MakeDefault {
    name: String,
}

fn make_default(asked: MakeDefault, call: &CommandCall) -> Result<Whole<Snapshots>> {
    call.refuse_source_flag()?;
    call.store().set_default(&asked.name, &*call.progress())?;
    run(List {}, call)
}

/// Remove a snapshot; its sources are not touched
#[derive(Args)]
struct Remove {
    name: String,
}

fn remove(asked: Remove, call: &CommandCall) -> Result<Whole<Snapshots>> {
    call.refuse_source_flag()?;
    call.store().remove(&asked.name, &*call.progress())?;
    run(List {}, call)
}

/// For a command that has just made the snapshot `name`.
pub fn remark_if_not_default(name: &str, call: &CommandCall) -> Result<()> {
    if call
        .store()
        .catalog()?
        .default
        .is_some_and(|default| default != name)
    {
        call.remark(&format!(
            "It is not the default snapshot: add --snapshot {name:?}, or run `onecarta snapshots \
             default {name:?}`."
        ));
    }
    Ok(())
}
