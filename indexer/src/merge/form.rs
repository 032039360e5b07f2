//! The three-way merge of an adopted form: the base as it is now, as it was when adopted, and as
//! the extension edited it.
//!
//! The platform does not publish its algorithm. Everything is matched by name, since ids collide
//! between versions.

use rustc_hash::FxHashMap;

use super::conflict::{FormConflict, Remark, add_handlers};
use super::elements::Elements;
use super::tree::Tree;
use crate::model::name::{fold, same};
use crate::model::{Element, Form, FormAttribute, FormCommand, LayerId};

/// The ids of what an extension adds are moved this far for each layer, out of the way of the
/// base's.
const ID_STEP: i32 = 1 << 22;

pub struct MergedForm {
    pub form: Form,
    pub conflicts: Vec<FormConflict>,
}

/// One form from its bodies, which come in layer order.
pub fn merge_form(bodies: impl IntoIterator<Item = Form>) -> Option<MergedForm> {
    let mut bodies = bodies.into_iter();
    let mut merged = MergedForm {
        form: bodies.next()?,
        conflicts: Vec::new(),
    };
    for edited in bodies {
        merged.apply(edited);
    }
    Some(merged)
}

impl MergedForm {
    fn apply(&mut self, mut edited: Form) {
        let layer = edited.root.origin;
        self.renumber(&mut edited, layer);
        let has_copy = edited.base.is_some();
        let then = edited.base.map(|then| *then).unwrap_or_default();
        let form = &mut self.form;
        let conflicts = &mut self.conflicts;
        merge_attributes(
            &mut form.attributes,
            &then.attributes,
            edited.attributes,
            conflicts,
        );
        merge_attributes(
            &mut form.parameters,
            &then.parameters,
            edited.parameters,
            conflicts,
        );
        merge_commands(
            &mut form.commands,
            &then.commands,
            edited.commands,
            conflicts,
        );
        form.hidden_commands.retain(|hidden| {
            edited.hidden_commands.contains(hidden) || !then.hidden_commands.contains(hidden)
        });
        edited.hidden_commands.retain(|hidden| {
            !then.hidden_commands.contains(hidden) && !form.hidden_commands.contains(hidden)
        });
        form.hidden_commands.append(&mut edited.hidden_commands);
        let now = Tree::new(std::mem::take(&mut form.root));
        form.root = Elements {
            now,
            then: has_copy.then(|| Tree::new(then.root)),
            edited: Tree::new(edited.root),
            layer,
            conflicts,
        }
        .merge();
        form.extension_files.push((layer, edited.file));
    }

    /// Gives the extension's attributes and elements the ids that they will have, in its paths by
    /// id too.
    fn renumber(&self, edited: &mut Form, layer: LayerId) {
        let own = |id: i32| id.wrapping_add(ID_STEP.wrapping_mul(layer.into()));
        let known = positions(&self.form.attributes);
        let mut attributes = FxHashMap::default();
        for attribute in &mut edited.attributes {
            let id = known
                .get(&fold(&attribute.name))
                .map_or(own(attribute.id), |&at| self.form.attributes[at].id);
            attributes
                .entry(std::mem::replace(&mut attribute.id, id))
                .or_insert(id);
        }
        let merged_id = |table: &Element| {
            self.form
                .elements()
                .find(|known| same(&known.name, &table.name))
                .map_or(own(table.id), |known| known.id)
        };
        let tables: FxHashMap<_, _> = edited
            .elements()
            .filter(|element| !element.children.is_empty() && element.kind.tag() == "Table")
            .map(|table| (table.id, merged_id(table)))
            .collect();
        let mut pending = vec![&mut edited.root];
        while let Some(element) = pending.pop() {
            element.id = own(element.id);
            if let Some(path) = &mut element.path {
                let end = path.find([':', '/']).unwrap_or(path.len());
                let ids = if path[end..].starts_with(':') {
                    &tables
                } else {
                    &attributes
                };
                if let Some(id) = path[..end].parse().ok().and_then(|old: i32| ids.get(&old)) {
                    path.replace_range(..end, &id.to_string());
                }
            }
            pending.extend(&mut element.children);
        }
    }
}

