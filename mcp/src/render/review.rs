//! `check` and `diff` as text.

use onecarta_query::Answer;
use onecarta_query::check::Report;
use onecarta_query::diff::{ChangeKind, Detail, Diff};

use super::causes::grouped;
use super::page::{Page, Render};
use super::phrases::{mark, some_of};

impl Render for Answer<Report> {
    fn render(&self, page: &mut Page) {
        let Report {
            errors,
            warnings,
            known,
            fixed,
            notes,
            findings,
        } = &self.result;
        let new = findings.iter().filter(|finding| !finding.known);
        for group in grouped(new, |finding| Some((&finding.cause, finding.alike?))) {
            for finding in group.shown {
                page.line(format!(
                    "{}:{}: {} [{}]",
                    finding.path,
                    finding.line,
                    finding.severity.name(),
                    finding.rule.id()
                ));
                page.line(format!("  {}: {}", finding.name, finding.message));
                for line in &finding.details {
                    page.line(format!("    {line}"));
                }
            }
            if let Some(summary) = &group.summary {
                page.line(summary);
            }
        }
        let baseline = mark(
            known + fixed > 0,
            &format!("; in the baseline: {known} more, and {fixed} fixed"),
        );
        page.line(format!(
            "Errors: {errors}, warnings: {warnings}{baseline}; snapshot {}",
            self.snapshot
        ));
        page.remarks("Note", notes);
    }

    fn has_findings(&self) -> bool {
        self.result.errors + self.result.warnings > 0
    }
}

impl Render for Answer<Diff> {
    fn render(&self, page: &mut Page) {
        let Diff {
            from,
            extension,
            notes,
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
        if changes.is_empty() {
            page.line("None.");
        }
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
        page.remarks("Note", notes);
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
