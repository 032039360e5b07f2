//! A form's attributes, commands, handlers and dynamic lists, in the tags of either format.

use super::form_settings::data_path;
use super::xml::{Result, Tag, Xml};
use super::{schema, values};
use crate::model::{
    CallType, DynamicList, ExtraColumns, FormAttribute, FormCommand, Handler, LayerId,
};
use crate::non_empty;

fn call_type(word: &str) -> Option<CallType> {
    match word {
        "Before" => Some(CallType::Before),
        "After" => Some(CallType::After),
        "Override" => Some(CallType::Override),
        _ => None,
    }
}

/// A Configurator `Event` or `Action`, or an EDT `handlers` or `handler`.
pub fn handler<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, origin: LayerId) -> Result<Handler> {
    let mut handler = Handler {
        origin,
        ..Handler::default()
    };
    if !xml.has_children(tag) {
        handler.event = tag.owned_attribute("name");
        handler.call = tag.attribute("callType").and_then(|word| call_type(&word));
        handler.procedure = xml.name(tag)?;
        return Ok(handler);
    }
    handler.call = tag.is_typed("Extension").then_some(CallType::Before);
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "event" => handler.event = xml.name(&child)?,
            "name" => handler.procedure = xml.name(&child)?,
            "callType" => handler.call = call_type(&xml.word(&child)?),
            _ => {}
        }
    }
    Ok(handler)
}

fn id(tag: &Tag<'_>) -> i32 {
    tag.attribute("id")
        .and_then(|id| id.parse().ok())
        .unwrap_or(0)
}

/// The name and id that a Configurator tag carries; EDT has them as children.
pub fn identity(tag: &Tag<'_>) -> (String, i32) {
    (tag.owned_attribute("name"), id(tag))
}

/// An attribute, a column or a parameter.
pub fn attribute<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, origin: LayerId) -> Result<FormAttribute> {
    let (name, id) = identity(tag);
    let mut read = FormAttribute {
        name,
        id,
        origin,
        line: xml.line(),
        ..FormAttribute::default()
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "id" => read.id = xml.number(&child)?,
            "Title" | "title" => values::localized(xml, &child, &mut read.title)?,
            "Type" | "valueType" => read.types = values::types(xml, &child)?,
            "MainAttribute" | "main" | "KeyParameter" | "keyParameter" => {
                read.is_main = xml.flag(&child)?
            }
            "SavedData" | "savedData" => read.is_saved = xml.flag(&child)?,
            "FillCheck" | "fillChecking" => read.is_required = xml.word(&child)? == "ShowError",
            "View" | "view" => read.view = values::access(xml, &child)?,
            "Edit" | "edit" => read.edit = values::access(xml, &child)?,
            "FunctionalOptions" | "functionalOptions" => {
                read.options.extend(values::references(xml, &child)?)
            }
            "Columns" => {
                while let Some(column) = xml.child(&child)? {
                    match column.name() {
                        "AdditionalColumns" => read
                            .extra_columns
                            .push(extra_columns(xml, &column, origin)?),
                        _ => read.columns.push(attribute(xml, &column, origin)?),
                    }
                }
            }
            "columns" => read.columns.push(attribute(xml, &child, origin)?),
            "additionalColumns" => read.extra_columns.push(extra_columns(xml, &child, origin)?),
            "Settings" if child.is_typed("DynamicList") => {
                read.list = Some(dynamic_list(xml, &child, true)?)
            }
            "extInfo" if child.is_typed("DynamicListExtInfo") => {
                read.list = Some(dynamic_list(xml, &child, false)?)
            }
            "Settings" if child.is_typed("TypeDescription") => {
                read.item_types = values::types(xml, &child)?
            }
            "extInfo" => {
                if let Some(items) = xml.find(&child, "itemValueType")? {
                    read.item_types = values::types(xml, &items)?;
                }
            }
            _ => {}
        }
    }
    if read.list.is_none() && read.types.has_platform("DynamicList") {
        read.list = Some(Box::new(DynamicList {
            fills_fields: true,
            ..DynamicList::default()
        }));
    }
    read.extra_columns.retain(|extra| !extra.columns.is_empty());
    Ok(read)
}

fn extra_columns<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, origin: LayerId) -> Result<ExtraColumns> {
    let mut extra = ExtraColumns {
        table: tag.owned_attribute("table"),
        columns: Vec::new(),
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "tablePath" => extra.table = data_path(xml, &child)?.0.unwrap_or_default(),
            "Column" | "columns" => extra.columns.push(attribute(xml, &child, origin)?),
            _ => {}
        }
    }
    Ok(extra)
}

fn dynamic_list<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    fills_when_unsaid: bool,
) -> Result<Box<DynamicList>> {
    let mut list = Box::new(DynamicList {
        fills_fields: fills_when_unsaid,
        ..DynamicList::default()
    });
    let mut is_manual = false;
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "ManualQuery" | "customQuery" => is_manual = xml.flag(&child)?,
            "QueryText" | "queryText" => list.query = Some(xml.string(&child)?),
            "MainTable" | "mainTable" => list.main_table = non_empty(xml.name(&child)?),
            "AutoFillAvailableFields" | "autoFillAvailableFields" => {
                list.fills_fields = xml.flag(&child)?
            }
            "Field" | "fields" | "CalculatedField" | "calculatedFields" => {
                list.fields.push(schema::field(xml, &child)?)
            }
            "Parameter" | "parameters" => list.parameters.push(schema::parameter(xml, &child)?),
            "KeyField" | "keyField" => list.key_fields.push(xml.name(&child)?),
            _ => {}
        }
    }
    // The text of a query that was switched off stays in the file.
    list.query = list
        .query
        .take()
        .filter(|query| is_manual && !query.trim().is_empty());
    list.fields.sort_by_key(|field| field.expression.is_some());
    Ok(list)
}

pub fn command<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, origin: LayerId) -> Result<FormCommand> {
    let (name, id) = identity(tag);
    let mut read = FormCommand {
        name,
        id,
        origin,
        line: xml.line(),
        ..Default::default()
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "id" => read.id = xml.number(&child)?,
            "Title" | "title" => values::localized(xml, &child, &mut read.title)?,
            "ToolTip" | "toolTip" => values::localized(xml, &child, &mut read.tooltip)?,
            "ModifiesSavedData" | "modifiesStoredData" => read.modifies_data = xml.flag(&child)?,
            "Use" | "use" => read.access = values::access(xml, &child)?,
            "FunctionalOptions" | "functionalOptions" => {
                read.options.extend(values::references(xml, &child)?)
            }
            "Action" => read.actions.push(handler(xml, &child, origin)?),
            "action" => {
                while let Some(action) = xml.child(&child)? {
                    let mut action = handler(xml, &action, origin)?;
                    action.call = action.call.or(child
                        .is_typed("ExtensionCommandHandlerContainer")
                        .then_some(CallType::Before));
                    read.actions.push(action);
                }
            }
            _ => {}
        }
    }
    read.actions.retain(|action| !action.procedure.is_empty());
    Ok(read)
}
