//! Telling a value that nothing has from an answer that is rightly empty.

use std::collections::BTreeSet;

use onecarta_indexer::model::Node;
use onecarta_indexer::model::name::nearest;

use super::condition::Condition;
use super::key::{Key, Reader};
use crate::view::PropertyValue;

const FEW_VALUES: usize = 8;

/// What the listed things have under a condition's key.
#[derive(Default)]
pub struct Survey {
    is_met: bool,
    values: BTreeSet<String>,
}

impl Survey {
    pub fn add(&mut self, condition: &Condition, node: &Node, reader: Reader<'_>) {
        self.is_met = self.is_met || condition.has_value(node, reader);
        if self.is_met {
            return;
        }
        match condition.key.value(node, reader) {
            Some(PropertyValue::Flag(flag)) => self.values.extend([flag.to_string()]),
            Some(PropertyValue::Number(number)) => self.values.extend([number.to_string()]),
            Some(PropertyValue::Text(text)) => self.values.extend([text]),
            Some(PropertyValue::List(list)) => self.values.extend(list),
            Some(PropertyValue::Access(_)) | None => {}
        }
    }

    pub fn join(&mut self, other: Survey) {
        self.is_met |= other.is_met;
        self.values.extend(other.values);
    }

    pub fn note(&self, condition: &Condition) -> Option<String> {
        if self.is_met {
            return None;
        }
        let key = condition.key.tag();
        if self.values.is_empty() && condition.key == Key::Type {
            return Some("nothing of this kind has a type; list the kind Field".to_owned());
        }
        let mut known: Vec<&str> = self.values.iter().map(String::as_str).collect();
        let mut label = "the values here are";
        if known.len() > FEW_VALUES {
            known = nearest(&condition.value, known.iter().map(|value| (value, *value)));
            label = "the nearest are";
        }
        let mut note = format!("nothing of this kind has {key}={}", condition.value);
        if !known.is_empty() {
            note += &format!("; {label} {}", known.join(", "));
        }
        Some(note)
    }
}
