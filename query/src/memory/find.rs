//! Search with the notes: those that have the query's words, and the glossary's names for things.

use std::cmp::Reverse;

use onecarta_indexer::model::name::{fold_char, words};
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::text::{is_stop_word, term};
use rustc_hash::FxHashMap;

use super::Notes;
use super::anchor::{Locator, Target};
use super::markdown::{Entry, Parsed};
use super::recall::fitted;
use crate::note::{Label, NoteKind};
use crate::search::{Alias, Glossary, Hits, SearchOptions, search_with};
use crate::{Answer, Result};

const MOST_NOTES: usize = 5;
const MOST_WORDS: usize = 32;

/// The distinct terms of a text, in order.
pub(super) fn terms(text: &str) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for term in words(text).filter(|word| !is_stop_word(word)).map(term) {
        if !all.contains(&term) {
            all.push(term);
        }
    }
    all
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    /// Of the query, by the weight of its words.
    share: f32,
    /// The share that the title or the symptom has.
    in_head: f32,
}

impl Score {
    pub fn is_found(self) -> bool {
        self.share > 0.5
    }

    /// Sorts the best first.
    pub fn order(self) -> Reverse<u32> {
        Reverse(((self.share + self.in_head) * 1000.0) as u32)
    }
}

/// Finds a query's words in texts. Only words that start like one of them are stemmed, and each
/// only once.
pub(super) struct Finder<'t> {
    terms: Vec<String>,
    starts: Vec<[Option<char>; 2]>,
    seen: FxHashMap<&'t str, u32>,
}

fn start_of(word: &str) -> [Option<char>; 2] {
    let mut letters = word.chars().map(fold_char);
    [letters.next(), letters.next()]
}

impl<'t> Finder<'t> {
    pub fn new(text: &str) -> Finder<'t> {
        let mut terms = terms(text);
        terms.truncate(MOST_WORDS);
        Finder {
            starts: terms.iter().map(|term| start_of(term)).collect(),
            terms,
            seen: FxHashMap::default(),
        }
    }

    /// The words that `text` has, as bits.
    fn found_in(&mut self, text: &'t str) -> u32 {
        let bit = |word: &str| {
            self.terms
                .iter()
                .position(|known| *known == term(word))
                .map_or(0, |at| 1 << at)
        };
        let likely = words(text).filter(|word| self.starts.contains(&start_of(word)));
        likely.fold(0, |found, word| {
            found | *self.seen.entry(word).or_insert_with(|| bit(word))
        })
    }

    pub fn scores(&mut self, entries: &[&Entry<'t>]) -> Vec<Score> {
        let found_in_entry = |entry: &&Entry<'t>| {
            let mut in_head = self.found_in(entry.title);
            let mut anywhere = 0;
            for (label, text) in entry.texts() {
                *if matches!(label, Label::Symptom | Label::Aliases) {
                    &mut in_head
                } else {
                    &mut anywhere
                } |= self.found_in(text);
            }
            (in_head, anywhere | in_head)
        };
        let found: Vec<(u32, u32)> = entries.iter().map(found_in_entry).collect();
        let rarity = |at: usize| {
            let count = found
                .iter()
                .filter(|(_, anywhere)| anywhere >> at & 1 == 1)
                .count();
            // A word that no note has must not outweigh those that some have.
            if count == 0 {
                0.7
            } else {
                (1.0 + entries.len() as f32 / count as f32).ln()
            }
        };
        let weights: Vec<f32> = (0..self.terms.len()).map(rarity).collect();
        let weight = |bits: u32| {
            (0..)
                .zip(&weights)
                .filter(|(at, _)| bits >> at & 1 == 1)
                .map(|(_, one)| one)
                .sum::<f32>()
        };
        let whole = weight(u32::MAX).max(f32::EPSILON);
        found
            .iter()
            .map(|&(in_head, anywhere)| Score {
                share: weight(anywhere) / whole,
                in_head: weight(in_head) / whole,
            })
            .collect()
    }
}

