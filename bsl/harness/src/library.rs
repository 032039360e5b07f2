//! The parts of the platform's library that the manager uses: collections, JSON, idle handlers and the WebSocket client.

use std::ops::RangeInclusive;

use onecarta_driver::seam::{self, ObjectType, REHEARSAL};
use serde_json::Value as Json;

use crate::live::Server;
use crate::syntax::Place;
use crate::testing;
use crate::value::{Done, Stop, Value, fault};

pub const GLOBALS: &[&str] =
    &["ЭтотОбъект", "ПараметрЗапуска", "WebSocketКлиентСоединения", "ВидПоляФормы", "ВидГруппыФормы", "ВидДекорацииФормы"];

/// Each with its numbers of arguments, and whether it has a value.
pub const FUNCTIONS: &[(&str, RangeInclusive<usize>, bool)] = &[
    ("Тип", 1..=1, true),
    ("ТипЗнч", 1..=1, true),
    ("Строка", 1..=1, true),
    ("XMLСтрока", 1..=1, true),
    ("ИнформацияОбОшибке", 0..=0, true),
    ("ПодробноеПредставлениеОшибки", 1..=1, true),
    ("ПрочитатьJSON", 2..=2, true),
    ("ЗаписатьJSON", 2..=2, false),
    ("ПолучитьСтрокуИзДвоичныхДанных", 1..=1, true),
    ("ПодключитьОбработчикОжидания", 3..=3, false),
    ("ОткрытьФорму", 1..=1, true),
    ("Сообщить", 1..=1, false),
];

/// The members that are not the testing model's or the WebSocket client's, and so are not in its reference.
pub const CORE_MEMBERS: &[&str] = &[
    "Добавить",
    "Вставить",
    "Количество",
    "Найти",
    "Ключ",
    "Значение",
    "УстановитьСтроку",
    "ВерсияПриложения",
    "ОтображаемыйТекст",
    "Текст",
    "Видимость",
    "ДополнительныйРежимОтображения",
];

const TYPES: &[&str] = &[
    "Строка",
    "Число",
    "Булево",
    "Массив",
    "ФиксированныйМассив",
    "Соответствие",
    "ФиксированноеСоответствие",
    "ИнформацияОбОшибке",
    "Структура",
];
const HANDLERS: [&str; 5] = [
    "Модуль",
    "ОбработчикОткрытияСоединения",
    "ОбработчикПолученияСообщения",
    "ОбработчикОшибки",
    "ОбработчикЗакрытияСоединения",
];

/// What the code has asked for, to be done once it has returned.
pub enum Errand {
    Idle(Place, String),
    OpenForm(String),
    /// With the handlers.
    Connect(String, Value),
    Send(String),
    Tell(String),
}

#[derive(Default)]
pub struct World {
    pub launch_parameter: String,
    pub client: Option<Box<dyn testing::Tested>>,
    pub errands: Vec<Errand>,
    /// Inside `Исключение`.
    pub error: Option<String>,
    /// The testing methods that have been called.
    pub called: Vec<seam::Method>,
    /// For code on the server.
    pub server: Option<Server>,
}

pub fn error_info(text: &str) -> Value {
    Value::record("ИнформацияОбОшибке", &[("Описание", text.into())])
}

pub fn construct(world: &mut World, name: &str, arguments: &[Value]) -> Done {
    if let Some(made) = world.server.as_ref().and_then(|_| Server::construct(name, arguments)) {
        return Ok(made);
    }
    Ok(match (name, arguments) {
        ("Структура", []) => Value::object("Структура", []),
        ("Массив", []) => Value::array("Массив", []),
        ("Соответствие", []) => Value::object("Соответствие", []),
        ("Структура", [Value::Text(keys), values @ ..]) if keys.split(',').count() == values.len() => {
            let keys: Vec<&str> = keys.split(',').map(str::trim).collect();
            if let Some(key) = keys.iter().find(|key| !onecarta_indexer::model::name::is_identifier(key)) {
                return fault(format!("\"{key}\" cannot be a structure's key"));
            }
            Value::object("Структура", keys.into_iter().map(Value::from).zip(values.iter().cloned()))
        }
        ("ЧтениеJSON", []) => Value::object("ЧтениеJSON", []),
        ("ЗаписьJSON", []) => Value::object("ЗаписьJSON", []),
        ("СистемнаяИнформация", []) => {
            Value::record("СистемнаяИнформация", &[("ВерсияПриложения", REHEARSAL.into())])
        }
        ("ОбработчикиWebSocketКлиентСоединения", []) => {
            Value::record("ОбработчикиWebSocketКлиентСоединения", &HANDLERS.map(|name| (name, Value::Undefined)))
        }
        ("ТестируемоеПриложение", [Value::Text(_), Value::Number(port @ 1..=65535)]) => {
            world.client.iter_mut().for_each(|client| client.aim(*port as u16));
            Value::Testing(seam::APPLICATION)
        }
        _ => return fault(format!("there is no constructor {name} of these {} arguments", arguments.len())),
    })
}

