//! `check`.

use std::path::Path;

use clap::Args;
use onecarta_indexer::store::Snapshot;
use onecarta_query::check::{CheckOptions, Report, Rule, Severity, check_only, read_baseline};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::console::read_input;
use crate::operation::{
    Call, CommandCall, Effect, Group, InputPath, Operation, Status, one_or_many,
};
use crate::operations::delivery::check_on_platform;
use crate::operations::reporting::Reporting;

/// The largest real modules are under 20 MB.
const MAX_DRAFT_BYTES: usize = 64 << 20;

pub fn operation() -> Operation {
    Operation::new("check", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .may_take_long()
        .on_command_line(command)
}

/// Find what is broken in the configuration, its code and its extensions
///
/// Use it after every change, and to review an extension. Its summary comes first. Example: `{"in":
/// "МоеРасширение", "severity": "error"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Check {
    /// Only these objects, modules or methods
    #[arg(value_name = "NAME")]
    #[serde(default, deserialize_with = "one_or_many")]
    names: Vec<String>,

    /// Only this extension
    #[arg(long = "in", value_name = "EXTENSION")]
    #[serde(rename = "in")]
    layer: Option<String>,

    /// Only these rules; `code` stands for all of module text
    #[arg(long = "rule", value_name = "RULE", value_delimiter = ',')]
    #[serde(default, deserialize_with = "one_or_many")]
    rules: Vec<String>,

    /// Only errors, or only warnings: error or warning
    #[arg(long)]
    severity: Option<String>,

    /// Text to check in place of the one named module's; nothing is written
    #[arg(
        long,
        value_name = "FILE",
        help = "A file, or - for standard input, to check in place of the one named module's text"
    )]
    draft: Option<String>,

    /// An earlier report in the json, sarif or gitlab format, whose findings are accepted
    #[arg(long, value_name = "FILE")]
    baseline: Option<InputPath>,
}

fn run(asked: Check, call: &Call) -> Result<Answer<Report>> {
    let baseline = match &asked.baseline {
        Some(file) => read_baseline(file.allowed(call)?)?,
        None => Vec::new(),
    };
    let mut rules = Vec::new();
    for word in &asked.rules {
        rules.append(&mut Rule::named(word)?);
    }
    if rules.contains(&Rule::Platform) {
        return Err(Failure::new(
            Code::InvalidArgument,
            "only the platform checks that rule; use `check --platform`",
        ));
    }
    if rules.iter().any(|rule| Rule::of_features().contains(rule)) {
        let message = "that rule is of feature files; use `features check`";
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    let options = CheckOptions {
        names: &asked.names,
        layer: asked.layer.as_deref(),
        rules: &rules,
        severity: asked.severity.as_deref().map(Severity::named).transpose()?,
        draft: asked.draft.as_deref(),
        baseline: &baseline,
    };
    let check =
        |snapshot: &Snapshot| check_only(snapshot, &call.notes(), options, &*call.progress());
    if asked.draft.is_some() {
        // A draft is checked as it is typed, and looking at every source file would take longest.
        return call.with_code()?.answer(check);
    }
    if rules.iter().any(|rule| rule.is_of_code()) {
        return call.with_code()?.verified_answer(check);
    }
    call.verified_answer(check)
}

#[derive(Args)]
struct CheckCommand {
    #[command(flatten)]
    check: Check,

    #[command(flatten)]
    reporting: Reporting,

    /// Run the Designer's own checks in place of onecarta's
    #[arg(long, conflicts_with_all = ["names", "layer", "rules", "severity", "draft"])]
    platform: bool,

    /// With --platform, the base to check [default: the default one, else a scratch base]
    #[arg(long, requires = "platform")]
    base: Option<String>,
}

fn command(mut asked: CheckCommand, call: &CommandCall) -> Result<Status> {
    asked.reporting.check_flags(call.output)?;
    if let Some(file) = &asked.check.draft {
        asked.check.draft = Some(read_input(Path::new(file), "the draft", MAX_DRAFT_BYTES)?);
    }
    let has_baseline = asked.check.baseline.is_some();
    let answer = if asked.platform {
        check_on_platform(asked.base.as_deref(), asked.check.baseline.as_ref(), call)?
    } else {
        run(asked.check, call)?
    };
    Ok(asked.reporting.write(
        call.output,
        &answer,
        &answer,
        &Rule::of_sources(),
        has_baseline,
    ))
}
