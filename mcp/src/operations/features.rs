//! `features check`.

use clap::Args;
use onecarta_driver::features::{FeatureReport, check};
use onecarta_query::check::{Rule, read_baseline};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::reporting::Reporting;
use crate::operation::{
    Call, CommandCall, Effect, Group, InputPath, Operation, Status, one_or_many,
};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::heading("features", "Work with Vanessa Automation's feature files"),
        Operation::new("features check", Group::Index, Effect::Reads, run)
            .reads_snapshot()
            .may_take_long()
            .on_command_line(command),
    ]
}

/// Find the links, elements, columns and values in feature files that the sources lack
///
/// Use it after changing a form, before Vanessa's long run. Example: `{"paths": ["features"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct CheckFeatures {
    /// Files, or folders of .feature files; include those with exported scenarios
    #[arg(value_name = "PATH", required = true)]
    #[serde(deserialize_with = "one_or_many")]
    paths: Vec<InputPath>,

    /// An earlier report, whose findings are accepted
    #[arg(long, value_name = "FILE")]
    baseline: Option<InputPath>,
}

fn run(asked: CheckFeatures, call: &Call) -> Result<Answer<FeatureReport>> {
    let baseline = match &asked.baseline {
        Some(file) => read_baseline(file.allowed(call)?)?,
        None => Vec::new(),
    };
    let paths = InputPath::all_allowed(&asked.paths, call)?;
    call.with_code()?
        .verified_answer(|snapshot| check(snapshot, &paths, &baseline, &*call.progress()))
}

#[derive(Args)]
struct CheckCommand {
    #[command(flatten)]
    check: CheckFeatures,

    #[command(flatten)]
    reporting: Reporting,
}

fn command(asked: CheckCommand, call: &CommandCall) -> Result<Status> {
    asked.reporting.check_flags(call.output)?;
    let has_baseline = asked.check.baseline.is_some();
    let answer = run(asked.check, call)?;
    let report = Answer {
        snapshot: answer.snapshot.clone(),
        result: answer.result.report.clone(),
        stale: answer.stale.clone(),
    };
    Ok(asked.reporting.write(
        call.output,
        &answer,
        &report,
        &Rule::of_features(),
        has_baseline,
    ))
}