pub fn presentation(value: &Value) -> String {
    match value {
        Value::Undefined => String::new(),
        Value::Flag(flag) => if *flag { "Да" } else { "Нет" }.to_owned(),
        // Digits are grouped, which is why names are built with XMLСтрока.
        Value::Number(number) => onecarta_query::validate::Decimal::parse(&number.to_string()).unwrap_or_default().shown(0),
        Value::Text(text) | Value::Type(text) => text.clone(),
        Value::Datum(datum) => datum[2].clone(),
        other => other.type_name().to_owned(),
    }
}

/// A map keeps no order, so it is gone through backwards.
pub fn items(collection: &Value) -> Done<Vec<Value>> {
    match collection {
        Value::Object(array) if array.is_array() => Ok(array.entries.borrow().iter().map(|(_, item)| item.clone()).collect()),
        Value::Object(map) if map.is_map() || map.of == "Структура" => {
            let pair = |(key, value): &(Value, Value)| {
                Value::record("КлючИЗначение", &[("Ключ", key.clone()), ("Значение", value.clone())])
            };
            Ok(map.entries.borrow().iter().rev().map(pair).collect())
        }
        other => fault(format!("{} cannot be gone through", other.type_name())),
    }
}

pub fn index(on: &Value, key: &Value) -> Done {
    match on {
        Value::Object(array) if array.is_array() => Ok(array.entries.borrow()[array.position(key)?].1.clone()),
        Value::Object(map) if map.is_map() => Ok(map.get(key).unwrap_or_default()),
        Value::Object(object) if ["Структура", "СтрокаТаблицыЗначений"].contains(&object.of) => {
            object.get(key).map_or_else(|| fault(format!("the structure has no {key:?}")), Ok)
        }
        Value::Object(selection) if selection.of == "ВыборкаИзРезультатаЗапроса" => {
            index(&selection.get(&"row".into()).unwrap_or_default(), key)
        }
        other => fault(format!("{} has no items", other.type_name())),
    }
}

pub fn set_member(on: &Value, name: &str, value: Value) -> Done<()> {
    match on {
        Value::Object(object) if !object.is_map() && object.get(&name.into()).is_some() => {
            object.put(name.into(), value);
            Ok(())
        }
        Value::Object(form) if form.of == "ЭтотОбъект" && name == "Заголовок" => value.text().map(drop),
        other => fault(format!("{} has no property {name} to set", other.type_name())),
    }
}

pub fn from_json(json: Json) -> Done {
    Ok(match json {
        Json::Null => Value::Undefined,
        Json::Bool(flag) => Value::Flag(flag),
        Json::Number(number) if number.is_f64() => Value::Decimal(number.to_string()),
        Json::Number(number) => Value::Number(number.as_i64().unwrap_or(i64::MAX)),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::array("Массив", items.into_iter().map(from_json).collect::<Done<Vec<_>>>()?),
        Json::Object(map) => Value::object(
            "Соответствие",
            map.into_iter().map(|(key, value)| Ok((Value::Text(key), from_json(value)?))).collect::<Done<Vec<_>>>()?,
        ),
    })
}

fn to_json(value: &Value) -> Done<Json> {
    Ok(match value {
        Value::Undefined => Json::Null,
        Value::Flag(flag) => (*flag).into(),
        Value::Number(number) => (*number).into(),
        Value::Decimal(text) => text.parse::<f64>().unwrap_or_default().into(),
        Value::Text(text) => text.as_str().into(),
        Value::Object(array) if array.is_array() => {
            Json::Array(array.entries.borrow().iter().map(|(_, item)| to_json(item)).collect::<Done<_>>()?)
        }
        Value::Object(map) if map.is_map() || map.of == "Структура" => Json::Object(
            map.entries.borrow().iter().map(|(key, value)| Ok((key.text()?.to_owned(), to_json(value)?))).collect::<Done<_>>()?,
        ),
        other => return fault(format!("{} cannot be written as JSON", other.type_name())),
    })
}

impl World {
    /// A name that the check has let through, and that is no variable yet.
    pub fn global(&self, name: &str) -> Value {
        match GLOBALS.iter().find(|known| **known == name) {
            Some(&"ПараметрЗапуска") => self.launch_parameter.as_str().into(),
            Some(name) => Value::object(name, []),
            None => self.server.as_ref().and_then(|server| server.global(name)).unwrap_or_default(),
        }
    }

