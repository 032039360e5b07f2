//! An extension's edits to a form's elements, replayed on the form as it is now.

use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::conflict::{FormConflict, Remark, add_handlers};
use super::tree::{ROOT, Tree};
use crate::model::{Element, LayerId};

pub struct Elements<'a> {
    /// The base with the earlier extensions.
    pub now: Tree,
    /// The base as the extension adopted it. Without that copy, only additions can be told.
    pub then: Option<Tree>,
    pub edited: Tree,
    pub layer: LayerId,
    pub conflicts: &'a mut Vec<FormConflict>,
}

impl Elements<'_> {
    pub fn merge(mut self) -> Element {
        let moved = self.moved();
        for at in 0..self.edited.slots.len() {
            let key = &self.edited.slots[at].key;
            match (
                self.then.as_ref().and_then(|then| then.find(key)),
                self.now.find(key),
            ) {
                (Some(then), Some(now)) => self.change(at, then, now, moved.contains(&at)),
                (Some(then), None) => self.note_lost(at, then),
                (None, Some(now)) => self.meet(at, now),
                (None, None) => self.add(at),
            }
        }
        let then = self.then.iter().flat_map(|then| &then.slots);
        for removed in
            then.filter(|slot| !slot.element.is_companion && self.edited.find(&slot.key).is_none())
        {
            if let Some(now) = self.now.find(&removed.key) {
                self.now.remove(now);
            }
        }
        self.now.into_root()
    }

    /// The edited elements that have another parent, or that left the order of their siblings.
    fn moved(&self) -> FxHashSet<usize> {
        let mut moved = FxHashSet::default();
        let Some(then) = &self.then else { return moved };
        for parent in &self.edited.slots {
            let adopted = parent
                .children
                .iter()
                .filter_map(|&child| Some((child, then.find(&self.edited.slots[child].key)?)));
            let (mut stayed, came): (Vec<_>, Vec<_>) =
                adopted.partition(|&(_, old)| then.parent_key(old) == parent.key);
            moved.extend(came.into_iter().map(|(child, _)| child));
            stayed.retain(|&(child, _)| !self.edited.slots[child].element.is_companion);
            let order: Vec<usize> = stayed.iter().map(|&(_, old)| old).collect();
            let mut old_order = order.clone();
            old_order.sort_unstable();
            let edits = capture_diff_slices(Algorithm::Myers, &old_order, &order);
            let displaced = edits
                .iter()
                .filter(|edit| !matches!(edit, DiffOp::Equal { .. }))
                .flat_map(DiffOp::new_range);
            moved.extend(displaced.map(|position| stayed[position].0));
        }
        moved
    }

    fn change(&mut self, at: usize, then: usize, now: usize, is_moved: bool) {
        let Some(then) = self.then.as_ref().map(|tree| &tree.slots[then].element) else {
            return;
        };
        let edited = &self.edited.slots[at].element;
        let element = &mut self.now.slots[now].element;
        add_handlers(&mut element.handlers, &then.handlers, &edited.handlers);
        if apply_edits(element, then, edited) | (is_moved && self.place(at, now)) {
            self.now.slots[now].element.changed_by.push(self.layer);
        }
    }

    /// Puts `now` where the extension has its element `at`, unless that parent is gone or is now
    /// inside it.
    fn place(&mut self, at: usize, now: usize) -> bool {
        let Some(parent) = self.now.find(self.edited.parent_key(at)) else {
            return false;
        };
        if self
            .now
            .ancestry(parent)
            .enumerate()
            .any(|(depth, above)| above == now || depth > crate::read::MAX_DEPTH as usize)
        {
            return false;
        }
        let siblings = &self.edited.slots[self.edited.slots[at].parent].children;
        let preceding = siblings
            .iter()
            .rev()
            .skip_while(|&&sibling| sibling != at)
            .skip(1);
        let mut preceding =
            preceding.filter_map(|&sibling| self.now.find(&self.edited.slots[sibling].key));
        let after = preceding.find(|&sibling| self.now.slots[sibling].parent == parent);
        self.now.place(now, parent, after);
        true
    }

    fn add(&mut self, at: usize) {
        let slot = &self.edited.slots[at];
        if slot.element.is_companion && self.now.find(self.edited.parent_key(at)).is_none() {
            return;
        }
        let added = self.now.add(slot.element.clone(), slot.key.clone());
        if !self.place(at, added) {
            self.now
                .place(added, ROOT, self.now.slots[ROOT].children.last().copied());
            let parent = self
                .edited
                .ancestry(at)
                .skip(1)
                .map(|above| &self.edited.slots[above].element)
                .find(|above| !above.is_companion);
            self.report(
                at,
                Remark::ParentGone(parent.map(|parent| parent.name.clone()).unwrap_or_default()),
            );
        }
    }

    /// An element that the extension has and its copy of the base has not, and that the form now
    /// has too.
    fn meet(&mut self, at: usize, now: usize) {
        let edited = &self.edited.slots[at].element;
        let element = &mut self.now.slots[now].element;
        if edited.is_companion || self.then.is_none() && element.origin == 0 || at == ROOT {
            let intercepting: Vec<_> = edited
                .handlers
                .iter()
                .filter(|handler| handler.call.is_some())
                .cloned()
                .collect();
            add_handlers(&mut element.handlers, &[], &intercepting);
        } else {
            let earlier = element.origin;
            self.report(at, Remark::NameTaken(earlier));
        }
    }

    fn note_lost(&mut self, at: usize, then: usize) {
        let Some(then) = self.then.as_ref().map(|tree| &tree.slots[then].element) else {
            return;
        };
        let edited = &self.edited.slots[at].element;
        let has_handlers = edited
            .handlers
            .iter()
            .any(|handler| !then.handlers.contains(handler));
        if has_handlers || !edited.is_companion && apply_edits(&mut edited.clone(), then, edited) {
            self.report(at, Remark::Gone);
        }
    }

    fn report(&mut self, at: usize, remark: Remark) {
        let element = &self.edited.slots[at].element;
        self.conflicts.push(FormConflict {
            layer: self.layer,
            what: "element",
            name: element.name.clone(),
            line: element.line,
            remark,
        });
    }
}

/// Gives `now` each property that differs between `then` and `edited`, and tells whether any does.
fn apply_edits(now: &mut Element, then: &Element, edited: &Element) -> bool {
    let mut is_edited = false;
    let mut edits = |differs: bool| {
        is_edited |= differs;
        differs
    };
    if edits(edited.kind != then.kind) {
        now.kind = edited.kind.clone();
    }
    if edits(edited.title != then.title) {
        now.title = edited.title.clone();
    }
    // Adoption strips paths and commands, and the extension may get one back; neither is an edit.
    let is_named = |text: &Option<String>| {
        text.as_ref()
            .is_some_and(|text| !text.starts_with(|first: char| first.is_ascii_digit()))
    };
    if edits(
        is_named(&edited.path)
            && !edited.is_stale
            && edited.path != then.path
            && (is_named(&then.path) || now.path.is_none()),
    ) {
        now.path = edited.path.clone();
        now.is_stale = false;
    }
    if edits(
        is_named(&edited.command)
            && edited.command != then.command
            && edited.command != now.command,
    ) {
        now.command.clone_from(&edited.command);
    }
    for (setting, _) in then.settings.iter().chain(edited.settings.iter()) {
        let value = edited.settings.get(setting);
        if !setting.names_data_or_commands() && edits(value != then.settings.get(setting)) {
            match value {
                Some(value) => now.settings.set(setting, value.clone()),
                None => now.settings.remove(setting),
            }
        }
    }
    is_edited
}
