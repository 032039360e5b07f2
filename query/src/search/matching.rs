//! Which documents have the query's words, in which field and in which way.

use std::io;

use onecarta_indexer::model::name::{fold, words};
use onecarta_indexer::text::{Entry, Field, TextIndex, is_stop_word, term};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::spelling;
use super::spelling::NAMING;
use super::weights::{self, quality};
use super::words::{MAX_WORDS, Query, Word};
use crate::lookup::Thing;

/// A word that so few things have may itself be a slip.
const RARE: u32 = 3;

/// How a word of the query meets a word of a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// The same word, in any form.
    Word,
    Start,
    /// The thing has only the word's start, as `Физ`, or the initials of a few words, as `ИБ`.
    Clipped,
    Initials,
    /// Two words run together, the first of which may be cut short.
    Compound,
    Typo,
    /// With letters left out.
    Contraction,
    /// Another word with the same root.
    Root,
    /// Other words, which the thesaurus or the glossary gives for it.
    Meaning,
}

#[derive(Clone, Copy)]
pub struct Match {
    pub way: Way,
    /// In hundredths.
    pub quality: u8,
    /// How many of the thing's words it accounts for.
    pub span: u8,
}

/// What one document matched.
#[derive(Clone, Copy, Default)]
pub struct Matches {
    /// For each word, its best match in each of `NAMING`.
    pub named: [[Option<Match>; 2]; MAX_WORDS],
    /// As bits: the words that `named` has, those in its prose, and those of a glossary term for
    /// it.
    pub in_names: u16,
    pub in_text: u16,
    pub in_alias: u16,
    /// The query is all of its name or of a title.
    pub is_whole: bool,
}

impl Matches {
    pub fn words(&self) -> u16 {
        self.in_names | self.in_text | self.in_alias
    }
}

/// The positions of the bits that are set, from the lowest.
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The documents that match. Common words match tens of thousands, which is too many to hash.
pub struct Matched {
    /// For each document, its position in `all` plus one.
    slots: Vec<u32>,
    /// A bit for each slot that is taken, since going through all slots is slow.
    taken: Vec<u64>,
    all: Vec<Matches>,
    /// For each word: rare ones say more.
    pub weights: Vec<f32>,
}

