//! The value of a property, in no format. References have English kind words.

use onecarta_indexer::model::Type;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Any single value that is not below. Empty if there is none.
    Word(String),
    Literal(Literal),
    Types(Vec<Type>),
    Items(Vec<Item>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Undefined,
    String(String),
    Number(String),
    Boolean(bool),
    /// `2024-01-31T00:00:00`.
    Date(String),
    /// `Catalog.X.EmptyRef`, `Enum.X.EnumValue.V`.
    Reference(String),
}

/// One language of a text, or one entry of a list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    /// A language's code, a reference, or a parameter's name.
    pub key: String,
    /// What goes with the key, if anything does.
    pub word: String,
    /// A choice parameter's values, or a choice's one.
    pub literals: Vec<Literal>,
    /// A choice's title in each language.
    pub titles: Vec<Item>,
}

impl Item {
    pub fn new(key: impl Into<String>, word: impl Into<String>) -> Item {
        Item {
            key: key.into(),
            word: word.into(),
            ..Item::default()
        }
    }
}

impl Value {
    pub fn word(word: impl Into<String>) -> Value {
        Value::Word(word.into())
    }

    pub fn text(language: &str, text: &str) -> Value {
        Value::Items(vec![Item::new(language, text)])
    }

    pub fn list(keys: impl IntoIterator<Item = impl Into<String>>) -> Value {
        Value::Items(keys.into_iter().map(|key| Item::new(key, "")).collect())
    }
}

/// The properties that a new thing is given, by the Configurator's tags.
#[derive(Clone, Debug, Default)]
pub struct Values(Vec<(&'static str, Value)>);

impl Values {
    /// From `Tag=word` pairs with spaces between them.
    pub fn of(pairs: &'static str) -> Values {
        let mut values = Values::default();
        for (tag, word) in pairs
            .split_whitespace()
            .filter_map(|pair| pair.split_once('='))
        {
            values.set(tag, Value::word(word));
        }
        values
    }

    pub fn set(&mut self, tag: &'static str, value: Value) {
        self.0.retain(|(known, _)| *known != tag);
        self.0.push((tag, value));
    }

    /// Takes in those of `defaults` that it lacks.
    pub fn or(mut self, defaults: Values) -> Values {
        for (tag, value) in defaults.0 {
            if self.get(tag).is_none() {
                self.0.push((tag, value));
            }
        }
        self
    }

    pub fn with(mut self, tag: &'static str, value: Value) -> Values {
        self.set(tag, value);
        self
    }

    pub fn get(&self, tag: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(known, _)| *known == tag)
            .map(|(_, value)| value)
    }

    pub fn word(&self, tag: &str) -> &str {
        match self.get(tag) {
            Some(Value::Word(word)) => word,
            _ => "",
        }
    }

    pub fn types(&self, tag: &str) -> Option<&[Type]> {
        match self.get(tag)? {
            Value::Types(types) => Some(types),
            _ => None,
        }
    }

    pub fn tags(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(tag, _)| *tag)
    }
}
