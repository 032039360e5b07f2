//! A field's fill value, choice parameters and links. Their tags differ between the formats without
//! clashing.

use super::xml::{Result, Tag, Xml};
use crate::model::{Property, Value};

/// Fixed arrays can hold arrays, but real ones do not.
const MAX_ARRAY_DEPTH: usize = 4;

/// Reads one of `Property::FIELD_VALUES`. An entry of a list is `name=value`.
pub fn read<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, property: Property) -> Result<Value> {
    if property == Property::FillValue {
        let written = literal(xml, tag, 0)?;
        return Ok(Value::Word(if is_empty_value(tag, &written) {
            String::new()
        } else {
            written
        }));
    }
    if property == Property::LinkByType {
        return Ok(Value::Word(
            entry(xml, tag)?.trim_start_matches('=').to_owned(),
        ));
    }
    // EDT repeats its tag for each entry, and the Configurator has the entries inside one.
    if tag.name().starts_with('c') {
        return Ok(Value::List(vec![entry(xml, tag)?]));
    }
    let mut entries = Vec::new();
    while let Some(child) = xml.child(tag)? {
        entries.push(entry(xml, &child)?);
    }
    Ok(Value::List(entries))
}

fn entry<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<String> {
    let mut name = tag.owned_attribute("name");
    let mut value = String::new();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Name" | "name" => name = xml.name(&child)?,
            "DataPath" | "field" => value = xml.name(&child)?,
            "value" => value = literal(xml, &child, 0)?,
            _ => {}
        }
    }
    Ok(format!("{name}={value}"))
}

/// A value as text; the items of an array have commas between them.
fn literal<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, depth: usize) -> Result<String> {
    if !xml.has_children(tag) {
        let text = xml.name(tag)?;
        // EDT leaves out a false value.
        return Ok(if text.is_empty() && tag.is_typed("BooleanValue") {
            "false".to_owned()
        } else {
            text
        });
    }
    let mut items = Vec::new();
    while let Some(child) = xml.child(tag)? {
        if matches!(child.name(), "Value" | "value" | "values") && depth < MAX_ARRAY_DEPTH {
            items.push(literal(xml, &child, depth + 1)?);
        }
    }
    Ok(items.join(", "))
}

/// Whether a new record has this value anyway. Most fields have such a one written out.
fn is_empty_value(tag: &Tag<'_>, written: &str) -> bool {
    let is_text = tag.is_typed("string") || tag.is_typed("StringValue");
    !is_text
        && (matches!(written, "false" | "0" | "0001-01-01T00:00:00")
            || written.ends_with(".EmptyRef"))
}
