//! The parts of the platform's server library that the live extension uses.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use onecarta_indexer::model::Script;
use onecarta_indexer::model::name::{is_identifier, translate};

use super::values::{described, from_xml, is_filled, to_xml};
use super::{Base, Seen, schema, values};
use crate::collections::{items, presentation};
use crate::syntax::Module;
use crate::value::{Done, Object, Stop, Value, fault};

const MODULE_PREFIX: &str = "Onecarta_";
const ENUMS: &[(&str, &str)] = &[
    ("КодировкаТекста", "UTF8"),
    ("ИспользованиеByteOrderMark", "НеИспользовать"),
    ("ПереносСтрокJSON", "Нет"),
    ("ИсточникРасширенийКонфигурации", "СеансАктивные"),
    ("ТипОбъединенияСхемыЗапроса", "Объединить ОбъединитьВсе"),
    (
        "УровеньЖурналаРегистрации",
        "Ошибка Предупреждение Информация Примечание",
    ),
];
const LOG_FILTERS: &[(&str, &str)] = &[
    ("ДатаНачала", "StartDate"),
    ("ДатаОкончания", "EndDate"),
    ("Уровень", "Level"),
    ("Событие", "Event"),
    ("Пользователь", "User"),
    ("Метаданные", "Metadata"),
];
const LOG_COLUMNS: &[(&str, &str)] = &[
    ("Дата", "Date"),
    ("Уровень", "Level"),
    ("Событие", "Event"),
    ("ИмяПользователя", "UserName"),
    ("Комментарий", "Comment"),
    ("Метаданные", "Metadata"),
    ("Данные", "Data"),
    ("ПредставлениеДанных", "DataPresentation"),
    ("Сеанс", "Session"),
];

/// Each with its numbers of arguments, and whether it has a value.
pub const FUNCTIONS: &[(&str, RangeInclusive<usize>, bool)] = &[
    ("НРег", 1..=1, true),
    ("Лев", 2..=2, true),
    ("СтрДлина", 1..=1, true),
    ("СтрНайти", 2..=2, true),
    ("СтрНачинаетсяС", 2..=2, true),
    ("СтрРазделить", 2..=3, true),
    ("СтрСоединить", 2..=2, true),
    ("Цел", 1..=1, true),
    ("Мин", 2..=2, true),
    ("ЗначениеЗаполнено", 1..=1, true),
    ("XMLЗначение", 2..=2, true),
    ("XMLТипЗнч", 1..=1, true),
    ("Вычислить", 1..=1, true),
    ("ПредопределенноеЗначение", 1..=1, true),
    ("ПолучитьНавигационнуюСсылку", 1..=1, true),
    ("ПривилегированныйРежим", 0..=0, true),
    ("ТекущаяДата", 0..=0, true),
    ("ТекущаяДатаСеанса", 0..=0, true),
    ("ТекущаяУниверсальнаяДата", 0..=0, true),
    ("ЧасовойПоясСеанса", 0..=0, true),
    ("КраткоеПредставлениеОшибки", 1..=1, true),
    ("ЗаписьЖурналаРегистрации", 5..=5, false),
    ("ВыгрузитьЖурналРегистрации", 5..=5, false),
];

pub fn is_global(name: &str) -> bool {
    name.starts_with(MODULE_PREFIX)
        || ["Метаданные", "РасширенияКонфигурации", "Символы"].contains(&name)
        || ENUMS.iter().any(|(known, _)| *known == name)
}

/// One request's session.
pub struct Server {
    pub modules: BTreeMap<String, Rc<Module>>,
    pub base: Base,
    pub seen: Seen,
}

/// `None` if it is not the server's.
type Handled = Done<Option<Value>>;

fn part(object: &Object, name: &str) -> Value {
    object.get(&name.into()).unwrap_or_default()
}

