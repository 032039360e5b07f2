//! One object of each kind, from its own random stream.

use fastrand::Rng;

use super::forms;
use super::plan::{Plan, any_type, names};
use super::words::title;
use crate::spec::{Body, Object, Predefined, Rights, Schema, Type, Value, named};
use crate::wizard;

const DATA_KINDS: &[&str] = &[
    "Catalog",
    "Document",
    "InformationRegister",
    "AccumulationRegister",
];

pub(super) fn common_attribute(plan: &Plan) -> Object {
    let content = plan.names["Catalog"]
        .iter()
        .step_by(3)
        .map(|name| format!("Catalog.{name}"));
    Object::field(
        "CommonAttribute",
        "НаименованиеЯзык1",
        "Наименование на втором языке",
        Type::String(150),
    )
    .refer("Content", content)
}

pub(super) fn object(plan: &Plan, kind: &'static str, name: &str) -> Object {
    let rng = &mut plan.rng(kind, name);
    let object = Object::new(kind, name, &title(name));
    match kind {
        "Subsystem" => {
            let with_content = |subsystem: Object, rng: &mut Rng| {
                subsystem.refer(
                    "Content",
                    plan.references(
                        rng,
                        &["Catalog", "Document", "Report", "InformationRegister"],
                        40,
                    ),
                )
            };
            let nested: Vec<_> = names(plan, rng, 3..=15)
                .iter()
                .map(|name| with_content(Object::new(kind, name, &title(name)), rng))
                .collect();
            with_content(object, rng).holding(nested)
        }
        "Role" => Object {
            body: Body::Rights(rights(plan, rng)),
            ..object
        },
        "FunctionalOption" => {
            let location = Value::Word(format!("Constant.{}", plan.popular(rng, "Constant")));
            object
                .with("Location", location)
                .refer("Content", plan.references(rng, DATA_KINDS, 8))
        }
        "DefinedType" if rng.bool() => Object {
            types: vec![Type::Number(15, 2)],
            ..object
        },
        "DefinedType" => Object {
            types: plan
                .references(rng, &["Catalog", "Document"], 30)
                .iter()
                .map(|one| named(&one.replacen('.', "Ref.", 1)))
                .collect(),
            ..object
        },
        "Constant" => Object {
            types: vec![Type::Boolean],
            ..object
        },
        "CommonForm" => Object {
            body: Body::Form(forms::tool(plan, rng)),
            ..object
        },
        "Enum" => object.holding(
            names(plan, rng, 2..=12)
                .iter()
                .map(|value| Object::new("EnumValue", value, &title(value))),
        ),
        "Report" => report(plan, rng, object),
        "DataProcessor" => forms::add_tools(plan, rng, object, 1..=8),
        "Catalog" | "Document" => {
            let object = with_fields(plan, rng, object);
            forms::add_for_object(plan, rng, object)
        }
        "InformationRegister" => forms::add_for_register(plan, rng, register(plan, kind, name)),
        "AccumulationRegister" => register(plan, kind, name),
        _ => object,
    }
}

fn field(plan: &Plan, rng: &mut Rng, kind: &'static str, name: &str) -> Object {
    let field = Object {
        types: any_type(plan, rng),
        ..Object::new(kind, name, &title(name))
    };
    let field = if rng.u8(..5) == 0 {
        field.set("FillChecking=ShowError")
    } else {
        field
    };
    if rng.bool() {
        field.text("ToolTip", &plan.words.sentence(rng))
    } else {
        field
    }
}

fn with_fields(plan: &Plan, rng: &mut Rng, object: Object) -> Object {
    let is_document = object.kind == "Document";
    let mut members = names(plan, rng, if is_document { 15..=70 } else { 6..=45 });
    let sections =
        members.split_off(members.len() - rng.usize(if is_document { 1..6 } else { 0..3 }));
    let mut object = object.holding(
        members
            .iter()
            .map(|name| field(plan, rng, "Attribute", name)),
    );
    for name in sections {
        let columns: Vec<_> = names(plan, rng, 4..=30)
            .iter()
            .map(|column| field(plan, rng, "Attribute", column))
            .collect();
        object
            .children
            .push(Object::new("TabularSection", &name, &title(&name)).holding(columns));
    }
    object.help = rng.bool().then(|| {
        (0..rng.usize(3..30))
            .map(|_| plan.words.sentence(rng) + ".\n")
            .collect()
    });
    if is_document {
        return object.refer(
            "RegisterRecords",
            plan.references(rng, &["AccumulationRegister"], 12),
        );
    }
    if rng.u8(..6) == 0 {
        let item = |(code, name): (usize, String)| Predefined {
            code: format!("{code:09}"),
            description: title(&name),
            name: name + "Основной",
            children: Vec::new(),
        };
        object.predefined = (1..).zip(names(plan, rng, 1..=40)).map(item).collect();
    }
    object.set(if rng.bool() {
        "DescriptionLength=150 Hierarchical=true"
    } else {
        "DescriptionLength=100"
    })
}

