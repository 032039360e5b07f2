//! What `diff` gives.

use onecarta_indexer::model::LayerId;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Diff {
    /// The snapshot that `snapshot` is compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The extension whose changes these are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extension: Option<String>,
    /// What was not compared.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// In the order of the root files, each object before its members. What is inside an added or a
    /// removed thing is not listed.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Change {
    pub change: ChangeKind,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_name: Option<String>,
    pub kind: String,
    pub origin: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Detail>,
    /// The forms that it is in, or that show it, before or after.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forms: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Added,
    Removed,
    /// It has the same uuid under another name. It may have other changes too.
    Renamed,
    Changed,
    /// An extension adopts it, and no base in the snapshot has it.
    Adopted,
}

/// One value has `before` and `after`; a list or a long text has the entries or lines that were
/// `removed` and `added`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Detail {
    pub property: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<String>,
}

impl Change {
    pub(super) fn new(snapshot: &Snapshot, name: &str, kind: &str, origin: LayerId) -> Change {
        Change {
            change: ChangeKind::Changed,
            name: name.to_owned(),
            old_name: None,
            kind: kind.to_owned(),
            origin: snapshot.layer_name(origin).to_owned(),
            details: Vec::new(),
            forms: Vec::new(),
        }
    }
}
