//! The two script languages, and comparing names as 1C does.

pub use onecarta_syntax::letters::{fold_char, is_either, same};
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
