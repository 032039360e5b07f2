//! A data-composition schema as its template declares it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Text, TypeSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Schema {
    pub data_sets: Vec<DataSet>,
    pub calculated: Vec<SchemaField>,
    pub totals: Vec<Total>,
    pub parameters: Vec<SchemaParameter>,
    pub variants: Vec<Variant>,
    pub nested: Vec<(String, Schema)>,
    pub file: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum DataSetKind {
    #[default]
    Query,
    /// Filled by module code.
    Object,
    Union,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DataSet {
    pub name: String,
    pub kind: DataSetKind,
    pub query: String,
    pub query_line: u32,
    /// Whether the query's columns are fields without being named in braces.
    pub fills_fields: bool,
    pub fields: Vec<SchemaField>,
    /// The data sets of a union.
    pub members: Vec<DataSet>,
}

/// What a field may not be used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Restrictions {
    pub select: bool,
    pub filter: bool,
    pub group: bool,
    pub order: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SchemaField {
    /// The public name, which may hold dots.
    pub path: String,
    /// The query column behind it.
    pub column: String,
    pub title: Text,
    pub types: TypeSet,
    pub restrictions: Restrictions,
    /// Present for a calculated field.
    pub expression: Option<String>,
    pub is_folder: bool,
}

/// A resource: how a field is summed up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Total {
    pub path: String,
    pub expression: String,
    pub groups: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SchemaParameter {
    pub name: String,
    pub title: Text,
    pub types: TypeSet,
    pub expression: Option<String>,
    pub is_hidden: bool,
    pub allows_list: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variant {
    pub name: String,
    pub title: Text,
}
