//! All the settings of one thing, checked against its class.

use onecarta_indexer::model::name::{is_identifier, nearest};
use onecarta_indexer::model::{Kind, LayerId, Type};
use onecarta_indexer::resolve::MetadataExt;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;

use super::references::Names;
use super::setting::{Operator, Setting, entries};
use super::types::{is_storable, parse_type};
use super::values::{choice, items, single};
use crate::address::Address;
use crate::editing::Remarks;
use crate::error::{invalid, refused};
use crate::tables::{Class, Property, Shape, Slot};
use crate::write::{Dialect, Item, Value, Values, default_value};

pub struct Change {
    pub slot: &'static Slot,
    pub how: How,
    pub value: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum How {
    Replace,
    /// Adds items or types. One that is there already is replaced.
    Add,
    Remove,
}

pub struct Reader<'a> {
    /// `None` for a configuration that does not exist yet.
    pub snapshot: Option<&'a Snapshot>,
    pub remarks: &'a mut Remarks,
    pub dialect: &'a Dialect,
    pub class: &'static Class,
    /// The thing, or the form that it is a part of.
    pub holder: &'a Address,
    pub layer: LayerId,
    /// Those that its values have: its type so far, or its object's type of codes.
    pub types: Vec<Type>,
}

impl Reader<'_> {
    pub fn read(mut self, settings: &[Setting]) -> Result<Vec<Change>> {
        // The type first, since a fill value is read by it.
        let (typing, rest): (Vec<_>, Vec<_>) =
            settings.iter().partition(|setting| setting.is("Type"));
        let mut changes: Vec<Change> = Vec::new();
        for setting in typing.into_iter().chain(rest) {
            let change = self.change(setting)?;
            let earlier = changes
                .iter_mut()
                .rfind(|known| known.slot.tag == change.slot.tag);
            let is_list = change.slot.shape().has_items() || change.slot.shape() == Shape::Type;
            match earlier.filter(|known| known.how == change.how && is_list) {
                Some(known) => extend(&mut known.value, change.value),
                None => changes.push(change),
            }
            if let Some(Change {
                how: How::Replace,
                value: Value::Types(types),
                ..
            }) = changes.last()
                && setting.is("Type")
                && self.holder.kind() != Kind::Predefined
            {
                self.types.clone_from(types);
            }
        }
        for change in changes
            .iter_mut()
            .filter(|change| change.slot.shape() == Shape::Commands)
        {
            if let Value::Items(commands) = &mut change.value {
                commands.sort_by(|left, right| left.key.cmp(&right.key));
            }
        }
        Ok(changes)
    }

    fn slot(&self, key: &str) -> Result<(&'static Slot, &'static Property)> {
        let settable = || {
            let slots = self
                .class
                .slots
                .iter()
                .filter(|slot| slot.property.is_some());
            slots.filter(|slot| !self.dialect.is_edt() || self.class.edt_place(slot).is_some())
        };
        let found = settable().find(|slot| slot.tag.eq_ignore_ascii_case(key));
        let Some((slot, property)) = found.and_then(|slot| Some((slot, slot.property?))) else {
            let message = if key.eq_ignore_ascii_case("Name") {
                "a name is changed by `onecarta edit rename`".to_owned()
            } else if self.class.slot(key).is_some() {
                format!("onecarta cannot write {key} here; set it in the Configurator or in EDT")
            } else {
                let all: Vec<_> = settable().map(|slot| slot.tag).collect();
                format!(
                    "there is no property {key} here; these can be set: {}",
                    all.join(", ")
                )
            };
            return Err(invalid(message).suggesting(nearest(
                key,
                settable().map(|slot| (slot.tag, slot.tag.to_owned())),
            )));
        };
        if slot.since > self.dialect.version.minor {
            return Err(refused(format!(
                "{} came with format 2.{}, and 1C refuses or drops it in these sources; export them from a newer platform",
                slot.tag, slot.since
            )));
        }
        Ok((slot, property))
    }

    fn change(&mut self, setting: &Setting) -> Result<Change> {
        let (slot, property) = self.slot(&setting.key)?;
        let shape = property.shape;
        if shape.is_text() && setting.operator == Operator::Set {
            return self.text(slot, setting);
        }
        if setting.language.is_some() && !shape.is_text() && shape != Shape::Choices {
            return Err(invalid(format!(
                "{0} has no languages; write {0}=…",
                slot.tag
            )));
        }
        let how = match setting.operator {
            Operator::Set => How::Replace,
            _ if shape.is_text() || !shape.has_items() && shape != Shape::Type => {
                return Err(invalid(format!("{0} is not a list; write {0}=…", slot.tag)));
            }
            Operator::Add => How::Add,
            Operator::Remove => How::Remove,
        };
        let declared = self.types.clone().into();
        let expanded = self
            .snapshot
            .map(|snapshot| snapshot.expand(&declared).into_owned());
        let types: Vec<Type> = expanded.unwrap_or(declared).iter().cloned().collect();
        // What is taken out of a list need not exist.
        let mut unneeded = Vec::new();
        let mut names = Names {
            snapshot: self.snapshot,
            holder: self.holder,
            layer: self.layer,
            key: slot.tag,
            expected: if how == How::Remove {
                &mut unneeded
            } else {
                &mut self.remarks.expected
            },
        };
        let value = if shape == Shape::Type {
            let types = entries(&setting.text)
                .into_iter()
                .map(|one| parse_type(one, &mut names));
            let types = types.collect::<Result<Vec<_>>>()?;
            self.ensure_storable(slot, &types)?;
            Value::Types(types)
        } else if shape == Shape::Choices && !setting.text.is_empty() {
            let language = setting
                .language
                .as_deref()
                .unwrap_or(&self.dialect.language);
            Value::Items(vec![choice(&setting.text, language, &types, &mut names)?])
        } else if shape.has_items() {
            Value::Items(items(
                property,
                &setting.text,
                how == How::Remove,
                &mut names,
            )?)
        } else if setting.text.is_empty() || shape != Shape::Plain && setting.text.trim().is_empty()
        {
            default_value(
                self.class,
                slot,
                &Values::default().with("Type", Value::Types(self.types.clone())),
            )
        } else {
            single(property, &setting.text, &types, &mut names)?
        };
        Ok(Change { slot, how, value })
    }

    fn text(&mut self, slot: &'static Slot, setting: &Setting) -> Result<Change> {
        let language = setting
            .language
            .as_deref()
            .unwrap_or(&self.dialect.language);
        if !is_identifier(&language.replace(['-', '#'], "_")) {
            return Err(invalid(format!(
                "\"{language}\" is not a language's code; write {}.en=…",
                slot.tag
            )));
        }
        let known = self.snapshot.map(|snapshot| &snapshot.info().languages);
        if known
            .is_some_and(|known| !known.is_empty() && !known.iter().any(|code| code == language))
            && !setting.text.is_empty()
        {
            self.remarks.notes.push(format!(
                "{}.{language} is written, though no language here has that code",
                slot.tag
            ));
        }
        Ok(Change {
            slot,
            how: if setting.text.is_empty() {
                How::Remove
            } else {
                How::Add
            },
            value: Value::text(language, &setting.text),
        })
    }

    fn ensure_storable(&self, slot: &Slot, types: &[Type]) -> Result<()> {
        let top = self.holder.top().kind();
        let is_stored = slot.tag == "Type"
            && !self.class.is_of_form
            && (top.has_ref() || top.is_register() || top == Kind::Constant);
        match types.iter().find(|one| is_stored && !is_storable(one)) {
            Some(one) => Err(invalid(format!(
                "a database cannot hold {}; use a primitive type, a reference or ValueStorage",
                one.display(self.dialect.script)
            ))),
            None => Ok(()),
        }
    }
}

