//! From what was done to the steps that repeat it.

use serde_json::{Value, json};

use super::Trail;
use crate::masking::change_texts;
use crate::step::{Arguments, SECRET_PREFIX, Step};
use crate::verdict::shortfall;

/// They change nothing in the data, but later steps rely on them.
const MOVING: &[&str] = &[
    "activate_window",
    "tabular_document_save",
    "dynamic_list_current_settings",
];

/// Titles change more often than names do.
fn by_names(arguments: &Arguments, trail: &Trail) -> Arguments {
    let name_of = |given: &str| {
        trail
            .elements
            .iter()
            .find(|(own, ..)| own.trim() == given.trim() && !given.is_empty())
            .map(|(_, name, _)| name.clone())
    };
    let mut named = Arguments::new();
    let mut is_all_named = true;
    for (key, value) in arguments {
        let (key, value) = match (key.as_str(), value, value.as_str().and_then(name_of)) {
            ("field_name" | "field" | "name" | "table" | "button", _, Some(name)) => {
                (key.as_str(), name.into())
            }
            ("title", _, Some(name)) if !arguments.contains_key("name") => ("name", name.into()),
            ("values", Value::Object(values), _) => {
                is_all_named &= values.keys().all(|given| name_of(given).is_some());
                (
                    key.as_str(),
                    Value::Object(
                        values
                            .iter()
                            .map(|(given, value)| {
                                (name_of(given).unwrap_or(given.clone()), value.clone())
                            })
                            .collect(),
                    ),
                )
            }
            (other, ..) => {
                is_all_named &= !["field_name", "field", "name"].contains(&other);
                (other, value.clone())
            }
        };
        named.insert(key.to_owned(), value);
    }
    named.retain(|key, _| key != "search_by_title" || !is_all_named);
    named
}

/// What was read becomes an assertion that it is still so. An action that failed halfway has no
/// `result`.
pub fn steps_for(
    (tool, acts): (&str, bool),
    arguments: &Arguments,
    result: Option<&Value>,
    (trail, messages): (&Trail, &[String]),
    secrets: &[String],
) -> Vec<Step> {
    let fails = result.is_none_or(|result| shortfall(arguments, result).is_some());
    let named = by_names(arguments, trail);
    let result = result.unwrap_or(&Value::Null);
    let step = match tool {
        "field_info"
            if result["data_text"].is_string()
                && result["metadata"]["path"]
                    .as_str()
                    .is_none_or(|path| path.matches('.').count() < 2) =>
        {
            Step::new(
                "expect_value",
                json!({"field_name": result["name"], "value": result["data_text"]}),
            )
        }
        "table_find_row" if result["truncated"] != true => {
            let entries = [
                ("table", named.get("name").or(named.get("title")).cloned()),
                ("text", named.get("text").cloned()),
                ("absent", fails.then_some(true.into())),
            ];
            Step::new(
                "expect_row",
                Value::Object(
                    entries
                        .into_iter()
                        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
                        .collect(),
                ),
            )
        }
        // A stored tree is not there in a replay.
        "ui_tree_resource_action" => match (trail.elements.first(), result.get("pressed")) {
            (Some((_, name, _)), Some(_)) => Step {
                fails,
                ..Step::new("click_button", json!({"name": name}))
            },
            (None, Some(_)) => Step {
                fails,
                ..Step::new("click_button", json!({"name": result["matched_name"]}))
            },
            _ => return Vec::new(),
        },
        _ if acts
            || MOVING.contains(&tool)
            || tool.starts_with("expect_")
            || tool.starts_with("wait_") && !fails =>
        {
            Step {
                fails,
                ..Step::new(tool, named.into())
            }
        }
        _ => return Vec::new(),
    };
    let is_lost = step.may_change_window() || trail.expected_form.as_ref() != Some(&trail.form);
    let window = (is_lost && !trail.form.is_empty())
        .then(|| Step::new("expect_window", json!({"form": trail.form})));
    let said = messages
        .iter()
        .filter(|text| acts && !text.starts_with("A rehearsal") && !text.contains("***"));
    let mut steps: Vec<_> = [Step {
        unchecked: trail.has_unknown || result["failed"].get(0).is_some(),
        ..step
    }]
    .into_iter()
    .chain(said.map(|text| Step::new("expect_message", json!({"text": text}))))
    .chain(window)
    .collect();
    let variable = |text: &str| {
        secrets
            .iter()
            .position(|secret| secret == text)
            .map(|at| format!("${{{SECRET_PREFIX}{}}}", at + 1))
    };
    let values = steps
        .iter_mut()
        .flat_map(|step| &mut step.arguments)
        .filter(|(key, _)| !["field_name", "field", "name", "table"].contains(&key.as_str()));
    for (_, value) in values {
        change_texts(value, &variable);
    }
    steps
}