impl Matched {
    pub fn find(index: &TextIndex, query: &Query, aliases: &[Alias<'_>]) -> io::Result<Matched> {
        let mut matched = Matched {
            slots: vec![0; index.end() as usize],
            taken: vec![0; index.end().div_ceil(u64::BITS) as usize],
            all: Vec::with_capacity(index.end() as usize / 4),
            weights: Vec::new(),
        };
        for (at, word) in query.words.iter().enumerate() {
            let documents = WordSearch {
                index,
                matched: &mut matched,
                word,
                at,
                documents: 0,
            }
            .seek(query.words.len() == 1)?;
            // A word that nothing has must not outweigh those that something has.
            let rarity = if documents == 0 {
                1.0
            } else {
                (1.0 + index.count() as f32 / documents as f32).ln()
            };
            matched.weights.push(if word.is_minor {
                weights::MINOR_WORD * rarity.min(weights::MOST_RARITY_OF_MINOR_WORD)
            } else {
                rarity
            });
        }
        matched.find_acronyms(index, query)?;
        for (whole, field) in query
            .wholes
            .iter()
            .flat_map(|whole| NAMING.map(|field| (whole, field)))
        {
            index.find(field, whole, |document| {
                if let Some(one) = matched.of(document) {
                    one.is_whole = true;
                }
            })?;
        }
        for alias in aliases {
            matched.add_alias(index, query, alias)?;
        }
        if !query.words.is_empty() && query.words.iter().all(|word| !word.kinds.is_empty()) {
            // Nothing but kind words: list that kind.
            let is_listed = |entry: Entry| {
                query
                    .words
                    .iter()
                    .all(|word| word.kinds.contains(&entry.kind))
            };
            for document in index
                .documents()
                .filter(|&document| index.entry(document).is_some_and(is_listed))
            {
                matched.of(document);
            }
        }
        Ok(matched)
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn in_order(&self) -> impl Iterator<Item = (u32, &Matches)> {
        let words = (0..).zip(&self.taken);
        words
            .flat_map(|(at, &word)| bits(word).map(move |bit| at * u64::BITS + bit as u32))
            .map(|document| {
                (
                    document,
                    &self.all[self.slots[document as usize] as usize - 1],
                )
            })
    }

    /// A document beyond the index's end, which only damage gives, has none.
    fn of(&mut self, document: u32) -> Option<&mut Matches> {
        let slot = self.slots.get_mut(document as usize)?;
        if *slot == 0 {
            self.all.push(Matches::default());
            *slot = self.all.len() as u32;
            self.taken[(document / u64::BITS) as usize] |= 1 << (document % u64::BITS);
        }
        Some(&mut self.all[*slot as usize - 1])
    }

    fn find_acronyms(&mut self, index: &TextIndex, query: &Query) -> io::Result<()> {
        let spelled_out: Vec<_> = query
            .words
            .iter()
            .enumerate()
            .filter(|(_, word)| !word.is_minor && word.letters() > 3)
            .collect();
        for run in (2..=4).flat_map(|length| spelled_out.windows(length)) {
            let acronym: String = run
                .iter()
                .filter_map(|(_, word)| word.folded.chars().next())
                .collect();
            for (nth, &(at, word)) in run.iter().enumerate() {
                let found = Match {
                    way: Way::Clipped,
                    quality: quality::ACRONYM,
                    span: u8::from(nth == 0),
                };
                let mut search = WordSearch {
                    index,
                    matched: self,
                    word,
                    at,
                    documents: 0,
                };
                for field in NAMING {
                    search.add(field, &term(&acronym), found, |_| true)?;
                }
            }
        }
        Ok(())
    }

    fn add_alias(&mut self, index: &TextIndex, query: &Query, alias: &Alias<'_>) -> io::Result<()> {
        let member = alias
            .found
            .object
            .descendants()
            .position(|node| std::ptr::eq(node, alias.found.node))
            .unwrap_or(0);
        let spelled = Query::parse(&alias.spelling)
            .map(|spelled| spelled.words)
            .unwrap_or_default();
        let positions = spelled
            .iter()
            .filter_map(|word| query.words.iter().position(|asked| asked.term == word.term));
        let bits = positions.fold(0, |bits, at| bits | 1 << at);
        let is_meant = |entry: Entry| {
            (entry.object, entry.member as usize, entry.method) == (alias.found.id, member, None)
        };
        index.find(
            Field::Name,
            &Field::whole_name(&alias.found.node.name),
            |document| {
                if let Some(matches) = index
                    .entry(document)
                    .is_some_and(is_meant)
                    .then(|| self.of(document))
                    .flatten()
                {
                    matches.in_alias |= bits;
                }
            },
        )
    }
}

/// Looks for one word, in ever looser ways.
struct WordSearch<'a> {
    index: &'a TextIndex,
    matched: &'a mut Matched,
    word: &'a Word,
    at: usize,
    /// How many have it in a name or a title so far.
    documents: u32,
}

impl WordSearch<'_> {
    /// How many documents have the word.
    fn seek(mut self, is_alone: bool) -> io::Result<u32> {
        let index = self.index;
        let word = self.word;
        let letters = self.word.letters();
        self.add_terms(Way::Word, quality::WORD, |_| Ok(vec![word.term.clone()]))?;
        let is_known = self.documents > 0;
        let is_letters = word.folded.chars().all(char::is_alphabetic);
        if letters >= 3 || letters == 2 && !is_alone && is_letters {
            let quality = if word.is_piece || !is_known {
                quality::LIKELY_START
            } else {
                quality::START
            };
            self.add_terms(Way::Start, quality, |field| {
                spelling::longer(index, field, &word.folded)
            })?;
        }
        let closely = self.documents;
        // The stemmer may have cut the term shorter than the word was typed: `set`, of `settings`,
        // for `Sett`.
        if word.is_piece && word.folded.is_ascii() && !is_known {
            self.add_terms(Way::Start, quality::SHORTER_STEM, |_| {
                Ok(spelling::starts(
                    word,
                    letters.saturating_sub(2).max(3)..=letters,
                ))
            })?;
        }
        if is_letters && !word.is_minor {
            self.seek_initials()?;
            self.seek_compound(is_known)?;
        }
        let is_loose = is_letters && word.kinds.is_empty() && !word.is_minor;
        // What the authors wrote in prose is a word, and no slip.
        let is_prose = closely == 0 && index.has(Field::Text, &word.term)?;
        if is_loose && !is_prose && letters >= 4 && closely <= RARE {
            for field in NAMING {
                for (term, edits) in
                    spelling::misspelt(index, field, word, closely > 0 || word.has_sense)?
                {
                    let quality = if edits > 1 || closely > 0 {
                        quality::TYPO
                    } else {
                        quality::LIKELY_TYPO
                    };
                    self.add(
                        field,
                        &term,
                        Match {
                            way: Way::Typo,
                            quality,
                            span: 1,
                        },
                        |_| true,
                    )?;
                }
            }
        }
        if is_loose && !is_prose && letters >= 3 && closely == 0 {
            self.add_terms(Way::Contraction, quality::CONTRACTION, |field| {
                spelling::contracted(index, field, word)
            })?;
        }
        let counted = if closely > RARE {
            closely
        } else {
            self.documents
        };
        if is_letters && word.kinds.is_empty() && letters >= 4 {
            let quality = match (is_prose, is_known) {
                (true, _) => quality::ROOT_OF_PROSE,
                (_, true) => quality::ROOT_OF_NAMING,
                _ => quality::ROOT_OF_UNKNOWN,
            };
            self.add_terms(Way::Root, quality, |field| {
                spelling::kindred(index, field, word)
            })?;
        }
        if is_loose && !is_alone && !word.is_piece {
            self.add_terms(Way::Clipped, quality::CLIPPED, |_| {
                Ok(spelling::starts(word, 3..=4))
            })?;
        }
        let mut in_text = 0;
        index.find(Field::Text, &word.term, |document| {
            if let Some(matches) = self.matched.of(document) {
                matches.in_text |= 1 << self.at;
            }
            in_text += 1;
        })?;
        Ok(if counted > RARE {
            counted
        } else {
            self.documents
        } + in_text)
    }

