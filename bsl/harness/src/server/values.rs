//! Dates, references and query results: from a test's JSON, and to and from their XML text.

use std::collections::BTreeMap;
use std::rc::Rc;

use onecarta_query::validate::{Decimal, Moment};
use serde_json::Value as Json;
use time::OffsetDateTime;

use crate::collections::from_json;
use crate::value::{Done, Object, Stop, Value, fault};

const EMPTY: &str = "00000000-0000-0000-0000-000000000000";

pub fn datum(of: &str, id: &str, presentation: &str) -> Value {
    Value::Datum(Rc::new([of, id, presentation].map(str::to_owned)))
}

pub fn empty_reference(of: &str) -> Value {
    datum(
        of,
        if of.starts_with("EnumRef.") {
            ""
        } else {
            EMPTY
        },
        "",
    )
}

pub fn is_filled(value: &Value) -> bool {
    match value {
        Value::Undefined | Value::Null | Value::Number(0) => false,
        Value::Text(text) => !text.trim().is_empty(),
        Value::Datum(datum) => !["", EMPTY].contains(&datum[1].as_str()),
        Value::Object(object) => !object.entries.borrow().is_empty(),
        _ => true,
    }
}

pub fn to_xml(value: &Value) -> Option<String> {
    Some(match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Decimal(text) | Value::Text(text) => text.clone(),
        Value::Datum(datum) => datum[1].clone(),
        Value::Date(seconds) => {
            let moment = OffsetDateTime::from_unix_timestamp(*seconds).ok()?;
            format!(
                "{}T{:02}:{:02}:{:02}",
                moment.date(),
                moment.hour(),
                moment.minute(),
                moment.second()
            )
        }
        _ => return None,
    })
}

/// As strict as XML is.
pub fn from_xml(of: &str, text: &str) -> Done {
    let date = || {
        let Moment { date, time } =
            Moment::parse(text).filter(|_| text.contains('T') && text.len() == 19)?;
        Some(Value::Date(
            date?.with_time(time?).assume_utc().unix_timestamp(),
        ))
    };
    let read = match of {
        "Дата" => date(),
        "Число" => Decimal::parse(text)
            .filter(|_| !text.contains([',', ' ']))
            .map(|_| Value::Decimal(text.to_owned())),
        _ if of.starts_with("EnumRef.") => Some(datum(of, text, text)),
        _ => uuid::Uuid::try_parse(text)
            .ok()
            .map(|_| datum(if of.contains('.') { of } else { "UUID" }, text, "")),
    };
    read.ok_or_else(|| Stop::Raised(format!("Ошибка преобразования данных XML: {text}")))
}

pub fn described(object: &Object) -> BTreeMap<String, String> {
    fn describe(value: &Value) -> String {
        match value {
            Value::Object(list) if list.is_array() => {
                format!(
                    "[{}]",
                    list.entries
                        .borrow()
                        .iter()
                        .map(|(_, item)| describe(item))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
            Value::Enum(name) => name.clone(),
            _ => format!(
                "{}:{}",
                value.type_name(),
                to_xml(value).unwrap_or_default()
            ),
        }
    }
    object
        .entries
        .borrow()
        .iter()
        .map(|(key, value)| (to_xml(key).unwrap_or_default(), describe(value)))
        .collect()
}

pub fn cell(json: &Json) -> Done {
    let text = |key: &str| json[key].as_str();
    match json {
        Json::Null => Ok(Value::Null),
        Json::Object(_) if json["undefined"] == true => Ok(Value::Undefined),
        _ if let Some(date) = text("date") => from_xml("Дата", date),
        _ if let Some(number) = text("decimal") => from_xml("Число", number),
        _ if let Some(name) = text("enum") => Ok(Value::Enum(name.to_owned())),
        _ if let Some(of) = text("ref") => Ok(text("id").map_or(empty_reference(of), |id| {
            datum(of, id, text("text").unwrap_or(""))
        })),
        Json::Object(_) => match serde_json::from_value::<super::base::Answer>(json.clone()) {
            Ok(nested) => result(&nested.columns, &nested.rows),
            Err(error) => fault(format!("the test's cell {json} is wrong: {error}")),
        },
        _ => from_json(json.clone()),
    }
}

pub fn row<'j>(cells: impl Iterator<Item = (&'j String, &'j Json)>) -> Done {
    let cells = cells.map(|(name, json)| Ok((name.as_str().into(), cell(json)?)));
    Ok(Value::object(
        "СтрокаТаблицыЗначений",
        cells.collect::<Done<Vec<_>>>()?,
    ))
}

pub fn result(columns: &[String], rows: &[Vec<Json>]) -> Done {
    let declared = columns
        .iter()
        .map(|name| Value::record("КолонкаРезультатаЗапроса", &[("Имя", name.as_str().into())]));
    let rows = rows
        .iter()
        .map(|cells| row(columns.iter().zip(cells)))
        .collect::<Done<Vec<_>>>()?;
    let parts = [
        ("Колонки", Value::array("ФиксированныйМассив", declared)),
        ("rows", Value::array("Массив", rows)),
    ];
    Ok(Value::record("РезультатЗапроса", &parts))
}
