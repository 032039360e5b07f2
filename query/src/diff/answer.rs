//! What `diff` gives.

use onecarta_indexer::model::LayerId;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::view::Source;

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
    /// For an extension: what it does to the layers below it, the riskiest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub summary: Vec<Risk>,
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

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Risk {
    pub risk: RiskKind,
    /// The method, event, form or object that is affected.
    pub name: String,
    /// The extension's method that does it. For what is shared, the other extension.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    /// That method's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<String>,
    /// The lines that it puts into a changed method.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inserted: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deleted: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RiskKind {
    /// A method or a handler runs in place of the base's, so the vendor's later changes may be lost.
    Replaced,
    /// A method is edited, and stops applying once the vendor changes it.
    Changed,
    /// Another extension touches the same thing.
    Shared,
    /// A method or a handler runs before or after the base's.
    Wrapped,
    /// Tables are added or changed.
    Data,
    Form,
    /// Any other change to an adopted object, or a new subscription or job.
    Other,
}

impl RiskKind {
    pub fn name(self) -> &'static str {
        [
            "replaced", "changed", "shared", "wrapped", "data", "form", "other",
        ][self as usize]
    }

    pub(super) fn is_of_code(self) -> bool {
        matches!(
            self,
            RiskKind::Replaced | RiskKind::Changed | RiskKind::Wrapped
        )
    }
}

impl Risk {
    pub(super) fn new(risk: RiskKind, name: String) -> Risk {
        Risk {
            risk,
            name,
            by: None,
            source: None,
            details: Vec::new(),
            inserted: Vec::new(),
            deleted: Vec::new(),
        }
    }
}