/// What a glossary entry calls its anchors: the title up to a dash or a colon, and its `Aliases`.
pub(super) fn spellings<'t>(entry: &Entry<'t>) -> impl Iterator<Item = &'t str> {
    let term = [" — ", " – ", " - ", ": ", " = "]
        .iter()
        .fold(entry.title, |term, mark| {
            term.split(mark).next().unwrap_or(term)
        });
    let others = entry
        .texts()
        .filter(|(label, _)| *label == Label::Aliases)
        .map(|(_, aliases)| aliases);
    std::iter::once(term)
        .chain(others)
        .flat_map(|text| text.split([',', ';', '(', ')', '\n']))
}

fn glossary<'s, 't>(
    snapshot: &'s Snapshot,
    entries: &[&Entry<'t>],
    finder: &mut Finder<'t>,
) -> Result<Glossary<'s>> {
    let mut aliases = Vec::new();
    let mut synonyms = Vec::new();
    let mut all_objects = None;
    for entry in entries.iter().filter(|entry| entry.kind == NoteKind::Term) {
        let mentioned: Vec<_> = spellings(entry)
            .filter(|spelling| finder.found_in(spelling) != 0)
            .collect();
        let all: Vec<String> = spellings(entry)
            .map(|one| one.trim().to_owned())
            .filter(|one| !one.is_empty())
            .collect();
        if !mentioned.is_empty() && all.len() > 1 {
            synonyms.push(all);
        }
        for spelling in mentioned.into_iter().filter(|spelling| {
            terms(spelling)
                .iter()
                .all(|term| finder.terms.contains(term))
        }) {
            for (anchor, _) in entry.anchors() {
                let target = match Target::named(snapshot, anchor.name) {
                    Ok(target) => Some(target),
                    Err(_) => {
                        let locator = all_objects
                            .take()
                            .map_or_else(|| Locator::of_all(snapshot), Ok)?;
                        all_objects
                            .insert(locator)
                            .locate(anchor)
                            .ok()
                            .map(|located| located.target)
                    }
                };
                if let Some(Target::Thing(found, _) | Target::Method(found, ..)) = target {
                    aliases.push(Alias {
                        spelling: spelling.trim().to_owned(),
                        found,
                    });
                }
            }
        }
    }
    Ok(Glossary { aliases, synonyms })
}

impl Notes {
    /// `search`, in which a glossary term finds its anchor, with the notes that fit the words too.
    pub fn search(
        &self,
        snapshot: &Snapshot,
        text: &str,
        options: SearchOptions<'_>,
    ) -> Result<Answer<Hits>> {
        let Parsed {
            entries, problems, ..
        } = self.parse();
        let entries: Vec<_> = entries.iter().filter(|entry| !entry.is_past()).collect();
        let mut finder = Finder::new(text);
        let mut answer = search_with(
            snapshot,
            text,
            options,
            &glossary(snapshot, &entries, &mut finder)?,
        )?;
        if let Some(meant) = answer.result.searched_for.clone() {
            finder = Finder::new(&meant);
            answer = search_with(
                snapshot,
                &meant,
                options,
                &glossary(snapshot, &entries, &mut finder)?,
            )?;
            answer.result.searched_for = Some(meant);
        }
        if options.kind.is_none() {
            let mut scored: Vec<_> = finder.scores(&entries).into_iter().zip(entries).collect();
            scored.retain(|(score, _)| score.is_found());
            scored.sort_by_cached_key(|(score, entry)| {
                (score.order(), entry.kind, Reverse(entry.recency()))
            });
            let best = scored
                .iter()
                .take(MOST_NOTES.min(options.limit))
                .map(|(_, entry)| entry.note());
            answer.result.memory = fitted(best, &problems);
            answer.result.memory.more = scored.len() - answer.result.memory.notes.len();
        }
        Ok(answer)
    }
}
