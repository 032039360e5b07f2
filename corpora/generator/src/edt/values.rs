//! Texts and types in EDT's vocabulary.

use crate::markup::Markup;
use crate::spec::Type;
use crate::values::languages;

pub fn localized(out: &mut Markup, tag: &str, text: &str) {
    for (language, content) in languages(text) {
        out.nest(tag, |out| {
            out.leaf("key", language);
            out.leaf("value", content);
        });
    }
}

pub fn type_name(one: &Type) -> &str {
    match one {
        Type::String(_) => "String",
        Type::Number(..) => "Number",
        Type::Date => "Date",
        Type::Boolean => "Boolean",
        Type::Named(name) => name,
    }
}

pub fn types(out: &mut Markup, tag: &str, types: &[Type]) {
    let unless_zero = |number: &u32| {
        if *number == 0 {
            String::new()
        } else {
            number.to_string()
        }
    };
    out.nest(tag, |out| {
        for one in types {
            out.leaf("types", type_name(one));
        }
        for one in types {
            match one {
                Type::String(length) => out.nest("stringQualifiers", |out| {
                    out.optional("length", &unless_zero(length))
                }),
                Type::Number(digits, fraction) => out.nest("numberQualifiers", |out| {
                    out.optional("precision", &unless_zero(digits));
                    out.optional("scale", &unless_zero(fraction));
                }),
                Type::Date => out.nest("dateQualifiers", |out| out.leaf("dateFractions", "Date")),
                _ => {}
            }
        }
    });
}

/// `Catalog` as `catalog`.
pub fn small(word: &str) -> String {
    word[..1].to_lowercase() + &word[1..]
}

pub(super) const CORE: &str = r#"xmlns:core="http://g5.1c.ru/v8/dt/mcore""#;
