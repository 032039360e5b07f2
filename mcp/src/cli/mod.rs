//! The command line, made from the operations.

mod parser;
mod program;
pub mod reference;

pub use self::program::run;
