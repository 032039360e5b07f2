//! Data-composition schemas, whose vocabulary both formats share.

use super::values;
use super::xml::{Result, Tag, Xml};
use crate::model::{
    DataSet, DataSetKind, Restrictions, Schema, SchemaField, SchemaParameter, Text, Total, Variant,
};
use crate::non_empty;

pub fn schema<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Schema> {
    let mut read = Schema::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "dataSet" => read.data_sets.push(data_set(xml, &child)?),
            "calculatedField" => read.calculated.push(field(xml, &child)?),
            "totalField" => read.totals.push(total(xml, &child)?),
            "parameter" => read.parameters.push(parameter(xml, &child)?),
            "settingsVariant" => read.variants.push(variant(xml, &child)?),
            "nestedSchema" => {
                let mut nested = (String::new(), Schema::default());
                while let Some(part) = xml.child(&child)? {
                    match part.name() {
                        "name" => nested.0 = xml.name(&part)?,
                        "schema" => nested.1 = schema(xml, &part)?,
                        _ => {}
                    }
                }
                read.nested.push(nested);
            }
            _ => {}
        }
    }
    Ok(read)
}

fn data_set<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<DataSet> {
    let kind = if tag.is_typed("DataSetObject") {
        DataSetKind::Object
    } else if tag.is_typed("DataSetUnion") {
        DataSetKind::Union
    } else {
        DataSetKind::Query
    };
    let mut read = DataSet {
        kind,
        fills_fields: true,
        ..DataSet::default()
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "field" => read.fields.push(field(xml, &child)?),
            "query" => {
                read.query_line = xml.line();
                read.query = xml.string(&child)?;
            }
            "autoFillFields" => read.fills_fields = xml.flag(&child)?,
            "item" => read.members.push(data_set(xml, &child)?),
            _ => {}
        }
    }
    Ok(read)
}

/// A title is either localised or a plain string.
fn title<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Text> {
    if xml.has_children(tag) {
        values::text(xml, tag)
    } else {
        Ok(Text::plain(xml.text(tag)?))
    }
}

pub fn field<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<SchemaField> {
    let is_calculated = matches!(
        tag.name(),
        "calculatedField" | "CalculatedField" | "calculatedFields"
    );
    let mut read = SchemaField {
        is_folder: tag.is_typed("Folder"),
        expression: is_calculated.then(String::new),
        ..SchemaField::default()
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "dataPath" => read.path = xml.name(&child)?,
            "field" => read.column = xml.name(&child)?,
            "title" => read.title = title(xml, &child)?,
            "valueType" => read.types = values::types(xml, &child)?,
            "useRestriction" => read.restrictions = restrictions(xml, &child)?,
            "expression" if is_calculated => read.expression = Some(xml.string(&child)?),
            _ => {}
        }
    }
    Ok(read)
}

fn restrictions<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Restrictions> {
    let mut read = Restrictions::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "field" => read.select = xml.flag(&child)?,
            "condition" => read.filter = xml.flag(&child)?,
            "group" => read.group = xml.flag(&child)?,
            "order" => read.order = xml.flag(&child)?,
            _ => {}
        }
    }
    Ok(read)
}

fn total<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Total> {
    let mut read = Total::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "dataPath" => read.path = xml.name(&child)?,
            "expression" => read.expression = xml.string(&child)?,
            "group" => read.groups.push(xml.name(&child)?),
            _ => {}
        }
    }
    Ok(read)
}

pub fn parameter<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<SchemaParameter> {
    let mut read = SchemaParameter::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "title" => read.title = title(xml, &child)?,
            "valueType" => read.types = values::types(xml, &child)?,
            "expression" => read.expression = non_empty(xml.string(&child)?),
            "useRestriction" => read.is_hidden = xml.flag(&child)?,
            "valueListAllowed" => read.allows_list = xml.flag(&child)?,
            _ => {}
        }
    }
    Ok(read)
}

fn variant<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Variant> {
    let mut read = Variant::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "presentation" => read.title = title(xml, &child)?,
            _ => {}
        }
    }
    Ok(read)
}
