//! What people say, and what configurations call it.
//!
//! A row has phrases that people use, a colon, and phrases that names may have, the likeliest first:
//!
//! ```text
//! выгна*, увол*, собственн* желани*: увольнение
//! ```
//!
//! A phrase applies if all of its words are there, in any order and in any form. A word with `*` is
//! the start of one. A project's glossary adds rows of its own.

use onecarta_indexer::model::name::{fold, words};
use onecarta_indexer::text::term;

const TABLES: [&str; 8] = [
    include_str!("accounting.txt"),
    include_str!("english.txt"),
    include_str!("money.txt"),
    include_str!("staff.txt"),
    include_str!("system.txt"),
    include_str!("trade.txt"),
    include_str!("verbs.txt"),
    include_str!("warehouse.txt"),
];
/// The stemmer gives unrelated words the same shorter stem: `дать` and `дата`.
const LEAST_STEM_LETTERS: usize = 5;
/// A longer text is no question, and its end is left out.
const MOST_WORDS: usize = 24;

/// A phrase of a query, with what it may mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Sense {
    /// The terms of the query's words that make up the phrase.
    pub said: Vec<String>,
    /// Phrases, the likeliest first.
    pub meant: Vec<String>,
}

struct Said {
    folded: String,
    term: String,
}

/// `glossary` has groups of phrases that all mean the same.
pub fn senses(text: &str, glossary: &[Vec<String>]) -> Vec<Sense> {
    let said = |word| Said {
        folded: fold(word),
        term: term(word),
    };
    let query: Vec<Said> = words(text).take(MOST_WORDS).map(said).collect();
    let mut senses = Vec::new();
    for (phrases, meant) in rows() {
        for said in phrases
            .split(", ")
            .filter_map(|phrase| find(phrase, &query))
        {
            let meant = meant.split(", ").map(str::to_owned).collect();
            senses.push(Sense { said, meant });
        }
    }
    for group in glossary {
        for phrase in group {
            let meant = group
                .iter()
                .filter(|other| *other != phrase)
                .cloned()
                .collect();
            let plain: Vec<String> = words(phrase).map(fold).collect();
            senses.extend(find(&plain.join(" "), &query).map(|said| Sense { said, meant }));
        }
    }
    senses.dedup();
    senses
}

fn rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = TABLES.into_iter().flat_map(str::lines);
    lines
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "))
}

/// The terms of the query's words that are the phrase's.
fn find(phrase: &str, query: &[Said]) -> Option<Vec<String>> {
    // Most phrases are ruled out by their first letters, and stemming them all would take long.
    let start = &phrase.as_bytes()[..phrase.len().min(2)];
    if !query.iter().any(|word| {
        word.folded
            .as_bytes()
            .starts_with(&start[..start.len().min(word.folded.len())])
    }) {
        return None;
    }
    let mut found: Vec<String> = Vec::new();
    for pattern in phrase
        .split([' ', '-', '/', '&'])
        .filter(|pattern| !pattern.is_empty())
    {
        let word = query
            .iter()
            .find(|word| is_word(pattern, word) && !found.contains(&word.term))?;
        found.push(word.term.clone());
    }
    (!found.is_empty()).then_some(found)
}

fn is_word(pattern: &str, word: &Said) -> bool {
    match pattern.strip_suffix('*') {
        Some(start) => word.folded.starts_with(start),
        None if pattern == word.folded => true,
        None => {
            let first_letters = &word.term[..word.term.floor_char_boundary(6)];
            pattern.starts_with(first_letters)
                && word.term.chars().count() >= LEAST_STEM_LETTERS
                && term(pattern) == word.term
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_well_formed() {
        let lines = TABLES.into_iter().flat_map(str::lines);
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (said, meant) = line.split_once(": ").expect(line);
            assert_eq!(
                said,
                fold(said),
                "what people say is in small letters, without ё"
            );
            assert!(
                !meant.contains(':') && !line.replace(", ", " ").contains(','),
                "{line}"
            );
            for word in line
                .split([' ', ',', ':', '-'])
                .filter(|word| word.contains('*'))
            {
                assert!(
                    word.ends_with('*') && word.chars().count() > 3,
                    "{word} in {line}"
                );
            }
        }
    }

    #[test]
    fn a_phrase_is_found_in_any_order_and_form() {
        let means = |text, phrase: &str| {
            senses(text, &[])
                .iter()
                .any(|sense| sense.meant.iter().any(|one| one == phrase))
        };
        assert!(means("Сотрудника выгнали", "увольнение"));
        assert!(means("кому мы должны", "задолженность поставщикам"));
        assert!(!means("кто нам должен", "задолженность поставщикам"));
        assert!(!means("дата", "выдача"));
    }
}
