//! One step of a scenario: an action by its name, with its arguments.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::is_false;

/// A tool's arguments, which only that tool's own type can read.
pub type Arguments = serde_json::Map<String, Value>;

/// A whole value `${ONECARTA_SECRET_NAME}` is taken from the environment. No other variable is, so
/// a scenario cannot read them.
pub(crate) const SECRET_PREFIX: &str = "ONECARTA_SECRET_";

// Steps of feature files that are no tools. Replaying takes them itself.
pub(crate) const CLOSE_ALL: &str = "close_all_windows";
/// It fails with its `text`.
pub(crate) const RAISE: &str = "raise";
/// The next step is a condition. If it does not hold, so many `steps` after it are skipped.
pub(crate) const SKIP_UNLESS: &str = "skip_unless";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub tool: String,
    pub arguments: Arguments,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// It must not succeed.
    #[serde(skip_serializing_if = "is_false")]
    pub fails: bool,
    /// It uses an element that code adds, which the snapshot cannot know.
    #[serde(skip_serializing_if = "is_false")]
    pub unchecked: bool,
    #[serde(skip)]
    pub place: Place,
}

/// From 1; 0 for a step that is in no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Step {
    pub fn new(tool: &str, arguments: Value) -> Step {
        Step {
            tool: tool.to_owned(),
            arguments: arguments.as_object().cloned().unwrap_or_default(),
            ..Step::default()
        }
    }

    pub(crate) fn text(&self, key: &str) -> Option<String> {
        self.arguments
            .get(key)
            .and_then(crate::step::text_of)
            .filter(|text| !text.is_empty())
    }

    /// After it, only a look tells which form is active.
    pub(crate) fn may_change_window(&self) -> bool {
        let starts = [
            "click_button",
            "close_form",
            CLOSE_ALL,
            "choose_current",
            "choose_field_from",
            "choose_value",
            "table_choose",
            "activate_window",
            "goto_window",
            "decoration_click",
            "html_field_click",
            "wait_form",
        ];
        starts.iter().any(|start| self.tool.starts_with(start))
            || [
                "dynamic_list_output",
                "dynamic_list_open_settings",
                "form_open_settings",
            ]
            .contains(&&*self.tool)
    }
}

pub(crate) fn variable_in(text: &str) -> Option<&str> {
    text.strip_prefix("${")?
        .strip_suffix('}')
        .filter(|name| name.starts_with(SECRET_PREFIX))
}

pub fn text_of(value: &Value) -> Option<String> {
    value
        .as_str()
        .map(str::to_owned)
        .or_else(|| value.is_number().then(|| value.to_string()))
}
