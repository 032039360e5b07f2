//! One change of one property, in a declaration that exists.

use onecarta_indexer::model::Type;
use onecarta_query::Result;

use crate::editing::Editing;
use crate::error::refused;
use crate::files::SourceFile;
use crate::locate::{declaration, properties};
use crate::settings::{Change, How};
use crate::subject::Declared;
use crate::tables::{Class, Shape, Slot};
use crate::write::standard::prefixed;
use crate::write::{Dialect, Item, Value, item_tag, property_tags, type_order, type_tags};
use crate::xml::{Element, Patch, Tag};

/// Does nothing if the thing has no such property.
pub fn set_property(
    editing: &mut Editing<'_>,
    thing: &Declared<'_>,
    tag: &str,
    value: Value,
) -> Result<()> {
    let Some((class, slot)) = thing
        .address
        .class()
        .and_then(|class| Some((class, class.slot(tag)?)))
    else {
        return Ok(());
    };
    let file = editing.descriptor(thing.layer(), &thing.address)?;
    let dialect = editing.dialect(&file)?;
    editing.draft.edit(&file, |patch| {
        let declared = declaration(patch.root(), dialect.format, &thing.address)?;
        apply(
            patch,
            &dialect,
            class,
            declared,
            &Change {
                slot,
                how: How::Replace,
                value,
            },
        )
    })
}

pub fn apply_all(
    editing: &mut Editing<'_>,
    file: &SourceFile,
    dialect: &Dialect,
    class: &Class,
    changes: Vec<Change>,
    locate: impl for<'d> Fn(Element<'d>) -> Result<Element<'d>>,
) -> Result<()> {
    for change in changes.into_iter().flat_map(one_by_one) {
        editing.draft.edit(file, |patch| {
            apply(patch, dialect, class, locate(patch.root())?, &change)
        })?;
    }
    Ok(())
}

/// As changes of one item or type each, which cannot get in each other's way.
pub fn one_by_one(change: Change) -> Vec<Change> {
    let Change { slot, how, value } = change;
    let values = match value {
        Value::Items(items) if how != How::Replace => items
            .into_iter()
            .map(|item| Value::Items(vec![item]))
            .collect(),
        Value::Types(types) if how != How::Replace => types
            .into_iter()
            .map(|one| Value::Types(vec![one]))
            .collect(),
        whole => vec![whole],
    };
    values
        .into_iter()
        .map(|value| Change { slot, how, value })
        .collect()
}

/// A property's elements in a declaration, and where it would be if there are none.
pub struct Spot<'d> {
    holder: Element<'d>,
    name: &'static str,
    order: Vec<&'static str>,
    pub present: Vec<Element<'d>>,
}

impl<'d> Spot<'d> {
    pub fn of(
        dialect: &Dialect,
        class: &Class,
        declared: Element<'d>,
        tag: &str,
    ) -> Option<Spot<'d>> {
        let slot = class.slot(tag)?;
        let (holder, name, order) = match class.edt_place(slot) {
            _ if !dialect.is_edt() => (
                properties(declared),
                slot.designer_tag(),
                class.designer_order(),
            ),
            Some((name, true)) => (declared.child("extInfo")?, name, class.details_order()),
            Some((name, false)) => (declared, name, class.edt_order()),
            None => return None,
        };
        Some(Spot {
            holder,
            name,
            order,
            present: holder.children_called(name).collect(),
        })
    }

    fn replace(&self, patch: &mut Patch<'d>, mut tags: Vec<Tag>) {
        if self.holder.is("StandardAttribute") {
            tags = tags.into_iter().map(prefixed).collect();
        }
        match self.present.last() {
            Some(last) => patch.insert_after(*last, &tags),
            None => patch.insert_in_order(self.holder, &self.order, &tags),
        }
        for old in &self.present {
            patch.remove(*old);
        }
    }
}

