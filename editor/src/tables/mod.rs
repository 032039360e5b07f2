//! What 1C's files hold for each kind of thing, as tables of data.

mod class;
mod events;
mod property;
pub mod rights;
mod rows;
mod schema;
mod words;

pub use self::class::{Class, EdtTag, Slot};
pub use self::events::Event;
pub use self::property::{Property, Shape};
pub use self::schema::{Content, Parts, SchemaClass, SchemaEntry, SchemaShape};
pub use self::words::{word_among, words};
