//! Edits inside an XDTO package.

mod file;
mod parts;
mod properties;

pub use self::file::{fill, merge};
pub use self::parts::{add, move_to, remove, set};
