//! `check`.

use std::path::Path;

use clap::{Args, ValueEnum};
use onecarta_indexer::store::Snapshot;
use onecarta_query::check::{CheckOptions, Report, Rule, Severity, check_only, read_baseline};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::console::{Output, read_input};
use crate::operation::{
    Call, CommandCall, Effect, Group, InputPath, Operation, Status, one_or_many,
};
use crate::operations::delivery::check_on_platform;
use crate::render::ci;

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

    /// How to print the findings [default: text, or json with --json]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// The least severity of a new finding that exits with 1
    #[arg(long, value_enum, value_name = "SEVERITY", default_value_t = FailOn::Warning)]
    fail_on: FailOn,

    /// Run the Designer's own checks in place of onecarta's
    #[arg(long, conflicts_with_all = ["names", "layer", "rules", "severity", "draft"])]
    platform: bool,

    /// With --platform, the base to check [default: the default one, else a scratch base]
    #[arg(long, requires = "platform")]
    base: Option<String>,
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

fn command(mut asked: CheckCommand, call: &CommandCall) -> Result<Status> {
    let output = call.output;
    if output.json && matches!(asked.format, Some(Format::Text | Format::Junit)) {
        let message =
            "--json goes with the formats json, sarif and gitlab; leave one of the flags out";
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    if let Some(file) = &asked.check.draft {
        asked.check.draft = Some(read_input(Path::new(file), "the draft", MAX_DRAFT_BYTES)?);
    }
    let has_baseline = asked.check.baseline.is_some();
    let answer = if asked.platform {
        check_on_platform(asked.base.as_deref(), asked.check.baseline.as_ref(), call)?
    } else {
        run(asked.check, call)?
    };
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
