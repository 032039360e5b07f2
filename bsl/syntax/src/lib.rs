//! The text of a 1C module into a syntax tree. It knows no metadata.
//!
//! Parsing never fails. A method with a mistake keeps its heading and loses its body, and the
//! other methods are read as usual.

mod contexts;
mod cursor;
mod doc;
mod expression;
mod keyword;
pub mod letters;
mod lexer;
mod lines;
mod method;
mod module;
mod preprocessor;
mod starts;
mod statement;
pub mod tree;

pub use contexts::Contexts;
pub use lines::{Lines, Position, plain_lines};
pub use module::{MAX_MODULE_BYTES, parse, parse_headings};
pub use preprocessor::Marker;
pub use starts::statement_starts;
pub use tree::MAX_NESTING;