pub fn apply<'d>(
    patch: &mut Patch<'d>,
    dialect: &Dialect,
    class: &Class,
    declared: Element<'d>,
    change: &Change,
) -> Result<()> {
    let Change { slot, how, value } = change;
    if slot.is_attribute && !dialect.is_edt() {
        set_attribute(patch, class, declared, slot, value);
        return Ok(());
    }
    let Some(spot) = Spot::of(dialect, class, declared, slot.tag) else {
        return Err(refused(format!(
            "the file has no place for {}; set it in EDT",
            slot.tag
        )));
    };
    let shape = slot.shape();
    let whole = || property_tags(dialect, class, slot, value);
    match (how, value, spot.present.first()) {
        (How::Replace, ..) | (How::Add, _, None) => spot.replace(patch, whole()),
        (How::Remove, _, None) if shape.is_text() => {}
        (How::Remove, _, None) => return Err(not_listed(slot.tag)),
        (_, Value::Types(types), Some(description)) => {
            for one in types {
                change_type(patch, dialect, *description, one, change)?;
            }
        }
        (_, Value::Items(items), Some(first)) => {
            let list = if dialect.is_edt() {
                spot.present.clone()
            } else {
                first.children().collect()
            };
            for item in items {
                let tag = item_tag(dialect, shape, spot.name, item);
                match (how, listed(&list, item, &tag)) {
                    (How::Remove, Some(old)) if class.is_of_form && !dialect.is_edt() => {
                        patch.remove_with_empty_parent(old)
                    }
                    (How::Remove, Some(old)) => patch.remove(old),
                    (How::Remove, None) if shape.is_text() => {}
                    (How::Remove, None) => return Err(not_listed(slot.tag)),
                    (_, Some(old)) => patch.replace(old, &[tag]),
                    (_, None)
                        if shape == Shape::Commands
                            && list.iter().any(|one| one.text() > item.key) =>
                    {
                        let next = list.iter().find(|one| one.text() > item.key);
                        patch.insert_before(*next.unwrap_or(first), &[tag]);
                    }
                    (_, None) if dialect.is_edt() => {
                        patch.insert_in_order(spot.holder, &spot.order, &[tag])
                    }
                    (_, None) => patch.append(*first, &[tag]),
                }
            }
        }
        _ => spot.replace(patch, whole()),
    }
    Ok(())
}

fn set_attribute<'d>(
    patch: &mut Patch<'d>,
    class: &Class,
    declared: Element<'d>,
    slot: &Slot,
    value: &Value,
) {
    let Value::Word(word) = value else { return };
    match (slot.tag, declared.child("Title")) {
        ("Formatted", Some(title)) => patch.set_attribute(title, "formatted", word),
        (key, _) if word == slot.default => patch.remove_attribute(declared, key),
        ("Formatted", None) => {
            patch.insert_in_order(
                declared,
                &class.designer_order(),
                &[Tag::new("Title").attribute("formatted", word)],
            );
        }
        (key, _) => patch.set_attribute(declared, key, word),
    }
}

pub fn not_listed(tag: &str) -> onecarta_query::Failure {
    refused(format!(
        "{tag} does not have what is to be taken out of it; `onecarta show` lists what it has"
    ))
}

/// The one of `list` that has the item's key. `tag` is the item as it would be written.
pub fn listed<'d>(list: &[Element<'d>], item: &Item, tag: &Tag) -> Option<Element<'d>> {
    const KEYS: [&str; 9] = [
        "lang", "key", "Metadata", "metadata", "mdObject", "Name", "name", "Value", "value",
    ];
    list.iter().copied().find(|one| {
        match (
            one.attribute("name"),
            KEYS.iter().find_map(|key| one.child(key)),
        ) {
            (Some(name), _) => name.text() == item.key,
            // A choice has its value deepest.
            (None, Some(_)) if !item.literals.is_empty() && one.child("name").is_none() => one
                .descendants()
                .last()
                .is_some_and(|value| value.text() == item.key),
            (None, Some(key)) => key.text() == item.key,
            (None, None) if one.has_children() => one.text_of("segments") == item.key,
            (None, None) => one.text() == tag.own_text(),
        }
    })
}

/// Other types keep their bytes, those that the model does not know too.
fn change_type<'d>(
    patch: &mut Patch<'d>,
    dialect: &Dialect,
    description: Element<'d>,
    one: &Type,
    change: &Change,
) -> Result<()> {
    let declares_cfg = !patch.root().is("PredefinedData");
    let local = |name: &str| name.rsplit(':').next().unwrap_or_default().to_owned();
    for (position, tag) in type_tags(dialect, std::slice::from_ref(one), declares_cfg)
        .into_iter()
        .enumerate()
    {
        let is_name = position == 0;
        let old = match is_name {
            true => description
                .children()
                .find(|child| local(&child.text()) == local(tag.own_text())),
            false => description.child(&tag.name),
        };
        match (change.how, old) {
            (How::Remove, Some(old)) => patch.remove(old),
            (How::Remove, None) if is_name => return Err(not_listed(change.slot.tag)),
            (How::Remove, None) => {}
            (_, Some(_)) if is_name => {}
            (_, Some(old)) => patch.replace(old, &[tag]),
            (_, None) => patch.insert_in_order(description, type_order(dialect.is_edt()), &[tag]),
        }
    }
    Ok(())
}
