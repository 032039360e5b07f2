//! What a test says the base holds, and what the BSL has asked of it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;

/// A cell is JSON, with null for NULL, or an object with one of `date`, `decimal`, `undefined`,
/// `rows`, or `ref`, `id` and `text`.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Base {
    pub name: String,
    pub version: String,
    /// Versions by name. `None` if the user may not list them.
    pub extensions: Option<BTreeMap<String, String>>,
    /// Each `name:password`, and whether it has the extension's role. With none, no login is asked
    /// for.
    pub users: BTreeMap<String, bool>,
    pub objects: Vec<String>,
    /// Its scripts are in English, and so are the names of the log's columns and filters.
    pub is_english: bool,
    /// A table that the user may read and not view, which `СхемаЗапроса` therefore does not know.
    pub unviewable: Option<String>,
    pub queries: Vec<Answer>,
    /// Oldest first, by the log's Russian column names.
    pub events: Vec<serde_json::Map<String, Json>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Answer {
    /// It answers the first query that has this text.
    pub contains: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Json>>,
    pub error: Option<String>,
}

/// Values are described as `Type:text`.
#[derive(Clone, Default)]
pub struct Seen {
    /// Each text as it was run, with its parameters.
    pub queries: Vec<(String, BTreeMap<String, String>)>,
    pub log_filters: Vec<BTreeMap<String, String>>,
    pub logged: Vec<String>,
    /// Mistakes in the BSL.
    pub faults: Vec<String>,
}
