//! An edit's outcome as text.

use onecarta_editor::Outcome;
use onecarta_editor::xsd::Exported;
use onecarta_query::Answer;

use super::page::{Page, Render};
use super::review::{change_lines, finding_lines};

/// A longer diff of an edit that is made is left to version control.
const MOST_DIFF_LINES: usize = 120;

impl Render for Answer<Outcome> {
    fn render(&self, page: &mut Page) {
        let outcome = &self.result;
        page.line(match (outcome.applied, outcome.files.is_empty()) {
            (true, _) => "Applied.",
            (false, true) => "Nothing to change.",
            (false, false) => "A dry run; nothing is written.",
        });
        change_lines(&outcome.changes, page);
        page.remarks("Note", &outcome.notes);

        if !outcome.findings.is_empty() {
            page.lines("\nNew findings");
        }
        for finding in &outcome.findings {
            finding_lines(finding, page);
        }
        page.section("Adopted", outcome.adopted.iter().map(|name| [name.clone()]));
        page.section(
            "Conflicts, left as they were",
            outcome.conflicts.iter().map(|one| [one.clone()]),
        );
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
        diff_lines(outcome, page);
        if !outcome.revision.is_empty() {
            page.line("");
            page.line(format!(
                "Snapshot {}, revision {}",
                self.snapshot, outcome.revision
            ));
        }
    }
}

fn diff_lines(outcome: &Outcome, page: &mut Page) {
    let count = outcome.diff.lines().count();
    if count == 0 {
        return;
    }
    page.line("");
    if outcome.applied && count > MOST_DIFF_LINES {
        return page.line(format!("The diff has {count} lines; the JSON has it."));
    }
    for line in outcome.diff.lines() {
        page.code_line(&line.replace('\u{feff}', ""));
    }
}

/// What is lost follows as comments, so that the output stays a schema.
impl Render for Answer<Exported> {
    fn render(&self, page: &mut Page) {
        let Exported {
            name, lost, text, ..
        } = &self.result;
        if text.is_empty() {
            page.line(format!("The schema of {name} is written."));
            return page.remarks("Lost", lost);
        }
        for line in text.lines() {
            page.code_line(line);
        }
        for line in lost {
            page.code_line(&format!("<!-- {} -->", line.replace("--", "- -")));
        }
    }
}
