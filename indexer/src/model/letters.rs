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
    let bytes = name.as_bytes();
    let mut folded = String::with_capacity(name.len());
    // Most letters stay, and are copied in runs.
    let mut copied = 0;
    let mut at = 0;
    loop {
        match bytes[at..] {
            [0xd0, 0xb0..=0xbf, ..] | [0xd1, 0x80..=0x8f, ..] => at += 2,
            [0..=b'@' | b'['..=0x7f, ..] => at += 1,
            _ => {
                folded.push_str(&name[copied..at]);
                let Some(letter) = name[at..].chars().next() else {
                    return folded;
                };
                push_folded(letter, &mut folded);
                at += letter.len_utf8();
                copied = at;
            }
        }
    }
}

#[inline]
fn push_folded(letter: char, folded: &mut String) {
    match letter {
        '\u{308}' if folded.ends_with('е') => {}
        '\u{306}' if folded.ends_with('и') => {
            folded.pop();
            folded.push('й');
        }
        _ => folded.push(fold_char(letter)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_letter_is_folded_as_it_is_alone() {
        let all: String = ('\0'..'\u{300}').chain('\u{400}'..'\u{500}').collect();
        assert_eq!(fold(&all), all.chars().map(fold_char).collect::<String>());
        assert_eq!(fold("СчЁтИ\u{306}е\u{308}ж"), "счетйеж");
    }
}
