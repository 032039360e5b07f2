//! A query's words, and the kinds that they name.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::{fold, is_identifier, words};
use onecarta_indexer::text::{Field, is_stop_word, term};

/// Further words would cost time and change nothing at the top.
pub const MAX_WORDS: usize = 12;

pub struct Word {
    pub folded: String,
    pub term: String,
    /// The kinds in whose name this word stands, when the query has all of that name.
    pub kinds: Vec<Kind>,
}

pub struct Query {
    pub words: Vec<Word>,
    /// The term of a thing whose whole name is the query.
    pub whole_name: String,
}

impl Query {
    /// `None` if `text` has no letters or digits.
    pub fn parse(text: &str) -> Option<Query> {
        words(text).next()?;
        let mut meaningful: Vec<Word> = Vec::new();
        for word in words(text).filter(|word| !is_stop_word(word)) {
            let term = term(word);
            if meaningful.len() < MAX_WORDS && meaningful.iter().all(|known| known.term != term) {
                meaningful.push(Word { folded: fold(word), term, kinds: Vec::new() });
            }
        }
        mark_kinds(&mut meaningful);
        let joined: String = text.split_whitespace().collect();
        let whole_name = Field::whole_name(if is_identifier(&joined) { &joined } else { text });
        Some(Query { words: meaningful, whole_name })
    }
}

fn mark_kinds(query: &mut [Word]) {
    let position = |query: &[Word], word: &str| {
        // Stemming every kind's words would take longer than the search.
        let start: String = fold(word).chars().take(3).collect();
        query.iter().position(|asked| asked.folded.starts_with(&start) && asked.term == term(word))
    };
    for &kind in Kind::ALL {
        for spelling in kind.words() {
            let all: Vec<_> = words(spelling).filter(|word| !is_stop_word(word)).collect();
            // People say "module" and "register" for common modules and for any of the registers.
            let is_optional = |word: &str| match word {
                "Общий" | "Общая" | "Общие" | "Common" => true,
                _ => kind.is_register() && !word.starts_with("Регистр") && !word.starts_with("Register"),
            };
            let found: Vec<_> = all.iter().map(|word| position(query, word)).collect();
            if all.iter().zip(&found).all(|(word, at)| at.is_some() || is_optional(word)) {
                found.into_iter().flatten().for_each(|at| query[at].kinds.push(kind));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds_of(text: &str) -> Vec<Vec<Kind>> {
        let mut kinds: Vec<_> = Query::parse(text).unwrap().words.into_iter().map(|word| word.kinds).collect();
        kinds.iter_mut().for_each(Vec::dedup);
        kinds
    }

    #[test]
    fn a_kind_is_named_only_by_all_of_its_words() {
        assert_eq!(kinds_of("справочника валют"), [vec![Kind::Catalog], vec![]]);
        assert_eq!(kinds_of("счета"), [[]]);
        assert_eq!(kinds_of("планы счетов"), [[Kind::ChartOfAccounts]; 2]);
        assert_eq!(kinds_of("регистр сведений")[1], [Kind::InformationRegister]);
        assert_eq!(kinds_of("registers")[0].len(), 4);
    }
}
