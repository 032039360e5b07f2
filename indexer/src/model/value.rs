//! Values of metadata properties and of form-element settings.

use serde::{Deserialize, Serialize};

use super::{Text, TypeSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Flag(bool),
    Number(u32),
    /// An enumeration value, a reference or plain text.
    Word(String),
    List(Vec<String>),
    Text(Text),
    Type(TypeSet),
    Access(Access),
    Choices(Vec<Choice>),
}

impl Value {
    /// Whether this is the false, zero or empty value of its shape.
    pub fn is_blank(&self) -> bool {
        match self {
            Value::Flag(flag) => !flag,
            Value::Number(number) => *number == 0,
            Value::Word(word) => word.is_empty(),
            Value::List(list) => list.is_empty(),
            Value::Text(text) => text.is_empty(),
            Value::Type(types) => types.is_empty(),
            Value::Access(access) => access.is_open(),
            Value::Choices(choices) => choices.is_empty(),
        }
    }
}

/// A yes or no for everyone, with exceptions by role.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Access {
    pub common: bool,
    /// `(Role.X, value)`, sorted.
    pub roles: Vec<(String, bool)>,
}

impl Default for Access {
    fn default() -> Access {
        Access {
            common: true,
            roles: Vec::new(),
        }
    }
}

impl Access {
    pub fn is_open(&self) -> bool {
        self.common && self.roles.is_empty()
    }
}

/// One entry of a field's choice list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub value: String,
    pub title: Text,
}

/// A small map, sorted by key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Values<K>(Vec<(K, Value)>);

impl<K> Default for Values<K> {
    fn default() -> Self {
        Values(Vec::new())
    }
}

impl<K: Copy + Ord> Values<K> {
    pub fn get(&self, key: K) -> Option<&Value> {
        self.0
            .iter()
            .find(|(known, _)| *known == key)
            .map(|(_, value)| value)
    }

    pub fn set(&mut self, key: K, value: Value) {
        match self.0.binary_search_by_key(&key, |(known, _)| *known) {
            Ok(at) => self.0[at].1 = value,
            Err(at) => self.0.insert(at, (key, value)),
        }
    }

    /// Like `set`, but lists and texts grow: EDT repeats a tag for each of their entries.
    pub fn add(&mut self, key: K, value: Value) {
        match (self.0.iter_mut().find(|(known, _)| *known == key), value) {
            (Some((_, Value::List(list))), Value::List(more)) => list.extend(more),
            (Some((_, Value::Choices(choices))), Value::Choices(more)) => choices.extend(more),
            (Some((_, Value::Text(text))), Value::Text(more)) => text.overlay(more),
            (_, value) => self.set(key, value),
        }
    }

    pub fn remove(&mut self, key: K) {
        self.0.retain(|(known, _)| *known != key);
    }

    pub fn retain(&mut self, mut keep: impl FnMut(K, &Value) -> bool) {
        self.0.retain(|(key, value)| keep(*key, value));
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &Value)> {
        self.0.iter().map(|(key, value)| (*key, value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn flag(&self, key: K) -> Option<bool> {
        if let Value::Flag(flag) = self.get(key)? {
            Some(*flag)
        } else {
            None
        }
    }

    pub fn number(&self, key: K) -> Option<u32> {
        if let Value::Number(number) = self.get(key)? {
            Some(*number)
        } else {
            None
        }
    }

    pub fn word(&self, key: K) -> Option<&str> {
        if let Value::Word(word) = self.get(key)? {
            Some(word)
        } else {
            None
        }
    }

    pub fn list(&self, key: K) -> &[String] {
        if let Some(Value::List(list)) = self.get(key) {
            list
        } else {
            &[]
        }
    }

    pub fn text(&self, key: K) -> Option<&Text> {
        if let Value::Text(text) = self.get(key)? {
            Some(text)
        } else {
            None
        }
    }

    pub fn types(&self, key: K) -> Option<&TypeSet> {
        if let Value::Type(types) = self.get(key)? {
            Some(types)
        } else {
            None
        }
    }
}

impl<K> IntoIterator for Values<K> {
    type Item = (K, Value);
    type IntoIter = std::vec::IntoIter<(K, Value)>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