fn is_same_type(left: &Type, right: &Type) -> bool {
    let is_qualified = matches!(
        left,
        Type::String { .. } | Type::Number { .. } | Type::Date(_)
    );
    left == right || is_qualified && std::mem::discriminant(left) == std::mem::discriminant(right)
}

/// A later item or type replaces an earlier one of its key, and any other value replaces the whole.
fn extend(value: &mut Value, more: Value) {
    match (value, more) {
        (Value::Items(items), Value::Items(more)) => {
            for mut item in more {
                match items.iter_mut().find(|known| known.key == item.key) {
                    Some(known) => {
                        item.titles.splice(..0, std::mem::take(&mut known.titles));
                        *known = item;
                    }
                    None => items.push(item),
                }
            }
        }
        (Value::Types(types), Value::Types(more)) => {
            for one in more {
                types.retain(|known| !is_same_type(known, &one));
                types.push(one);
            }
        }
        (value, more) => *value = more,
    }
}

/// The properties of a new thing.
pub fn values_of(changes: Vec<Change>) -> Values {
    let mut values = Values::default();
    for Change { slot, how, value } in changes {
        let empty = if matches!(value, Value::Types(_)) {
            Value::Types(Vec::new())
        } else {
            Value::Items(Vec::new())
        };
        let mut all = values
            .get(slot.tag)
            .cloned()
            .filter(|_| how != How::Replace)
            .unwrap_or(empty);
        match (how, &mut all, value) {
            (How::Remove, Value::Items(items), Value::Items(gone)) => {
                items.retain(|item: &Item| gone.iter().all(|one| one.key != item.key));
            }
            (How::Remove, Value::Types(types), Value::Types(gone)) => {
                types.retain(|known| !gone.iter().any(|one| is_same_type(known, one)));
            }
            (How::Replace, all, value) => *all = value,
            (_, all, value) => extend(all, value),
        }
        values.set(slot.tag, all);
    }
    values
}
