//! The result of `show`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::code::{Method, Module};
use crate::link::Link;
use crate::note::Recalled;
use crate::view::{Problem, Properties, Source, Typing, is_false};

/// What every declared thing has.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Member {
    /// Full for the thing asked about, short for those inside it.
    pub name: String,
    pub kind: String,
    /// What a field is to its owner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// By language code, when there is another language than the default one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub synonyms: BTreeMap<String, String>,
    #[serde(flatten)]
    pub typing: Typing,
    pub origin: String,
    /// The extensions that adopt it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub adopted_by: Vec<String>,
    /// Its descriptor could not be read, or only an extension's stub was: what is absent here is
    /// unknown.
    #[serde(skip_serializing_if = "is_false")]
    pub incomplete: bool,
    #[serde(skip_serializing_if = "Properties::is_empty")]
    pub properties: Properties,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uuid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Standard,
    Attribute,
    Dimension,
    Resource,
    AddressingAttribute,
    AccountingFlag,
    Column,
    CommonAttribute,
    /// A common attribute that separates data, and that records do not expose.
    Separator,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Table {
    #[serde(flatten)]
    pub member: Member,
    pub fields: Vec<Member>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Description {
    #[serde(flatten)]
    pub member: Member,
    /// The top-level object that a member belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Member>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<Table>,
    /// An enumeration's values, or predefined items.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Member>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commands: Vec<Member>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub templates: Vec<Member>,
    /// The full names of its other members: nested subsystems, operations, external tables and so
    /// on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// The tables that a query can compute from it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub virtual_tables: Vec<VirtualTable>,
    /// A virtual table's, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<TableParameter>,
    /// Those that its events reach, by event.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub subscriptions: Vec<Subscription>,
    /// The documents that post to a register.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recorders: Vec<String>,
    /// The methods that change a register's records.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub writers: Vec<Writer>,
    /// A role's rights, as each layer's file lists them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rights: Vec<RoleRights>,
    /// For a thing of a base that is on a vendor's support: whether it may be edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub support: Option<Support>,
    /// Those of extensions and, if it was indexed with its code, of the base.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modules: Vec<Module>,
    /// When the thing asked about is a method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
    /// The sections that were asked for, if not all were.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<&'static str>,
    /// What this answer leaves out, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The project's notes on it.
    #[serde(skip_serializing_if = "Recalled::is_empty")]
    pub memory: Recalled,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Support {
    pub status: SupportStatus,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub vendor: String,
    /// The vendor's configuration, and its version.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub configuration: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub version: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SupportStatus {
    /// It may not be edited; change it in an extension.
    Locked,
    /// It may be edited, and the vendor's updates must then be merged into it.
    Editable,
    /// It was taken off support.
    Removed,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RoleRights {
    pub origin: String,
    pub set_for_new_objects: bool,
    pub set_for_attributes_by_default: bool,
    pub independent_rights_of_child_objects: bool,
    pub objects: Vec<ObjectRights>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restriction_templates: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ObjectRights {
    pub name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub granted: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub denied: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub restrictions: Vec<Restriction>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Restriction {
    pub right: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    pub condition: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct VirtualTable {
    pub name: String,
    /// In order.
    pub parameters: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct TableParameter {
    pub name: &'static str,
    pub takes: &'static str,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Subscription {
    pub name: String,
    pub event: String,
    pub handler: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Writer {
    /// The method, or the module for its own statements.
    pub name: String,
    pub origin: String,
    /// Its first line that changes the records.
    pub source: Source,
}
