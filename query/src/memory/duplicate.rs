//! Whether a new note only says again what another does. A wrong yes would lose the note, so doubt
//! means no.

use onecarta_indexer::model::name::{fold, words};
use onecarta_indexer::text::{is_stop_word, term};

use super::find::terms;

/// The share of its words that the longer of two texts may have beyond the other's.
const MOST_ADDED: f32 = 0.25;
const NEGATIONS: &[&str] = &[
    "не",
    "нет",
    "ни",
    "нельзя",
    "без",
    "никогда",
    "not",
    "no",
    "never",
    "without",
    "cannot",
    "t",
];
/// What follows these gives a direction.
const SOURCES: &[&str] = &["из", "от", "from"];

pub(super) struct Statement {
    terms: Vec<String>,
    /// The numbers, letters, negations and directions, any of which changes the meaning.
    marks: Vec<String>,
}

impl Statement {
    pub fn of(text: &str) -> Statement {
        let all: Vec<&str> = words(text).collect();
        let mark = |at: usize| {
            let word = fold(all[at]);
            if SOURCES.contains(&word.as_str()) {
                return all.get(at + 1).map(|source| term(source));
            }
            let is_letter =
                word.chars().count() == 1 && (!is_stop_word(&word) || at > 0 && word != all[at]);
            (is_letter
                || word.starts_with(|first: char| first.is_ascii_digit())
                || NEGATIONS.contains(&word.as_str()))
            .then_some(word)
        };
        Statement {
            terms: terms(text),
            marks: (0..all.len()).filter_map(mark).collect(),
        }
    }

    fn words_beyond(&self, other: &Statement) -> usize {
        let is_typo = |left: &str, right: &str| {
            left.chars().count() >= 7 && strsim::osa_distance(left, right) == 1
        };
        self.terms
            .iter()
            .filter(|term| {
                !other
                    .terms
                    .iter()
                    .any(|known| known == *term || is_typo(term, known))
            })
            .count()
    }

    /// A word in place of another makes a different statement; a few more words do not.
    pub fn repeats(&self, other: &Statement) -> bool {
        let added = self.words_beyond(other);
        let dropped = other.words_beyond(self);
        self.marks == other.marks
            && !self.terms.is_empty()
            && added.min(dropped) == 0
            && (added + dropped) as f32
                <= MOST_ADDED * self.terms.len().max(other.terms.len()) as f32
    }

    pub fn adds_nothing_to(&self, other: &Statement) -> bool {
        self.words_beyond(other) == 0 && self.marks.iter().all(|mark| other.marks.contains(mark))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rewording_repeats() {
        let known =
            Statement::of("Цену нельзя менять после проведения документа реализации в версии 3");
        for (text, repeats) in [
            (
                "цену НЕЛЬЗЯ менять после проведения документов реализации, в версии 3!",
                true,
            ),
            (
                "После проведения документа реализации цену вообще нельзя менять в версии 3",
                true,
            ),
            (
                "Цену нельзя менять после проведения докуменат реализации в версии 3",
                true,
            ),
            (
                "Сумму нельзя менять после проведения документа реализации в версии 3",
                false,
            ),
            (
                "Цену менять после проведения документа реализации в версии 3",
                false,
            ),
            (
                "Цену нельзя менять после проведения документа реализации в версии 4",
                false,
            ),
            ("Цену нельзя менять в версии 3", false),
        ] {
            assert_eq!(Statement::of(text).repeats(&known), repeats, "{text}");
        }
        for (left, right) in [
            ("Склад А закрыт", "Склад В закрыт"),
            ("Из Москвы в Казань", "Из Казани в Москву"),
        ] {
            assert!(
                !Statement::of(left).repeats(&Statement::of(right)),
                "{left}"
            );
        }
    }
}
