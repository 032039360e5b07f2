//! Module text into tokens. Comments and the lines of the preprocessor leave none.

use memchr::{memchr2, memchr3};

use crate::Contexts;
use crate::keyword::Keyword;
use crate::preprocessor::Preprocessor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Name,
    Keyword(Keyword),
    Number,
    Date,
    /// A string's part on one line. Comments and markers may stand between two such parts.
    Text {
        /// It starts with a quote, and not with `|`.
        opens: bool,
        closes: bool,
    },
    /// One ASCII sign.
    Sign(u8),
    /// `<`, `>`, `<=`, `>=` or `<>`.
    Comparison,
    /// A letter that means nothing here, or a date without its closing quote.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub class: Class,
    pub contexts: Contexts,
    pub start: u32,
    pub end: u32,
}

pub fn tokens<'s>(source: &'s str, preprocessor: &mut Preprocessor<'s>) -> Vec<Token> {
    let bytes = source.as_bytes();
    let mut tokens: Vec<Token> = Vec::with_capacity(source.len() / 16);
    let mut at = 0;
    while let Some(&first) = bytes.get(at) {
        let start = at;
        at += 1;
        let class = match first {
            b' ' | b'\t' | b'\r' | b'\n' => {
                while matches!(bytes.get(at), Some(b'\t' | b'\n')) {
                    at += 1;
                }
                continue;
            }
            b'/' if bytes.get(at) == Some(&b'/') => {
                at = line_end(bytes, at);
                continue;
            }
            b'#' => {
                let end = line_end(bytes, at);
                let code = preprocessor.obey(start as u32, &source[at..end]);
                at = end - code.len();
                continue;
            }
            b'"' | b'|' => {
                let closing_quote = closing_quote(bytes, at);
                at = closing_quote.map_or_else(|line_end| line_end, |quote| quote + 1);
                Class::Text {
                    opens: first == b'"',
                    closes: closing_quote.is_ok(),
                }
            }
            b'\'' => match memchr2(b'\'', b'\n', &bytes[at..]) {
                Some(length) if bytes[at + length] == b'\'' => {
                    at += length + 1;
                    Class::Date
                }
                _ => Class::Stray,
            },
            b'0'..=b'9' => {
                at = number_end(bytes, at);
                Class::Number
            }
            b'<' | b'>' => {
                let is_long = matches!(&bytes[start..], [_, b'=', ..] | [b'<', b'>', ..]);
                at += usize::from(is_long);
                Class::Comparison
            }
            _ if first != b'_' && first.is_ascii_punctuation() => Class::Sign(first),
            _ => {
                at = word_end(source, start);
                if at > start {
                    word_class(&source[start..at], tokens.last())
                } else {
                    let letter = source[start..].chars().next().unwrap_or_default();
                    at += letter.len_utf8();
                    if letter.is_whitespace() || letter == '\u{feff}' {
                        continue;
                    }
                    Class::Stray
                }
            }
        };
        if !preprocessor.is_deleting() {
            tokens.push(Token {
                class,
                contexts: preprocessor.contexts,
                start: start as u32,
                end: at as u32,
            });
        }
    }
    preprocessor.finish();
    tokens
}

/// A member and a label may be spelled like a keyword.
fn word_class(word: &str, previous: Option<&Token>) -> Class {
    if previous.is_some_and(|token| matches!(token.class, Class::Sign(b'.' | b'~'))) {
        return Class::Name;
    }
    Keyword::of(word).map_or(Class::Name, Class::Keyword)
}

fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr2(b'\r', b'\n', &bytes[from..]).map_or(bytes.len(), |length| from + length)
}

/// The offset of the quote that closes a string, or else that of the end of the line.
fn closing_quote(bytes: &[u8], from: usize) -> Result<usize, usize> {
    let mut at = from;
    loop {
        at += memchr3(b'"', b'\r', b'\n', &bytes[at..]).ok_or(bytes.len())?;
        match &bytes[at..] {
            [b'"', b'"', ..] => at += 2,
            [b'"', ..] => return Ok(at),
            _ => return Err(at),
        }
    }
}

fn number_end(bytes: &[u8], from: usize) -> usize {
    let digits_end = |from: usize| {
        from + bytes[from..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    let whole = digits_end(from);
    if bytes.get(whole) == Some(&b'.') {
        digits_end(whole + 1)
    } else {
        whole
    }
}

fn word_end(source: &str, from: usize) -> usize {
    let bytes = source.as_bytes();
    let mut at = from;
    loop {
        match bytes.get(at) {
            // These two lead the common Cyrillic letters, and nothing else.
            Some(0xd0 | 0xd1) => at += cyrillic_bytes(&bytes[at..]),
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_') => at += 1,
            Some(0x80..) => match source[at..].chars().next() {
                Some(letter) if is_other_letter(letter) => at += letter.len_utf8(),
                _ => return at,
            },
            _ => return at,
        }
    }
}

/// How many bytes of Cyrillic letters `rest` starts with, up to 16. It starts with one at least.
#[inline]
fn cyrillic_bytes(rest: &[u8]) -> usize {
    const LEADS: u128 = u128::from_le_bytes([
        0xd0, 0, 0xd0, 0, 0xd0, 0, 0xd0, 0, 0xd0, 0, 0xd0, 0, 0xd0, 0, 0xd0, 0,
    ]);
    const LEAD_BITS: u128 = LEADS / 0xd0 * 0xfe;
    let Some(chunk) = rest.first_chunk::<16>() else {
        return 2;
    };
    let others = (u128::from_le_bytes(*chunk) ^ LEADS) & LEAD_BITS;
    others.trailing_zeros() as usize / 16 * 2
}

/// Combining marks count, since `й` and `ё` may be decomposed.
fn is_other_letter(letter: char) -> bool {
    letter.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&letter)
}
