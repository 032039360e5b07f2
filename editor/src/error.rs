//! The two ways in which an edit is turned down. After either, no file has changed.

use onecarta_query::{Code, Failure};

/// The request itself is wrong.
pub fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

/// The request is understood, and these sources do not allow it.
pub fn refused(message: impl Into<String>) -> Failure {
    Failure::new(Code::Refused, message)
}
