//! From `KEY=VALUE` as a user types it to checked values.

mod literals;
mod reader;
mod references;
mod setting;
mod types;
mod values;

pub use self::reader::{Change, How, Reader, values_of};
pub use self::setting::{Setting, take_word};
