//! What names in the model refer to.
//!
//! Everything here is a pure function of a `Metadata`. A build runs it over the whole model in memory; an
//! answer runs it again over a snapshot, which loads only the objects that are asked for.

mod attribute_index;
mod builtin;
mod column;
mod complete;
mod fields;
mod form;
mod links;
mod members;
mod metadata;
mod need;
pub mod path;
pub mod query;
mod tables;
mod usage;
mod walk;
mod world;

pub use column::{Column, Presence, Table, Typed};
pub use complete::complete;
pub use fields::{DataField, DataParameter, Fields, QueryFinding, Uses};
pub use form::{BoundElement, FormContext, Tally};
pub(crate) use links::Linker;
pub use links::Links;
pub use metadata::{Metadata, MetadataExt, object_key};
pub(crate) use need::Need;
pub(crate) use usage::Collector;
pub use usage::{How, Usage};
pub use walk::{Target, Unresolved};
pub(crate) use world::{Directory, Tracked, World};
