//! Keeping passwords out of a recording.

use serde_json::Value;

use crate::step::{Arguments, text_of};

const SECRET_KEYS: &[&str] = &["pwd", "pass", "secret", "token", "authorization", "auth"];

pub fn is_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    SECRET_KEYS.contains(&name.as_str()) || name.contains("password") || name.contains("пароль")
}

/// The values that their names show to be secret. With `is_meant_for_one`, so is the call's
/// `value`.
pub fn secrets_in(arguments: &Arguments, is_meant_for_one: bool) -> Vec<String> {
    let is_named = |key: &&str| {
        arguments
            .get(*key)
            .and_then(Value::as_str)
            .is_some_and(is_secret)
    };
    let names_one = is_meant_for_one || ["field_name", "field"].iter().any(is_named);
    let of_entry = |(key, value): (&String, &Value)| match value {
        Value::Object(inner) => secrets_in(inner, false),
        Value::Array(items) => items
            .iter()
            .filter_map(Value::as_object)
            .flat_map(|inner| secrets_in(inner, false))
            .collect(),
        _ => text_of(value)
            .filter(|_| is_secret(key) || names_one && key == "value")
            .into_iter()
            .collect(),
    };
    arguments.iter().flat_map(of_entry).collect()
}

/// Gives each text and number in `value` to `change`, which may replace it.
pub fn change_texts(value: &mut Value, change: &impl Fn(&str) -> Option<String>) {
    match value {
        Value::Object(map) => {
            for inner in map.values_mut() {
                change_texts(inner, change);
            }
        }
        Value::Array(items) => {
            for item in items.iter_mut() {
                change_texts(item, change);
            }
        }
        _ => {
            if let Some(text) = text_of(value).and_then(|text| change(&text)) {
                *value = text.into();
            }
        }
    }
}

/// A long start of a secret is masked too, since a field shows only as much as it holds.
pub fn scrub(text: &str, secrets: &[String]) -> String {
    const TELLING_LETTERS: usize = 6;
    let starts = secrets.iter().flat_map(|secret| {
        let shorter = secret
            .char_indices()
            .skip(TELLING_LETTERS)
            .map(|(end, _)| &secret[..end])
            .collect::<Vec<_>>();
        std::iter::once(secret.as_str()).chain(shorter.into_iter().rev())
    });
    starts.fold(text.to_owned(), |text, start| text.replace(start, "***"))
}
