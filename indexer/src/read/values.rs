//! Texts, types and access rules. Their tags differ between the formats without clashing, so one
//! reader serves both.

use super::field_values;
use super::xml::{Result, Tag, Xml};
use crate::model::{Access, DateParts, Kind, Node, Property, Shape, Text, Type, TypeSet, Value};
use crate::non_empty;

/// Adds the languages in `tag` to `text`.
pub fn localized<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, text: &mut Text) -> Result<()> {
    let mut language = Default::default();
    let mut content = String::new();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "lang" | "key" => language = xml.word(&child)?,
            "item" | "localValue" => localized(xml, &child, text)?,
            "content" if tag.name() == "localValue" => localized(xml, &child, text)?,
            "content" | "value" => content = xml.string(&child)?,
            _ => {}
        }
    }
    text.set(&language, content);
    Ok(())
}

pub fn text<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Text> {
    let mut text = Text::default();
    localized(xml, tag, &mut text)?;
    Ok(text)
}

/// A type by the name that either format gives it.
pub fn named_type(written: &str) -> Type {
    let Some((prefix, name)) = written.split_once(':') else {
        return Type::from_english(written);
    };
    Type::from_english(match name {
        "string" => "String",
        "decimal" => "Number",
        "dateTime" => "Date",
        "boolean" => "Boolean",
        "base64Binary" => "BinaryData",
        "AnyIBRef" => "AnyRef",
        "ValueListType" => "ValueList",
        "FlowchartContextType" => "GraphicalSchema",
        "SettingsComposer" => "DataCompositionSettingsComposer",
        "Field" => "DataCompositionField",
        "Filter" | "Order" | "ConditionalAppearance" if prefix != "cfg" => {
            return Type::Platform(format!("DataComposition{name}"));
        }
        other => other,
    })
}

#[derive(Default)]
struct Qualifiers {
    length: u32,
    fixed: bool,
    fraction: u32,
    non_negative: bool,
    parts: DateParts,
}

fn qualifiers<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Qualifiers> {
    let mut read = Qualifiers::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Length" | "length" | "Digits" | "precision" => read.length = xml.number(&child)?,
            "FractionDigits" | "scale" => read.fraction = xml.number(&child)?,
            "AllowedLength" | "fixed" => {
                read.fixed = matches!(&*xml.word(&child)?, "Fixed" | "true")
            }
            "AllowedSign" | "nonNegative" => {
                read.non_negative = matches!(&*xml.word(&child)?, "Nonnegative" | "true")
            }
            "DateFractions" | "dateFractions" => {
                read.parts = match &*xml.word(&child)? {
                    "Date" => DateParts::Date,
                    "Time" => DateParts::Time,
                    _ => DateParts::DateTime,
                }
            }
            _ => {}
        }
    }
    Ok(read)
}

/// One block of qualifiers serves every type of a description.
#[derive(Default)]
pub struct AllQualifiers {
    string: Qualifiers,
    number: Qualifiers,
    date: Qualifiers,
    binary: Qualifiers,
}

impl AllQualifiers {
    /// Reads `tag` if it holds qualifiers.
    pub fn read<'a>(&mut self, xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<()> {
        let target = match tag.name() {
            "StringQualifiers" | "stringQualifiers" => &mut self.string,
            "NumberQualifiers" | "numberQualifiers" => &mut self.number,
            "DateQualifiers" | "dateQualifiers" => &mut self.date,
            "BinaryDataQualifiers" | "binaryQualifiers" | "binaryDataQualifiers" => {
                &mut self.binary
            }
            _ => return Ok(()),
        };
        *target = qualifiers(xml, tag)?;
        Ok(())
    }

    pub fn apply(&self, mut types: Vec<Type>) -> TypeSet {
        let AllQualifiers {
            string,
            number,
            date,
            binary,
        } = self;
        for listed in &mut types {
            match listed {
                Type::String { length, fixed } => {
                    *length = string.length;
                    *fixed = string.fixed && string.length > 0;
                }
                Type::Binary { length, fixed } => {
                    *length = binary.length;
                    *fixed = binary.fixed;
                }
                Type::Number { .. } => {
                    *listed = Type::Number {
                        digits: number.length,
                        fraction: number.fraction,
                        non_negative: number.non_negative,
                    }
                }
                Type::Date(parts) => *parts = date.parts,
                _ => {}
            }
        }
        types.into()
    }
}

