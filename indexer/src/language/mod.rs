//! The syntax of the 1C query language, in Russian and English, with the `{...}` of data
//! composition.
//!
//! Keywords are contextual: real queries use words such as `Ссылка`, `Значение` and `Тип` as names.

pub mod ast;
mod cursor;
mod error;
mod expression;
mod keyword;
mod lexer;
mod outline;
pub(crate) mod parts;
mod source;
mod statement;
pub(crate) mod tree;

use self::cursor::Parser;
use self::error::Result;
pub use self::error::{MAX_NESTING, MAX_QUERY_BYTES, SyntaxError};
pub(crate) use self::expression::primitive;
use self::lexer::Quotes;

pub(crate) struct Batch<'q> {
    pub statements: Vec<tree::Statement<'q>>,
    /// Spellings that 1C may refuse.
    pub doubts: Vec<SyntaxError>,
}

/// A batch of queries.
pub fn parse(text: &str) -> Result<Vec<ast::Statement<'_>>> {
    Ok(read_batch(text)?
        .statements
        .into_iter()
        .map(outline::statement)
        .collect())
}

/// One expression, such as that of a calculated field.
pub fn parse_expression(text: &str) -> Result<ast::Expression<'_>> {
    read_expression(text).map(outline::expression)
}

/// A text that was copied from a module, with its `|` and doubled quotes, reads as the query that
/// it stands for.
pub(crate) fn read_batch(text: &str) -> Result<Batch<'_>> {
    let read = |quotes| -> Result<Batch<'_>> {
        let mut parser = Parser::new(text, quotes)?;
        Ok(Batch {
            statements: parser.batch()?,
            doubts: parser.doubts,
        })
    };
    let as_written = match read(Quotes::Single) {
        Ok(batch) => return Ok(batch),
        Err(error) => error,
    };
    if !lexer::may_be_copied(text) {
        return Err(as_written);
    }
    match read(Quotes::Doubled) {
        // The reading that got further is the one that was meant.
        Err(as_copied) if as_copied.at <= as_written.at => Err(as_written),
        as_copied => as_copied,
    }
}

pub(crate) fn read_expression(text: &str) -> Result<tree::Expression<'_>> {
    let mut parser = Parser::new(text, Quotes::Single)?;
    let expression = parser.expression()?;
    parser.end()?;
    Ok(expression)
}

/// The line and the column, in letters and from 1, of a byte offset.
pub fn position(text: &str, at: usize) -> (u32, u32) {
    let before = &text[..text.floor_char_boundary(at)];
    let line = before.rsplit('\n').next().unwrap_or_default();
    (
        before.matches('\n').count() as u32 + 1,
        line.chars().count() as u32 + 1,
    )
}
