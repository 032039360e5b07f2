//! Whole notes, chosen by id, kind, anchor or words.

use onecarta_indexer::display_path;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use super::Notes;
use super::anchor::Target;
use super::find::Finder;
use super::markdown::Parsed;
use super::recall::{Subject, matches};
use crate::note::{Note, NoteKind, NoteProblem};
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct Selection<'a> {
    pub id: Option<&'a str>,
    pub kind: Option<NoteKind>,
    /// Those on this thing and on all inside it.
    pub anchor: Option<&'a str>,
    /// Those that have most of these words.
    pub about: Option<&'a str>,
    /// Also those that are superseded or done.
    pub all: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Listed {
    pub folder: String,
    pub notes: Vec<Note>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<NoteProblem>,
}

impl Notes {
    /// `snapshot` is needed only for an anchor; without one, the answer's is empty.
    pub fn list(
        &self,
        snapshot: Option<&Snapshot>,
        selection: Selection<'_>,
    ) -> Result<Answer<Listed>> {
        let Parsed {
            mut entries,
            problems,
            ..
        } = self.parse();
        entries.retain(|entry| {
            selection.kind.is_none_or(|kind| kind == entry.kind)
                && selection
                    .id
                    .map_or(selection.all || !entry.is_past(), |id| id == entry.id())
        });
        if let Some(words) = selection.about {
            let mut scores = Finder::new(words)
                .scores(&entries.iter().collect::<Vec<_>>())
                .into_iter();
            entries.retain(|_| scores.next().is_some_and(|score| score.is_found()));
        }
        let notes = match (selection.anchor, snapshot) {
            (None, _) => entries.iter().map(|entry| entry.note()).collect(),
            (Some(_), None) => {
                return Err(Failure::new(
                    Code::NoSnapshot,
                    "an anchor needs a snapshot; run `onecarta index`",
                ));
            }
            (Some(name), Some(snapshot)) => {
                let subject = Subject::of(snapshot, &Target::named(snapshot, name)?);
                matches(snapshot, &entries, &subject)
                    .iter()
                    .map(|found| found.note(snapshot))
                    .collect()
            }
        };
        let snapshot = snapshot
            .map(|snapshot| snapshot.name().to_owned())
            .unwrap_or_default();
        Ok(Answer {
            snapshot,
            result: Listed {
                folder: display_path(&self.folder),
                notes,
                problems,
            },
            stale: None,
        })
    }
}
