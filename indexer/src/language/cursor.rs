//! The parser's position among the tokens.

use super::error::{MAX_NESTING, Result, SyntaxError};
use super::keyword::Keyword;
use super::lexer::{Class, Quotes, Token, tokens};
use super::tree::{Name, Path};

pub struct Parser<'q> {
    tokens: Vec<Token<'q>>,
    next: usize,
    depth: usize,
    pub quotes: Quotes,
    /// In a `{...}` block, `.*` may follow any field.
    pub is_in_braces: bool,
    /// Among a virtual table's arguments, one of which may be an order.
    pub is_in_arguments: bool,
    /// What was read as it was most likely meant, though 1C may refuse it.
    pub doubts: Vec<SyntaxError>,
}

impl<'q> Parser<'q> {
    pub fn new(text: &'q str, quotes: Quotes) -> Result<Parser<'q>> {
        Ok(Parser {
            tokens: tokens(text, quotes)?,
            next: 0,
            depth: 0,
            quotes,
            is_in_braces: false,
            is_in_arguments: false,
            doubts: Vec::new(),
        })
    }

    pub fn peek(&self, ahead: usize) -> Token<'q> {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    pub fn take(&mut self) -> Token<'q> {
        self.next += 1;
        self.tokens[(self.next - 1).min(self.tokens.len() - 1)]
    }

    /// A word before a dot is a name, whatever else it could be.
    pub fn keyword_at(&self, ahead: usize) -> Option<Keyword> {
        match self.peek(ahead).class {
            Class::Word(Some(keyword))
                if keyword == Keyword::EmptyTable || !self.is_symbol_at(ahead + 1, ".") =>
            {
                Some(keyword)
            }
            _ => None,
        }
    }

    pub fn is_at(&self, keyword: Keyword) -> bool {
        self.keyword_at(0) == Some(keyword)
    }

    pub fn is_symbol_at(&self, ahead: usize, symbol: &str) -> bool {
        let token = self.peek(ahead);
        token.class == Class::Symbol && token.text == symbol
    }

    pub fn is_word_at(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead).class, Class::Word(_))
    }

    /// Whether a word that can be a name without `КАК` stands there.
    pub fn is_name_at(&self, ahead: usize) -> bool {
        self.is_word_at(ahead) && !self.keyword_at(ahead).is_some_and(Keyword::is_reserved)
    }

    pub fn eat(&mut self, keyword: Keyword) -> bool {
        let is_there = self.is_at(keyword);
        self.next += usize::from(is_there);
        is_there
    }

    pub fn eat_symbol(&mut self, symbol: &str) -> bool {
        let is_there = self.is_symbol_at(0, symbol);
        self.next += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, keyword: Keyword) -> Result<()> {
        if self.eat(keyword) {
            Ok(())
        } else {
            Err(self.expected(&keyword.spelled()))
        }
    }

    pub fn expect_symbol(&mut self, symbol: &str) -> Result<()> {
        if self.eat_symbol(symbol) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{symbol}`")))
        }
    }

    pub fn end(&self) -> Result<()> {
        if self.peek(0).class == Class::End {
            Ok(())
        } else {
            Err(self.expected("a comma, the next clause or the end of the query"))
        }
    }

    pub fn name(&mut self, what: &str) -> Result<Name<'q>> {
        if !self.is_word_at(0) {
            return Err(self.expected(what));
        }
        let Token { text, at, .. } = self.take();
        Ok(Name { text, at })
    }

    /// Stops before `.*` and `.(`.
    pub fn path(&mut self, what: &str) -> Result<Path<'q>> {
        let mut path = vec![self.name(what)?];
        while self.is_symbol_at(0, ".") && !self.is_symbol_at(1, "*") && !self.is_symbol_at(1, "(")
        {
            self.take();
            path.push(self.name("a name after the dot")?);
        }
        Ok(path)
    }

    /// One or more of something, with commas between them.
    pub fn list<T>(&mut self, mut one: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut all = vec![one(self)?];
        while self.eat_symbol(",") {
            all.push(one(self)?);
        }
        Ok(all)
    }

    pub fn in_parentheses<T>(&mut self, content: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect_symbol("(")?;
        let read = self.nested(content)?;
        self.expect_symbol(")")?;
        Ok(read)
    }

    /// Every recursion of the grammar goes through here.
    pub fn nested<T>(&mut self, content: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.error(format!(
                "the query is nested more than {MAX_NESTING} deep, which is the limit; use \
                 temporary tables"
            )));
        }
        self.depth += 1;
        let read = content(self);
        self.depth -= 1;
        read
    }

    /// About the next token.
    #[cold]
    pub fn doubt(&mut self, message: impl Into<String>) {
        self.doubts.push(SyntaxError {
            at: self.peek(0).at,
            message: message.into(),
        });
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Box<SyntaxError> {
        match self.peek(0) {
            Token {
                class: Class::End, ..
            } => self.error(format!("expected {what}, but the query ends")),
            Token { text, .. } => self.error(format!(
                "expected {what}, but found `{}`",
                &text[..text.floor_char_boundary(120)]
            )),
        }
    }

    #[cold]
    pub fn error(&self, message: String) -> Box<SyntaxError> {
        Box::new(SyntaxError {
            at: self.peek(0).at,
            message,
        })
    }
}
