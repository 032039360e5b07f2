//! Query text into tokens.

use super::error::{MAX_QUERY_BYTES, Result, SyntaxError};
use super::keyword::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word(Option<Keyword>),
    Number,
    /// With its quotes.
    String,
    /// With its `&`.
    Parameter,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'q> {
    pub class: Class,
    pub text: &'q str,
    pub at: usize,
}

/// How a text writes the quote of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    Single,
    /// As inside a string of module code, whose own quotes may stand around the text.
    Doubled,
}

impl Quotes {
    fn mark(self) -> &'static str {
        if self == Quotes::Single { "\"" } else { "\"\"" }
    }

    /// What a string token stands for.
    pub fn content(self, token: &str) -> String {
        let mark = self.mark();
        token[mark.len()..token.len() - mark.len()].replace(&mark.repeat(2), "\"")
    }
}

pub fn may_be_copied(text: &str) -> bool {
    text.contains('|') || text.trim_start_matches(is_blank).starts_with('"')
}

/// `|` starts each further line of a query that was copied from module code.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '|' | '\u{feff}')
}

fn is_letter(letter: char) -> bool {
    matches!(letter, 'а'..='я' | 'А'..='Я' | '_') || letter.is_alphanumeric()
}

fn word_length(text: &str) -> usize {
    text.find(|letter| !is_letter(letter)).unwrap_or(text.len())
}

/// A name may hold what module code replaces before it runs the query: `#Имя`, `Шаг#2`, `[Имя]`,
/// `%Имя%`, `ВТ%1`.
fn name_length(text: &str) -> usize {
    let mut length = word_length(text);
    loop {
        let rest = &text[length..];
        let mark = match rest.as_bytes() {
            [b'#', ..] if length > 0 || word_length(&rest[1..]) > 0 => 1,
            [b'[', ..] if let Some(enclosed) = enclosed_length(rest, ']') => enclosed,
            [b'%', ..] if let Some(enclosed) = enclosed_length(rest, '%') => enclosed,
            [b'%', b'1'..=b'9', ..] => 1,
            _ => return length,
        };
        length += mark + word_length(&rest[mark..]);
    }
}

/// The length of a mark, a word and `closer` at the start of `text`.
fn enclosed_length(text: &str, closer: char) -> Option<usize> {
    let inside = word_length(&text[1..]);
    (inside > 0 && text[1 + inside..].starts_with(closer)).then_some(inside + 2)
}

/// The last token is always `Class::End`.
pub fn tokens(text: &str, quotes: Quotes) -> Result<Vec<Token<'_>>> {
    let error = |at, message: String| Box::new(SyntaxError { at, message });
    if text.len() > MAX_QUERY_BYTES {
        return Err(error(
            0,
            format!(
                "the query is longer than the limit of {} MiB; split it",
                MAX_QUERY_BYTES >> 20
            ),
        ));
    }
    let mut tokens: Vec<Token<'_>> = Vec::with_capacity(text.len() / 12);
    let mut rest = text;
    let quote = quotes.mark();
    loop {
        rest = rest.trim_start_matches(is_blank);
        let at = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            tokens.push(Token {
                class: Class::End,
                text: "",
                at: tokens.last().map_or(0, |last| last.at + last.text.len()),
            });
            return Ok(tokens);
        };
        let (class, length) = match first {
            '/' if rest.starts_with("//") => {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
                continue;
            }
            '"' if rest.starts_with(quote) => {
                let length = string_length(rest, quote)
                    .ok_or_else(|| error(at, "this string has no closing quote".to_owned()))?;
                (Class::String, length)
            }
            // The quotes of the module's own string.
            '"' if tokens.is_empty() || matches!(rest[1..].trim(), "" | ";") => {
                rest = &rest[1..];
                continue;
            }
            '&' if name_length(&rest[1..]) > 0 => (Class::Parameter, 1 + name_length(&rest[1..])),
            '#' | '[' | '%' if name_length(rest) > 0 => (Class::Word(None), name_length(rest)),
            '0'..='9' => (Class::Number, number_length(rest)),
            '<' | '>' if rest.starts_with("<>") || rest[1..].starts_with('=') => (Class::Symbol, 2),
            '.' | ',' | '(' | ')' | '{' | '}' | ';' | '*' | '+' | '-' | '/' | '%' | '=' | '<'
            | '>' => (Class::Symbol, 1),
            _ if is_letter(first) => {
                let length = name_length(rest);
                let is_member = tokens.last().is_some_and(|last| last.text == ".");
                (
                    Class::Word(if is_member {
                        None
                    } else {
                        Keyword::of(&rest[..length])
                    }),
                    length,
                )
            }
            '\'' => {
                return Err(error(
                    at,
                    "strings take double quotes, and dates are written ДАТАВРЕМЯ(2025, 1, 31)"
                        .to_owned(),
                ));
            }
            '!' if rest.starts_with("!=") => {
                return Err(error(at, "\"not equal\" is written <>".to_owned()));
            }
            _ => return Err(error(at, format!("{first:?} has no meaning in a query"))),
        };
        let (token, tail) = rest.split_at(length);
        tokens.push(Token {
            class,
            text: token,
            at,
        });
        rest = tail;
    }
}

fn string_length(text: &str, quote: &str) -> Option<usize> {
    let mut length = 0;
    // A doubled quote reads as the end of one string and the start of the next.
    while let Some(content) = text[length..].strip_prefix(quote) {
        length += content.find(quote)? + 2 * quote.len();
    }
    Some(length)
}

/// `5.` is a number too.
fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    match text[whole..].strip_prefix('.') {
        Some(fraction) => whole + 1 + digits(fraction),
        None => whole,
    }
}