/// A type description, and the types that an extension adds to it.
pub fn widened_types<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<(TypeSet, TypeSet)> {
    let mut listed = Vec::new();
    let mut qualifiers = AllQualifiers::default();
    let mut checked = TypeSet::default();
    let mut added = TypeSet::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Type" | "TypeSet" | "TypeId" | "types" => {
                listed.extend(non_empty(xml.word(&child)?).map(|name| named_type(&name)));
            }
            "CheckValue" | "NotifyValue" => checked.unite(&types(xml, &child)?),
            "ExtendValue" => added = types(xml, &child)?,
            _ => qualifiers.read(xml, &child)?,
        }
    }
    Ok((
        if listed.is_empty() {
            checked
        } else {
            qualifiers.apply(listed)
        },
        added,
    ))
}

pub fn types<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<TypeSet> {
    let (mut listed, added) = widened_types(xml, tag)?;
    if !added.is_empty() {
        listed.unite(&added);
    }
    Ok(listed)
}

pub fn access<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Access> {
    let mut access = Access {
        common: false,
        roles: Vec::new(),
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Common" | "common" => access.common = xml.flag(&child)?,
            "Value" => access
                .roles
                .push((child.owned_attribute("name"), xml.flag(&child)?)),
            "for" => {
                let mut role = String::new();
                let mut value = false;
                while let Some(part) = xml.child(&child)? {
                    match part.name() {
                        "role" => role = xml.name(&part)?,
                        "value" => value = xml.flag(&part)?,
                        _ => {}
                    }
                }
                access.roles.push((role, value));
            }
            _ => {}
        }
    }
    access.roles.sort();
    Ok(access)
}

/// The words in `tag`: its children's in a Configurator dump, its own in EDT.
pub fn references<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Vec<String>> {
    if !xml.has_children(tag) {
        return Ok(non_empty(xml.name(tag)?).into_iter().collect());
    }
    let mut found = Vec::new();
    while let Some(child) = xml.child(tag)? {
        found.extend(references(xml, &child)?);
    }
    Ok(found)
}

pub fn value<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, shape: Shape) -> Result<Value> {
    Ok(match shape {
        Shape::Flag => Value::Flag(xml.flag(tag)?),
        Shape::Number => Value::Number(xml.number(tag)?),
        Shape::OneOf(_) | Shape::Reference => Value::Word(xml.name(tag)?),
        Shape::Plain => Value::Word(xml.string(tag)?),
        Shape::References => Value::List(references(xml, tag)?),
        Shape::Text => Value::Text(text(xml, tag)?),
        Shape::Type => Value::Type(types(xml, tag)?),
    })
}

/// The property of `node` that `tag` holds, in either format.
pub fn property_of(node: &Node, tag: &str) -> Option<Property> {
    node.kind
        .properties()
        .find(|property| property.tag().eq_ignore_ascii_case(tag))
}

/// Reads `tag` into `node` if it is one of the properties kept for its kind.
pub fn property<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, node: &mut Node) -> Result<()> {
    if let Some(property) = property_of(node, tag.name()) {
        let mut value = if Property::FIELD_VALUES.contains(&property) {
            field_values::read(xml, tag, property)?
        } else {
            value(xml, tag, property.shape())?
        };
        if let (
            Property::CompatibilityMode | Property::ConfigurationExtensionCompatibilityMode,
            Value::Word(mode),
        ) = (property, &mut value)
        {
            *mode = mode.trim_start_matches("Version").replace('_', ".");
        }
        // On an adopted stub, a default that is written differs from one that is left out.
        if !node.is_whole() || !property.is_absent_value(&value) {
            node.properties.add(property, value);
        }
    }
    Ok(())
}

/// One entry of a common attribute's or an exchange plan's content.
pub fn content_entry<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, node: &mut Node) -> Result<()> {
    let mut object = String::new();
    let mut usage = Default::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Metadata" | "metadata" | "mdObject" => object = xml.name(&child)?,
            "Use" | "use" | "AutoRecord" | "autoRecord" => usage = xml.word(&child)?,
            _ => {}
        }
    }
    let lists: &[Property] = match (node.kind, &*usage) {
        (Kind::ExchangePlan, "Allow") => &[Property::Content, Property::AutoRecord],
        (Kind::ExchangePlan, _) | (_, "Use") => &[Property::Content],
        (_, "DontUse") => &[Property::ExcludedContent],
        _ => &[],
    };
    if !object.is_empty() {
        for &list in lists {
            node.properties.add(list, Value::List(vec![object.clone()]));
        }
    }
    Ok(())
}
