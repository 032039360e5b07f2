//! A query's words: which of them matter, and the kinds that they name.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::{fold, same, words};
use onecarta_indexer::text::{Field, is_stop_word, term};

/// Further words would cost time and change nothing at the top.
pub const MAX_WORDS: usize = 12;

#[rustfmt::skip]
const QUESTION_WORDS: &[&str] = &[
    "где", "как", "что", "чем", "кто", "кому", "куда", "откуда", "когда", "почему", "сколько", "какой", "какая", "какое",
    "какие", "каким", "каком", "какую", "каких", "какого", "кого", "кем", "чего", "почем", "скольких",
    "where", "how", "what", "which", "who", "when", "why",
];

/// The verbs of storing, finding and showing, and the pronouns, that frame a question about
/// anything. They count in any form that the stemmer reduces to the same stem.
#[rustfmt::skip]
const FRAMING_WORDS: &[&str] = &[
    "хранится", "хранятся", "лежит", "лежат", "находится", "содержится", "найти", "посмотреть", "увидеть", "узнать",
    "показать", "получить", "сделать", "нужно", "можно", "есть", "я", "мы", "мне", "нам", "нас",
    "stored", "kept", "find", "show", "see", "get", "make", "need", "do", "does", "can", "much", "many", "i", "we", "our", "my",
];

pub struct Word {
    pub typed: String,
    pub folded: String,
    pub term: String,
    /// It counts for little: it frames a question, or is a lone letter, or a preposition that may
    /// be a word cut short.
    pub is_minor: bool,
    /// It is part of a name typed in CamelCase, where words are often cut short.
    pub is_piece: bool,
    /// The thesaurus has it, so it is hardly a slip.
    pub has_sense: bool,
    /// The kinds that it names, alone or with its neighbours.
    pub kinds: Vec<Kind>,
}

impl Word {
    fn new(typed: &str, is_piece: bool) -> Word {
        let folded = fold(typed);
        let term = term(typed);
        let is_minor = is_stop_word(typed)
            || folded.chars().count() == 1 && folded.chars().all(char::is_alphabetic);
        Word {
            typed: typed.to_owned(),
            folded,
            term,
            is_minor,
            is_piece,
            has_sense: false,
            kinds: Vec::new(),
        }
    }

    pub fn letters(&self) -> usize {
        self.folded.chars().count()
    }

    /// The first letters that it may stand for: `пко` for `ПКО` and `пко`, `рту` for `РТиУ`.
    pub fn initials(&self) -> Option<String> {
        let capitals: String = self
            .typed
            .chars()
            .filter(|letter| letter.is_uppercase())
            .collect();
        let initials = match capitals.chars().count() {
            0 | 1 if self.letters() >= 3 => self.folded.clone(),
            0 | 1 => return None,
            _ => fold(&capitals),
        };
        (initials.chars().count() <= Field::MOST_INITIALS && !self.is_minor).then_some(initials)
    }
}

pub struct Query {
    pub words: Vec<Word>,
    /// The terms of a thing whose whole name or title is the query, with its kind words and
    /// without.
    pub wholes: Vec<String>,
    /// All of its words, folded and run together.
    pub joined: String,
    /// The word that makes it a question.
    pub question: Option<String>,
}

impl Query {
    /// `None` if `text` has no letters or digits.
    pub fn parse(text: &str) -> Option<Query> {
        words(text).next()?;
        let mut all: Vec<Word> = Vec::new();
        for token in text.split(|letter: char| letter.is_whitespace() || ".,".contains(letter)) {
            let pieces: Vec<_> = if is_joined_initials(token) {
                vec![token]
            } else {
                words(token).collect()
            };
            let is_piece = pieces.len() > 1
                && token
                    .chars()
                    .all(|letter| letter.is_alphanumeric() || letter == '_');
            all.extend(pieces.into_iter().map(|piece| Word::new(piece, is_piece)));
        }
        let question = mark_question(&mut all);
        let mut meaningful: Vec<Word> = Vec::new();
        for word in all
            .into_iter()
            .filter(|word| !is_stop_word(&word.typed) || word.is_piece && word.letters() > 1)
        {
            if meaningful.len() < MAX_WORDS
                && meaningful.iter().all(|known| known.term != word.term)
            {
                meaningful.push(word);
            }
        }
        mark_kinds(&mut meaningful);
        let kind_words = meaningful
            .iter()
            .take_while(|word| !word.kinds.is_empty())
            .count();
        let joined =
            |skipped: usize| Field::whole_name(&words(text).skip(skipped).collect::<String>());
        let mut wholes = vec![
            Field::whole_name(text.trim()),
            joined(0),
            joined(kind_words),
        ];
        wholes.dedup();
        Some(Query {
            words: meaningful,
            wholes,
            question,
            joined: fold(&words(text).collect::<String>()),
        })
    }
}

/// Whether a query may have this word though the configuration does not.
pub fn is_vocabulary(word: &str) -> bool {
    let folded = fold(word);
    let mut of_kinds = Kind::ALL
        .iter()
        .flat_map(|kind| kind.words())
        .flat_map(words);
    QUESTION_WORDS.contains(&folded.as_str()) || of_kinds.any(|own| same(own, word))
}