fn text_function(name: &str, arguments: &[Value]) -> Option<Value> {
    let count = |letters: usize| Value::Number(letters as i64);
    Some(match (name, arguments) {
        ("НРег", [Value::Text(text)]) => Value::Text(text.to_lowercase()),
        ("Лев", [Value::Text(text), Value::Number(length)]) => {
            Value::Text(text.chars().take(*length as usize).collect())
        }
        ("СтрДлина", [Value::Text(text)]) => count(text.chars().count()),
        ("СтрНайти", [Value::Text(text), Value::Text(part)]) => count(
            text.find(part)
                .map_or(0, |at| text[..at].chars().count() + 1),
        ),
        ("СтрНачинаетсяС", [Value::Text(text), Value::Text(start)]) => {
            Value::Flag(text.starts_with(start))
        }
        ("СтрРазделить", [Value::Text(text), Value::Text(mark), rest @ ..]) => {
            // Each letter of the mark is a separator.
            let parts = text
                .split(|letter| mark.contains(letter))
                .filter(|part| !part.is_empty() || rest != [Value::Flag(false)]);
            Value::array("Массив", parts.map(Value::from))
        }
        ("СтрСоединить", [list, Value::Text(mark)]) => Value::Text(
            items(list)
                .ok()?
                .iter()
                .map(presentation)
                .collect::<Vec<_>>()
                .join(mark),
        ),
        ("КраткоеПредставлениеОшибки", [Value::Object(error)]) => {
            part(error, "Описание")
                .text()
                .ok()?
                .split_once("по причине:\n")?
                .1
                .into()
        }
        _ => return None,
    })
}

fn type_named(name: &str) -> Option<Value> {
    let own = match name {
        "Дата" | "УникальныйИдентификатор" | "РезультатЗапроса" | "ЗапросВыбораСхемыЗапроса" => {
            name
        }
        "Number" => "Число",
        "UUID" => "УникальныйИдентификатор",
        _ => name.split_once("Ref.").map(|_| name)?,
    };
    Some(Value::Type(own.to_owned()))
}

impl Server {
    pub fn exporting(&self, module: &str, method: &str) -> Done<Rc<Module>> {
        let found = self.modules.get(module).filter(|found| {
            found
                .routines
                .get(method)
                .is_some_and(|routine| routine.is_exported)
        });
        found
            .cloned()
            .map_or_else(|| fault(format!("{module} exports no {method}")), Ok)
    }

    pub fn global(&self, name: &str) -> Option<Value> {
        if let Some((of, values)) = ENUMS.iter().find(|(known, _)| *known == name) {
            return Some(Value::object(
                of,
                values
                    .split(' ')
                    .map(|value| (value.into(), Value::Enum(format!("{of}.{value}")))),
            ));
        }
        let declaration =
            |name: &String| Value::record("ОбъектМетаданных", &[("Имя", name.as_str().into())]);
        Some(match name {
            "Метаданные" => {
                let modules =
                    Value::array("ФиксированныйМассив", self.modules.keys().map(declaration));
                let variant = |name: &str| Value::Enum(format!("ВариантВстроенногоЯзыка.{name}"));
                let variants = Value::record(
                    "ВариантВстроенногоЯзыка",
                    &[("Русский", variant("Русский"))],
                );
                let parts = [
                    ("Имя", (*self.base.name).into()),
                    ("Версия", (*self.base.version).into()),
                    ("ОбщиеМодули", modules),
                    (
                        "ВариантВстроенногоЯзыка",
                        variant(if self.base.is_english {
                            "Английский"
                        } else {
                            "Русский"
                        }),
                    ),
                    (
                        "СвойстваОбъектов",
                        Value::record("СвойстваОбъектов", &[("ВариантВстроенногоЯзыка", variants)]),
                    ),
                ];
                Value::record("Метаданные", &parts)
            }
            "Символы" => Value::record(
                "Символы",
                &[
                    ("ПС", "\n".into()),
                    ("ВК", "\r".into()),
                    ("Таб", "\t".into()),
                ],
            ),
            "РасширенияКонфигурации" => {
                Value::record("РасширенияКонфигурации", &[])
            }
            _ => Value::Module(self.modules.get_key_value(name)?.0.clone()),
        })
    }

    pub fn construct(name: &str, arguments: &[Value]) -> Option<Value> {
        let map = || Value::object("Соответствие", []);
        Some(match (name, arguments) {
            ("HTTPСервисОтвет", [status @ Value::Number(_)]) => Value::record(
                "HTTPСервисОтвет",
                &[
                    ("КодСостояния", status.clone()),
                    ("Заголовки", map()),
                    ("body", "".into()),
                ],
            ),
            ("ПараметрыЗаписиJSON", [Value::Enum(_)]) => {
                Value::record("ПараметрыЗаписиJSON", &[])
            }
            ("Запрос", []) => {
                Value::record("Запрос", &[("Текст", "".into()), ("parameters", map())])
            }
            ("СхемаЗапроса", []) => Value::record("СхемаЗапроса", &[]),
            ("ТаблицаЗначений", []) => Value::array("ТаблицаЗначений", []),
            ("ОписаниеТипов", [name @ Value::Text(_)]) => {
                Value::record("ОписаниеТипов", &[("type", name.clone())])
            }
            _ => return None,
        })
    }

