//! The parts of the platform's library that the manager uses: collections, JSON, idle handlers and
//! the WebSocket client.

use std::ops::RangeInclusive;

use onecarta_driver::seam::{self, ObjectType, REHEARSAL};

use crate::collections::{error_info, from_json, presentation, to_json};
use crate::server::Server;
use crate::syntax::Place;
use crate::testing;
use crate::value::{Done, Stop, Value, fault};
use crate::world::{Deferred, World};

pub const GLOBALS: &[&str] = &[
    "ЭтотОбъект",
    "ПараметрЗапуска",
    "WebSocketКлиентСоединения",
    "ВидПоляФормы",
    "ВидГруппыФормы",
    "ВидДекорацииФормы",
];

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

/// The members that are not the testing model's or the WebSocket client's, and so are not in its
/// reference.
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
    "ФиксированнаяСтруктура",
];
const HANDLERS: [&str; 5] = [
    "Модуль",
    "ОбработчикОткрытияСоединения",
    "ОбработчикПолученияСообщения",
    "ОбработчикОшибки",
    "ОбработчикЗакрытияСоединения",
];

pub fn construct(world: &mut World, name: &str, arguments: &[Value]) -> Done {
    if let Some(made) = world
        .server
        .as_ref()
        .and_then(|_| Server::construct(name, arguments))
    {
        return Ok(made);
    }
    Ok(match (name, arguments) {
        ("Структура", []) => Value::object("Структура", []),
        ("Массив", []) => Value::array("Массив", []),
        ("Соответствие", []) => Value::object("Соответствие", []),
        ("Структура", [Value::Text(keys), values @ ..])
            if keys.split(',').count() == values.len() =>
        {
            let keys: Vec<&str> = keys.split(',').map(str::trim).collect();
            if let Some(key) = keys
                .iter()
                .find(|key| !onecarta_indexer::model::name::is_identifier(key))
            {
                return fault(format!("\"{key}\" cannot be a structure's key"));
            }
            Value::object(
                "Структура",
                keys.into_iter()
                    .map(Value::from)
                    .zip(values.iter().cloned()),
            )
        }
        ("ЧтениеJSON", []) => Value::object("ЧтениеJSON", []),
        ("ЗаписьJSON", []) => Value::object("ЗаписьJSON", []),
        ("СистемнаяИнформация", []) => Value::record(
            "СистемнаяИнформация",
            &[("ВерсияПриложения", REHEARSAL.into())],
        ),
        ("ОбработчикиWebSocketКлиентСоединения", []) => Value::record(
            "ОбработчикиWebSocketКлиентСоединения",
            &HANDLERS.map(|name| (name, Value::Undefined)),
        ),
        ("ТестируемоеПриложение", [Value::Text(_), Value::Number(port @ 1..=65535)]) =>
        {
            if let Some(client) = &mut world.client {
                client.aim(*port as u16);
            }
            Value::Testing(seam::APPLICATION)
        }
        _ => {
            return fault(format!(
                "there is no constructor {name} of these {} arguments",
                arguments.len()
            ));
        }
    })
}

pub fn set_member(on: &Value, name: &str, value: Value) -> Done<()> {
    match on {
        Value::Object(object) if !object.is_map() && object.get(&name.into()).is_some() => {
            object.put(name.into(), value);
            Ok(())
        }
        Value::Object(form) if form.of == "ЭтотОбъект" && name == "Заголовок" => {
            value.text().map(drop)
        }
        other => fault(format!(
            "{} has no property {name} to set",
            other.type_name()
        )),
    }
}

impl World {
    /// A name that the check has let through, and that is no variable yet.
    pub fn global(&self, name: &str) -> Value {
        match GLOBALS.iter().find(|known| **known == name) {
            Some(&"ПараметрЗапуска") => self.launch_parameter.as_str().into(),
            Some(name) => Value::object(name, []),
            None => self
                .server
                .as_ref()
                .and_then(|server| server.global(name))
                .unwrap_or_default(),
        }
    }

