//! Notes as text.

use onecarta_query::Answer;
use onecarta_query::memory::{
    Brief, Created, Label, Listed, Note, NoteProblem, Outcome, Recalled, Saved,
};

use super::page::{Page, Render};
use super::phrases::mark;

impl Render for Note {
    fn render(&self, page: &mut Page) {
        let date = self
            .date
            .as_ref()
            .map(|date| format!(", {date}"))
            .unwrap_or_default();
        page.line(format!(
            "  [{} {}{date}] {}{}",
            self.kind.name(),
            self.id,
            self.title,
            mark(self.cut, " (cut)")
        ));
        for stale in &self.stale {
            page.line(format!("    Stale: {stale}"));
        }
        if !self.anchors.is_empty() {
            page.line(format!("    On: {}", self.anchors.join(", ")));
        }
        for (label, value) in &self.parts {
            let text = if *label == Label::Details {
                value.clone()
            } else {
                format!("{}: {value}", label.name())
            };
            for line in text.lines() {
                page.line(format!("    {line}"));
            }
        }
    }
}

fn notes(page: &mut Page, heading: &str, notes: &[Note]) {
    if !notes.is_empty() {
        page.line(heading);
        for note in notes {
            note.render(page);
        }
    }
}

fn rest(page: &mut Page, more: usize, problems: &[NoteProblem]) {
    if more > 0 {
        page.line(format!("{more} more; `memory list` gives them."));
    }
    for problem in problems {
        page.line(format!(
            "Warning: {}:{}: {}.",
            problem.file, problem.line, problem.message
        ));
    }
}

impl Render for Recalled {
    fn render(&self, page: &mut Page) {
        notes(page, "The project's notes", &self.notes);
        rest(page, self.more, &self.problems);
    }
}

impl Render for Brief {
    fn render(&self, page: &mut Page) {
        let sections = [
            ("Plan", &self.plan),
            ("Open ends", &self.open_ends),
            ("Dead ends", &self.dead_ends),
            ("Latest", &self.latest),
        ];
        for (heading, section) in &sections {
            notes(page, heading, section);
        }
        if self.more == 0 && sections.iter().all(|(_, section)| section.is_empty()) {
            page.line("There are no notes yet; `memory add` saves one.");
        }
        rest(page, self.more, &self.problems);
    }
}

impl Render for Answer<Listed> {
    fn render(&self, page: &mut Page) {
        let Listed {
            folder,
            notes: listed,
            problems,
        } = &self.result;
        notes(page, &format!("In {folder}"), listed);
        if listed.is_empty() {
            page.line(format!("No such notes in {folder}."));
        }
        rest(page, 0, problems);
    }

    fn has_findings(&self) -> bool {
        self.result.notes.is_empty()
    }
}

impl Render for Saved {
    fn render(&self, page: &mut Page) {
        let place = self
            .note
            .source
            .as_ref()
            .map(|source| format!("{}:{}", source.file, source.line))
            .unwrap_or_default();
        page.line(match self.outcome {
            Outcome::Added => format!("Added at {place}."),
            Outcome::Duplicate => {
                format!("Not added: the note at {place} says the same. If it does not, use force.")
            }
            Outcome::Confirmed => format!("Confirmed at {place}."),
            Outcome::Closed => format!("Closed at {place}."),
            Outcome::Removed => format!("Removed from {place}."),
        });
        self.note.render(page);
    }
}

impl Render for Created {
    fn render(&self, page: &mut Page) {
        page.line(format!(
            "The notes are in {}; {} files are new. Put this in AGENTS.md or CLAUDE.md:",
            self.folder,
            self.created.len()
        ));
        page.line("");
        page.lines(&self.instructions);
    }
}