    pub fn call(&mut self, name: &str, arguments: &[Value]) -> Handled {
        Ok(match (name, arguments) {
            ("Тип", [Value::Text(name)]) => type_named(name),
            ("Цел", [whole @ Value::Number(_)]) => Some(whole.clone()),
            ("Цел", [Value::Decimal(text)]) => {
                Some(Value::Number(text.parse::<f64>().unwrap_or_default() as i64))
            }
            ("Мин", [Value::Number(left), Value::Number(right)]) => {
                Some(Value::Number(*left.min(right)))
            }
            ("ЗначениеЗаполнено", [value]) => Some(Value::Flag(is_filled(value))),
            ("XMLСтрока", [value]) => to_xml(value).map(Value::Text),
            ("XMLЗначение", [Value::Type(of), Value::Text(text)]) => {
                Some(from_xml(of, text)?)
            }
            ("XMLТипЗнч", [Value::Datum(datum)]) => Some(Value::record(
                "ТипДанныхXML",
                &[("ИмяТипа", (*datum[0]).into())],
            )),
            ("XMLТипЗнч", [_]) => Some(Value::Undefined),
            ("Вычислить", [Value::Text(name)]) if self.modules.contains_key(name) => {
                Some(Value::Module(name.clone()))
            }
            ("ПредопределенноеЗначение", [Value::Text(name)]) => {
                Some(values::datum("Predefined", name, name))
            }
            ("ПолучитьНавигационнуюСсылку", [Value::Datum(datum)]) => {
                let object = translate(&datum[0].replacen("Ref.", ".", 1), Script::Russian);
                let id = datum[1].split('-');
                let groups: Vec<_> = id.collect();
                let [first, second, third, fourth, fifth] = groups[..] else {
                    return fault(format!("{object} has no link"));
                };
                Some(Value::Text(format!(
                    "e1cib/data/{object}?ref={fourth}{fifth}{third}{second}{first}"
                )))
            }
            ("ПривилегированныйРежим", []) => Some(Value::Flag(false)),
            ("ТекущаяДата" | "ТекущаяДатаСеанса" | "ТекущаяУниверсальнаяДата", []) => {
                Some(Value::Date(
                    time::OffsetDateTime::now_utc().unix_timestamp(),
                ))
            }
            ("ЧасовойПоясСеанса", []) => Some("UTC".into()),
            (
                "ЗаписьЖурналаРегистрации",
                [Value::Text(_), Value::Enum(_), _, _, Value::Text(comment)],
            ) => {
                self.seen.logged.push(comment.clone());
                Some(Value::Undefined)
            }
            (
                "ВыгрузитьЖурналРегистрации",
                [
                    Value::Object(table),
                    Value::Object(filter),
                    Value::Text(columns),
                    Value::Undefined,
                    Value::Number(most),
                ],
            ) => Some(self.unload_log(table, filter, columns, *most as usize)?),
            _ => text_function(name, arguments),
        })
    }

    /// The filter is noted, and not applied.
    fn unload_log(&mut self, table: &Object, filter: &Object, columns: &str, most: usize) -> Done {
        let is_english = self.base.is_english;
        let own = |&(russian, english): &(&'static str, &'static str)| {
            if is_english { english } else { russian }
        };
        let filter = self.seen.log_filters.push_mut(described(filter));
        if let Some(key) = filter
            .keys()
            .find(|key| LOG_FILTERS.iter().all(|known| own(known) != *key))
        {
            return fault(format!("the event log has no filter {key}"));
        }
        for event in &self.base.events[self.base.events.len().saturating_sub(most)..] {
            let mut asked = serde_json::Map::new();
            for column in LOG_COLUMNS
                .iter()
                .filter(|known| columns.split(',').any(|name| name == own(known)))
            {
                asked.extend(
                    event
                        .get(column.0)
                        .map(|cell| (own(column).to_owned(), cell.clone())),
                );
            }
            table
                .entries
                .borrow_mut()
                .push((Value::Undefined, values::row(asked.iter())?));
        }
        Ok(Value::Undefined)
    }

