//! Reading collections, and turning values into text and JSON.

use serde_json::Value as Json;

use crate::value::{Done, Value, fault};

pub fn error_info(text: &str) -> Value {
    Value::record("ИнформацияОбОшибке", &[("Описание", text.into())])
}

pub fn presentation(value: &Value) -> String {
    match value {
        Value::Undefined => String::new(),
        Value::Flag(flag) => if *flag { "Да" } else { "Нет" }.to_owned(),
        // Digits are grouped, which is why names are built with XMLСтрока.
        Value::Number(number) => onecarta_query::validate::Decimal::parse(&number.to_string())
            .unwrap_or_default()
            .shown(0),
        Value::Text(text) | Value::Type(text) => text.clone(),
        Value::Datum(datum) => datum[2].clone(),
        other => other.type_name().to_owned(),
    }
}

/// A map keeps no order, so it is gone through backwards.
pub fn items(collection: &Value) -> Done<Vec<Value>> {
    match collection {
        Value::Object(array) if array.is_array() => Ok(array
            .entries
            .borrow()
            .iter()
            .map(|(_, item)| item.clone())
            .collect()),
        Value::Object(map) if map.is_map() || map.of == "Структура" => {
            let pair = |(key, value): &(Value, Value)| {
                Value::record(
                    "КлючИЗначение",
                    &[("Ключ", key.clone()), ("Значение", value.clone())],
                )
            };
            Ok(map.entries.borrow().iter().rev().map(pair).collect())
        }
        other => fault(format!("{} cannot be gone through", other.type_name())),
    }
}

pub fn index(on: &Value, key: &Value) -> Done {
    match on {
        Value::Object(array) if array.is_array() => {
            Ok(array.entries.borrow()[array.position(key)?].1.clone())
        }
        Value::Object(map) if map.is_map() => Ok(map.get(key).unwrap_or_default()),
        Value::Object(object) if ["Структура", "СтрокаТаблицыЗначений"].contains(&object.of) => {
            object
                .get(key)
                .map_or_else(|| fault(format!("the structure has no {key:?}")), Ok)
        }
        Value::Object(selection) if selection.of == "ВыборкаИзРезультатаЗапроса" => {
            index(&selection.get(&"row".into()).unwrap_or_default(), key)
        }
        other => fault(format!("{} has no items", other.type_name())),
    }
}

pub fn from_json(json: Json) -> Done {
    Ok(match json {
        Json::Null => Value::Undefined,
        Json::Bool(flag) => Value::Flag(flag),
        Json::Number(number) if number.is_f64() => Value::Decimal(number.to_string()),
        Json::Number(number) => Value::Number(number.as_i64().unwrap_or(i64::MAX)),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::array(
            "Массив",
            items.into_iter().map(from_json).collect::<Done<Vec<_>>>()?,
        ),
        Json::Object(map) => Value::object(
            "Соответствие",
            map.into_iter()
                .map(|(key, value)| Ok((Value::Text(key), from_json(value)?)))
                .collect::<Done<Vec<_>>>()?,
        ),
    })
}

pub(crate) fn to_json(value: &Value) -> Done<Json> {
    Ok(match value {
        Value::Undefined => Json::Null,
        Value::Flag(flag) => (*flag).into(),
        Value::Number(number) => (*number).into(),
        Value::Decimal(text) => text.parse::<f64>().unwrap_or_default().into(),
        Value::Text(text) => text.as_str().into(),
        Value::Object(array) if array.is_array() => Json::Array(
            array
                .entries
                .borrow()
                .iter()
                .map(|(_, item)| to_json(item))
                .collect::<Done<_>>()?,
        ),
        Value::Object(map) if map.is_map() || map.of == "Структура" => Json::Object(
            map.entries
                .borrow()
                .iter()
                .map(|(key, value)| Ok((key.text()?.to_owned(), to_json(value)?)))
                .collect::<Done<_>>()?,
        ),
        other => return fault(format!("{} cannot be written as JSON", other.type_name())),
    })
}
