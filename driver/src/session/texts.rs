//! Reading the client's lists of texts: choices, links and messages.

use onecarta_query::{Code, Failure, Result};

use crate::platform::ITEM_TEXT;
use crate::seam::Value;

/// An item is a text, or a structure that has one under a key in the client's language.
pub(crate) fn text_of_item(item: &Value) -> Option<&str> {
    let mut pairs = item.pairs().iter();
    match pairs.find(|(key, _)| ITEM_TEXT.contains(&key.as_str())) {
        Some((_, text)) => text.text(),
        None => item.text(),
    }
}

/// Fails on what it cannot understand, since a shorter list would look like the truth.
pub(crate) fn texts_of(list: &Value) -> Result<Vec<String>> {
    let strange = |value: &Value| {
        let message = format!(
            "the client gave {} where a text or a list of texts was expected; please report it, \
             with the platform's version",
            serde_json::json!(value)
        );
        Failure::new(Code::Client, message)
    };
    match list {
        Value::Undefined => Ok(Vec::new()),
        Value::List(items) => {
            let text = |item| {
                text_of_item(item)
                    .map(str::to_owned)
                    .ok_or_else(|| strange(item))
            };
            items.iter().map(text).collect()
        }
        other => Err(strange(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_is_read_under_any_known_key_and_reported_under_another() {
        let item = |key: &str| Value::Pairs {
            pairs: vec![
                ("DataPresentation".into(), "1".into()),
                (key.into(), "Стол".into()),
            ],
        };
        let mut items = ITEM_TEXT.map(item).to_vec();
        items.push("Стол".into());
        assert_eq!(texts_of(&Value::List(items)).unwrap(), ["Стол"; 4]);
        let failure = texts_of(&Value::List(vec![item("Caption")])).unwrap_err();
        assert!(failure.message.contains("Caption"), "{}", failure.message);
    }
}
