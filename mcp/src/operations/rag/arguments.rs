//! What the arguments of these tools share.

use schemars::JsonSchema;
use serde::Deserialize;

/// Answer42 wants a UI session here. It is accepted, and has no effect.
#[derive(Deserialize, JsonSchema)]
pub struct IgnoredSession {
    #[serde(rename = "session_id")]
    _id: Option<String>,
}

pub fn yes() -> bool {
    true
}

/// Answer42's clients send an empty text for what they leave out.
pub fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.is_empty())
}
