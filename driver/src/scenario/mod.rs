//! Scenarios: steps in a YAML file that a person can edit, to check against a snapshot and to replay.

mod check;
mod file;
mod recorded;
mod replay;
mod smoke;
mod yaml;

use std::path::PathBuf;

use indexmap::IndexMap;
use onecarta_query::Failure;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::check::{Checked, Finding};
pub(crate) use self::recorded::steps_for;
pub use self::replay::close_all;
pub use self::smoke::smoke;
use crate::is_false;

/// A tool's arguments, which only that tool's own type can read.
pub type Arguments = serde_json::Map<String, Value>;

/// A whole value `${ONECARTA_SECRET_NAME}` is taken from the environment. No other variable is, so a scenario cannot read them.
const SECRET_PREFIX: &str = "ONECARTA_SECRET_";

/// The keys by which results say whether they did what was asked.
const VERDICTS: &[&str] = &[
    "found",
    "set",
    "saved",
    "opened",
    "activated",
    "added",
    "copied",
    "deleted",
    "toggled",
    "closed",
    "selected",
    "moved",
    "applied",
    "executed",
    "verified",
    "action_confirmed",
    "idle",
];

#[derive(Clone, Default)]
pub struct Scenario {
    pub title: String,
    /// A rehearsal's data.
    pub seed: Option<PathBuf>,
    pub steps: Vec<Step>,
    /// The fields that it was recorded with, by which one that has been renamed is found.
    pub fields: IndexMap<String, uuid::Uuid>,
}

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
        Step { tool: tool.to_owned(), arguments: arguments.as_object().cloned().unwrap_or_default(), ..Step::default() }
    }

    fn text(&self, key: &str) -> Option<String> {
        self.arguments.get(key).and_then(crate::evidence::masking::text_of).filter(|text| !text.is_empty())
    }

    /// After it, only a look tells which form is active.
    fn may_change_window(&self) -> bool {
        let starts = [
            "click_button",
            "close_form",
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
            || ["dynamic_list_output", "dynamic_list_open_settings", "form_open_settings"].contains(&&*self.tool)
    }
}

fn variable_in(text: &str) -> Option<&str> {
    text.strip_prefix("${")?.strip_suffix('}').filter(|name| name.starts_with(SECRET_PREFIX))
}

fn shortfall(arguments: &Arguments, result: &Value) -> Option<String> {
    let said = &result["client_diagnostics"];
    if said["modal_is_error_window"] == true {
        return Some(format!("the client shows an error: {}", said["modal_text"].as_str().unwrap_or_default()));
    }
    // The action is under way, and the next step goes on with it.
    let is_asked = result["confirmation_required"] == true && arguments.get("discard").is_none_or(|flag| flag == false);
    let goes_on = is_asked
        || result["entered_group"] == true
        || arguments.get("close").is_some_and(|flag| flag == false)
        || ["confirmation_required", "row_form_opened", "creation_form_opened", "type_selection_required"]
            .iter()
            .any(|reason| result["reason"] == *reason);
    let key = VERDICTS.iter().find(|key| result[**key] == false && !goes_on)?;
    let messages = said["user_messages"].as_array().into_iter().flatten().map(|message| &message["text"]);
    let failed = result["failed"].as_array().into_iter().flatten().map(|field| &field["error"]["message"]);
    let causes = [&result["reason"], &result["message"], &result["warning"], &said["modal_text"]]
        .into_iter()
        .chain(messages)
        .chain(failed);
    Some(causes.filter_map(Value::as_str).fold(format!("`{key}` is false"), |text, cause| format!("{text}; {cause}")))
}

/// Why a step counts as failed, if it does. One that must fail may do so only once it has reached the client.
pub(crate) fn fault(
    arguments: &Arguments,
    outcome: Result<&Value, &Failure>,
    must_fail: bool,
    has_acted: bool,
) -> Option<String> {
    use onecarta_query::Code;
    let described = |failure: &Failure| match &failure.suggestions[..] {
        [] => failure.message.clone(),
        all => format!("{} (there are: {})", failure.message, all.join("; ")),
    };
    match outcome {
        Err(failure) if must_fail && (failure.code == Code::Client || has_acted && crate::session::is_answering(failure)) => None,
        Err(failure) => Some(described(failure)),
        Ok(result) if must_fail => shortfall(arguments, result).is_none().then(|| "it succeeded, and was to fail".to_owned()),
        Ok(result) => shortfall(arguments, result),
    }
}
