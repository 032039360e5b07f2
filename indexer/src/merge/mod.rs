//! Layers into one model: what extensions adopt is laid over what the base declares.

mod conflict;
mod elements;
mod form;
mod group;
mod object;
mod tree;

pub use self::conflict::{FormConflict, Remark};
pub use self::form::{MergedForm, merge_form};
pub(crate) use self::group::{Heading, group};
pub use self::object::merge_object;