    /// As a database would, it gives no more rows than `ПЕРВЫЕ` asks for.
    fn execute(&mut self, query: &Object) -> Done {
        let (Value::Text(text), Value::Object(parameters)) =
            (part(query, "Текст"), part(query, "parameters"))
        else {
            return fault("the query's text is no string".to_owned());
        };
        self.seen
            .queries
            .push((text.clone(), described(&parameters)));
        let answer = self
            .base
            .queries
            .iter()
            .find(|answer| text.contains(&answer.contains));
        let answer =
            answer.ok_or_else(|| Stop::Raised("{(1, 1)}: Таблица не найдена".to_owned()))?;
        answer
            .error
            .clone()
            .map_or(Ok(()), |error| Err(Stop::Raised(error)))?;
        let most: Option<i64> = schema::last_branches(&text)
            .iter()
            .map(|branch| branch.top)
            .sum();
        values::result(
            &answer.columns,
            &answer.rows[..most
                .map_or(usize::MAX, |most| most as usize)
                .min(answer.rows.len())],
        )
    }

    pub fn method(&mut self, on: &Object, name: &str, arguments: &[Value]) -> Handled {
        let put = |key: &str, value: Value| {
            on.put(key.into(), value);
            Value::Undefined
        };
        Ok(Some(match (on.of, name, arguments) {
            ("HTTPСервисЗапрос", "ПолучитьТелоКакСтроку", [Value::Enum(_)]) => {
                part(on, "body")
            }
            (
                "HTTPСервисОтвет",
                "УстановитьТелоИзСтроки",
                [text @ Value::Text(_), Value::Enum(_), Value::Enum(_)],
            ) => put("body", text.clone()),
            ("ОписаниеТипов", "ПривестиЗначение", [Value::Undefined]) => {
                values::empty_reference(part(on, "type").text()?)
            }
            ("Метаданные", "НайтиПоПолномуИмени", [Value::Text(name)]) => {
                self.base
                    .objects
                    .iter()
                    .find(|known| *known == name)
                    .map_or(Value::Undefined, |_| {
                        values::datum("ОбъектМетаданных", name, "")
                    })
            }
            ("РасширенияКонфигурации", "Получить", [Value::Undefined, Value::Enum(_)]) =>
            {
                let all = self
                    .base
                    .extensions
                    .as_ref()
                    .ok_or_else(|| Stop::Raised("Нарушение прав доступа!".to_owned()))?;
                let extension = |(name, version): (&String, &String)| {
                    Value::record(
                        "РасширениеКонфигурации",
                        &[
                            ("Имя", name.as_str().into()),
                            ("Версия", version.as_str().into()),
                        ],
                    )
                };
                Value::array("Массив", all.iter().map(extension))
            }
            ("СхемаЗапроса", "УстановитьТекстЗапроса", [Value::Text(text)]) =>
            {
                if self
                    .base
                    .unviewable
                    .as_ref()
                    .is_some_and(|table| text.contains(table))
                {
                    return Err(Stop::Raised("{(1, 1)}: Таблица не найдена".to_owned()));
                }
                put("ПакетЗапросов", schema::batch(text)?);
                put("text", text.as_str().into())
            }
            ("СхемаЗапроса", "ПолучитьТекстЗапроса", []) => {
                Value::Text(schema::limited(
                    part(on, "text").text()?,
                    &part(on, "ПакетЗапросов"),
                )?)
            }
            ("Запрос", "УстановитьПараметр", [Value::Text(name), value]) => {
                match part(on, "parameters") {
                    Value::Object(parameters) if is_identifier(name) => {
                        parameters.put(name.as_str().into(), value.clone());
                        Value::Undefined
                    }
                    _ => {
                        return Err(Stop::Raised(
                            "Недопустимое значение параметра (параметр номер '1')".to_owned(),
                        ));
                    }
                }
            }
            ("Запрос", "Выполнить", []) => self.execute(on)?,
            ("РезультатЗапроса", "Выбрать", []) => Value::record(
                "ВыборкаИзРезультатаЗапроса",
                &[("rows", part(on, "rows")), ("taken", Value::Number(0))],
            ),
            ("ВыборкаИзРезультатаЗапроса", "Количество", []) => {
                Value::Number(items(&part(on, "rows"))?.len() as i64)
            }
            ("ВыборкаИзРезультатаЗапроса", "Следующий", []) => {
                let Value::Number(taken) = part(on, "taken") else {
                    return Ok(None);
                };
                let row = crate::collections::index(&part(on, "rows"), &Value::Number(taken)).ok();
                put("taken", Value::Number(taken + 1));
                put("row", row.clone().unwrap_or_default());
                Value::Flag(row.is_some())
            }
            _ => return Ok(None),
        }))
    }
}
