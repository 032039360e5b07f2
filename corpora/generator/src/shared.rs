//! What both formats write alike: ids, rights, schemas and help.

use crate::markup::Markup;
use crate::spec::{Rights, Schema};
use crate::values::{localized, types};

pub const XS: &str = r#"xmlns:xs="http://www.w3.org/2001/XMLSchema""#;
pub const XSI: &str = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;
pub const V8: &str = r#"xmlns:v8="http://v8.1c.ru/8.1/data/core""#;

/// The classes of the objects that every configuration contains.
pub const CONTAINED_CLASSES: [&str; 7] = [
    "9cd510cd-abfc-11d4-9434-004095e12fc7",
    "9fcd25a0-4822-11d4-9414-008048da11f9",
    "e3687481-0a87-462c-a166-9f34594f9bba",
    "9de14907-ec23-4a07-96f0-85521cb6b53b",
    "51f2d5d8-ea4d-4064-8892-82951750031e",
    "e68182ea-4237-4383-967f-90c1e3370bc7",
    "fb282519-d103-4dd3-bc12-cb271d631dfc",
];

/// The place of an object in its configuration, from which its ids follow, so that both formats get
/// the same.
#[derive(Clone)]
pub struct Identity {
    pub configuration: String,
    /// `Catalog.X.Attribute.Y`.
    pub path: String,
}

impl Identity {
    pub fn new(configuration: &str, kind: &str, name: &str) -> Identity {
        Identity {
            configuration: configuration.to_owned(),
            path: format!("{kind}.{name}"),
        }
    }

    pub fn child(&self, kind: &str, name: &str) -> Identity {
        Identity {
            configuration: self.configuration.clone(),
            path: format!("{}.{kind}.{name}", self.path),
        }
    }

    pub fn uuid(&self) -> String {
        self.id("")
    }

    pub fn uuid_in(&self, configuration: &str) -> String {
        Identity {
            configuration: configuration.to_owned(),
            path: self.path.clone(),
        }
        .uuid()
    }

    pub fn id(&self, purpose: &str) -> String {
        let hex = format!(
            "{:032x}",
            xxhash_rust::xxh3::xxh3_128(
                format!("{}/{}/{purpose}", self.configuration, self.path).as_bytes()
            )
        );
        format!(
            "{}-{}-4{}-a{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..]
        )
    }
}

/// The folder of a kind, and its tag in EDT with a small first letter.
pub fn plural(kind: &str) -> String {
    format!("{kind}s")
}

pub fn help_page(text: &str) -> String {
    let head = r#"<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.0 Transitional//EN"><html><head><meta http-equiv="Content-Type" content="text/html; charset=utf-8"></meta></head>"#;
    format!(
        "\u{feff}{head}<body>\n{}</body></html>",
        text.lines()
            .map(|line| format!("<p>{line}</p>\n"))
            .collect::<String>()
    )
}

pub fn rights(mut out: Markup, version: &str, rights: &Rights) -> String {
    out.nest(
        &format!(
            r#"Rights xmlns="http://v8.1c.ru/8.2/roles" {XS} {XSI} xsi:type="Rights"{version}"#
        ),
        |out| {
            out.leaf("setForNewObjects", &rights.for_new_objects.to_string());
            out.leaves("setForAttributesByDefault=true independentRightsOfChildObjects=false");
            for (object, names, condition) in &rights.objects {
                out.nest("object", |out| {
                    out.leaf("name", object);
                    for (at, name) in names.iter().enumerate() {
                        out.nest("right", |out| {
                            out.leaf("name", name);
                            out.leaf("value", &(!rights.for_new_objects).to_string());
                            if let (0, Some(condition)) = (at, condition) {
                                out.nest("restrictionByCondition", |out| {
                                    out.leaf("condition", condition)
                                });
                            }
                        });
                    }
                });
            }
            for (name, condition) in &rights.templates {
                out.nest("restrictionTemplate", |out| {
                    out.leaf("name", name);
                    out.leaf("condition", condition);
                });
            }
        },
    );
    out.finish()
}

pub fn schema(mut out: Markup, schema: &Schema) -> String {
    const SYSTEM: &str = "http://v8.1c.ru/8.1/data-composition-system";
    const TITLE: &str = r#"title xsi:type="v8:LocalStringType""#;
    let root = format!(
        r#"DataCompositionSchema xmlns="{SYSTEM}/schema" xmlns:dcscom="{SYSTEM}/common" xmlns:dcscor="{SYSTEM}/core" xmlns:dcsset="{SYSTEM}/settings" {V8} xmlns:v8ui="http://v8.1c.ru/8.1/data/ui" {XS} {XSI}"#
    );
    out.nest(&root, |out| {
        out.nest("dataSource", |out| {
            out.leaves("name=ИсточникДанных1 dataSourceType=Local")
        });
        out.nest(r#"dataSet xsi:type="DataSetQuery""#, |out| {
            out.leaf("name", "НаборДанных1");
            for (name, title) in &schema.fields {
                out.nest(r#"field xsi:type="DataSetFieldField""#, |out| {
                    out.leaf("dataPath", name);
                    out.leaf("field", name);
                    localized(out, TITLE, title);
                });
            }
            out.leaf("dataSource", "ИсточникДанных1");
            out.leaf("query", &schema.query);
        });
        for total in &schema.totals {
            out.nest("totalField", |out| {
                out.leaf("dataPath", total);
                out.leaf("expression", &format!("Сумма({total})"));
            });
        }
        for (name, title, one) in &schema.parameters {
            out.nest("parameter", |out| {
                out.leaf("name", name);
                localized(out, TITLE, title);
                types(out, "valueType", std::slice::from_ref(one));
                out.leaf(r#"value xsi:nil="true""#, "");
                out.leaf("useRestriction", "false");
            });
        }
        out.nest("settingsVariant", |out| main_variant(out, schema));
    });
    out.finish()
}

fn main_variant(out: &mut Markup, schema: &Schema) {
    out.leaf("dcsset:name", "Основной");
    localized(
        out,
        r#"dcsset:presentation xsi:type="v8:LocalStringType""#,
        "Основной",
    );
    out.nest("dcsset:settings", |out| {
        out.nest("dcsset:selection", |out| {
            for (name, _) in &schema.fields {
                out.nest(
                    r#"dcsset:item xsi:type="dcsset:SelectedItemField""#,
                    |out| out.leaf("dcsset:field", name),
                );
            }
        });
        out.nest(
            r#"dcsset:item xsi:type="dcsset:StructureItemGroup""#,
            |out| {
                out.nest("dcsset:order", |out| {
                    out.leaf(r#"dcsset:item xsi:type="dcsset:OrderItemAuto""#, "")
                });
                out.nest("dcsset:selection", |out| {
                    out.leaf(r#"dcsset:item xsi:type="dcsset:SelectedItemAuto""#, "")
                });
            },
        );
    });
}

/// Hands out element ids in document order.
#[derive(Default)]
pub struct Ids(u32);

impl Ids {
    pub fn next(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }
}

/// A table's additions: the Configurator's tag, the name's ending, and what it shows.
pub const ADDITIONS: [(&str, &str, &str); 3] = [
    (
        "SearchStringAddition",
        "СтрокаПоиска",
        "SearchStringRepresentation",
    ),
    (
        "ViewStatusAddition",
        "СостояниеПросмотра",
        "ViewStatusRepresentation",
    ),
    (
        "SearchControlAddition",
        "УправлениеПоиском",
        "SearchControl",
    ),
];
