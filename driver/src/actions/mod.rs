//! The actions, each with Answer42's name, arguments and result keys.

pub mod application;
pub mod buttons;
pub mod cells;
pub mod client;
pub mod commands;
pub mod cursor;
pub mod editing;
pub mod expecting;
pub mod expecting_rows;
pub mod fields;
pub mod filling;
pub mod focus;
pub mod forms;
pub mod groups;
pub mod html;
pub mod labels;
pub mod list_settings;
pub mod lists;
pub mod metadata;
pub mod objects;
pub mod recording;
mod required;
pub mod screenshot;
pub mod sheets;
mod standard;
pub mod tables;
pub mod waiting;
pub mod windows;

use onecarta_query::{Code, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use crate::released::named;

pub use self::objects::ElementName;

/// The result of a look for something that may not be there.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Found<T> {
    pub found: bool,
    #[serde(flatten)]
    pub result: Option<T>,
    #[serde(flatten)]
    pub miss: Option<Miss>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Miss {
    pub reason: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<String>,
}

impl<T> Found<T> {
    /// Only `not_found` is a miss.
    pub(crate) fn of(reason: &'static str, look: impl FnOnce() -> Result<T>) -> Result<Found<T>> {
        match look() {
            Err(failure) if failure.code == Code::NotFound => Ok(Found {
                found: false,
                result: None,
                miss: Some(Miss {
                    reason,
                    message: failure.message,
                    suggestions: failure.suggestions,
                }),
            }),
            result => Ok(Found {
                found: true,
                result: Some(result?),
                miss: None,
            }),
        }
    }
}

/// A value as a user would type it. A JSON number or boolean is taken too.
#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(inline)]
pub struct Typed(pub String);

impl<'de> Deserialize<'de> for Typed {
    fn deserialize<D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> std::result::Result<Typed, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a text, as a user would type it")]
        enum Given {
            Text(String),
            Flag(bool),
            Number(serde_json::Number),
        }
        Ok(Typed(match Given::deserialize(deserializer)? {
            Given::Text(text) => text,
            Given::Flag(flag) => flag.to_string(),
            Given::Number(number) => number.to_string(),
        }))
    }
}

/// A list or a map, as JSON or as a text with that JSON in it. Where a list is wanted, one item
/// will do.
#[derive(Clone, Debug, Default)]
pub struct Json<T>(pub T);

impl<'de, T: serde::de::DeserializeOwned + Default> Deserialize<'de> for Json<T> {
    fn deserialize<D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> std::result::Result<Json<T>, D::Error> {
        let value = match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) if text.trim().is_empty() => return Ok(Json::default()),
            serde_json::Value::String(text) if text.trim_start().starts_with(['[', '{']) => {
                serde_json::from_str(&text)
                    .map_err(|error| serde::de::Error::custom(format!("it is not JSON: {error}")))?
            }
            value => value,
        };
        let as_item = |error: serde_json::Error| match T::deserialize(&serde_json::json!([])) {
            Ok(_) if !value.is_array() => T::deserialize(&serde_json::json!([value])),
            _ => Err(error),
        };
        T::deserialize(&value)
            .or_else(as_item)
            .map(Json)
            .map_err(serde::de::Error::custom)
    }
}

impl<T: JsonSchema> JsonSchema for Json<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        T::schema_name()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"anyOf": [generator.subschema_for::<T>(), {"type": "string"}]})
    }
}

/// Values by name, in the order in which they were given.
pub type Values = indexmap::IndexMap<String, Typed>;

pub(crate) fn number<const N: usize>() -> usize {
    N
}

pub(crate) fn duration<const SECONDS: u64>() -> u64 {
    SECONDS
}

fn yes() -> bool {
    true
}

/// Whether `part` is in `text`, in any letter case and spacing.
pub(crate) fn contains(text: &str, part: &str) -> bool {
    let plain = |text: &str| {
        onecarta_indexer::model::name::fold(&text.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    plain(text).contains(&plain(part))
}
