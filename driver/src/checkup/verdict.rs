//! A report of the checks, summed up for its reader.

use std::path::Path;

use onecarta_indexer::display_path;
use serde::Serialize;

use super::check::Check;
use super::report::Report;
use crate::seam::REHEARSAL;

#[derive(Serialize)]
#[non_exhaustive]
pub struct Verdict {
    pub passed: bool,
    pub platform: String,
    /// No 1C was involved.
    pub rehearsal: bool,
    pub checks: usize,
    /// 0 if the live extension was not tried, for lack of `ibsrv`.
    pub extension_checks: usize,
    pub delivery_checks: usize,
    pub failures: Vec<String>,
    /// The report's file.
    pub report: String,
}

impl Verdict {
    pub fn of(report: &Report, file: &Path) -> Verdict {
        let extension_checks: &[Check] = match &report.extension {
            Some(Ok(checks)) => checks,
            _ => &[],
        };
        let delivery_checks: &[Check] = match &report.delivery {
            Some(Ok(delivery)) => &delivery.checks,
            _ => &[],
        };
        let mut failures = Vec::from_iter(report.start_failure.clone());
        for (number, check) in (1..).zip(
            report
                .checks
                .iter()
                .chain(extension_checks)
                .chain(delivery_checks),
        ) {
            if !check.passed {
                failures.push(format!("check {number}, {}: {}", check.tool, cause(check)));
            }
        }
        if let Some(Err(cause)) = &report.extension {
            failures.push(format!("the live extension: {cause}"));
        }
        if let Some(Err(cause)) = &report.delivery {
            failures.push(format!("delivery: {cause}"));
        }
        if let Some(Err(cause)) = &report.screenshot {
            failures.push(cause.clone());
        }
        Verdict {
            passed: report.has_passed(),
            platform: report.platform.clone(),
            rehearsal: report.platform == REHEARSAL,
            checks: report.checks.len(),
            extension_checks: extension_checks.len(),
            delivery_checks: delivery_checks.len(),
            failures,
            report: display_path(file),
        }
    }
}

fn cause(check: &Check) -> String {
    let result = &check.result;
    let places = [
        &result["error"]["message"],
        &result["error"],
        &result["bases"][0]["error"],
    ];
    match places.into_iter().find_map(|place| place.as_str()) {
        Some(message) => message.to_owned(),
        None => format!("its result lacks {}", check.expected),
    }
}
