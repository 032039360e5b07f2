//! Carrying the difference between two versions of a base's form over to an extension's copy.
//!
//! Elements are matched by name, wherever they are. Their properties are merged one by one.

use std::collections::{BTreeMap, BTreeSet};

use onecarta_indexer::model::name::fold;

use super::form_copy::{id_of, name_of, set_id};
use crate::tables::Class;
use crate::xml::{Tag, arrange};

/// Holds the place of an element's children while they are taken out.
const SLOT: &str = "#items";
/// The tags whose children are merged one by one. So are those of anything that has an id.
const CONTAINERS: [&str; 6] = [
    "Form",
    "extInfo",
    "Attributes",
    "Columns",
    "Commands",
    "Parameters",
];

pub struct Merged {
    pub form: Tag,
    /// The properties that both sides changed. Each keeps the extension's value.
    pub disputed: Vec<String>,
}

/// The error says why the two cannot be put together.
pub fn merge(then: &Tag, now: &Tag, ours: &Tag) -> Result<Merged, String> {
    let [then, now, mut ours] = [then, now, ours].map(Flat::of);
    let mut disputed = Vec::new();
    for (key, element) in &then.elements {
        if !now.elements.contains_key(key) {
            ours.drop_element(key, name_of(element), &then)?;
        }
    }
    for (key, element) in &now.elements {
        match (then.elements.get(key), ours.elements.get(key)) {
            (None, None) => _ = ours.elements.insert(key.clone(), element.clone()),
            (None, Some(own)) if own != element => {
                return Err(format!(
                    "the base now has an element {}, as the extension does; rename the extension's",
                    name_of(own)
                ));
            }
            (Some(old), Some(own)) => {
                let merged = merge_tag(old, element, own, &mut disputed);
                ours.elements.insert(key.clone(), merged);
            }
            _ => {}
        }
    }
    for (holder, list) in &now.lists {
        ours.follow_list(holder, list, &then);
    }
    ours.root = merge_tag(&then.root, &now.root, &ours.root, &mut disputed);
    ours.part_ids(&now);
    let form = ours.attach(ours.root.clone(), "");
    match ours.elements.values().next() {
        Some(lost) => Err(format!(
            "{} would have no place, after both sides moved it or its group; move it",
            name_of(lost)
        )),
        None => Ok(Merged { form, disputed }),
    }
}

/// A form taken apart. Keys are folded names.
struct Flat {
    root: Tag,
    elements: BTreeMap<String, Tag>,
    /// The elements in each holder. A companion's key is its element's and its own tag.
    lists: BTreeMap<String, Vec<String>>,
}

impl Flat {
    fn of(form: &Tag) -> Flat {
        let mut flat = Flat {
            root: Tag::new(""),
            elements: BTreeMap::new(),
            lists: BTreeMap::new(),
        };
        flat.root = flat.detach(form, "");
        flat
    }

    fn detach(&mut self, holder: &Tag, key: &str) -> Tag {
        let mut rest = Vec::new();
        for child in holder.children() {
            let items = match &*child.name {
                "ChildItems" => child.children(),
                "items" => std::slice::from_ref(child),
                _ if is_companion(child) => {
                    rest.push(self.detach(child, &format!("{key}/{}", child.name)));
                    continue;
                }
                _ => {
                    rest.push(child.clone());
                    continue;
                }
            };
            if !self.lists.contains_key(key) {
                rest.push(Tag::new(SLOT));
            }
            self.lists.entry(key.to_owned()).or_default();
            for item in items {
                let name = fold(name_of(item));
                let detached = self.detach(item, &name);
                self.lists
                    .entry(key.to_owned())
                    .or_default()
                    .push(name.clone());
                self.elements.insert(name, detached);
            }
        }
        holder.with_only(rest)
    }

    /// It takes the elements that it places out of `elements`.
    fn attach(&mut self, mut holder: Tag, key: &str) -> Tag {
        let mut items = Vec::new();
        for name in self.lists.remove(key).unwrap_or_default() {
            if let Some(element) = self.elements.remove(&name) {
                items.push(self.attach(element, &name));
            }
        }
        if items.first().is_some_and(|first| first.name != "items") {
            items = vec![Tag::holding("ChildItems", items)];
        }
        let mut children = Vec::new();
        for child in std::mem::take(holder.children_mut()) {
            if child.name == SLOT {
                children.append(&mut items);
            } else if is_companion(&child) {
                let key = format!("{key}/{}", child.name);
                children.push(self.attach(child, &key));
            } else {
                children.push(child);
            }
        }
        children.append(&mut items);
        holder.with(children)
    }

    fn holder_of(&self, element: &str) -> Option<&String> {
        let found = self
            .lists
            .iter()
            .find(|(_, list)| list.iter().any(|name| name == element));
        found.map(|(holder, _)| holder)
    }

    fn drop_element(&mut self, key: &str, name: &str, then: &Flat) -> Result<(), String> {
        let Some(own) = self.elements.remove(key) else {
            return Ok(());
        };
        let has_handlers = own
            .descendants()
            .iter()
            .any(|one| one.attribute_of("callType").is_some() || one.name == "handlers");
        let mut lists = self
            .lists
            .iter()
            .filter(|(holder, _)| holder.split('/').next() == Some(key));
        if has_handlers
            || lists.any(|(_, list)| list.iter().any(|inner| !then.elements.contains_key(inner)))
        {
            return Err(format!(
                "the base no longer has {name}, where the extension has handlers or elements; take those out of it"
            ));
        }
        Ok(())
    }

