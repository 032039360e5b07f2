//! Where files name a thing. `rename` rewrites these places, and `remove` is stopped by them.
//!
//! Every file is searched for the name, so that a tag which the index does not read is still
//! found. The index then says what each hit means.

mod found;
mod in_code;
mod in_forms;
mod in_queries;
mod in_rights;
mod in_xml;
mod search;
mod sought;
mod words;

pub use self::in_forms::path_start;
pub use self::in_xml::is_prose;
pub use self::search::{FileMentions, search};
pub use self::sought::Sought;
pub use self::words::{Spelling, chain_before};
