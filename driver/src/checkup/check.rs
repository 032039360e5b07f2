//! One call, with what it must give and what it gave.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Serialize, Deserialize)]
pub struct Check {
    pub tool: String,
    pub arguments: Value,
    /// What the result must have.
    pub expected: Value,
    #[serde(default)]
    pub passed: bool,
    #[serde(default)]
    pub result: Value,
}
