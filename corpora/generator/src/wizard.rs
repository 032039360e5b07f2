//! Forms for an object, laid out as the Configurator's form wizard would.

use crate::spec::{Attribute, Form, Item, Object, Type, named};

/// The stored name of a standard attribute, and the name of its element.
pub type Standard<'a> = &'a [(&'a str, &'a str)];

pub const CATALOG: Standard<'_> = &[("Code", "Код"), ("Description", "Наименование")];
pub const DOCUMENT: Standard<'_> = &[("Number", "Номер"), ("Date", "Дата")];

pub fn input(prefix: &str, path: &str, field: &Object) -> Item {
    let kind = if field.types == [Type::Boolean] {
        "CheckBoxField"
    } else {
        "InputField"
    };
    Item::bound(
        kind,
        &format!("{prefix}{}", field.name),
        &format!("{path}.{}", field.name),
    )
}

pub fn fields(object: &Object) -> impl Iterator<Item = &Object> {
    ["Dimension", "Resource", "Attribute"]
        .into_iter()
        .flat_map(|kind| object.children_of(kind))
}

pub fn section_table(section: &Object) -> Item {
    let path = format!("Объект.{}", section.name);
    let line = Item::bound(
        "LabelField",
        &format!("{}НомерСтроки", section.name),
        &format!("{path}.LineNumber"),
    );
    Item::table(
        &section.name,
        &path,
        [line]
            .into_iter()
            .chain(fields(section).map(|column| input(&section.name, &path, column))),
    )
}

/// The form of an object or of a register's record.
pub fn object_form(object: &Object, standard: Standard<'_>) -> Form {
    let (main, class) = if object.kind == "InformationRegister" {
        ("Запись", "RecordManager")
    } else {
        ("Объект", "Object")
    };
    let head = standard
        .iter()
        .map(|(stored, name)| Item::bound("InputField", name, &format!("{main}.{stored}")));
    let mut items = vec![Item {
        is_horizontal: true,
        ..Item::group("UsualGroup", "ГруппаШапка", "Шапка|Header", head)
    }];
    items.retain(|head| !head.children.is_empty());
    items.extend(fields(object).map(|field| input("", main, field)));
    let page = |section: &Object| {
        Item::group(
            "Page",
            &format!("Страница{}", section.name),
            &section.title,
            [section_table(section)],
        )
    };
    let pages: Vec<_> = object.children_of("TabularSection").map(page).collect();
    if !pages.is_empty() {
        items.push(Item::group("Pages", "Страницы", "Страницы|Pages", pages));
    }
    let attributes = vec![Attribute::new(
        main,
        "",
        named(&format!("{}{class}.{}", object.kind, object.name)),
    )];
    Form {
        items,
        attributes,
        has_main: true,
        ..Form::default()
    }
}

/// A list form. Each column is the name in its path and the name of its element.
pub fn list_form<'a>(
    list: Attribute,
    columns: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Form {
    let columns = columns
        .into_iter()
        .map(|(stored, name)| Item::bound("LabelField", name, &format!("Список.{stored}")));
    Form {
        items: vec![Item::table("Список", "Список", columns)],
        attributes: vec![list],
        has_main: true,
        ..Form::default()
    }
}

/// A list form over the object's own table, with at most `most` of its fields.
pub fn plain_list_form(object: &Object, standard: Standard<'_>, most: usize) -> Form {
    let own = fields(object)
        .take(most)
        .map(|field| (field.name.as_str(), field.name.as_str()));
    list_form(
        Attribute::list(&format!("{}.{}", object.kind, object.name), None),
        standard.iter().copied().chain(own),
    )
}
