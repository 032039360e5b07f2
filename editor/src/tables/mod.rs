//! What 1C's files hold for each kind of thing, as tables of data.

mod class;
mod property;
pub mod rights;
mod rows;

pub use self::class::{Class, EdtTag, Slot};
pub use self::property::{Property, Shape};
