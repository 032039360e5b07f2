//! `check`.

use clap::{Args, ValueEnum};
use onecarta_query::check::{Report, check_with_notes, read_baseline};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::console::Output;
use crate::operation::{Call, CommandCall, Effect, Group, InputPath, Operation, Status};
use crate::render::ci;

pub fn operation() -> Operation {
    Operation::new("check", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .may_take_long()
        .on_command_line(command)
}

/// Find what is broken in the configuration and between it and its extensions
#[derive(Args, Deserialize, JsonSchema)]
struct Check {
    /// An earlier report in the json, sarif or gitlab format, whose findings are accepted
    #[arg(long, value_name = "FILE")]
    baseline: Option<InputPath>,
}

fn run(asked: Check, call: &Call) -> Result<Answer<Report>> {
    let baseline = match &asked.baseline {
        Some(file) => read_baseline(file.allowed(call)?)?,
        None => Vec::new(),
    };
    call.verified_answer(|snapshot| {
        check_with_notes(snapshot, &call.notes(), &baseline, &*call.progress())
    })
}

#[derive(Args)]
struct CheckCommand {
    #[command(flatten)]
    check: Check,

    /// How to print the findings [default: text, or json with --json]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// The least severity of a new finding that exits with 1
    #[arg(long, value_enum, value_name = "SEVERITY", default_value_t = FailOn::Warning)]
    fail_on: FailOn,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Junit,
    /// GitLab Code Quality
    Gitlab,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    Warning,
    Error,
    Never,
}

fn command(asked: CheckCommand, call: &CommandCall) -> Result<Status> {
    let output = call.output;
    if output.json && matches!(asked.format, Some(Format::Text | Format::Junit)) {
        let message =
            "--json goes with the formats json, sarif and gitlab; leave one of the flags out";
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    let has_baseline = asked.check.baseline.is_some();
    let answer = run(asked.check, call)?;
    let report = &answer.result;
    let status = match asked.format {
        None | Some(Format::Text) => output.write(&answer),
        Some(Format::Json) => Output { json: true }.write(&answer),
        Some(Format::Sarif) => output.document(&ci::sarif(report, has_baseline)),
        Some(Format::Gitlab) => output.document(&ci::gitlab(report)),
        Some(Format::Junit) => output.document(&ci::junit(&answer)),
    };
    output.warn_if_stale(answer.stale.as_ref());
    Ok(status.or_findings(match asked.fail_on {
        FailOn::Warning => report.errors + report.warnings > 0,
        FailOn::Error => report.errors > 0,
        FailOn::Never => false,
    }))
}
