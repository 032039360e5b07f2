//! Texts and types, as the editor's writers take them.

use onecarta_editor::write::{Item, Value};
use onecarta_indexer::model::{self, DateParts};

use crate::spec::Type;

/// Each language of `Русский|English`.
pub fn languages(text: &str) -> Vec<Item> {
    let all = ["ru", "en"].into_iter().zip(text.split('|'));
    all.filter(|(_, text)| !text.is_empty())
        .map(|(code, text)| Item::new(code, text))
        .collect()
}

pub fn text(text: &str) -> Value {
    Value::Items(languages(text))
}

pub fn types(types: &[Type]) -> Vec<model::Type> {
    types.iter().map(one_type).collect()
}

fn one_type(one: &Type) -> model::Type {
    match *one {
        Type::String(length) => model::Type::String {
            length,
            fixed: false,
        },
        Type::Number(digits, fraction) => model::Type::Number {
            digits,
            fraction,
            non_negative: false,
        },
        Type::Date => model::Type::Date(DateParts::Date),
        Type::Boolean => model::Type::Boolean,
        Type::Named(ref name) => model::Type::from_english(name),
    }
}
