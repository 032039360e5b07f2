//! The values of the language, and how a run stops.

use std::cell::RefCell;
use std::rc::Rc;

use onecarta_driver::seam;

#[derive(Clone, Debug)]
pub enum Stop {
    /// An exception, which `Попытка` catches.
    Raised(String),
    /// A mistake in the module, which nothing catches.
    Fault(String),
    /// The client never returns.
    Hangs,
}

pub type Done<T = Value> = Result<T, Stop>;

pub fn fault<T>(text: String) -> Done<T> {
    Err(Stop::Fault(text))
}

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Undefined,
    Flag(bool),
    Number(i64),
    /// A number that is not whole, or is too long for one; it is only passed on.
    Decimal(String),
    Text(String),
    Null,
    /// Seconds since 1970.
    Date(i64),
    /// A reference or a UUID: its type's name in XML, its text there, and its presentation.
    Datum(Rc<[String; 3]>),
    /// A common module, by its name.
    Module(String),
    /// By its Russian name.
    Type(String),
    /// As it is written: `ВидПоляФормы.ПолеВвода`.
    Enum(String),
    /// An object of the rehearsal's.
    Testing(seam::Value),
    Object(Rc<Object>),
}

/// An array, a map, a structure, or any object of the platform's whose state is its properties.
#[derive(Debug)]
pub struct Object {
    pub of: &'static str,
    /// An array's items have no keys.
    pub entries: RefCell<Vec<(Value, Value)>>,
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Undefined, Value::Undefined) | (Value::Null, Value::Null) => true,
            (Value::Flag(left), Value::Flag(right)) => left == right,
            (Value::Number(left), Value::Number(right)) => left == right,
            (Value::Text(left), Value::Text(right))
            | (Value::Decimal(left), Value::Decimal(right))
            | (Value::Type(left), Value::Type(right))
            | (Value::Enum(left), Value::Enum(right)) => left == right,
            (Value::Object(left), Value::Object(right)) => Rc::ptr_eq(left, right),
            // Whether two testing objects compare equal on the platform is not known, so nothing
            // may rely on it.
            _ => false,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

impl Value {
    pub fn object(of: &'static str, entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
        Value::Object(Rc::new(Object {
            of,
            entries: RefCell::new(entries.into_iter().collect()),
        }))
    }

    /// An object with these properties.
    pub fn record(of: &'static str, pairs: &[(&str, Value)]) -> Value {
        Value::object(
            of,
            pairs
                .iter()
                .map(|(key, value)| ((*key).into(), value.clone())),
        )
    }

    pub fn array(of: &'static str, items: impl IntoIterator<Item = Value>) -> Value {
        Value::object(of, items.into_iter().map(|item| (Value::Undefined, item)))
    }

    pub fn type_name(&self) -> &str {
        match self {
            Value::Undefined => "Неопределено",
            Value::Flag(_) => "Булево",
            Value::Number(_) | Value::Decimal(_) => "Число",
            Value::Null => "Null",
            Value::Date(_) => "Дата",
            Value::Datum(datum) if datum[0] == "UUID" => "УникальныйИдентификатор",
            Value::Datum(datum) => &datum[0],
            Value::Module(_) => "ОбщийМодуль",
            Value::Text(_) => "Строка",
            Value::Type(_) => "Тип",
            Value::Enum(name) => name.split('.').next().unwrap_or(name),
            Value::Testing(seam::Value::Object { of, .. }) => of.russian(),
            Value::Testing(_) => "",
            Value::Object(object) => object.of,
        }
    }

    /// The platform would convert a number, and throw on the rest; our modules need neither.
    pub fn condition(&self) -> Done<bool> {
        if let Value::Flag(flag) = self {
            Ok(*flag)
        } else {
            fault(format!("{} is used as a condition", self.type_name()))
        }
    }

    pub fn text(&self) -> Done<&str> {
        if let Value::Text(text) = self {
            Ok(text)
        } else {
            fault(format!("{} is used as a string", self.type_name()))
        }
    }
}

impl Object {
    pub fn is_array(&self) -> bool {
        self.of.ends_with("Массив") || self.of == "ТаблицаЗначений"
    }

    pub fn is_map(&self) -> bool {
        self.of.ends_with("Соответствие")
    }

    pub fn get(&self, key: &Value) -> Option<Value> {
        self.entries
            .borrow()
            .iter()
            .find(|(known, _)| known == key)
            .map(|(_, value)| value.clone())
    }

    pub fn put(&self, key: Value, value: Value) {
        let mut entries = self.entries.borrow_mut();
        match entries.iter_mut().find(|(known, _)| *known == key) {
            Some(entry) => entry.1 = value,
            None => entries.push((key, value)),
        }
    }

    pub fn position(&self, index: &Value) -> Done<usize> {
        let Value::Number(index) = index else {
            return fault(format!("an array is indexed by {}", index.type_name()));
        };
        let position = usize::try_from(*index)
            .ok()
            .filter(|&position| position < self.entries.borrow().len());
        position.ok_or_else(|| Stop::Raised("Индекс находится за границами массива".to_owned()))
    }
}
