//! An edit's outcome as text.

use onecarta_editor::Outcome;
use onecarta_query::Answer;

use super::page::{Page, Render};
use super::review::{change_lines, finding_lines};

/// A longer diff of an edit that is made is left to version control.
const MOST_DIFF_LINES: usize = 120;

impl Render for Answer<Outcome> {
    fn render(&self, page: &mut Page) {
        let outcome = &self.result;
        let count = outcome.files.len();
        let verdict = match (outcome.applied, count) {
            (true, _) => "Applied",
            (false, 0) => "Nothing to change",
            (false, _) => "A dry run; nothing is written",
        };
        if outcome.revision.is_empty() {
            page.line(format!("{verdict}."));
        } else {
            page.line(format!(
                "{verdict}. Snapshot {}, revision {}.",
                self.snapshot, outcome.revision
            ));
        }
        change_lines(&outcome.changes, page);
        page.remarks("Note", &outcome.notes);

        if !outcome.findings.is_empty() {
            page.lines("\nNew findings");
        }
        for finding in &outcome.findings {
            finding_lines(finding, page);
        }
        page.section("Adopted", outcome.adopted.iter().map(|name| [name.clone()]));
        let uncertain = outcome.uncertain.iter();
        page.section(
            "Left as it is, though it may be a reference",
            uncertain.map(|place| [format!("{}:{}", place.file, place.line), place.text.clone()]),
        );

        let files = outcome.files.iter();
        page.section(
            "Files",
            files.map(|file| [file.change.name().to_owned(), file.file.clone()]),
        );
        if count == 0 {
            return;
        }
        page.line("");
        let lines = outcome.diff.lines().count();
        if outcome.applied && lines > MOST_DIFF_LINES {
            return page.line(format!("The diff has {lines} lines; the JSON has it."));
        }
        for line in outcome.diff.lines() {
            page.code_line(&line.replace('\u{feff}', ""));
        }
    }
}
