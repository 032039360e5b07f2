//! Layers into one model: what extensions adopt is laid over what the base declares.

mod group;
mod object;

pub(crate) use group::group;
pub use object::merge_object;
