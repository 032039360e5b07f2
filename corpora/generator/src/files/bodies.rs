//! Roles, schemas and help pages. Both formats keep them in the platform's vocabulary.

use onecarta_editor::Address;
use onecarta_editor::write::bodies::{self, data_source, schema_text};
use onecarta_editor::write::{Dialect, NewFile, rights, type_tags};
use onecarta_editor::xml::Tag;
use onecarta_indexer::read::{Format, Place};

use super::values::{languages, types};
use crate::spec::{Rights, Schema};

pub fn help_page(dialect: &Dialect, owner: &Place, text: &str) -> NewFile {
    let head = r#"<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.0 Transitional//EN"><html><head><meta http-equiv="Content-Type" content="text/html; charset=utf-8"></meta></head>"#;
    let paragraphs: String = text
        .lines()
        .map(|line| format!("<p>{line}</p>\n"))
        .collect();
    NewFile {
        path: owner.beside(if dialect.format == Format::Flat {
            "Help.ru.html"
        } else {
            "Help/ru.html"
        }),
        text: format!("\u{feff}{head}<body>\n{paragraphs}</body></html>"),
    }
}

pub fn rights(dialect: &Dialect, role: &Address, all: &Rights) -> NewFile {
    let mut content = Vec::new();
    for (object, names, condition) in &all.objects {
        let mut restriction = condition
            .as_ref()
            .map(|text| Tag::holding("restrictionByCondition", [Tag::leaf("condition", text)]));
        let listed = names
            .iter()
            .map(|name| rights::right(name, !all.for_new_objects).with(restriction.take()));
        content.push(rights::object(object, listed));
    }
    for (name, condition) in &all.templates {
        content.push(Tag::holding(
            "restrictionTemplate",
            [Tag::leaf("name", name), Tag::leaf("condition", condition)],
        ));
    }
    rights::file(dialect, role, all.for_new_objects, content)
}

pub fn schema(dialect: &Dialect, template: &Address, schema: &Schema) -> NewFile {
    let title = |text: &str| schema_text("title", &languages(text));
    let mut fields = Vec::new();
    let mut selection = Vec::new();
    for (name, text) in &schema.fields {
        let parts = [
            Tag::leaf("dataPath", name),
            Tag::leaf("field", name),
            title(text),
        ];
        fields.push(Tag::holding("field", parts).typed("DataSetFieldField"));
        selection.push(setting("SelectedItemField").with([Tag::leaf("dcsset:field", name)]));
    }
    let data_set = Tag::holding("dataSet", [Tag::leaf("name", "НаборДанных1")])
        .typed("DataSetQuery")
        .with(fields)
        .with([
            Tag::leaf("dataSource", data_source(dialect)),
            Tag::leaf("query", &schema.query),
        ]);

    let mut content = vec![data_set];
    for total in &schema.totals {
        let sum = Tag::leaf("expression", &format!("Сумма({total})"));
        content.push(Tag::holding(
            "totalField",
            [Tag::leaf("dataPath", total), sum],
        ));
    }
    for (name, text, one) in &schema.parameters {
        let value_type = type_tags(
            &dialect.of_platform(),
            &types(std::slice::from_ref(one)),
            false,
        );
        let parts = [
            Tag::leaf("name", name),
            title(text),
            Tag::holding("valueType", value_type),
            Tag::new("value").attribute("xsi:nil", true),
            Tag::leaf("useRestriction", "false"),
        ];
        content.push(Tag::holding("parameter", parts));
    }
    let details = setting("StructureItemGroup").with([
        Tag::holding("dcsset:order", [setting("OrderItemAuto")]),
        Tag::holding("dcsset:selection", [setting("SelectedItemAuto")]),
    ]);
    bodies::schema(dialect, template, content, selection, vec![details])
}

fn setting(class: &str) -> Tag {
    Tag::new("dcsset:item").typed(&format!("dcsset:{class}"))
}
