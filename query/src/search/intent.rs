//! The kind of object that the way of asking implies.

use onecarta_indexer::model::Kind;

use super::words::{Query, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// To do something, which a document records.
    Act,
    /// To learn something, which a report or a register tells.
    Learn,
    /// To find where something is kept.
    Keep,
    /// Only nouns.
    Name,
}

const KEEPING: [&str; 4] = ["хранит", "хранят", "stored", "kept"];
const LOOKING: [&str; 6] = ["посмотр", "узнат", "увид", "показ", "покаж", "глян"];
/// Nouns that end as verbs do.
const NOUN_ENDINGS: [&str; 5] = ["ость", "ости", "асть", "асти", "печать"];
const INFINITIVE_ENDINGS: [&str; 4] = ["ть", "ться", "сти", "йти"];
const PAST_ENDINGS: [&str; 12] = [
    "ил", "ал", "ял", "ел", "ул", "ез", "ла", "ли", "ло", "лся", "лась", "лись",
];

impl Intent {
    /// `is_named` tells whether some object has the word in its name, which a verb rarely is.
    pub fn of(query: &Query, is_named: impl Fn(&Word) -> bool) -> Intent {
        let any_starts = |starts: &[&str]| {
            query
                .words
                .iter()
                .any(|word| starts.iter().any(|start| word.folded.starts_with(start)))
        };
        let ends = |word: &Word, endings: &[&str]| {
            endings.iter().any(|ending| word.folded.ends_with(ending))
        };
        let is_verb = |word: &Word| {
            let is_infinitive = ends(word, &INFINITIVE_ENDINGS) && !ends(word, &NOUN_ENDINGS);
            !word.is_piece
                && word.letters() > 3
                && (is_infinitive || ends(word, &PAST_ENDINGS) && !is_named(word))
        };
        let asks_how = matches!(query.question.as_deref(), Some("как" | "чем" | "how"));
        if any_starts(&KEEPING) && query.question.is_some() {
            Intent::Keep
        } else if any_starts(&LOOKING) && query.words.iter().any(is_verb)
            || query.question.is_some() && !asks_how
        {
            Intent::Learn
        } else if query.words.iter().any(is_verb) {
            Intent::Act
        } else if asks_how {
            Intent::Learn
        } else {
            Intent::Name
        }
    }

    /// How likely an object of this kind answers.
    pub fn likelihood(self, kind: Kind) -> f32 {
        // To act, to learn, to find where it is kept, and by name.
        let row = match kind {
            Kind::Document => [1.0, 0.6, 0.6, 0.95],
            Kind::Catalog => [0.75, 0.72, 1.0, 0.88],
            Kind::Report => [0.6, 1.0, 0.6, 0.9],
            Kind::DataProcessor => [0.8, 0.8, 0.5, 0.8],
            Kind::InformationRegister => [0.58, 0.72, 1.0, 0.78],
            kind if kind.is_register() => [0.5, 0.88, 1.0, 0.8],
            Kind::Constant => [0.4, 0.5, 0.8, 0.5],
            Kind::Enum
            | Kind::DocumentJournal
            | Kind::CommonForm
            | Kind::CommonCommand
            | Kind::ExchangePlan => [0.45; 4],
            kind if kind.has_ref() => [0.6, 0.6, 0.8, 0.7],
            _ => [0.3; 4],
        };
        row[self as usize]
    }
}
