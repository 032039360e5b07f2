//! Hosts the live extension's BSL over real HTTP. There is no database: a test supplies what queries and the event log give.

mod base;
mod http;
mod schema;
mod server;
mod values;

pub use self::base::{Base, Seen};
pub use self::http::Service;
pub(crate) use self::server::{FUNCTIONS, Server, is_global};