    /// `now` is what the base has in this holder. An element that the extension moved stays.
    fn follow_list(&mut self, holder: &str, now: &[String], then: &Flat) {
        let old = then.lists.get(holder).map_or(&[][..], Vec::as_slice);
        if old == now {
            return;
        }
        let own = self.lists.entry(holder.to_owned()).or_default();
        let places: Vec<usize> = (0..own.len())
            .filter(|at| old.contains(&own[*at]) && now.contains(&own[*at]))
            .collect();
        let shared: Vec<String> = places.iter().map(|at| own[*at].clone()).collect();
        if shared
            .iter()
            .eq(old.iter().filter(|name| shared.contains(name)))
        {
            for (at, name) in places
                .into_iter()
                .zip(now.iter().filter(|name| shared.contains(name)))
            {
                own[at].clone_from(name);
            }
        }
        for (at, name) in now
            .iter()
            .enumerate()
            .filter(|(_, name)| !old.contains(name))
        {
            if self.holder_of(name) != then.holder_of(name) {
                continue;
            }
            for list in self.lists.values_mut() {
                list.retain(|known| known != name);
            }
            let own = self.lists.entry(holder.to_owned()).or_default();
            let before = now[..at]
                .iter()
                .rev()
                .find_map(|earlier| own.iter().position(|known| known == earlier));
            own.insert(before.map_or(0, |before| before + 1), name.clone());
        }
    }

    /// The base's new elements may have the ids of the extension's own, which then get new ones.
    fn part_ids(&mut self, now: &Flat) {
        let ids_in = |element: &Tag| -> Vec<i64> {
            let all = element.descendants().into_iter().chain([element]);
            all.filter_map(|one| id_of(one).parse::<i32>().ok())
                .map(i64::from)
                .collect()
        };
        let mut last = self.elements.values().flat_map(ids_in).fold(0, i64::max);
        let (of_base, own): (Vec<_>, Vec<_>) = self
            .elements
            .iter_mut()
            .partition(|(key, _)| now.elements.contains_key(*key));
        let taken: BTreeSet<i64> = of_base
            .iter()
            .flat_map(|(_, element)| ids_in(element))
            .collect();
        let mut pending: Vec<&mut Tag> = own.into_iter().map(|(_, element)| element).collect();
        while let Some(element) = pending.pop() {
            if id_of(element).parse().is_ok_and(|id| taken.contains(&id)) {
                last += 1;
                set_id(element, &last.to_string());
            }
            pending.extend(
                element
                    .children_mut()
                    .iter_mut()
                    .filter(|child| is_companion(child)),
            );
        }
    }
}

fn is_companion(tag: &Tag) -> bool {
    !id_of(tag).is_empty() && !["attributes", "formCommands"].contains(&&*tag.name)
}

fn merge_tag(then: &Tag, now: &Tag, ours: &Tag, disputed: &mut Vec<String>) -> Tag {
    if then == now {
        return ours.clone();
    }
    let head = |tag: &Tag| tag.with_only(Vec::new());
    let is_root = now.name == "Form";
    let merged = if !is_root && head(ours) == head(then) {
        head(now)
    } else {
        head(ours)
    };
    let mut children = ours.children().to_vec();
    let mut keys: Vec<String> = Vec::new();
    for child in now.children().iter().chain(then.children()) {
        if !keys.contains(&key_of(child)) {
            keys.push(key_of(child));
        }
    }
    for (at, key) in keys.iter().enumerate() {
        let [old, new, own] = [then, now, ours].map(|tag| -> Vec<&Tag> {
            tag.children()
                .iter()
                .filter(|child| key_of(child) == *key)
                .collect()
        });
        let wanted = match (&old[..], &new[..], &own[..]) {
            _ if old == new || own == new || key == SLOT && new.is_empty() => continue,
            ([old], [new], [own]) if CONTAINERS.contains(&&*own.name) || !id_of(own).is_empty() => {
                vec![merge_tag(old, new, own, disputed)]
            }
            // Both sides have begun the same list.
            ([], [new], [own]) if CONTAINERS.contains(&&*own.name) => {
                vec![merge_tag(&head(own), new, own, disputed)]
            }
            _ if own == old => new.into_iter().cloned().collect(),
            _ => {
                disputed.push(format!(
                    "{key} of {}",
                    Some(name_of(ours))
                        .filter(|name| !name.is_empty())
                        .unwrap_or("the form")
                ));
                continue;
            }
        };
        let place_of = |key: &String| children.iter().rposition(|child| key_of(child) == *key);
        let place = keys[..=at]
            .iter()
            .rev()
            .find_map(place_of)
            .map_or(0, |before| before + 1);
        let replaced = place
            - children[..place]
                .iter()
                .rev()
                .take_while(|child| key_of(child) == *key)
                .count();
        children.splice(replaced..place, wanted);
    }
    merged.with(in_order(&now.name, children))
}

/// An element has each companion once, whatever its name.
fn key_of(tag: &Tag) -> String {
    let is_listed = [
        "Attribute",
        "Column",
        "Command",
        "Parameter",
        "attributes",
        "columns",
        "formCommands",
        "parameters",
    ]
    .contains(&&*tag.name);
    if is_listed {
        tag.key()
    } else {
        tag.name.clone()
    }
}

/// The Configurator refuses properties that are out of order.
fn in_order(kind: &str, children: Vec<Tag>) -> Vec<Tag> {
    let Some(class) = Class::of_form_part(kind) else {
        return children;
    };
    let order: Vec<&str> = class
        .designer_order()
        .into_iter()
        .map(|tag| if tag == "ChildItems" { SLOT } else { tag })
        .collect();
    if children.iter().all(|child| order.contains(&&*child.name)) {
        arrange(children, &order)
    } else {
        children
    }
}
