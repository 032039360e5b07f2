//! The parser's position among the tokens of one method, or of the text between two.

use crate::Contexts;
use crate::keyword::Keyword;
use crate::lexer::{Class, Token};
use crate::tree::{MAX_NESTING, Mistake, Name};

pub type Result<T> = std::result::Result<T, Box<Mistake>>;

/// What the statements being read belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Module,
    Procedure,
    Function,
}

pub struct Parser<'s, 't> {
    pub source: &'s str,
    tokens: &'t [Token],
    next: usize,
    depth: usize,
    pub owner: Owner,
    pub is_async: bool,
    pub open_loops: usize,
    pub labels: Vec<Name<'s>>,
    pub jumps: Vec<Name<'s>>,
    /// The mistakes that leave the meaning clear, so that reading goes on.
    pub remarks: Vec<Mistake>,
}

impl<'s, 't> Parser<'s, 't> {
    pub fn new(source: &'s str, tokens: &'t [Token]) -> Parser<'s, 't> {
        Parser {
            source,
            tokens,
            next: 0,
            depth: 0,
            owner: Owner::Module,
            is_async: false,
            open_loops: 0,
            labels: Vec::new(),
            jumps: Vec::new(),
            remarks: Vec::new(),
        }
    }

    #[inline]
    pub fn class(&self) -> Class {
        self.class_ahead(0)
    }

    #[inline]
    pub fn class_ahead(&self, ahead: usize) -> Class {
        let token = self.tokens.get(self.next + ahead);
        token.map_or(Class::End, |token| token.class)
    }

    #[inline]
    pub fn peek(&self) -> Token {
        match self.tokens.get(self.next) {
            Some(token) => *token,
            None => Token {
                class: Class::End,
                contexts: self
                    .tokens
                    .last()
                    .map_or(Contexts::ALL, |last| last.contexts),
                start: self.end_of_taken(),
                end: self.end_of_taken(),
            },
        }
    }

    #[inline]
    pub fn take(&mut self) -> Token {
        let token = self.peek();
        self.next = (self.next + 1).min(self.tokens.len());
        token
    }

    pub fn end_of_taken(&self) -> u32 {
        self.tokens[..self.next].last().map_or(0, |token| token.end)
    }

    #[inline]
    pub fn text_of(&self, token: Token) -> &'s str {
        &self.source[token.start as usize..token.end as usize]
    }

    #[inline]
    pub fn eat(&mut self, keyword: Keyword) -> bool {
        let is_there = self.class() == Class::Keyword(keyword);
        self.next += usize::from(is_there);
        is_there
    }

    #[inline]
    pub fn eat_sign(&mut self, sign: u8) -> bool {
        let is_there = self.class() == Class::Sign(sign);
        self.next += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, keyword: Keyword) -> Result<()> {
        if self.eat(keyword) {
            return Ok(());
        }
        Err(self.expected(&keyword.spelled()))
    }

    #[inline]
    pub fn expect_sign(&mut self, sign: u8) -> Result<()> {
        if self.eat_sign(sign) {
            return Ok(());
        }
        Err(self.expected(&format!("`{}`", char::from(sign))))
    }

    #[inline]
    pub fn is_name_ahead(&self, ahead: usize) -> bool {
        match self.class_ahead(ahead) {
            Class::Name => true,
            Class::Keyword(keyword) => !keyword.is_reserved(),
            _ => false,
        }
    }

    #[inline]
    pub fn name(&mut self, what: &str) -> Result<Name<'s>> {
        if !self.is_name_ahead(0) {
            return Err(self.expected(what));
        }
        let token = self.take();
        Ok(Name {
            text: self.text_of(token),
            at: token.start,
            contexts: token.contexts,
        })
    }

    /// Every recursion of the grammar goes through here.
    #[inline]
    pub fn nested<T>(&mut self, content: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let read = content(self);
        self.depth -= 1;
        read
    }

    #[cold]
    fn too_deep(&self) -> Box<Mistake> {
        let message = format!(
            "the code is nested more than {MAX_NESTING} deep, which is the limit; split the method"
        );
        Box::new(doubt(self.peek(), message))
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Box<Mistake> {
        let token = self.peek();
        let text = self.text_of(token);
        let found = &text[..text.floor_char_boundary(80)];
        Box::new(match token.class {
            Class::End => mistake(token, format!("expected {what}, but nothing follows")),
            Class::Stray if found == "'" => mistake(token, "this date has no closing quote"),
            // Which invisible signs 1C skips is not confirmed.
            Class::Stray if found.chars().all(is_invisible) => {
                let sign = found.escape_unicode();
                doubt(
                    token,
                    format!("expected {what}, but found the invisible sign {sign}"),
                )
            }
            _ => mistake(token, format!("expected {what}, but found `{found}`")),
        })
    }
}

fn is_invisible(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

pub fn mistake(token: Token, message: impl Into<String>) -> Mistake {
    Mistake {
        at: token.start,
        message: message.into(),
        contexts: token.contexts,
        is_certain: true,
    }
}

/// A mistake that 1C may not mind.
pub fn doubt(token: Token, message: impl Into<String>) -> Mistake {
    Mistake {
        is_certain: false,
        ..mistake(token, message)
    }
}

pub fn mistake_in(name: Name<'_>, message: String) -> Mistake {
    Mistake {
        at: name.at,
        message,
        contexts: name.contexts,
        is_certain: true,
    }
}
