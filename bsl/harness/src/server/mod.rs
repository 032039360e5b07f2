//! What the live extension needs of the platform on the server. There is no database: a test
//! supplies what queries and the event log give.

mod base;
mod library;
mod schema;
mod values;

pub use self::base::{Base, Seen};
pub use self::library::{FUNCTIONS, Server, is_global};
