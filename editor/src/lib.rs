//! Changes 1C:Enterprise sources. Each edit is indexed and checked before a byte is written, and
//! touches only the bytes that it must.

mod address;
mod editing;
mod edits;
mod error;
mod files;
mod locate;
mod mentions;
mod new_sources;
mod request;
mod settings;
mod splices;
mod subject;
mod tables;
mod transaction;
pub mod write;
pub mod xml;
pub mod xsd;

pub use self::address::Address;
pub use self::editing::Uncertain;
pub use self::files::{create_folder, finish_interrupted, finish_interrupted_in};
pub use self::new_sources::Addition;
pub use self::request::Way;
pub use self::request::{Edit, Options, Position, Step, batch_of, read_batch};
pub use self::transaction::{
    ChangedFile, Companion, Companions, FileChangeKind, Incoming, Outcome, Sources, apply,
    apply_with, land, new_addition, new_configuration, undo,
};