    pub fn call(&mut self, place: Place, name: &str, arguments: &[Value]) -> Done {
        if let Some(result) = self.server.as_mut().and_then(|server| server.call(name, arguments).transpose()) {
            return result;
        }
        let content = |value: &Value, of: &str| match value {
            Value::Object(object) if object.of == of => object.entries.borrow().first().map(|(_, content)| content.clone()),
            _ => None,
        };
        let result = match (name, arguments) {
            ("Тип", [Value::Text(name)]) => {
                let is_known = TYPES.contains(&name.as_str()) || ObjectType::ALL.iter().any(|of| of.russian() == name);
                is_known.then(|| Value::Type(name.clone()))
            }
            ("ТипЗнч", [value]) => Some(Value::Type(value.type_name().to_owned())),
            ("Строка", [value]) => Some(Value::Text(presentation(value))),
            ("XMLСтрока", [Value::Number(number)]) => Some(Value::Text(number.to_string())),
            ("ИнформацияОбОшибке", []) => self.error.as_ref().map(|text| {
                error_info(&format!("{{Обработка.Мост.Форма.Форма.Форма(1)}}: Ошибка при вызове\nпо причине:\n{text}"))
            }),
            ("ПодробноеПредставлениеОшибки", [info]) => content(info, "ИнформацияОбОшибке"),
            ("ПолучитьСтрокуИзДвоичныхДанных", [data]) => content(data, "ДвоичныеДанные"),
            ("ПрочитатьJSON", [reader, Value::Flag(true)]) => {
                let parse =
                    |text: Value| from_json(serde_json::from_str(text.text()?).map_err(|error| Stop::Raised(error.to_string()))?);
                content(reader, "ЧтениеJSON").map(parse).transpose()?
            }
            ("ЗаписатьJSON", [writer @ Value::Object(object), value]) if content(writer, "ЗаписьJSON").is_some() => {
                object.put(Value::Undefined, Value::Text(to_json(value)?.to_string()));
                Some(Value::Undefined)
            }
            ("ПодключитьОбработчикОжидания", [Value::Text(handler), Value::Number(1..), Value::Flag(true)]) =>
            {
                self.errands.push(Errand::Idle(place, handler.clone()));
                Some(Value::Undefined)
            }
            ("Сообщить", [Value::Text(text)]) => {
                self.errands.push(Errand::Tell(text.clone()));
                Some(Value::Undefined)
            }
            ("ОткрытьФорму", [Value::Text(form)]) => {
                self.errands.push(Errand::OpenForm(form.clone()));
                Some(Value::Undefined)
            }
            _ => None,
        };
        result.map_or_else(|| fault(format!("{name} does not take these arguments here")), Ok)
    }

    pub fn member(&mut self, on: &Value, name: &str) -> Done {
        let found = match on {
            Value::Testing(object) => return testing::property(self, object, name),
            Value::Object(kinds) if kinds.of.starts_with("Вид") => {
                let written = format!("{}.{name}", kinds.of);
                seam::member::KINDS.iter().any(|(known, _)| *known == written).then_some(Value::Enum(written))
            }
            Value::Object(object) if !object.is_map() && !object.is_array() => object.get(&name.into()),
            _ => None,
        };
        found.map_or_else(|| fault(format!("{} has no property {name}", on.type_name())), Ok)
    }

    pub fn method(&mut self, on: &Value, name: &str, arguments: &[Value]) -> Done {
        let object = match on {
            Value::Testing(object) => return testing::call(self, object, name, arguments),
            Value::Object(object) => object,
            other => return fault(format!("{} has no method {name}", other.type_name())),
        };
        if let Some(result) = self.server.as_mut().and_then(|server| server.method(object, name, arguments).transpose()) {
            return result;
        }
        let length = object.entries.borrow().len();
        match (object.of, name, arguments) {
            (_, "Количество", []) if object.is_array() || object.is_map() => return Ok(Value::Number(length as i64)),
            (_, "Найти", [wanted]) if object.is_array() => {
                return Ok(object
                    .entries
                    .borrow()
                    .iter()
                    .position(|(_, item)| item == wanted)
                    .map_or(Value::Undefined, |at| Value::Number(at as i64)));
            }
            ("Массив", "Добавить", [item]) => object.entries.borrow_mut().push((Value::Undefined, item.clone())),
            ("Массив", "Вставить", [Value::Number(0), item]) => {
                object.entries.borrow_mut().insert(0, (Value::Undefined, item.clone()))
            }
            ("Соответствие", "Вставить", [key, value]) | ("Структура", "Вставить", [key @ Value::Text(_), value]) => {
                object.put(key.clone(), value.clone())
            }
            ("ЧтениеJSON", "УстановитьСтроку", [text @ Value::Text(_)]) => {
                object.put(Value::Undefined, text.clone())
            }
            ("ЗаписьJSON", "УстановитьСтроку", [] | [Value::Object(_)]) => {
                object.put(Value::Undefined, "".into())
            }
            ("ЗаписьJSON", "Закрыть", []) => return Ok(object.get(&Value::Undefined).unwrap_or_default()),
            ("WebSocketКлиентСоединения", "ОткрытьСоединение", [Value::Text(_), Value::Text(url), handlers]) =>
            {
                self.errands.push(Errand::Connect(url.clone(), handlers.clone()));
                return Ok(Value::object("WebSocketКлиентСоединение", []));
            }
            ("WebSocketКлиентСоединение", "ОтправитьСообщение", [Value::Text(text)]) => {
                self.errands.push(Errand::Send(text.clone()))
            }
            (of, ..) => return fault(format!("{of} has no method {name} of these {} arguments", arguments.len())),
        }
        Ok(Value::Undefined)
    }
}