    fn seek_initials(&mut self) -> io::Result<()> {
        let Some(initials) = self.word.initials() else {
            return Ok(());
        };
        let quality = if self.word.typed.ends_with(char::is_uppercase) || self.documents == 0 {
            quality::LIKELY_INITIALS
        } else {
            quality::INITIALS
        };
        let found = Match {
            way: Way::Initials,
            quality,
            span: initials.chars().count() as u8,
        };
        for field in NAMING {
            self.add(field, &Field::initials(&initials), found, |_| true)?;
        }
        Ok(())
    }

    /// `физлица`, `заказпокупателя`; and `КУДиР` in a name, where it is split at its capitals.
    fn seek_compound(&mut self, is_known: bool) -> io::Result<()> {
        let folded = &self.word.folded;
        let least = if is_known { 3 } else { 2 };
        let cuts = folded
            .char_indices()
            .skip(least)
            .take(self.word.letters().saturating_sub(least + 2).min(20));
        let mut pairs: Vec<_> = cuts
            .map(|(at, _)| (folded[..at].to_owned(), term(&folded[at..])))
            .collect();
        if let [first, .., last] = words(&self.word.typed).collect::<Vec<_>>()[..] {
            pairs.push((fold(first), term(last)));
        }
        let found = Match {
            way: Way::Compound,
            quality: if is_known {
                quality::COMPOUND
            } else {
                quality::LIKELY_COMPOUND
            },
            span: 2,
        };
        for ((head, tail), field) in pairs
            .iter()
            .flat_map(|pair| NAMING.map(|field| (pair, field)))
        {
            if is_stop_word(head) || !self.index.has(field, tail)? {
                continue;
            }
            let mut with_tail = FxHashSet::default();
            self.index
                .find(field, tail, |document| with_tail.extend([document]))?;
            let heads = spelling::longer(self.index, field, head)?
                .into_iter()
                .chain([term(head)]);
            for head in heads.filter(|head| head != tail && !head.starts_with(&self.word.term)) {
                self.add(field, &head, found, |document| {
                    with_tail.contains(&document)
                })?;
            }
        }
        Ok(())
    }

    fn add_terms(
        &mut self,
        way: Way,
        quality: u8,
        terms: impl Fn(Field) -> io::Result<Vec<String>>,
    ) -> io::Result<()> {
        for field in NAMING {
            for term in terms(field)?
                .iter()
                .filter(|term| way == Way::Word || **term != self.word.term)
            {
                self.add(
                    field,
                    term,
                    Match {
                        way,
                        quality,
                        span: 1,
                    },
                    |_| true,
                )?;
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        field: Field,
        term: &str,
        found: Match,
        holds: impl Fn(u32) -> bool,
    ) -> io::Result<()> {
        self.index.find(field, term, |document| {
            let Some(matches) = holds(document).then(|| self.matched.of(document)).flatten() else {
                return;
            };
            self.documents += u32::from(matches.in_names >> self.at & 1 == 0);
            matches.in_names |= 1 << self.at;
            let named = &mut matches.named[self.at];
            if named[field as usize].is_none_or(|known| known.quality < found.quality) {
                named[field as usize] = Some(found);
            }
        })
    }
}

/// What the project's glossary calls a thing. The query has all of its words.
pub(crate) struct Alias<'s> {
    pub spelling: String,
    pub found: Thing<'s>,
}
