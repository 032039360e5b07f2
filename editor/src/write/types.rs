//! Type descriptions.

use onecarta_indexer::model::{DateParts, Facet, Script, Type};

use super::dialect::Dialect;
use crate::xml::{Tag, arrange};

const CONFIGURATION: &str = "http://v8.1c.ru/8.1/data/enterprise/current-config";

/// The platform's types that a description can hold, by EDT's name and the Configurator's.
#[rustfmt::skip]
const PLATFORM: &[(&str, &str)] = &[
    ("UUID", "v8:UUID"), ("ValueStorage", "v8:ValueStorage"), ("ValueTable", "v8:ValueTable"),
    ("ValueTree", "v8:ValueTree"), ("ValueList", "v8:ValueListType"), ("TypeDescription", "v8:TypeDescription"),
    ("StandardPeriod", "v8:StandardPeriod"), ("StandardBeginningDate", "v8:StandardBeginningDate"),
    ("FixedStructure", "v8:FixedStructure"), ("FixedArray", "v8:FixedArray"), ("FixedMap", "v8:FixedMap"),
    ("Color", "v8ui:Color"), ("Font", "v8ui:Font"), ("Picture", "v8ui:Picture"),
    ("FormattedString", "v8ui:FormattedString"), ("DynamicList", "cfg:DynamicList"),
    ("ConstantsSet", "cfg:ConstantsSet"), ("AnyRef", "cfg:AnyRef"),
    ("SpreadsheetDocument", "mxl:SpreadsheetDocument"), ("FormattedDocument", "fd:FormattedDocument"),
    ("TextDocument", "txtedt:TextDocument"), ("Chart", "chart:Chart"), ("Null", "v8:Null"),
    ("DataCompositionSettingsComposer", "dcsset:SettingsComposer"),
];

pub fn can_spell(one: &Type) -> bool {
    match one {
        Type::Platform(name) => PLATFORM.iter().any(|(known, _)| known == name),
        Type::Binary { .. } | Type::Id(_) => false,
        _ => true,
    }
}

pub fn type_order(is_edt: bool) -> &'static [&'static str] {
    if is_edt {
        &[
            "types",
            "numberQualifiers",
            "stringQualifiers",
            "dateQualifiers",
        ]
    } else {
        &[
            "v8:Type",
            "v8:TypeSet",
            "v8:TypeId",
            "v8:NumberQualifiers",
            "v8:StringQualifiers",
            "v8:DateQualifiers",
        ]
    }
}

/// The children of a description. `declares_cfg` is false for a file whose root lacks that prefix.
pub fn type_tags(dialect: &Dialect, types: &[Type], declares_cfg: bool) -> Vec<Tag> {
    let mut tags = Vec::new();
    for one in types {
        if dialect.is_edt() {
            tags.push(Tag::leaf("types", &bare_name(one)));
            tags.extend(edt_qualifiers(one));
        } else {
            tags.push(designer_name(dialect, one, declares_cfg));
            tags.extend(designer_qualifiers(one));
        }
    }
    arrange(tags, type_order(dialect.is_edt()))
}

/// Without its qualifiers.
pub(super) fn bare_name(one: &Type) -> String {
    let name = one.display(Script::English);
    name.split('(').next().unwrap_or_default().to_owned()
}

fn designer_name(dialect: &Dialect, one: &Type, declares_cfg: bool) -> Tag {
    let name = match one {
        Type::Boolean => "xs:boolean".to_owned(),
        Type::String { .. } => "xs:string".to_owned(),
        Type::Number { .. } => "xs:decimal".to_owned(),
        Type::Date(_) => "xs:dateTime".to_owned(),
        Type::Platform(name) if name == "AnyRef" && dialect.version.minor >= 17 => {
            "cfg:AnyIBRef".to_owned()
        }
        Type::Platform(name) => {
            let known = PLATFORM.iter().find(|(known, _)| known == name);
            known.map_or_else(
                || format!("v8:{name}"),
                |(_, spelled)| (*spelled).to_owned(),
            )
        }
        _ => format!("cfg:{}", bare_name(one)),
    };
    let is_set = match one {
        Type::Metadata { facet, name, .. } => {
            *facet == Facet::Value || name.is_empty() && *facet != Facet::Manager
        }
        Type::Platform(name) => name == "AnyRef",
        _ => false,
    };
    let tag = if is_set { "v8:TypeSet" } else { "v8:Type" };
    match name.split_once(':') {
        Some(("cfg", local)) if !declares_cfg => Tag::qualified(tag, CONFIGURATION, local),
        Some(("txtedt", local)) => Tag::qualified(tag, "http://v8.1c.ru/8.1/data/txtedt", local),
        Some(("chart", local)) => Tag::qualified(tag, "http://v8.1c.ru/8.2/data/chart", local),
        Some(("fd", _)) => Tag::leaf(tag, &name)
            .attribute("xmlns:fd", "http://v8.1c.ru/8.2/data/formatted-document"),
        Some(("mxl", _)) => {
            Tag::leaf(tag, &name).attribute("xmlns:mxl", "http://v8.1c.ru/8.2/data/spreadsheet")
        }
        _ => Tag::leaf(tag, &name),
    }
}

fn designer_qualifiers(one: &Type) -> Option<Tag> {
    let (name, pairs) = match *one {
        Type::String { length, fixed } => {
            let allowed = if fixed { "Fixed" } else { "Variable" };
            (
                "v8:StringQualifiers",
                format!("v8:Length={length} v8:AllowedLength={allowed}"),
            )
        }
        Type::Number {
            digits,
            fraction,
            non_negative,
        } => {
            let sign = if non_negative { "Nonnegative" } else { "Any" };
            let pairs =
                format!("v8:Digits={digits} v8:FractionDigits={fraction} v8:AllowedSign={sign}");
            ("v8:NumberQualifiers", pairs)
        }
        Type::Date(parts) => ("v8:DateQualifiers", format!("v8:DateFractions={parts:?}")),
        _ => return None,
    };
    Some(Tag::holding(name, Tag::leaves(&pairs)))
}

fn edt_qualifiers(one: &Type) -> Option<Tag> {
    let number = |name: &str, value: u32| (value > 0).then(|| Tag::leaf(name, &value.to_string()));
    let flag = |name: &str, is_set: bool| is_set.then(|| Tag::leaf(name, "true"));
    let (name, parts) = match *one {
        Type::String { length, fixed } => (
            "stringQualifiers",
            vec![number("length", length), flag("fixed", fixed)],
        ),
        Type::Number {
            digits,
            fraction,
            non_negative,
        } => (
            "numberQualifiers",
            vec![
                number("precision", digits),
                number("scale", fraction),
                flag("nonNegative", non_negative),
            ],
        ),
        Type::Date(DateParts::DateTime) => ("dateQualifiers", Vec::new()),
        Type::Date(parts) => (
            "dateQualifiers",
            vec![Some(Tag::leaf("dateFractions", &format!("{parts:?}")))],
        ),
        _ => return None,
    };
    Some(Tag::holding(name, parts.into_iter().flatten()))
}