/// Has a stream of its own, so that a report can make the register that it reads.
fn register(plan: &Plan, kind: &'static str, name: &str) -> Object {
    let rng = &mut plan.rng("fields", name);
    let mut dimensions = names(plan, rng, 5..=16);
    let resources = dimensions.split_off(rng.usize(1..dimensions.len() - 1));
    let mut register = Object::new(kind, name, &title(name)).holding(
        dimensions
            .iter()
            .map(|name| field(plan, rng, "Dimension", name)),
    );
    if kind == "AccumulationRegister" {
        return register.holding(
            resources
                .iter()
                .map(|name| Object::field("Resource", name, &title(name), Type::Number(15, 2))),
        );
    }
    register = register.holding(
        resources
            .iter()
            .map(|name| field(plan, rng, "Resource", name)),
    );
    if rng.bool() {
        register.set("InformationRegisterPeriodicity=Day")
    } else {
        register
    }
}

fn report(plan: &Plan, rng: &mut Rng, report: Object) -> Object {
    let source = register(
        plan,
        "AccumulationRegister",
        plan.popular(rng, "AccumulationRegister"),
    );
    let column = |field: &Object| {
        format!(
            "Остатки.{0}{1} КАК {0}",
            field.name,
            if field.kind == "Resource" {
                "Остаток"
            } else {
                ""
            }
        )
    };
    let columns = wizard::fields(&source)
        .map(column)
        .collect::<Vec<_>>()
        .join(",\n\t");
    let schema = Schema {
        query: format!(
            "ВЫБРАТЬ\n\t{columns}\nПОМЕСТИТЬ Данные\n\
             ИЗ\n\tРегистрНакопления.{}.Остатки(&Период, ) КАК Остатки\n;\n\nВЫБРАТЬ\n\t*\n\
             ИЗ\n\tДанные КАК Данные",
            source.name
        ),
        fields: wizard::fields(&source)
            .map(|field| (field.name.clone(), field.title.clone()))
            .collect(),
        totals: source
            .children_of("Resource")
            .map(|resource| resource.name.clone())
            .collect(),
        parameters: vec![("Период".to_owned(), "Период".to_owned(), Type::Date)],
    };
    let template = Object::new(
        "Template",
        "ОсновнаяСхемаКомпоновкиДанных",
        "Основная схема",
    )
    .set("TemplateType=DataCompositionSchema");
    report.with_default(
        "MainDataCompositionSchema",
        Object {
            body: Body::Schema(schema),
            ..template
        },
    )
}

fn rights(plan: &Plan, rng: &mut Rng) -> Rights {
    let is_restricted = rng.u8(..3) == 0;
    let on = |object: String| {
        (
            object,
            vec!["Read", "Update", "View", "Edit"],
            is_restricted.then(|| "#ПоЗначениям(\"\")".to_owned()),
        )
    };
    let objects = plan
        .references(rng, DATA_KINDS, 40)
        .into_iter()
        .map(on)
        .collect();
    // Real restriction templates are this long, and are repeated in every role that uses them.
    let clause = |line| {
        format!(
            "#Если СтрСодержит(&ВидыДоступа, \"{line}\") #Тогда\n\tИ ИСТИНА В (ВЫБРАТЬ ПЕРВЫЕ 1 \
             ИСТИНА ГДЕ Т.Ссылка <> &Значение{line})\n#КонецЕсли\n"
        )
    };
    let templates = is_restricted.then(|| {
        (
            "ПоЗначениям(Вид)".to_owned(),
            (0..1800).map(clause).collect(),
        )
    });
    Rights {
        for_new_objects: false,
        objects,
        templates: templates.into_iter().collect(),
    }
}
