//! Forms with the groups, commands, dereferences and queries that real ones have.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::plan::{Plan, any_type, names};
use super::words::title;
use crate::spec::{Attribute, Form, Item, Object, Type, named};
use crate::wizard;
use crate::wizard::{CATALOG, DOCUMENT, Standard};

pub(super) fn add_for_object(plan: &Plan, rng: &mut Rng, object: Object) -> Object {
    let standard = if object.kind == "Document" {
        DOCUMENT
    } else {
        CATALOG
    };
    let mut form = wizard::object_form(&object, standard);
    for field in object
        .children_of("Attribute")
        .filter(|field| catalog_of(field).is_some())
        .take(2)
    {
        form.items.push(Item::bound(
            "LabelField",
            &format!("{}Код", field.name),
            &format!("Объект.{}.Code", field.name),
        ));
    }
    let form = enrich(plan, rng, form);
    let list_form = list(plan, rng, &object, standard);
    let choice = list(plan, rng, &object, standard);
    let object = object
        .with_default(
            "DefaultObjectForm",
            Object::form("ФормаОбъекта", "Форма объекта", form),
        )
        .with_default(
            "DefaultListForm",
            Object::form("ФормаСписка", "Форма списка", list_form),
        )
        .with_default(
            "DefaultChoiceForm",
            Object::form("ФормаВыбора", "Форма выбора", choice),
        );
    add_tools(plan, rng, object, 0..=1)
}

pub(super) fn add_for_register(plan: &Plan, rng: &mut Rng, register: Object) -> Object {
    if rng.u8(..7) > 0 {
        return register;
    }
    let record = enrich(plan, rng, wizard::object_form(&register, &[]));
    let list = list(plan, rng, &register, &[]);
    register
        .with_default(
            "DefaultRecordForm",
            Object::form("ФормаЗаписи", "Форма записи", record),
        )
        .with_default(
            "DefaultListForm",
            Object::form("ФормаСписка", "Форма списка", list),
        )
}

pub(super) fn add_tools(
    plan: &Plan,
    rng: &mut Rng,
    object: Object,
    count: RangeInclusive<usize>,
) -> Object {
    object.holding(
        names(plan, rng, count)
            .iter()
            .map(|name| Object::form(&format!("Форма{name}"), &title(name), tool(plan, rng))),
    )
}

/// A form with a value table, and no object behind it.
pub(super) fn tool(plan: &Plan, rng: &mut Rng) -> Form {
    let columns = attributes(plan, rng, "", 5..=40);
    let shown = columns.iter().map(|column| {
        Item::bound(
            "InputField",
            &format!("Данные{}", column.name),
            &format!("Данные.{}", column.name),
        )
    });
    let current = Item::bound(
        "LabelField",
        "ТекущееЗначение",
        &format!("Items.Данные.CurrentData.{}", columns[0].name),
    );
    let items = vec![Item::table("Данные", "Данные", shown), current];
    enrich(
        plan,
        rng,
        Form {
            items,
            attributes: vec![Attribute {
                columns,
                ..Attribute::new("Данные", "Данные", named("ValueTable"))
            }],
            ..Form::default()
        },
    )
}

fn catalog_of(field: &Object) -> Option<&str> {
    if let [Type::Named(name)] = &field.types[..] {
        name.strip_prefix("CatalogRef.")
    } else {
        None
    }
}

fn attributes(
    plan: &Plan,
    rng: &mut Rng,
    prefix: &str,
    count: RangeInclusive<usize>,
) -> Vec<Attribute> {
    let attribute = |name: &String| Attribute {
        types: any_type(plan, &mut plan.rng("type", name)),
        ..Attribute::new(&format!("{prefix}{name}"), &title(name), Type::Date)
    };
    names(plan, rng, count).iter().map(attribute).collect()
}

/// Half of the lists have a manual query, as in real configurations.
fn list(plan: &Plan, rng: &mut Rng, object: &Object, standard: Standard<'_>) -> Form {
    let most = rng.usize(3..15);
    if rng.bool() {
        return enrich(plan, rng, wizard::plain_list_form(object, standard, most));
    }
    let mut columns: Vec<&str> = standard
        .iter()
        .map(|(_, name)| *name)
        .chain(
            wizard::fields(object)
                .take(most)
                .map(|field| field.name.as_str()),
        )
        .collect();
    let mut selected: Vec<_> = columns
        .iter()
        .map(|column| format!("Таблица.{column} КАК {column}"))
        .collect();
    let word = match object.kind {
        "Catalog" => "Справочник",
        "Document" => "Документ",
        _ => "РегистрСведений",
    };
    let mut sources = format!("{word}.{} КАК Таблица", object.name);
    if let Some((field, catalog)) =
        wizard::fields(object).find_map(|field| Some((&field.name, catalog_of(field)?)))
    {
        sources += &format!(
            "\n\t\t{{ЛЕВОЕ СОЕДИНЕНИЕ Справочник.{catalog} КАК Связь\n\t\tПО Связь.Ссылка = \
             Таблица.{field}}}"
        );
        selected.push(
            "ВЫБОР\n\t\tКОГДА Связь.ПометкаУдаления\n\t\t\tТОГДА \"\"\n\t\tИНАЧЕ \
             Связь.Наименование\n\tКОНЕЦ КАК Связанный"
                .to_owned(),
        );
        columns.push("Связанный");
    }
    let query = format!("ВЫБРАТЬ\n\t{}\nИЗ\n\t{sources}", selected.join(",\n\t"));
    let list = Attribute::list(&format!("{}.{}", object.kind, object.name), Some(&query));
    enrich(
        plan,
        rng,
        wizard::list_form(list, columns.into_iter().map(|column| (column, column))),
    )
}

/// Adds attributes of the form's own, labels and commands, and puts the top-level elements into
/// groups.
fn enrich(plan: &Plan, rng: &mut Rng, mut form: Form) -> Form {
    for attribute in attributes(plan, rng, "Поле", 2..=24) {
        let field = Item::bound("InputField", &attribute.name, &attribute.name);
        form.items.push(if rng.bool() {
            field.on("OnChange", &format!("{}ПриИзменении", attribute.name))
        } else {
            field
        });
        form.attributes.push(attribute);
    }
    for name in names(plan, rng, 0..=8) {
        form.items.push(Item::group(
            "LabelDecoration",
            &format!("Надпись{name}"),
            &plan.words.sentence(rng),
            [],
        ));
    }
    for name in names(plan, rng, 2..=20) {
        form.bar.push(Item::bound(
            "Button",
            &format!("Форма{name}"),
            &format!("Form.Command.{name}"),
        ));
        form.commands.push((name.clone(), title(&name)));
    }
    let size = rng.usize(2..6);
    let group = |(number, items): (usize, &[Item])| {
        Item::group(
            "UsualGroup",
            &format!("Группа{number}"),
            &title(&plan.words.name(rng, 2)),
            items.to_vec(),
        )
    };
    form.items = (1..).zip(form.items.chunks(size)).map(group).collect();
    form.handlers
        .push(("OnCreateAtServer", "ПриСозданииНаСервере".to_owned()));
    form
}
