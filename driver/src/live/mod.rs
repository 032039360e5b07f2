//! Live data: the extension that answers inside 1C, and the client that checks a question before it
//! asks.

mod answers;
mod connection;
mod extension;
mod installation;
mod parameters;
mod questions;

pub use self::answers::{BaseInfo, Cell, Events, Live, Rows};
pub use self::connection::Connection;
pub use self::extension::{EXTENSION, Exported, ROOT_URL, SERVICE, export};
pub use self::installation::Installation;
pub use self::questions::{DataEventLog, DataInfo, DataQuery, Place, Question};
