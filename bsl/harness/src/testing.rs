//! The testing objects: the module's calls, by their Russian names, into a rehearsal.
//!
//! The types of results are those of the platform's help, and as Vanessa Automation reads them.
//! Nothing confirms these, so the module and the driver must take either answer:
//!
//! - The members of `ОтображениеСостояния` other than `Текст`. A contrary client lacks them.
//! - The keys of the performance indicators, and the type of their values.
//! - What `ПредставлениеДанных` of a choice list's item holds. The driver does not rely on it.
//! - Whether a selected row is a `Соответствие` or a fixed one. The module takes both.
//! - That `ТекущееОткрыта` and `ТекущаяМодифицированность` work: no public code calls them.
//! - The properties of the command interface's groups and buttons, and of a table's additions.

use onecarta_driver::rehearsal::Refusal;
use onecarta_driver::seam::member::KINDS;
use onecarta_driver::seam::{self, Method, ObjectType, Property};

use crate::collections::{error_info, items};
use crate::value::{Done, Stop, Value, fault};
use crate::world::World;

fn stop(refusal: Refusal) -> Stop {
    match refusal {
        Refusal::Raised(text) => Stop::Raised(text),
        Refusal::NoMember(text) => Stop::Fault(text),
        Refusal::Hangs => Stop::Hangs,
    }
}

fn given(value: &Value) -> Done<seam::Value> {
    Ok(match value {
        Value::Undefined => seam::Value::Undefined,
        Value::Flag(flag) => seam::Value::Flag(*flag),
        Value::Number(number) => seam::Value::Number(*number),
        Value::Text(text) => text.as_str().into(),
        Value::Testing(object) => object.clone(),
        Value::Type(name) => seam::Value::Type {
            of: ObjectType::ALL
                .iter()
                .copied()
                .find(|of| of.russian() == name)
                .unwrap_or_default(),
        },
        Value::Object(map) if map.is_map() => {
            let pair = |(key, value): &(Value, Value)| Ok((key.text()?.to_owned(), given(value)?));
            seam::Value::Pairs {
                pairs: map.entries.borrow().iter().map(pair).collect::<Done<_>>()?,
            }
        }
        list => seam::Value::List(items(list)?.iter().map(given).collect::<Done<_>>()?),
    })
}

fn taken(value: seam::Value) -> Value {
    match value {
        seam::Value::Flag(flag) => Value::Flag(flag),
        seam::Value::Number(number) => Value::Number(number),
        seam::Value::Text(text) => Value::Text(text),
        seam::Value::List(items) => {
            Value::array("ФиксированныйМассив", items.into_iter().map(taken))
        }
        seam::Value::Pairs { pairs } => Value::object(
            "Соответствие",
            pairs
                .into_iter()
                .map(|(key, value)| (Value::Text(key), taken(value))),
        ),
        object @ seam::Value::Object { .. } => Value::Testing(object),
        _ => Value::Undefined,
    }
}

fn type_of(object: &seam::Value) -> ObjectType {
    if let seam::Value::Object { of, .. } = object {
        *of
    } else {
        ObjectType::Other
    }
}

pub fn call(world: &mut World, on: &seam::Value, name: &str, arguments: &[Value]) -> Done {
    let is_it = |method: &&Method| {
        method.signature().russian == name && method.signature().types.contains(&type_of(on))
    };
    let (Some(&method), Some(client)) = (Method::ALL.iter().find(is_it), &mut world.client) else {
        return fault(format!("{} has no method {name}", type_of(on).russian()));
    };
    world.called.push(method);
    let result = client
        .call(
            on,
            method,
            &arguments.iter().map(given).collect::<Done<Vec<_>>>()?,
        )
        .map_err(stop)?;
    let filled = |of, pairs: &[(String, seam::Value)]| {
        let entry =
            |(key, value): &(String, seam::Value)| (key.as_str().into(), taken(value.clone()));
        Value::object(of, pairs.iter().map(entry))
    };
    let each = |of, list: &seam::Value| {
        let items = list.items().iter().map(|item| filled(of, item.pairs()));
        Value::array("ФиксированныйМассив", items)
    };
    Ok(match (method, result) {
        (Method::GetCurrentErrorInfo, seam::Value::Text(text)) => error_info(&text),
        (Method::GetChoiceListPresentation, list) => each("Структура", &list),
        (Method::GetAccumulatedPerformanceIndicators, all) => filled("Структура", all.pairs()),
        (Method::GetStatePresentation, seam::Value::Pairs { pairs }) => {
            let names = ["Текст", "Видимость", "ДополнительныйРежимОтображения"];
            let members = names.into_iter().zip(pairs);
            Value::object(
                "ОтображениеСостояния",
                members.map(|(name, (_, value))| (name.into(), taken(value))),
            )
        }
        (_, result) => taken(result),
    })
}

pub fn property(world: &mut World, on: &seam::Value, name: &str) -> Done {
    let (Some(property), Some(client)) = (
        Property::ALL
            .into_iter()
            .find(|property| property.russian() == name),
        &mut world.client,
    ) else {
        return fault(format!("{} has no property {name}", type_of(on).russian()));
    };
    let value = client.property(on, property).map_err(stop)?;
    let kind = || {
        KINDS
            .iter()
            .find(|(_, tag)| Some(*tag) == value.text())
            .map_or("ВидПоляФормы.ПолеДиаграммы", |(written, _)| written)
    };
    Ok(if property == Property::Type {
        Value::Enum(kind().to_owned())
    } else {
        taken(value)
    })
}
