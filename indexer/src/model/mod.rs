//! One model for every source format.
//!
//! These types are stored in snapshots with their fields in declaration order and their variants by
//! name: append fields (with a default), and never reorder fields or rename variants.

mod body;
mod element;
mod form;
mod kind;
mod layer;
mod module;
pub mod name;
mod node;
mod property;
mod schema;
mod setting;
pub mod standard;
mod support;
mod text;
mod types;
mod value;

pub use body::{Body, Help, Interface, ObjectRights, Part, Restriction, Right, Rights};
pub use element::{CallType, Element, ElementKind, Handler};
pub use form::{DynamicList, ExtraColumns, Form, FormAttribute, FormCommand};
pub use kind::Kind;
pub use layer::{Layer, LayerId, LayerRole, Problem, ProblemKind, Purpose};
pub use module::{Code, Directive, Interception, Mention, Method, MethodParameter, Module, ModuleKind};
pub use name::Script;
pub use node::{Adoption, Completeness, Node, Stub};
pub use property::{FORM_ALIASES, Property, Shape};
pub use schema::{DataSet, DataSetKind, Restrictions, Schema, SchemaField, SchemaParameter, Total, Variant};
pub use setting::Setting;
pub use support::{Support, SupportRule, Vendor};
pub use text::Text;
pub use types::{DateParts, Facet, Type, TypeSet};
pub use value::{Access, Choice, Value, Values};
