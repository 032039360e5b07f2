//! Edits inside a data composition schema.

mod from_query;
mod navigation;
mod parts;
mod properties;
mod values;

pub use self::parts::{add, fill_from_query, move_to, remove, set, set_query};