/// `РТиУ`, `КУДиР`: capitals with a conjunction or a preposition between them.
fn is_joined_initials(token: &str) -> bool {
    let small: Vec<_> = token
        .split(char::is_uppercase)
        .filter(|run| !run.is_empty())
        .collect();
    let capitals = token.chars().filter(|letter| letter.is_uppercase()).count();
    capitals >= 2
        && matches!(small[..], ["и" | "в" | "с" | "о" | "по" | "на"])
        && token.ends_with(char::is_uppercase)
}

/// If the words are a question, marks those that only frame it, and gives the one that asks.
fn mark_question(all: &mut [Word]) -> Option<String> {
    let is_asking = |word: &Word| !word.is_piece && QUESTION_WORDS.contains(&word.folded.as_str());
    let asking = match all {
        [first, _, _, ..] if is_asking(first) => 0,
        // No name starts with these, so one more word is enough.
        [first, _] if is_asking(first) && ["сколько", "кто", "кому"].contains(&&*first.folded) => {
            0
        }
        // A preposition may come first, as in "в каком".
        [first, second, _, ..] if first.is_minor && is_asking(second) => 1,
        _ => return None,
    };
    all[asking].is_minor = true;
    let framing: Vec<_> = FRAMING_WORDS.iter().map(|word| term(word)).collect();
    for word in all.iter_mut() {
        word.is_minor |= framing.contains(&word.term);
    }
    Some(all[asking].folded.clone())
}

fn mark_kinds(query: &mut [Word]) {
    // "Варианты отчетов" are no reports: but for the first words, only the dictionary form names a
    // kind.
    let first = query.iter().position(|word| !word.is_minor).unwrap_or(0);
    let position = |query: &[Word], word: &str, length: usize| {
        let folded = fold(word);
        // Stemming every kind's words would take longer than the search.
        let start: String = folded.chars().take(3).collect();
        let is_form_of =
            |asked: &Word| asked.folded.starts_with(&start) && asked.term == term(word);
        let is_cut = |asked: &Word| {
            query.len() > 1 && matches!(asked.letters(), 3 | 4) && folded.starts_with(&asked.folded)
        };
        (0..query.len()).find(|&at| {
            let asked = &query[at];
            asked.folded == folded
                || at < first + length && is_form_of(asked)
                || at == 0 && !asked.is_piece && is_cut(asked)
        })
    };
    for &kind in Kind::ALL {
        for spelling in kind.words() {
            let all: Vec<_> = words(spelling).filter(|word| !is_stop_word(word)).collect();
            // People say "module" and "register" for common modules and for any of the registers.
            let is_optional = |word: &str| match word {
                "Общий" | "Общая" | "Общие" | "Common" => true,
                _ => {
                    kind.is_register()
                        && !word.starts_with("Регистр")
                        && !word.starts_with("Register")
                }
            };
            let found: Vec<_> = all
                .iter()
                .map(|word| position(query, word, all.len()))
                .collect();
            if all
                .iter()
                .zip(&found)
                .all(|(word, at)| at.is_some() || is_optional(word))
            {
                for at in found.into_iter().flatten() {
                    query[at].kinds.push(kind);
                }
            }
            // `РС`, `ПВХ`.
            if let [leading, _, ..] = query
                && all.len() > 1
                && !spelling.is_ascii()
                && leading.folded
                    == fold(
                        &all.iter()
                            .filter_map(|word| word.chars().next())
                            .collect::<String>(),
                    )
            {
                leading.kinds.push(kind);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds_of(text: &str) -> Vec<Vec<Kind>> {
        let mut kinds: Vec<_> = Query::parse(text)
            .unwrap()
            .words
            .into_iter()
            .map(|word| word.kinds)
            .collect();
        for kinds in &mut kinds {
            kinds.dedup();
        }
        kinds
    }

    #[test]
    fn a_kind_is_named_only_by_all_of_its_words() {
        assert_eq!(kinds_of("справочника валют"), [vec![Kind::Catalog], vec![]]);
        assert_eq!(kinds_of("счета"), [[]]);
        assert_eq!(kinds_of("планы счетов"), [[Kind::ChartOfAccounts]; 2]);
        assert_eq!(kinds_of("регистр сведений")[1], [Kind::InformationRegister]);
        assert_eq!(kinds_of("registers")[0].len(), 4);
        assert_eq!(kinds_of("виды документов"), [[], []]);
    }

    #[test]
    fn a_kind_may_be_cut_short() {
        assert_eq!(kinds_of("РН продажи")[0], [Kind::AccumulationRegister]);
        assert_eq!(kinds_of("спр склады")[0], [Kind::Catalog]);
    }

    #[test]
    fn the_frame_of_a_question_counts_for_little() {
        let query = Query::parse("в каком регистре хранятся задачи хранения").unwrap();
        let major: Vec<_> = query
            .words
            .iter()
            .filter(|word| !word.is_minor)
            .map(|word| &word.typed)
            .collect();
        assert_eq!(major, ["регистре", "задачи", "хранения"]);
        assert!(
            Query::parse("места хранятся тут")
                .unwrap()
                .words
                .iter()
                .all(|word| !word.is_minor)
        );
    }
}
