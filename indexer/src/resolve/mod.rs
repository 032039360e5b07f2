//! What names in the model refer to.
//!
//! Everything here is a pure function of a `Metadata`. A build runs it over the whole model in
//! memory; an answer runs it again over a snapshot, which loads only the objects that are asked
//! for.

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
pub mod tables;
mod target;
mod usage;
mod walk;
mod world;

pub use self::column::{Column, Presence, Table, Typed};
pub use self::complete::complete;
pub use self::fields::{DataField, DataParameter, Fields, QueryFinding, Uses};
pub use self::form::{BoundElement, FormContext, Tally};
pub(crate) use self::links::Linker;
pub use self::links::Links;
pub use self::members::member_named;
pub use self::metadata::{Metadata, MetadataExt, object_key};
pub(crate) use self::need::Need;
pub use self::target::{Target, Unresolved};
pub(crate) use self::usage::Collector;
pub use self::usage::{How, Usage};
pub(crate) use self::world::{Directory, Tracked, World};
