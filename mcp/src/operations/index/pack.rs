//! `pack`.

use clap::Args;
use onecarta_query::pack::{Packed, pack};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation, OutputPath};

pub fn operation() -> Operation {
    Operation::new("pack", Group::Index, Effect::WritesFiles, run)
        .reads_snapshot()
        .may_take_long()
}

/// Write the snapshot as one file that needs no sources
///
/// Use it to hand a snapshot to someone who lacks the sources. Example: `{"file": "erp.onecarta"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Pack {
    file: OutputPath,
}

fn run(asked: Pack, call: &Call) -> Result<Answer<Packed>> {
    let file = asked.file.allowed(call)?;
    call.answer(|snapshot| pack(snapshot, file, &*call.progress()))
}
