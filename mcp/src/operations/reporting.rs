//! How a command prints a report of findings, and which of them fail it.

use clap::{Args, ValueEnum};
use onecarta_query::check::{Report, Rule};
use onecarta_query::{Answer, Code, Failure, Result};
use serde::Serialize;

use crate::console::Output;
use crate::operation::Status;
use crate::render::{Render, ci};

#[derive(Args)]
#[group(skip)]
pub struct Reporting {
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

impl Reporting {
    pub fn check_flags(&self, output: Output) -> Result<()> {
        if output.json && matches!(self.format, Some(Format::Text | Format::Junit)) {
            let message =
                "--json goes with the formats json, sarif and gitlab; leave one of the flags out";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        Ok(())
    }

    /// `whole` is the result as text and as JSON; the formats of CI systems take only `findings`.
    pub fn write(
        &self,
        output: Output,
        whole: &(impl Render + Serialize),
        findings: &Answer<Report>,
        rules: &[Rule],
        has_baseline: bool,
    ) -> Status {
        let report = &findings.result;
        let status = match self.format {
            None | Some(Format::Text) => output.write(whole),
            Some(Format::Json) => Output { json: true }.write(whole),
            Some(Format::Sarif) => output.document(&ci::sarif(report, has_baseline)),
            Some(Format::Gitlab) => output.document(&ci::gitlab(report)),
            Some(Format::Junit) => output.document(&ci::junit(findings, rules)),
        };
        output.warn_if_stale(findings.stale.as_ref());
        status.or_findings(match self.fail_on {
            FailOn::Warning => report.errors + report.warnings > 0,
            FailOn::Error => report.errors > 0,
            FailOn::Never => false,
        })
    }
}
