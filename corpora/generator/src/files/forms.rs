//! Forms, as the editor's writers take them.

use onecarta_editor::write::{
    self, FormAttribute, FormCommand, FormElement, Handler, Role, Rows, Value, Values,
};
use onecarta_indexer::model::CallType;

use super::values::{text, types};
use crate::spec::{Attribute, Form, Item};

pub fn form(form: &Form) -> write::Form {
    let mut attributes: Vec<_> = form.attributes.iter().map(attribute).collect();
    if form.has_main {
        let values = &mut attributes[0].values;
        values.set("MainAttribute", Value::word("true"));
        values.set(
            "SavedData",
            Value::word(form.attributes[0].holds_saved_data().to_string()),
        );
    }
    let command = |(name, title): &(String, String)| FormCommand {
        name: name.clone(),
        values: Values::default()
            .with("Title", text(title))
            .with("ToolTip", text(title)),
        action: name.clone(),
    };
    write::Form {
        bar: elements(form, &form.bar),
        elements: elements(form, &form.items),
        attributes,
        commands: form.commands.iter().map(command).collect(),
        handlers: handlers(form, &form.handlers),
        base: form.base.as_deref().map(|base| Box::new(self::form(base))),
        ..write::Form::default()
    }
}

fn elements(form: &Form, items: &[Item]) -> Vec<FormElement> {
    items.iter().map(|item| element(form, item)).collect()
}

fn element(form: &Form, item: &Item) -> FormElement {
    let mut values = Values::of(match item.kind {
        "Button" => "Type=CommandBarButton",
        "Table" => "Representation=List",
        "UsualGroup" => "Group=Vertical Behavior=Usual Representation=None ShowTitle=false",
        "Pages" => "PagesRepresentation=TabsOnTop",
        _ => "EditMode=EnterOnInput",
    });
    let target = if item.kind == "Button" {
        "CommandName"
    } else {
        "DataPath"
    };
    values.set(target, Value::word(&item.target));
    values.set("Title", text(&item.title));
    values.set("Visible", Value::word((!item.is_hidden).to_string()));
    values.set("ReadOnly", Value::word(item.is_read_only.to_string()));
    if item.is_horizontal {
        values.set("Group", Value::word("Horizontal"));
    }
    let shows_list = form
        .attributes
        .iter()
        .any(|one| one.list.is_some() && one.name == item.target);
    FormElement {
        rows: match item.kind {
            "Table" if shows_list => Rows::List(Role::Items),
            "Table" => Rows::Filtered,
            _ => Rows::Plain,
        },
        handlers: handlers(form, &item.handlers),
        children: elements(form, &item.children),
        ..FormElement::new(item.kind, &item.name, values)
    }
}

fn handlers(form: &Form, handlers: &[(&str, String)]) -> Vec<Handler> {
    let handler = |(event, procedure): &(&str, String)| Handler {
        event: (*event).to_owned(),
        procedure: procedure.clone(),
        call: form.base.is_some().then_some(CallType::After),
    };
    handlers.iter().map(handler).collect()
}

fn attribute(declared: &Attribute) -> FormAttribute {
    let columns = |columns: &[Attribute]| columns.iter().map(attribute).collect();
    let extra_columns = declared.extra_columns.iter();
    FormAttribute {
        name: declared.name.clone(),
        values: Values::default()
            .with("Title", text(&declared.title))
            .with("Type", Value::Types(types(&declared.types))),
        columns: columns(&declared.columns),
        extra_columns: extra_columns
            .map(|(table, added)| (table.clone(), columns(added)))
            .collect(),
        list: declared.list.as_ref().map(|(main_table, query)| {
            Values::default()
                .with("MainTable", Value::word(main_table))
                .with(
                    "QueryText",
                    Value::word(query.as_deref().unwrap_or_default()),
                )
        }),
    }
}
