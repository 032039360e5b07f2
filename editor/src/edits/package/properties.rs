//! Setting the attributes of a package's type or property.

use onecarta_indexer::model::{Package, PackagePart, PackagePartKind};
use onecarta_query::Result;
use onecarta_query::package::KEYS;

use crate::error::{invalid, refused};
use crate::settings::{Operator, Setting, flag, is_number};
use crate::tables::{word_among, words};
use crate::xsd::is_xml_name;

const FLAGS: [&str; 8] = [
    "nillable",
    "fixed",
    "qualified",
    "open",
    "abstract",
    "mixed",
    "ordered",
    "sequenced",
];
const COUNTS: [&str; 6] = [
    "lowerBound",
    "length",
    "minLength",
    "maxLength",
    "totalDigits",
    "fractionDigits",
];
const CHOICES: [(&str, [&str; 3]); 3] = [
    ("form", ["Element", "Attribute", "Text"]),
    ("variety", ["Atomic", "List", "Union"]),
    ("whiteSpace", ["preserve", "replace", "collapse"]),
];

fn attribute_of(kind: PackagePartKind, key: &str) -> Option<&'static str> {
    word_among(&format!("xdto-{}", kind.tag()), key)
}

/// The type that a property declares in place. The type that it named becomes that one's base.
pub fn own_type(property: &mut PackagePart, kind: PackagePartKind) -> Result<&mut PackagePart> {
    if property.parts.is_empty() {
        let mut own = PackagePart::new(kind, "");
        let named = property.attributes.extract_if(.., |(key, _)| key == "type");
        own.attributes
            .extend(named.map(|(_, name)| ("base".to_owned(), name)));
        property.parts.push(own);
    }
    if property.parts[0].kind != kind {
        return Err(refused(format!(
            "{} has a {} of its own; give it Type= first",
            property.name,
            property.parts[0].kind.word()
        )));
    }
    Ok(&mut property.parts[0])
}

/// A property takes the keys of a type too, for the type that it declares in place.
pub fn set_all(part: &mut PackagePart, namespace: &str, settings: &[Setting]) -> Result<()> {
    use PackagePartKind::*;
    let (typing, rest): (Vec<_>, Vec<_>) = settings.iter().partition(|setting| setting.is("Type"));
    let all: Vec<&Setting> = typing.into_iter().chain(rest).collect();
    let is_of_objects = |setting: &&Setting| {
        !setting.is("Base") && attribute_of(ObjectType, &setting.key).is_some()
    };
    let own_kind = part.own_type().map_or(
        if all.iter().any(is_of_objects) {
            ObjectType
        } else {
            ValueType
        },
        |own| own.kind,
    );
    for (position, setting) in all.iter().enumerate() {
        let is_own = part.kind != Property || attribute_of(Property, &setting.key).is_some();
        if setting.is("Type") && part.kind == Property {
            part.parts.clear();
        }
        let holder = if is_own {
            &mut *part
        } else {
            own_type(part, own_kind)?
        };
        let listed = [Pattern, Enumeration]
            .into_iter()
            .find(|kind| setting.is(kind.word()) && holder.kind == ValueType);
        match listed {
            Some(kind) => set_listed(
                holder,
                kind,
                setting,
                all[..position]
                    .iter()
                    .any(|earlier| earlier.is(&setting.key)),
            ),
            None => set(holder, namespace, setting)?,
        }
    }
    Ok(())
}

/// Quotes leave a value without the type that the platform gives it.
fn set_listed(
    holder: &mut PackagePart,
    kind: PackagePartKind,
    setting: &Setting,
    is_repeated: bool,
) {
    let quoted = setting
        .text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|_| kind == PackagePartKind::Enumeration);
    let mut new = PackagePart::new(kind, quoted.unwrap_or(&setting.text));
    if let Some(base) = holder.attribute("base").filter(|base| {
        base.starts_with("xs:") && kind == PackagePartKind::Enumeration && quoted.is_none()
    }) {
        new.set_attribute("xsi:type", base);
    }
    let replaces_all = setting.operator == Operator::Set && !is_repeated;
    holder
        .parts
        .retain(|known| known.kind != kind || !replaces_all && known.name != new.name);
    if setting.operator != Operator::Remove && !setting.text.is_empty() {
        super::file::insert_in_order(&mut holder.parts, new);
    }
}

fn set(part: &mut PackagePart, namespace: &str, setting: &Setting) -> Result<()> {
    let Some(key) =
        attribute_of(part.kind, &setting.key).filter(|_| setting.operator == Operator::Set)
    else {
        let known = words(&format!("xdto-{}", part.kind.tag()));
        let keys: Vec<&str> = KEYS
            .iter()
            .filter(|(attribute, _)| known.contains(attribute))
            .map(|(_, key)| *key)
            .collect();
        return Err(invalid(format!(
            "a {} cannot be given {} so; these can be set with `=`: {}",
            part.kind.word(),
            setting.key,
            keys.join(", ")
        )));
    };
    let text = setting.text.trim();
    if text.is_empty() {
        part.attributes.retain(|(known, _)| known != key);
        return Ok(());
    }
    let wrong = |expected: &str| {
        invalid(format!(
            "{} cannot be {text}; it is {expected}",
            setting.key
        ))
    };
    let value = if FLAGS.contains(&key) {
        flag(text)
            .ok_or_else(|| wrong("true or false"))?
            .to_string()
    } else if COUNTS.contains(&key) || key == "upperBound" && text != "-1" {
        text.parse::<u32>()
            .map_err(|_| wrong("a whole number"))?
            .to_string()
    } else if let Some((_, words)) = CHOICES.iter().find(|(known, _)| *known == key) {
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(text));
        (*word.ok_or_else(|| wrong(&format!("one of {}", words.join(", "))))?).to_owned()
    } else if Package::NAMING_ATTRIBUTES.contains(&key) {
        let names: Option<Vec<String>> = text
            .split_whitespace()
            .map(|name| type_name(name, namespace))
            .collect();
        names
            .ok_or_else(|| {
                wrong("a type, such as xs:string, one of this package, or {namespace}Name")
            })?
            .join(" ")
    } else if key.ends_with("clusive")
        && !is_number(text)
        && !text.starts_with(|first: char| first.is_ascii_digit())
    {
        return Err(wrong("a number or a date"));
    } else {
        setting.text.clone()
    };
    part.set_attribute(key, &value);
    Ok(())
}

fn type_name(typed: &str, own: &str) -> Option<String> {
    if let Some(name) = typed.strip_prefix("xs:") {
        return word_among("xml-schema-types", name).map(|name| format!("xs:{name}"));
    }
    let (namespace, name) = typed
        .strip_prefix('{')
        .and_then(|rest| rest.rsplit_once('}'))
        .unwrap_or((own, typed));
    is_xml_name(name).then(|| Package::short_name(own, namespace, name))
}
