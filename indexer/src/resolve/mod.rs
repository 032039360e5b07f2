//! What names in the model refer to.
//!
//! Everything here is a pure function of a `Metadata`. A build runs it over the whole model in memory; an
//! answer runs it again over a snapshot, which loads only the objects that are asked for.

mod complete;
mod form;
mod links;
mod metadata;
pub mod path;
mod walk;
mod world;

pub use complete::complete;
pub use form::{BoundElement, FormContext, Tally};
pub(crate) use links::Linker;
pub use links::Links;
pub use metadata::{Metadata, MetadataExt, object_key};
pub use walk::{Target, Unresolved};
pub(crate) use world::{Tracked, World};
