//! The failures that several modules give.

use std::io;
use std::path::Path;

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure};

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

pub fn refused(message: impl Into<String>) -> Failure {
    Failure::new(Code::Refused, message)
}

/// A program has not done its work.
pub fn failed(message: impl Into<String>) -> Failure {
    Failure::new(Code::Unavailable, message)
}

/// `doing` is `read` or `write`.
pub fn of_file<'a>(doing: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> Failure + 'a {
    move |error| {
        Failure::of_file(
            &error,
            format!("cannot {doing} {}: {error}", display_path(path)),
        )
    }
}

/// The first few, for a message.
pub fn some_of(all: &[impl AsRef<str>]) -> String {
    const MOST: usize = 5;
    let shown: Vec<&str> = all.iter().take(MOST).map(AsRef::as_ref).collect();
    match all.len().saturating_sub(MOST) {
        0 => shown.join("; "),
        more => format!("{}; and {more} more", shown.join("; ")),
    }
}
