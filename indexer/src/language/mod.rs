//! The syntax of the 1C query language, in Russian and English, with the `{...}` of data composition.
//!
//! Keywords are contextual: real queries use words such as `Ссылка`, `Значение` and `Тип` as names.

pub mod ast;
mod cursor;
mod expression;
mod keyword;
mod lexer;
mod statement;

use self::cursor::Parser;
pub(crate) use self::expression::primitive;

/// The parser and the checker recurse once per level. Real queries stay under 20.
pub const MAX_NESTING: usize = 64;
pub const MAX_QUERY_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// A byte offset in the text.
    pub at: usize,
    pub message: String,
}

type Result<T> = std::result::Result<T, Box<SyntaxError>>;

/// A batch of queries.
pub fn parse(text: &str) -> Result<Vec<ast::Statement<'_>>> {
    Parser::new(text)?.batch()
}

/// One expression, such as that of a calculated field.
pub fn parse_expression(text: &str) -> Result<ast::Expression<'_>> {
    let mut parser = Parser::new(text)?;
    let expression = parser.expression()?;
    parser.end()?;
    Ok(expression)
}

/// The line and the column, in letters and from 1, of a byte offset.
pub fn position(text: &str, at: usize) -> (u32, u32) {
    let before = &text[..text.floor_char_boundary(at)];
    let line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() as u32 + 1, line.chars().count() as u32 + 1)
}
