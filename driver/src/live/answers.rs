//! What the extension answers, and how its base differs from a snapshot.

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{LayerRole, Script, Type};
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::EXTENSION;
use crate::is_false;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Live<T> {
    pub base: String,
    /// Absent if there was none to check against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    #[serde(flatten)]
    pub result: T,
    /// Where the live base is not what the snapshot was built from, or that this cannot be told.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Cell {
    Null,
    Flag(bool),
    Number(serde_json::Number),
    /// A string, a date or a UUID.
    Text(String),
    Rows(Rows),
    Typed(TypedCell),
}

/// A reference, or another value that JSON has no form for.
#[serde_with::apply(Option => #[serde(default, skip_serializing_if = "Option::is_none")])]
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct TypedCell {
    #[serde(rename = "type")]
    pub type_name: String,
    pub presentation: Option<String>,
    pub uuid: Option<String>,
    /// For `open_navigation_link`.
    pub link: Option<String>,
    /// An enumeration value's name, a long number, or the start of a long string.
    pub value: Option<String>,
    /// Of a string that is cut.
    pub length: Option<u64>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub empty: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Rows {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// There are more than the limit.
    pub truncated: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Events {
    /// Where the period starts.
    pub start: String,
    /// Newest first.
    pub events: Vec<Event>,
    pub truncated: bool,
}

#[serde_with::apply(String => #[serde(default, skip_serializing_if = "String::is_empty")])]
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Event {
    pub time: String,
    pub level: String,
    pub event: String,
    pub user: String,
    pub session: Option<u64>,
    pub metadata: String,
    pub comment: String,
    pub data_presentation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Cell>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct BaseInfo {
    pub platform: String,
    pub configuration: Versioned,
    /// Absent if the user may not list them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<Vec<Versioned>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions_error: Option<String>,
    /// The session's time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Versioned {
    pub name: String,
    pub version: String,
}

impl Cell {
    /// The extension names types in English, and answers use the configuration's language.
    pub(super) fn translate(&mut self, script: Script) {
        match self {
            Cell::Typed(cell) => {
                cell.type_name = Type::from_english(&cell.type_name).display(script)
            }
            Cell::Rows(nested) => {
                for cell in nested.rows.iter_mut().flatten() {
                    cell.translate(script);
                }
            }
            _ => {}
        }
    }
}

impl BaseInfo {
    pub(super) fn differences(&self, snapshot: &Snapshot) -> Vec<String> {
        let layers = &snapshot.info().layers;
        let version =
            |layer: &onecarta_indexer::model::Layer| layer.version.clone().unwrap_or_default();
        let own = &self.configuration;
        let mut all = Vec::new();
        if let Some(base) = layers.iter().find(|layer| layer.role == LayerRole::Base)
            && (!same(&base.name, &own.name) || version(base) != own.version)
        {
            all.push(format!(
                "the base runs {} {}, and the snapshot is of {} {}",
                own.name,
                own.version,
                base.name,
                version(base)
            ));
        }
        let Some(active) = &self.extensions else {
            all.push(format!(
                "the base's extensions could not be listed: {}",
                self.extensions_error.as_deref().unwrap_or_default()
            ));
            return all;
        };
        let indexed = || {
            layers
                .iter()
                .filter(|layer| matches!(layer.role, LayerRole::Extension(_)))
        };
        for Versioned {
            name,
            version: live,
        } in active.iter().filter(|one| one.name != EXTENSION)
        {
            all.extend(
                match indexed().find(|layer| same(&layer.name, name)).map(version) {
                    None => Some(format!(
                        "the base has the extension {name}, which the snapshot lacks"
                    )),
                    Some(known) => (known != *live).then(|| {
                        format!(
                            "the base has the extension {name} {live}, and the snapshot {known}"
                        )
                    }),
                },
            );
        }
        let absent =
            indexed().filter(|layer| !active.iter().any(|one| same(&one.name, &layer.name)));
        all.extend(absent.map(|layer| {
            format!(
                "the snapshot has the extension {}, which is not active in the base",
                layer.name
            )
        }));
        all
    }
}
