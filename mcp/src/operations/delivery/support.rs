//! `support verify` and `sync`.

use clap::Args;
use onecarta_deploy::support::SupportReport;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::running::{OneBase, delivering, in_context};
use crate::operation::{Call, Effect, Operation, Whole};
use crate::operations::abridging::shorten;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::heading("support", "Compare or load the rules of vendor support"),
        delivering(
            "support verify",
            Effect::ReadsBase,
            |asked: Verify, call| run(&asked.base, false, call),
        ),
        delivering("support sync", Effect::ChangesBase, |asked: Sync, call| {
            run(&asked.base, true, call)
        }),
    ]
}

/// Compare an infobase's rules of vendor support with the sources'
///
/// Use it when a base refuses an object as locked. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct Verify {
    #[command(flatten)]
    #[serde(flatten)]
    base: OneBase,
}

/// Load the sources' rules of vendor support into an infobase, and compare them again
///
/// Use it after changing an object's Support. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct Sync {
    #[command(flatten)]
    #[serde(flatten)]
    base: OneBase,
}

fn run(base: &OneBase, syncs: bool, call: &Call) -> Result<Whole<SupportReport>> {
    let mut report = in_context(call, |context| {
        onecarta_deploy::support::verify(context, base.name(), syncs)
    })?;
    if call.is_tool() {
        shorten(&mut report.differences, "differences", &mut report.notes);
    }
    Ok(Whole(report))
}
