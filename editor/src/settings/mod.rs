//! From `KEY=VALUE` as a user types it to checked values.

mod literals;
pub mod looks;
mod reader;
mod references;
mod setting;
mod types;
mod values;

pub use self::literals::{flag, is_number, quotable_literal};
pub use self::reader::{Change, How, Reader, values_of};
pub use self::references::Names;
pub use self::setting::{Operator, entries};
pub use self::setting::{Setting, take_word};
pub use self::types::parse_type;
