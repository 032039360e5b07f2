//! Texts and types in the Configurator's vocabulary, which schemas use in both formats.

use crate::markup::Markup;
use crate::spec::Type;

pub fn localized(out: &mut Markup, head: &str, text: &str) {
    out.nest(head, |out| {
        for (language, content) in languages(text) {
            out.nest("v8:item", |out| {
                out.leaf("v8:lang", language);
                out.leaf("v8:content", content);
            });
        }
    });
}

pub fn types(out: &mut Markup, head: &str, types: &[Type]) {
    out.nest(head, |out| {
        for one in types {
            match one {
                Type::String(_) => out.leaf("v8:Type", "xs:string"),
                Type::Number(..) => out.leaf("v8:Type", "xs:decimal"),
                Type::Date => out.leaf("v8:Type", "xs:dateTime"),
                Type::Boolean => out.leaf("v8:Type", "xs:boolean"),
                Type::Named(name) if name.starts_with("DefinedType.") => {
                    out.leaf("v8:TypeSet", &format!("cfg:{name}"))
                }
                Type::Named(name) if name.starts_with("Value") => {
                    out.leaf("v8:Type", &format!("v8:{name}"))
                }
                Type::Named(name) => out.leaf("v8:Type", &format!("cfg:{name}")),
            }
        }
        for one in types {
            match one {
                Type::String(length) => {
                    out.nest("v8:StringQualifiers", |out| {
                        out.leaves(&format!("v8:Length={length} v8:AllowedLength=Variable"))
                    });
                }
                Type::Number(digits, fraction) => {
                    out.nest("v8:NumberQualifiers", |out| {
                        out.leaves(&format!(
                            "v8:Digits={digits} v8:FractionDigits={fraction} v8:AllowedSign=Any"
                        ));
                    });
                }
                Type::Date => out.nest("v8:DateQualifiers", |out| {
                    out.leaf("v8:DateFractions", "Date")
                }),
                _ => {}
            }
        }
    });
}

/// `(language code, text)` for each language of `Русский|English`.
pub fn languages(text: &str) -> impl Iterator<Item = (&str, &str)> {
    ["ru", "en"]
        .into_iter()
        .zip(text.split('|'))
        .filter(|(_, text)| !text.is_empty())
}
