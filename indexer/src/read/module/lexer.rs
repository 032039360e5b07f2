//! The tokens of module text that an outline depends on.

use memchr::{memchr, memchr2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// A string's part on one line, with its quotes still doubled.
    Text(&'a str),
    /// What follows `//`.
    Comment(&'a str),
    /// What follows `#` on its line.
    Preprocessor(&'a str),
    Mark(u8),
}

#[derive(Clone)]
pub struct Lexer<'a> {
    pub source: &'a str,
    /// The end of the last token.
    pub at: usize,
    /// The start of the last token.
    pub start: usize,
    pub line: u32,
}

/// Every byte of a letter outside ASCII counts, so that words are cut only between letters.
const IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        // 0xc2 leads the no-break space, guillemets and other signs.
        table[byte] = byte >= 0x80 && byte != 0xc2
            || (byte as u8).is_ascii_alphanumeric()
            || byte as u8 == b'_';
        byte += 1;
    }
    table
};

pub fn is_word(byte: u8) -> bool {
    IS_WORD[usize::from(byte)]
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Lexer<'a> {
        Lexer {
            source: source.trim_start_matches('\u{feff}'),
            at: 0,
            start: 0,
            line: 1,
        }
    }

    /// The next token that is not a comment or a preprocessor line.
    pub fn code(&mut self) -> Option<Token<'a>> {
        self.find(|token| !matches!(token, Token::Comment(_) | Token::Preprocessor(_)))
    }

    /// Takes the next token of code only if `accept` makes something of it.
    pub fn take_if<T>(&mut self, accept: impl FnOnce(Token<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        let taken = accept(ahead.code()?)?;
        *self = ahead;
        Some(taken)
    }

    /// The next byte on this line that is not a space.
    pub fn peek(&self) -> Option<u8> {
        self.source.as_bytes()[self.at..]
            .iter()
            .copied()
            .find(|byte| !matches!(byte, b' ' | b'\t'))
    }

    fn rest_of_line(&mut self, from: usize) -> &'a str {
        self.at = memchr(b'\n', &self.source.as_bytes()[from..])
            .map_or(self.source.len(), |length| from + length);
        self.source[from..self.at].trim_end()
    }

    /// A string that is open at the end of its line goes on at the next `|`, which comes as a token
    /// of its own. So comments and markers between the lines need no care, and a string that is
    /// never closed costs one line.
    fn text(&mut self, from: usize) -> &'a str {
        let bytes = self.source.as_bytes();
        let mut end = from;
        loop {
            end = memchr2(b'"', b'\n', &bytes[end..]).map_or(bytes.len(), |length| end + length);
            match &bytes[end..] {
                [b'"', b'"', ..] => end += 2,
                rest => {
                    self.at = end + usize::from(rest.first() == Some(&b'"'));
                    return &self.source[from..end];
                }
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.source.as_bytes();
        let first = loop {
            match *bytes.get(self.at)? {
                b' ' | b'\t' | b'\r' => self.at += 1,
                b'\n' => {
                    self.at += 1;
                    self.line += 1;
                }
                0xc2 => self.at += 2,
                first => break first,
            }
        };
        self.start = self.at;
        self.at += 1;
        Some(match first {
            _ if is_word(first) => {
                self.at += bytes[self.at..]
                    .iter()
                    .position(|&byte| !is_word(byte))
                    .unwrap_or(bytes.len() - self.at);
                Token::Word(&self.source[self.start..self.at])
            }
            b'"' | b'|' => Token::Text(self.text(self.at)),
            b'/' if bytes.get(self.at) == Some(&b'/') => {
                Token::Comment(self.rest_of_line(self.at + 1))
            }
            b'#' => Token::Preprocessor(self.rest_of_line(self.at).trim_start()),
            _ => Token::Mark(first),
        })
    }
}
