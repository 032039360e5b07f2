//! The index's terms that a word may stand for when it is cut short, misspelt, or another part of
//! speech.

use std::io;
use std::ops::RangeInclusive;

use onecarta_indexer::model::name::fold;
use onecarta_indexer::text::{Field, TextIndex, is_stop_word, term};

use super::words::Word;

/// The fields in which a word is looked for loosely. In prose that finds only noise.
pub const NAMING: [Field; 2] = [Field::Name, Field::Title];

const VERB_ENDINGS: &[&str] = &["ть", "ться", "ти"];
const VERB_PREFIXES: &[&str] = &[
    "пере", "про", "раз", "рас", "за", "от", "по", "вы", "на", "с", "у", "о",
];

/// The whole alphabet of a word, which leaves out whole names and initials.
fn alphabet(word: &str) -> RangeInclusive<&'static str> {
    if word.is_ascii() {
        "a"..="z"
    } else {
        "а"..="я"
    }
}

fn start(word: &str, letters: usize) -> &str {
    word.char_indices()
        .nth(letters)
        .map_or(word, |(end, _)| &word[..end])
}

pub fn longer(index: &TextIndex, field: Field, start: &str) -> io::Result<Vec<String>> {
    index.terms(field, start..=start, |_| true)
}

/// The word's starts of these lengths.
pub fn starts(word: &Word, lengths: RangeInclusive<usize>) -> Vec<String> {
    lengths
        .filter(|&letters| letters < word.letters())
        .map(|letters| start(&word.folded, letters).to_owned())
        .collect()
}

/// Terms that are a slip or two away, with their number. A word that the index has is trusted in
/// its first letter.
pub fn misspelt(
    index: &TextIndex,
    field: Field,
    word: &Word,
    is_known: bool,
) -> io::Result<Vec<(String, usize)>> {
    let first = start(&word.folded, 1);
    let starts = if is_known {
        first..=first
    } else {
        alphabet(&word.folded)
    };
    let allowed = if word.letters() >= 8 && !is_known {
        2
    } else {
        1
    };
    let edits = |term: &str| slips(&word.folded, &word.term, term, allowed);
    let terms = index.terms(field, starts, |term| edits(term).is_some())?;
    Ok(terms
        .into_iter()
        .filter_map(|term| edits(&term).map(|edits| (term, edits)))
        .collect())
}

fn slips(folded: &str, stem: &str, term: &str, allowed: usize) -> Option<usize> {
    let letter = if folded.is_ascii() { 1 } else { 2 };
    // A slip in the ending keeps the stemmer from cutting it off.
    let cut = folded
        .get(..term.len())
        .filter(|cut| cut.len() >= 5 * letter && folded.len() - cut.len() <= cut.len() * 3 / 5);
    let readings = [stem, folded]
        .into_iter()
        .chain(cut)
        .filter(|typed| typed.len().abs_diff(term.len()) <= letter * allowed);
    let is_close = |typed: &&str| {
        start(typed, 1) == start(term, 1)
            || typed
                .chars()
                .skip(1)
                .take(3)
                .any(|own| start(term, 3).contains(own))
    };
    readings
        .filter(is_close)
        .map(|typed| strsim::osa_distance(typed, term))
        .min()
        .filter(|&edits| edits <= allowed)
}

/// Terms that have all of the word's letters in order: `accts`, `кнтрг`.
pub fn contracted(index: &TextIndex, field: Field, word: &Word) -> io::Result<Vec<String>> {
    // Without a vowel the stemmer leaves a plural as it is.
    let first = start(&word.term, 1);
    let kept = word
        .term
        .strip_suffix('s')
        .filter(|kept| kept.len() >= 3)
        .unwrap_or(&word.term);
    index.terms(field, first..=first, |term| {
        let mut letters = term.chars();
        term.len() <= 3 * kept.len()
            && kept
                .chars()
                .all(|wanted| letters.any(|letter| letter == wanted))
    })
}

/// Terms with the word's root: `списание` for `списать`, `блокировка` for `заблокировать`.
pub fn kindred(index: &TextIndex, field: Field, word: &Word) -> io::Result<Vec<String>> {
    let is_verb = VERB_ENDINGS
        .iter()
        .any(|ending| word.folded.ends_with(ending));
    let bare = VERB_PREFIXES
        .iter()
        .filter_map(|prefix| word.term.strip_prefix(prefix));
    let mut terms = Vec::new();
    for stem in [word.term.as_str()]
        .into_iter()
        .chain(bare.filter(|stem| is_verb && stem.chars().count() >= 5))
    {
        let length = stem.chars().count();
        let root = start(stem, 3);
        let is_kindred = |term: &str| {
            let shared = stem
                .chars()
                .zip(term.chars())
                .take_while(|(own, other)| own == other)
                .count();
            let other = term.chars().count();
            if shared == length {
                length < word.letters() || length >= 5
            } else {
                shared >= 4 && shared + 2 >= length && shared + 4 >= other
            }
        };
        if length >= 3 {
            terms.extend(index.terms(field, root..=root, is_kindred)?);
        }
    }
    Ok(terms)
}

/// How well the index knows a word: 1 as it is, less as the start of one, as initials, or with a
/// slip.
pub fn familiarity(index: &TextIndex, word: &str) -> io::Result<f32> {
    let folded = fold(word);
    let stem = term(word);
    let letters = folded.chars().count();
    let any = |holds: &dyn Fn(Field) -> io::Result<bool>| {
        Ok::<_, io::Error>(holds(Field::Name)? || holds(Field::Title)?)
    };
    // A term may be left over from an object that an update has replaced.
    let has_one = |field, terms: Vec<String>| {
        terms
            .iter()
            .try_fold(false, |found, term| Ok(found || index.has(field, term)?))
    };
    Ok(
        if letters == 1 && !is_stop_word(word) && folded.chars().all(char::is_alphabetic) {
            0.0
        } else if is_stop_word(word)
            || super::words::is_vocabulary(word)
            || any(&|field| index.has(field, &stem))?
        {
            1.0
        } else if index.has(Field::Text, &stem)?
            || letters >= 3 && any(&|field| has_one(field, longer(index, field, &folded)?))?
        {
            0.8
        } else if letters >= 2
            && word.chars().all(char::is_uppercase)
            && any(&|field| index.has(field, &Field::initials(&folded)))?
        {
            0.6
        } else if letters >= 5 {
            let first = start(&folded, 1);
            let is_near = |term: &str| slips(&folded, &stem, term, 1).is_some();
            if any(&|field| has_one(field, index.terms(field, first..=first, is_near)?))? {
                0.5
            } else {
                0.0
            }
        } else {
            0.0
        },
    )
}
