//! The notes that the configuration has moved away from, for `check`.

use std::path::Path;

use onecarta_indexer::store::Snapshot;

use super::Notes;
use super::anchor::Locator;
use super::markdown::Parsed;
use crate::note::NoteKind;
use crate::rule::Rule;
use crate::{Code, Result};

pub(crate) struct NoteFinding {
    pub rule: Rule,
    /// The anchor, or the file.
    pub name: String,
    pub file: &'static str,
    pub line: u32,
    pub message: String,
    /// The anchor's new name, or those that it may have.
    pub names: Vec<String>,
}

impl Notes {
    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn findings(&self, snapshot: &Snapshot) -> Result<Vec<NoteFinding>> {
        let Parsed {
            entries, problems, ..
        } = self.parse();
        let finding = |problem: super::NoteProblem| {
            let super::NoteProblem {
                file,
                line,
                message,
            } = problem;
            NoteFinding {
                rule: Rule::NoteProblem,
                name: file.to_owned(),
                file,
                line,
                message,
                names: Vec::new(),
            }
        };
        let mut findings: Vec<_> = problems.into_iter().map(finding).collect();
        if entries.is_empty() {
            return Ok(findings);
        }
        let locator = Locator::of_all(snapshot)?;
        for entry in entries.iter().filter(|entry| !entry.is_past()) {
            for (anchor, line) in entry.anchors() {
                let note = format!("the note \"{}\"", entry.title);
                let confirm = format!("onecarta memory confirm {}", entry.id());
                let (rule, message, names) = match locator.locate(anchor) {
                    Err(failure) if failure.code == Code::Store => return Err(failure),
                    Err(failure) => {
                        let state = if failure.code == Code::Ambiguous {
                            "fits several things"
                        } else {
                            "is gone"
                        };
                        let message = format!(
                            "the anchor of {note} {state}; `{confirm} --anchor NAME` gives it \
                             another"
                        );
                        (Rule::NoteAnchorGone, message, failure.suggestions)
                    }
                    Ok(located) => match &located.new_name {
                        Some(name) => {
                            let message = format!(
                                "the anchor of {note} is now {name}; `{confirm}` follows it"
                            );
                            (Rule::NoteAnchorRenamed, message, vec![name.clone()])
                        }
                        // A journal tells what was, which no change makes wrong.
                        None if entry.kind == NoteKind::Journal
                            || !located.has_changed(snapshot)? =>
                        {
                            continue;
                        }
                        None => {
                            let message = format!(
                                "it has changed since {note} was written; if that still holds, \
                                 run `{confirm}`"
                            );
                            (Rule::NoteAnchorChanged, message, Vec::new())
                        }
                    },
                };
                findings.push(NoteFinding {
                    rule,
                    name: anchor.name.to_owned(),
                    file: entry.kind.file(),
                    line,
                    message,
                    names,
                });
            }
        }
        Ok(findings)
    }
}
