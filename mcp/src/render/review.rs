//! `check` and `diff` as text.

use onecarta_driver::features::{FeatureReport, StepCounts};
use onecarta_query::Answer;
use onecarta_query::check::{Finding, Report, RuleCount};
use onecarta_query::diff::{Change, ChangeKind, Detail, Diff, Risk, RiskKind};

use super::causes::grouped;
use super::page::{Page, Render};
use super::phrases::{join, mark, some_of};

/// Of those that an extension inserts into one method. The JSON has them all.
const MOST_LINES: usize = 12;
const FEW_FINDINGS: usize = 5;

impl Render for Answer<FeatureReport> {
    fn render(&self, page: &mut Page) {
        let StepCounts {
            total,
            checked,
            without_names,
            unfollowed,
            unknown,
        } = self.result.steps;
        page.line(format!(
            "Steps: {total}; checked: {checked}, naming nothing: {without_names}, in a form that is \
             not known: {unfollowed}, of unknown phrasing: {unknown}"
        ));
        report_lines(&self.result.report, &self.snapshot, page);
    }

    fn has_findings(&self) -> bool {
        self.result.report.errors + self.result.report.warnings > 0
    }
}

fn report_lines(report: &Report, snapshot: &str, page: &mut Page) {
    let Report {
        errors,
        warnings,
        known,
        fixed,
        notes,
        summary,
        findings,
    } = report;
    let baseline = mark(
        known + fixed > 0,
        &format!("; in the baseline: {known} more, and {fixed} fixed"),
    );
    page.line(format!(
        "Errors: {errors}, warnings: {warnings}{baseline}; snapshot {snapshot}"
    ));
    page.remarks("Note", notes);
    // A few findings are their own summary.
    if errors + warnings > FEW_FINDINGS {
        page.rows(summary.iter().map(summary_row));
        page.line("");
    }
    let new = findings.iter().filter(|finding| !finding.known);
    for group in grouped(new, |finding| (&finding.cause, finding.alike)) {
        for finding in group.shown {
            finding_lines(finding, page);
        }
        if let Some(summary) = &group.summary {
            page.line(summary);
        }
    }
}

impl Render for Answer<Report> {
    fn render(&self, page: &mut Page) {
        report_lines(&self.result, &self.snapshot, page);
    }

    fn has_findings(&self) -> bool {
        self.result.errors + self.result.warnings > 0
    }
}

pub(super) fn finding_lines(finding: &Finding, page: &mut Page) {
    page.line(format!(
        "{}:{}: {} [{}]",
        finding.path,
        finding.line,
        finding.severity.name(),
        finding.rule.id()
    ));
    page.line(format!("  {}: {}", finding.name, finding.message));
    // The details of a finding in code are names.
    if finding.rule.id().starts_with("code-") && !finding.details.is_empty() {
        return page.line(format!("    did you mean {}?", finding.details.join(", ")));
    }
    for line in &finding.details {
        page.line(format!("    {line}"));
    }
}

fn summary_row(count: &RuleCount) -> [String; 5] {
    [
        count.origin.clone(),
        count.severity.name().to_owned(),
        count.rule.id().to_owned(),
        count.findings.to_string(),
        mark(
            count.causes < count.findings,
            &format!("causes: {}", count.causes),
        ),
    ]
}

fn risks(summary: &[Risk], page: &mut Page) {
    let by_kind = || summary.chunk_by(|left, right| left.risk == right.risk);
    if summary.len() > FEW_FINDINGS {
        let counts: Vec<String> = by_kind()
            .map(|same| format!("{} {}", same[0].risk.name(), same.len()))
            .collect();
        page.line(format!("By risk: {}", counts.join(", ")));
    }
    for same in by_kind() {
        let heading = match same[0].risk {
            RiskKind::Replaced => "Replaced",
            RiskKind::Changed => "Changed, and checked against the base's text",
            RiskKind::Shared => "Touched by another extension too",
            RiskKind::Wrapped => "Wrapped",
            RiskKind::Data => "Data",
            RiskKind::Form => "Forms",
            RiskKind::Other => "Other changes",
        };
        let mut rows = Vec::new();
        for risk in same {
            let by = risk
                .by
                .as_ref()
                .map(|by| format!("by {by}"))
                .unwrap_or_default();
            rows.push([join([risk.name.clone(), by, some_of(&risk.details)])]);
            for (sign, lines) in [('-', &risk.deleted), ('+', &risk.inserted)] {
                rows.extend(
                    lines
                        .iter()
                        .take(MOST_LINES)
                        .map(|line| [format!("  {sign} {line}")]),
                );
                if lines.len() > MOST_LINES {
                    rows.push([format!(
                        "  {sign} … {} more lines",
                        lines.len() - MOST_LINES
                    )]);
                }
            }
        }
        page.section(&format!("{heading}: {}", same.len()), rows);
    }
}

impl Render for Answer<Diff> {
    fn render(&self, page: &mut Page) {
        let Diff {
            from,
            extension,
            notes,
            summary,
            changes,
        } = &self.result;
        page.line(match (from, extension) {
            (_, Some(extension)) => {
                format!("Changes by {extension} in the snapshot {}", self.snapshot)
            }
            (from, _) => format!(
                "Changes from {} to {}",
                from.as_deref().unwrap_or_default(),
                self.snapshot
            ),
        });
        risks(summary, page);
        match (summary.is_empty(), changes.is_empty()) {
            (true, true) => page.line("None."),
            (false, false) => page.lines("\nAll changes"),
            _ => {}
        }
        change_lines(changes, page);
        page.remarks("Note", notes);
    }
}

pub(super) fn change_lines(changes: &[Change], page: &mut Page) {
    for change in changes {
        page.line(match change.change {
            ChangeKind::Added => format!("+ {}", change.name),
            ChangeKind::Removed => format!("- {}", change.name),
            ChangeKind::Changed => format!("~ {}", change.name),
            ChangeKind::Renamed => {
                format!(
                    "> {}, renamed from {}",
                    change.name,
                    change.old_name.as_deref().unwrap_or_default()
                )
            }
            ChangeKind::Adopted => format!("= {}, adopted", change.name),
        });
        for detail in &change.details {
            page.line(format!("    {}", describe(detail, change.change)));
        }
        let other_forms: Vec<_> = change
            .forms
            .iter()
            .filter(|form| !change.name.starts_with(*form))
            .cloned()
            .collect();
        if !other_forms.is_empty() {
            page.line(format!("    Forms: {}", some_of(&other_forms)));
        }
    }
}

fn describe(
    Detail {
        property,
        before,
        after,
        removed,
        added,
    }: &Detail,
    change: ChangeKind,
) -> String {
    let signed = |sign, entries: &[String]| {
        mark(!entries.is_empty(), &format!(" {sign}{}", some_of(entries)))
    };
    let is_new = matches!(change, ChangeKind::Added | ChangeKind::Adopted);
    match (before, after) {
        (None, None) if removed.is_empty() && added.is_empty() => format!("{property} differs"),
        (None, None) => format!(
            "{property}:{}{}",
            signed("- ", removed),
            signed(if is_new { "" } else { "+ " }, added)
        ),
        (None, Some(after)) => format!("{property}: {after}"),
        (Some(before), after) => format!(
            "{property}: {before} -> {}",
            after.as_deref().unwrap_or("(default)")
        ),
    }
}
