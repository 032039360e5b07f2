//! A name in a text, and the words around it.

use std::ops::Range;

use onecarta_query::Result;
use regex::bytes::{Regex, RegexBuilder};

use crate::error::invalid;

/// Finds a name as 1C compares names.
#[derive(Clone)]
pub struct Spelling(Regex);

impl Spelling {
    pub fn of(name: &str) -> Result<Spelling> {
        let pattern = regex::escape(&name.to_lowercase())
            .replace('ё', "е")
            .replace('е', "[её]");
        let built = RegexBuilder::new(&pattern).case_insensitive(true).build();
        built
            .map(Spelling)
            .map_err(|error| invalid(format!("{name} cannot be searched for: {error}")))
    }

    pub fn is_in(&self, bytes: &[u8]) -> bool {
        self.0.is_match(bytes)
    }

    /// Also inside longer words.
    pub fn hits(&self, text: &str) -> Vec<Range<usize>> {
        let hits = self.0.find_iter(text.as_bytes());
        hits.map(|hit| hit.range()).collect()
    }

    pub fn words(&self, text: &str) -> Vec<Range<usize>> {
        let mut hits = self.hits(text);
        hits.retain(|hit| word_around(text, hit) == *hit);
        hits
    }

    /// The name, if the text has it at this offset.
    pub fn at(&self, text: &str, offset: usize) -> Option<Range<usize>> {
        let word = word_around(text, &(offset..offset));
        let hit = self.0.find(&text.as_bytes()[offset..word.end])?;
        (hit.start() == 0).then(|| offset..offset + hit.end())
    }
}

fn is_word_letter(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric()
}

pub fn word_around(text: &str, part: &Range<usize>) -> Range<usize> {
    let start = text[..part.start].trim_end_matches(is_word_letter).len();
    let rest = text[part.end..].trim_start_matches(is_word_letter);
    start..text.len() - rest.len()
}

/// The words that dots join to the one at this offset, from the left.
pub fn chain_before(text: &str, offset: usize) -> Vec<&str> {
    let before = &text[..offset];
    let start = before
        .trim_end_matches(|letter| letter == '.' || is_word_letter(letter))
        .len();
    match before[start..].strip_suffix('.') {
        Some(chain) => chain.split('.').collect(),
        None => Vec::new(),
    }
}
