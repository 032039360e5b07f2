//! One model for every source format.
//!
//! These types are stored in snapshots with their fields in declaration order and their variants by
//! name: append fields (with a default), and never reorder fields or rename variants.

mod access_right;
mod body;
mod element;
mod element_kind;
mod form;
mod kind;
mod kind_properties;
pub mod kind_words;
mod layer;
mod letters;
mod module;
pub mod name;
mod node;
mod package;
mod property;
mod schema;
mod setting;
pub mod standard;
mod standard_member;
mod support;
mod text;
mod types;
mod value;

pub use self::access_right::AccessRight;
pub use self::body::{Body, Help, Interface, ObjectRights, Part, Restriction, Right, Rights};
pub use self::element::{CallType, Element, Handler};
pub use self::element_kind::ElementKind;
pub use self::form::{DynamicList, ExtraColumns, Form, FormAttribute, FormCommand};
pub use self::kind::Kind;
pub use self::layer::{Layer, LayerId, LayerRole, Problem, ProblemKind, Purpose};
pub use self::letters::Script;
pub use self::module::{
    Code, Directive, Interception, Mention, Method, MethodParameter, Module, ModuleKind,
};
pub use self::node::{Adoption, Completeness, Node, Stub};
pub use self::package::{Package, PackagePart, PackagePartKind, XML_SCHEMA};
pub use self::property::{FORM_ALIASES, Property, Shape};
pub use self::schema::{
    DataSet, DataSetKind, Restrictions, Schema, SchemaField, SchemaParameter, Total, Variant,
};
pub use self::setting::Setting;
pub use self::support::{Support, SupportRule, Vendor};
pub use self::text::Text;
pub use self::types::{DateParts, Facet, Type, TypeSet};
pub use self::value::{Access, Choice, Value, Values};
