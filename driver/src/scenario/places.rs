//! Where a scenario's file names things of the sources.

use onecarta_indexer::store::Snapshot;

use super::Scenario;
use crate::mention::{Mention, Spelling};

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl Scenario {
    /// `text` is what it was read from, and `file` goes into each mention.
    pub(crate) fn mentions(&self, snapshot: &Snapshot, text: &str, file: usize) -> Vec<Mention> {
        let mut starts = vec![0];
        starts.extend(text.match_indices('\n').map(|(at, _)| at + 1));
        let start_of = |line: usize| {
            starts
                .get(line.saturating_sub(1))
                .copied()
                .unwrap_or(text.len())
        };
        let fields_start = text.find("\nfields:").unwrap_or(text.len());
        // The first place from `from` on where `given` stands whole.
        let mention = |given: &str, from: usize, to: usize, name: &str| {
            let is_whole = |at: &usize| {
                !text[..*at].ends_with(is_name_letter)
                    && !text[at + given.len()..].starts_with(is_name_letter)
            };
            let mut places = text[from..to.max(from)]
                .match_indices(given)
                .map(|(at, _)| from + at);
            let found = places.find(is_whole);
            let at = found.unwrap_or(from);
            let line = starts.partition_point(|&start| start <= at);
            Mention {
                file,
                line: line as u32,
                column: text[start_of(line)..at].chars().count() as u32 + 1,
                span: found.map_or(0..0, |at| at..at + given.len()),
                name: name.to_owned(),
                element: None,
                spelling: Spelling::Dotted,
            }
        };
        let mut all = Vec::new();
        for named in self.check(snapshot).named {
            let line = self.steps[named.step].place.line;
            let next = self
                .steps
                .get(named.step + 1)
                .map(|next| start_of(next.place.line.max(line + 1)));
            all.push(Mention {
                element: named.element,
                spelling: named.spelling,
                ..mention(
                    &named.text,
                    start_of(line),
                    next.unwrap_or(text.len()),
                    &named.name,
                )
            });
        }
        for name in self.fields.keys() {
            all.push(mention(name, fields_start, text.len(), name));
        }
        all
    }
}
