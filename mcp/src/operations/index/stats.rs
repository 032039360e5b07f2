//! `stats`.

use clap::Args;
use onecarta_query::stats::{Stats, stats};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("stats", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// Count what a snapshot holds, and list its layers and problems
///
/// Use it to see a configuration's size and extensions, or why a file was not read. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct StatsOf {}

fn run(_: StatsOf, call: &Call) -> Result<Answer<Stats>> {
    call.verified_answer(stats)
}
