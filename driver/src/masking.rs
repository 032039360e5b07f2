//! Keeping passwords out of a recording.

use onecarta_platform::secret::mask;
use serde_json::Value;

use crate::step::{Arguments, text_of};

const SECRET_KEYS: &[&str] = &["pwd", "pass", "secret", "token", "authorization", "auth"];

pub fn is_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    SECRET_KEYS.contains(&name.as_str()) || name.contains("password") || name.contains("парол")
}

/// The values that their names show to be secret. In a call that targets a password field, so is
/// its `value`.
pub fn secrets_in(arguments: &Arguments, targets_password_field: bool) -> Vec<String> {
    let names_password_field = ["field_name", "field"].iter().any(|key| {
        let field = arguments.get(*key).and_then(Value::as_str);
        field.is_some_and(is_secret)
    });
    let is_value_secret = targets_password_field || names_password_field;
    let mut secrets = Vec::new();
    for (key, value) in arguments {
        match value {
            Value::Object(inner) => secrets.extend(secrets_in(inner, false)),
            Value::Array(items) => {
                for inner in items.iter().filter_map(Value::as_object) {
                    secrets.extend(secrets_in(inner, false));
                }
            }
            _ if is_secret(key) || is_value_secret && key == "value" => {
                secrets.extend(text_of(value))
            }
            _ => {}
        }
    }
    secrets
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
            for item in items {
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
    let mut hidden = Vec::new();
    for secret in secrets {
        hidden.push(secret.as_str());
        for (end, _) in secret.char_indices().skip(TELLING_LETTERS) {
            hidden.push(&secret[..end]);
        }
    }
    mask(text, &hidden)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_that_starts_like_another_is_masked_whole() {
        let secrets = ["Company-old".to_owned(), "Company-Zx9TAIL".to_owned()];
        let text = "Company-Zx9TAIL, then Company-ol; Comp";
        assert_eq!(scrub(text, &secrets), "***, then ***; Comp");
    }

    #[test]
    fn a_password_field_is_known_in_any_word_form() {
        assert!(is_secret("ПодтверждениеПароля"));
        assert!(!is_secret("Паспорт"));
    }
}
