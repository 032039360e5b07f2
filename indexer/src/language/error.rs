//! Why a text is not a query, and the limits on one.

/// The parser and the checker recurse once per level. Real queries stay under 20.
pub const MAX_NESTING: usize = 64;

pub const MAX_QUERY_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// A byte offset in the text.
    pub at: usize,
    pub message: String,
}

pub(super) type Result<T> = std::result::Result<T, Box<SyntaxError>>;
