//! The two script languages, and comparing names as 1C does.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The language of a configuration's keywords.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Script {
    #[default]
    Russian,
    English,
}

impl Script {
    pub fn pick<T>(self, russian: T, english: T) -> T {
        match self {
            Script::Russian => russian,
            Script::English => english,
        }
    }
}

#[inline]
pub fn fold_char(letter: char) -> char {
    match letter {
        'ё' | 'Ё' => 'е',
        'а'..='я' => letter,
        'А'..='Я' => char::from_u32(letter as u32 + 0x20).unwrap_or(letter),
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        _ => letter.to_lowercase().next().unwrap_or(letter),
    }
}

/// The key under which a name is found: lower case, `ё` as `е`, and the decomposed `й` and `ё`
/// of macOS file names composed.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for letter in name.chars() {
        match letter {
            '\u{308}' if folded.ends_with('е') => {}
            '\u{306}' if folded.ends_with('и') => {
                folded.pop();
                folded.push('й');
            }
            _ => folded.push(fold_char(letter)),
        }
    }
    folded
}

/// Whether two names differ at most in letter case and `ё`.
#[inline]
pub fn same(left: &str, right: &str) -> bool {
    left.len() == right.len()
        && (left == right || left.chars().map(fold_char).eq(right.chars().map(fold_char)))
}

/// Whether `word` is either of the two spellings.
pub fn is_either(word: &str, russian: &str, english: &str) -> bool {
    same(word, russian) || same(word, english)
}
