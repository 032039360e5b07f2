//! `unpack`.

use clap::Args;
use onecarta_query::stats::{Stats, stats};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::snapshots::remark_if_not_default;
use crate::operation::{Call, CommandCall, Effect, Group, InputPath, Operation, Status};

pub fn operation() -> Operation {
    Operation::new("unpack", Group::Index, Effect::WritesStore, run)
        .may_take_long()
        .on_command_line(command)
}

/// Add a pack's snapshot to the store
///
/// Use it for a pack that you will ask often. Example: `{"file": "erp.onecarta"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Unpack {
    file: InputPath,

    /// The snapshot's name, if not the one that it was packed under
    #[arg(long)]
    name: Option<String>,
}

fn run(asked: Unpack, call: &Call) -> Result<Answer<Stats>> {
    let file = asked.file.allowed(call)?;
    let name = call.new_snapshot_name(asked.name.as_deref())?;
    call.check_replaceable(name)?;
    stats(&call.store().unpack(file, name, &*call.progress())?)
}

fn command(asked: Unpack, call: &CommandCall) -> Result<Status> {
    let answer = run(asked, call)?;
    let status = call.print(&answer);
    remark_if_not_default(&answer.snapshot, call)?;
    Ok(status)
}
