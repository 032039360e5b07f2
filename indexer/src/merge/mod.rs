//! Layers into one model: what extensions adopt is laid over what the base declares.

mod elements;
mod form;
mod group;
mod object;
mod tree;

pub use form::{FormConflict, MergedForm, Remark, merge_form};
pub(crate) use group::{Heading, group};
pub use object::merge_object;
