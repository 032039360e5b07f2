//! The result of `rights`.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use crate::view::is_false;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Grants {
    /// The thing or the role that was asked about.
    pub name: String,
    /// The only right that was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub right: Option<String>,
    /// How many entries `rights` has, on all pages.
    pub total: usize,
    pub rights: Vec<Grant>,
    /// What is not listed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// What one role may do with one thing.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Grant {
    pub role: String,
    pub name: String,
    pub granted: Vec<Cow<'static, str>>,
    /// Those of `granted` that hold only for the rows that meet a condition.
    pub restricted: Vec<String>,
    /// Those that the role's file turns off.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub denied: Vec<Cow<'static, str>>,
    /// Some of `granted` come from the role's defaults, and are not in its file.
    #[serde(skip_serializing_if = "is_false")]
    pub by_default: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Condition {
    pub rights: Vec<String>,
    /// The fields that it guards. With none, it guards all the others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<String>,
    pub text: String,
}
