//! Why there is no answer, in the form that users and programs get.

use std::io::{self, ErrorKind};

use onecarta_indexer::Error;
use schemars::JsonSchema;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    NotFound,
    Ambiguous,
    InvalidArgument,
    /// Text that starts like a navigation link and is not one.
    InvalidLink,
    /// The path holds nothing that can be indexed.
    InvalidSource,
    NoSnapshot,
    /// The store is damaged or too new, or the disk refused to read or write.
    Store,
    /// A pack is cut off, altered, or no pack at all.
    InvalidPack,
    Cancelled,
    /// The operator's settings do not allow it.
    Refused,
    /// What it waited for is not ready yet.
    Timeout,
    /// A changing call was sent to the client, and its answer was lost.
    InDoubt,
    /// There is no such UI session, or its manager or client is not there.
    Unavailable,
    /// The client refused or failed.
    Client,
    /// A fault in onecarta itself.
    Internal,
    /// An assertion does not hold.
    Mismatch,
}

#[derive(Clone, Debug, Serialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub code: Code,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<String>,
}

impl Failure {
    pub fn new(code: Code, message: impl Into<String>) -> Failure {
        Failure {
            code,
            message: message.into(),
            suggestions: Vec::new(),
        }
    }

    /// A failure to read or write a file that the user has named. A wrong path is their mistake;
    /// anything else is the disk's.
    pub fn of_file(error: &io::Error, message: impl Into<String>) -> Failure {
        Failure::new(code_of_file_error(error), message)
    }

    pub fn suggesting(self, suggestions: Vec<String>) -> Failure {
        Failure {
            suggestions,
            ..self
        }
    }
}

fn code_of_file_error(error: &io::Error) -> Code {
    match error.kind() {
        ErrorKind::NotFound
        | ErrorKind::AlreadyExists
        | ErrorKind::IsADirectory
        | ErrorKind::NotADirectory
        | ErrorKind::DirectoryNotEmpty
        | ErrorKind::InvalidFilename
        | ErrorKind::InvalidInput
        | ErrorKind::InvalidData => Code::InvalidArgument,
        _ => Code::Store,
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let message = error.to_string();
        let (code, suggestions) = match error {
            Error::SeveralBases { bases: paths, .. } | Error::TwinExtensions { paths, .. } => {
                (Code::Ambiguous, paths)
            }
            Error::NoSnapshot { known, .. } => (Code::NoSnapshot, known),
            Error::EmptyStore { .. } => (Code::NoSnapshot, Vec::new()),
            Error::BadPack { .. } => (Code::InvalidPack, Vec::new()),
            Error::Cancelled => (Code::Cancelled, Vec::new()),
            Error::BadSnapshotName { .. }
            | Error::NameTaken { .. }
            | Error::NotAnExtension { .. }
            | Error::WouldOverwrite { .. } => (Code::InvalidArgument, Vec::new()),
            Error::PackWrite { cause, .. } => (code_of_file_error(&cause), Vec::new()),
            Error::NoSuchSource { .. }
            | Error::NoSource { .. }
            | Error::BinarySource { .. }
            | Error::EarlyEdt { .. }
            | Error::BrokenRoot { .. } => (Code::InvalidSource, Vec::new()),
            _ => (Code::Store, Vec::new()),
        };
        Failure {
            code,
            message,
            suggestions,
        }
    }
}