/// By folded name; of two with one name, the first.
fn positions(attributes: &[FormAttribute]) -> FxHashMap<String, usize> {
    attributes
        .iter()
        .enumerate()
        .rev()
        .map(|(at, attribute)| (fold(&attribute.name), at))
        .collect()
}

fn merge_attributes(
    now: &mut Vec<FormAttribute>,
    then: &[FormAttribute],
    edited: Vec<FormAttribute>,
    conflicts: &mut Vec<FormConflict>,
) {
    if edited.is_empty() {
        return;
    }
    let mut in_now = positions(now);
    let in_then = positions(then);
    for attribute in edited {
        let key = fold(&attribute.name);
        let then = in_then.get(&key).map(|&at| &then[at]);
        let mut report = |remark| {
            conflicts.push(FormConflict {
                layer: attribute.origin,
                what: "attribute",
                name: attribute.name.clone(),
                line: attribute.line,
                remark,
            });
        };
        match (in_now.get(&key).map(|&at| &mut now[at]), then) {
            (None, None) => {
                in_now.insert(key, now.len());
                now.push(attribute);
            }
            (None, Some(_)) => report(Remark::Gone),
            // A stripped copy does not show what was adopted, so one of the base with the same type
            // is taken to be.
            (Some(known), None)
                if !attribute.is_main && (known.origin > 0 || known.types != attribute.types) =>
            {
                report(Remark::NameTaken(known.origin));
            }
            (Some(known), then) => adopt_attribute(known, then, attribute, conflicts),
        }
    }
}

fn adopt_attribute(
    now: &mut FormAttribute,
    then: Option<&FormAttribute>,
    edited: FormAttribute,
    conflicts: &mut Vec<FormConflict>,
) {
    merge_attributes(
        &mut now.columns,
        then.map_or(&[], |then| &then.columns),
        edited.columns,
        conflicts,
    );
    for extra in edited.extra_columns {
        let old = then.and_then(|then| {
            then.extra_columns
                .iter()
                .find(|old| same(&old.table, &extra.table))
        });
        match now
            .extra_columns
            .iter_mut()
            .find(|known| same(&known.table, &extra.table))
        {
            Some(known) => merge_attributes(
                &mut known.columns,
                old.map_or(&[], |old| &old.columns),
                extra.columns,
                conflicts,
            ),
            None if old.is_none() => now.extra_columns.push(extra),
            None => {}
        }
    }
    let Some(then) = then else { return };
    if edited.title != then.title {
        now.title = edited.title;
    }
    if edited.types != then.types {
        now.types.unite(&edited.types);
    }
    if edited.list != then.list
        && edited
            .list
            .as_ref()
            .is_some_and(|list| list.query.is_some() || list.main_table.is_some())
    {
        now.list = edited.list;
    }
}

fn merge_commands(
    now: &mut Vec<FormCommand>,
    then: &[FormCommand],
    edited: Vec<FormCommand>,
    conflicts: &mut Vec<FormConflict>,
) {
    for command in edited {
        let then = then.iter().find(|known| same(&known.name, &command.name));
        let mut report = |remark| {
            conflicts.push(FormConflict {
                layer: command.origin,
                what: "command",
                name: command.name.clone(),
                line: command.line,
                remark,
            });
        };
        match (
            now.iter_mut()
                .find(|known| same(&known.name, &command.name)),
            then,
        ) {
            (None, None) => now.push(command),
            (None, Some(_)) => report(Remark::Gone),
            (Some(known), None) if known.origin > 0 => report(Remark::NameTaken(known.origin)),
            (Some(known), then) => {
                add_handlers(
                    &mut known.actions,
                    then.map_or(&[], |then| &then.actions),
                    &command.actions,
                );
                if then.is_some_and(|then| then.title != command.title) {
                    known.title = command.title;
                }
            }
        }
    }
}
