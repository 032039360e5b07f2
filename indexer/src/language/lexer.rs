//! Query text into tokens.

use super::keyword::Keyword;
use super::{MAX_QUERY_BYTES, Result, SyntaxError};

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

fn is_letter(letter: char) -> bool {
    matches!(letter, 'а'..='я' | 'А'..='Я' | '_') || letter.is_alphanumeric()
}

fn word_length(text: &str) -> usize {
    text.find(|letter| !is_letter(letter)).unwrap_or(text.len())
}

/// The last token is always `Class::End`.
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>> {
    let error = |at, message: String| Box::new(SyntaxError { at, message });
    if text.len() > MAX_QUERY_BYTES {
        return Err(error(0, format!("the query is longer than the limit of {} MiB; split it", MAX_QUERY_BYTES >> 20)));
    }
    let mut tokens: Vec<Token<'_>> = Vec::with_capacity(text.len() / 12);
    let mut rest = text;
    loop {
        // `|` starts each further line of a query that was copied from module code.
        rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || matches!(letter, '|' | '\u{feff}'));
        let at = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            tokens.push(Token { class: Class::End, text: "", at: tokens.last().map_or(0, |last| last.at + last.text.len()) });
            return Ok(tokens);
        };
        let (class, length) = match first {
            '/' if rest.starts_with("//") => {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
                continue;
            }
            '"' => (Class::String, string_length(rest).ok_or_else(|| error(at, "this string has no closing quote".to_owned()))?),
            '&' if word_length(&rest[1..]) > 0 => (Class::Parameter, 1 + word_length(&rest[1..])),
            // A name that module code replaces before it runs the query.
            '#' if word_length(&rest[1..]) > 0 => (Class::Word(None), 1 + word_length(&rest[1..])),
            '0'..='9' => (Class::Number, number_length(rest)),
            '<' | '>' if rest.starts_with("<>") || rest[1..].starts_with('=') => (Class::Symbol, 2),
            '.' | ',' | '(' | ')' | '{' | '}' | ';' | '*' | '+' | '-' | '/' | '%' | '=' | '<' | '>' => (Class::Symbol, 1),
            _ if is_letter(first) => {
                let length = word_length(rest);
                let is_member = tokens.last().is_some_and(|last| last.text == ".");
                (Class::Word(if is_member { None } else { Keyword::of(&rest[..length]) }), length)
            }
            '\'' => return Err(error(at, "strings take double quotes, and dates are written ДАТАВРЕМЯ(2025, 1, 31)".to_owned())),
            '!' if rest.starts_with("!=") => return Err(error(at, "\"not equal\" is written <>".to_owned())),
            _ => return Err(error(at, format!("{first:?} has no meaning in a query"))),
        };
        let (token, tail) = rest.split_at(length);
        tokens.push(Token { class, text: token, at });
        rest = tail;
    }
}

fn string_length(text: &str) -> Option<usize> {
    let mut length = 0;
    // A doubled quote reads as the end of one string and the start of the next.
    while text[length..].starts_with('"') {
        length += text[length + 1..].find('"')? + 2;
    }
    Some(length)
}

fn number_length(text: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(fraction @ 1..) => whole + 1 + fraction,
        _ => whole,
    }
}