    pub fn call(&mut self, place: Place, name: &str, arguments: &[Value]) -> Done {
        if let Some(result) = self
            .server
            .as_mut()
            .and_then(|server| server.call(name, arguments).transpose())
        {
            return result;
        }
        let content = |value: &Value, of: &str| match value {
            Value::Object(object) if object.of == of => object
                .entries
                .borrow()
                .first()
                .map(|(_, content)| content.clone()),
            _ => None,
        };
        let result = match (name, arguments) {
            ("Тип", [Value::Text(name)]) => {
                let is_known = TYPES.contains(&name.as_str())
                    || ObjectType::ALL.iter().any(|of| of.russian() == name);
                is_known.then(|| Value::Type(name.clone()))
            }
            ("ТипЗнч", [value]) => Some(Value::Type(value.type_name().to_owned())),
            ("Строка", [value]) => Some(Value::Text(presentation(value))),
            ("XMLСтрока", [Value::Number(number)]) => Some(Value::Text(number.to_string())),
            ("ИнформацияОбОшибке", []) => self.error.as_ref().map(|text| {
                error_info(&format!(
                    "{{Обработка.Мост.Форма.Форма.Форма(1)}}: Ошибка при вызове\nпо причине:\n\
                     {text}"
                ))
            }),
            ("ПодробноеПредставлениеОшибки", [info]) => {
                content(info, "ИнформацияОбОшибке")
            }
            ("ПолучитьСтрокуИзДвоичныхДанных", [data]) => {
                content(data, "ДвоичныеДанные")
            }
            ("ПрочитатьJSON", [reader, Value::Flag(true)]) => {
                let parse = |text: Value| {
                    from_json(
                        serde_json::from_str(text.text()?)
                            .map_err(|error| Stop::Raised(error.to_string()))?,
                    )
                };
                content(reader, "ЧтениеJSON").map(parse).transpose()?
            }
            ("ЗаписатьJSON", [writer @ Value::Object(object), value])
                if content(writer, "ЗаписьJSON").is_some() =>
            {
                object.put(Value::Undefined, Value::Text(to_json(value)?.to_string()));
                Some(Value::Undefined)
            }
            (
                "ПодключитьОбработчикОжидания",
                [Value::Text(handler), Value::Number(1..), Value::Flag(true)],
            ) => {
                self.deferred.push(Deferred::Idle(place, handler.clone()));
                Some(Value::Undefined)
            }
            ("Сообщить", [Value::Text(text)]) => {
                self.deferred.push(Deferred::Tell(text.clone()));
                Some(Value::Undefined)
            }
            ("ОткрытьФорму", [Value::Text(form)]) => {
                self.deferred.push(Deferred::OpenForm(form.clone()));
                Some(Value::Undefined)
            }
            _ => None,
        };
        result.map_or_else(
            || fault(format!("{name} does not take these arguments here")),
            Ok,
        )
    }

    pub fn member(&mut self, on: &Value, name: &str) -> Done {
        let found = match on {
            Value::Testing(object) => return testing::property(self, object, name),
            Value::Object(kinds) if kinds.of.starts_with("Вид") => {
                let written = format!("{}.{name}", kinds.of);
                seam::member::KINDS
                    .iter()
                    .any(|(known, _)| *known == written)
                    .then_some(Value::Enum(written))
            }
            // Nothing confirms its members, so code may catch the lack of one.
            Value::Object(state) if state.of == "ОтображениеСостояния" => {
                let absent = || Stop::Raised(format!("Поле объекта не обнаружено ({name})"));
                return state.get(&name.into()).ok_or_else(absent);
            }
            Value::Object(object) if !object.is_map() && !object.is_array() => {
                object.get(&name.into())
            }
            _ => None,
        };
        found.map_or_else(
            || fault(format!("{} has no property {name}", on.type_name())),
            Ok,
        )
    }

    pub fn method(&mut self, on: &Value, name: &str, arguments: &[Value]) -> Done {
        let object = match on {
            Value::Testing(object) => return testing::call(self, object, name, arguments),
            Value::Object(object) => object,
            other => return fault(format!("{} has no method {name}", other.type_name())),
        };
        if let Some(result) = self
            .server
            .as_mut()
            .and_then(|server| server.method(object, name, arguments).transpose())
        {
            return result;
        }
        let length = object.entries.borrow().len();
        match (object.of, name, arguments) {
            (_, "Количество", []) if object.is_array() || object.is_map() => {
                return Ok(Value::Number(length as i64));
            }
            (_, "Найти", [wanted]) if object.is_array() => {
                return Ok(object
                    .entries
                    .borrow()
                    .iter()
                    .position(|(_, item)| item == wanted)
                    .map_or(Value::Undefined, |at| Value::Number(at as i64)));
            }
            ("Массив", "Добавить", [item]) => object
                .entries
                .borrow_mut()
                .push((Value::Undefined, item.clone())),
            ("Массив", "Вставить", [Value::Number(0), item]) => {
                object
                    .entries
                    .borrow_mut()
                    .insert(0, (Value::Undefined, item.clone()));
            }
            ("Соответствие", "Вставить", [key, value])
            | ("Структура", "Вставить", [key @ Value::Text(_), value]) => {
                object.put(key.clone(), value.clone());
            }
            ("ЧтениеJSON", "УстановитьСтроку", [text @ Value::Text(_)]) => {
                object.put(Value::Undefined, text.clone());
            }
            ("ЗаписьJSON", "УстановитьСтроку", [] | [Value::Object(_)]) => {
                object.put(Value::Undefined, "".into());
            }
            ("ЗаписьJSON", "Закрыть", []) => {
                return Ok(object.get(&Value::Undefined).unwrap_or_default());
            }
            (
                "WebSocketКлиентСоединения",
                "ОткрытьСоединение",
                [Value::Text(_), Value::Text(url), handlers],
            ) => {
                self.deferred
                    .push(Deferred::Connect(url.clone(), handlers.clone()));
                return Ok(Value::object("WebSocketКлиентСоединение", []));
            }
            ("WebSocketКлиентСоединение", "ОтправитьСообщение", [Value::Text(text)]) =>
            {
                self.deferred.push(Deferred::Send(text.clone()));
            }
            (of, ..) => {
                return fault(format!(
                    "{of} has no method {name} of these {} arguments",
                    arguments.len()
                ));
            }
        }
        Ok(Value::Undefined)
    }
}
