//! Which elements a step names.

use crate::seam::ObjectType;
use crate::step::{Step, text_of};

/// An element that a step names, and the value that it gives it.
pub struct Mention {
    pub of: ObjectType,
    pub name: String,
    pub value: Option<String>,
}

/// Its table or its own element, and then its columns or fields.
pub fn mentions(step: &Step) -> Vec<Mention> {
    let tool = step.tool.as_str();
    let of_name = match tool {
        "click_button" => Some(ObjectType::Button),
        _ if tool.starts_with("table_")
            || tool.starts_with("dynamic_list_")
            || tool == "choose_current_row" =>
        {
            Some(ObjectType::Table)
        }
        _ => ["group_", "decoration_", "tabular_", "focus_"]
            .iter()
            .any(|start| tool.starts_with(start))
            .then_some(ObjectType::Other),
    };
    let keys = [
        ("table", Some(ObjectType::Table)),
        ("name", of_name),
        ("button", Some(ObjectType::Button)),
        ("page_name", Some(ObjectType::Group)),
        ("field_name", Some(ObjectType::Field)),
        ("field", Some(ObjectType::Field)),
        ("column_title", Some(ObjectType::Field)),
    ];
    let value = |of| {
        let is_entered = of == ObjectType::Field && !tool.starts_with("expect_");
        if is_entered { step.text("value") } else { None }
    };
    let named = keys.into_iter().filter_map(|(key, of)| {
        Some(Mention {
            of: of?,
            name: step.text(key)?,
            value: value(of?),
        })
    });
    let values = step
        .arguments
        .get("values")
        .and_then(|values| values.as_object())
        .into_iter()
        .flatten();
    named
        .chain(values.map(|(name, value)| Mention {
            of: ObjectType::Field,
            name: name.clone(),
            value: if !tool.starts_with("expect_") {
                text_of(value)
            } else {
                None
            },
        }))
        .collect()
}
