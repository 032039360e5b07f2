//! The actions, each with Answer42's name, arguments and result keys.

pub mod buttons;
pub mod cells;
pub mod client;
pub mod fields;
pub mod forms;
pub mod named;
pub mod objects;
mod required;
pub mod screenshot;
pub mod sheets;
pub mod tables;
pub mod windows;

use onecarta_query::{Code, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
                miss: Some(Miss { reason, message: failure.message, suggestions: failure.suggestions }),
            }),
            result => Ok(Found { found: true, result: Some(result?), miss: None }),
        }
    }
}

/// A value as a user would type it. A JSON number or boolean is taken too.
#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(inline)]
pub struct Typed(pub String);

impl<'de> Deserialize<'de> for Typed {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Typed, D::Error> {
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
    let plain = |text: &str| onecarta_indexer::model::name::fold(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    plain(text).contains(&plain(part))
}
