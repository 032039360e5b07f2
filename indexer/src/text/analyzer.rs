//! Words into index terms: folded, stemmed, and without the words that carry no meaning.

use std::cell::RefCell;

use frostem::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use crate::model::name::{fold, words};

/// Longer runs are encoded data, not words.
const MAX_WORD_BYTES: usize = 80;

#[rustfmt::skip]
const STOP_WORDS: &[&str] = &[
    "и", "в", "во", "на", "с", "со", "по", "к", "ко", "о", "об", "от", "из", "у", "за", "для", "а", "или", "ли", "же",
    "что", "как", "где", "это", "при", "the", "a", "an", "of", "in", "on", "to", "for", "and", "or", "by", "is", "are",
    "what", "where", "which", "how",
];

pub fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.contains(&fold(word).as_str())
}

/// The index term of one word.
pub fn term(word: &str) -> String {
    let folded = fold(word);
    if folded.is_ascii() {
        return Stemmer::new(Algorithm::English).stem(&folded).into_owned();
    }
    let mut stem = Stemmer::new(Algorithm::Russian).stem(&folded).into_owned();
    // The stemmer undoubles `нн`, so `ИНН` would meet `иной`, and `ценные` would meet `цены`.
    if stem.chars().count() <= 3
        && stem.ends_with('н')
        && folded
            .strip_prefix(&stem)
            .is_some_and(|rest| rest.starts_with('н'))
    {
        stem.push('н');
    }
    // It keeps a fleeting vowel, so `остаток` would not meet `остатки`.
    for (ending, without_vowel) in [("ок", "к"), ("ек", "к"), ("ец", "ц")] {
        if let Some(start) = stem
            .strip_suffix(ending)
            .filter(|start| start.chars().count() >= 3)
        {
            stem = [start, without_vowel].concat();
        }
    }
    stem
}

/// A configuration repeats a few thousand words, and stemming costs far more than a lookup.
#[derive(Default)]
struct Terms {
    /// Each word's position in `terms`; `None` for a stop word.
    by_word: FxHashMap<Box<str>, Option<u32>>,
    by_term: FxHashMap<Box<str>, u32>,
    /// Each with the last run of `push_distinct` that has pushed it.
    terms: Vec<(Box<str>, u64)>,
    runs: u64,
}

thread_local! {
    static TERMS: RefCell<Terms> = RefCell::default();
}

impl Terms {
    fn of(&mut self, word: &str) -> Option<&mut (Box<str>, u64)> {
        if word.len() > MAX_WORD_BYTES {
            return None;
        }
        let position = match self.by_word.get(word) {
            Some(&position) => position,
            None => self.learn(word),
        };
        Some(&mut self.terms[position? as usize])
    }

    fn learn(&mut self, word: &str) -> Option<u32> {
        let own = (!is_stop_word(word)).then(|| term(word));
        let position = own.filter(|own| !own.is_empty()).map(|own| {
            *self.by_term.entry(own.as_str().into()).or_insert_with(|| {
                self.terms.push((own.into(), 0));
                self.terms.len() as u32 - 1
            })
        });
        self.by_word.insert(word.into(), position);
        position
    }
}

/// Appends the terms of `text` to `terms`, each followed by a space, and counts them.
pub(super) fn push_terms(text: &str, terms: &mut String) -> usize {
    TERMS.with_borrow_mut(|known| {
        let mut count = 0;
        for word in words(text) {
            if let Some((term, _)) = known.of(word) {
                terms.push_str(term);
                terms.push(' ');
                count += 1;
            }
        }
        count
    })
}

/// The same for long texts, each term once: the index keeps no frequencies.
pub(super) fn push_distinct<'t>(texts: impl Iterator<Item = &'t str>, terms: &mut String) {
    TERMS.with_borrow_mut(|known| {
        known.runs += 1;
        let run = known.runs;
        for word in texts.flat_map(words) {
            if let Some((term, last_run)) = known.of(word)
                && std::mem::replace(last_run, run) != run
            {
                terms.push_str(term);
                terms.push(' ');
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_share_a_term() {
        for (left, right) in [
            ("Валюты", "валютой"),
            ("счёт", "СЧЕТАМИ"),
            ("остаток", "остатки"),
            ("продавец", "продавцы"),
            ("Invoices", "invoice"),
        ] {
            assert_eq!(term(left), term(right));
        }
        for (left, right) in [("срок", "срк"), ("ИНН", "иная"), ("цены", "ценные")]
        {
            assert_ne!(term(left), term(right));
        }
    }

    #[test]
    fn a_long_name_is_split_and_not_dropped() {
        let mut terms = String::new();
        assert_eq!(
            push_terms("ДвиженияПоНоменклатуреИХарактеристикам", &mut terms),
            3
        );
        assert_eq!(terms, "движен номенклатур характеристик ");
    }
}
