//! A form's elements as a flat tree in which each can be found by what identifies it across
//! versions of the form.

use rustc_hash::FxHashMap;

use crate::model::Element;
use crate::model::name::fold;

pub const ROOT: usize = 0;

pub struct Slot {
    /// Without its children.
    pub element: Element,
    /// The folded name, numbered if it repeats. A companion goes by its parent and kind, since its
    /// name may be anything.
    pub key: String,
    pub parent: usize,
    pub children: Vec<usize>,
}

/// Slots are in document order until some are moved or added.
pub struct Tree {
    pub slots: Vec<Slot>,
    by_key: FxHashMap<String, usize>,
}

impl Tree {
    pub fn new(root: Element) -> Tree {
        let mut tree = Tree {
            slots: Vec::new(),
            by_key: FxHashMap::default(),
        };
        let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
        let mut pending = vec![(root, None)];
        while let Some((mut element, parent)) = pending.pop() {
            let mut key = match parent {
                None => "/".to_owned(),
                Some(parent) if element.is_companion => {
                    format!("{}/{}", tree.key(parent), element.kind.tag())
                }
                Some(_) => fold(&element.name),
            };
            if tree.by_key.contains_key(&key) {
                let count = repeats.entry(key.clone()).or_default();
                *count += 1;
                key = format!("{key}#{count}");
            }
            let children = std::mem::take(&mut element.children);
            let at = tree.add(element, key);
            if let Some(parent) = parent {
                tree.slots[at].parent = parent;
                tree.slots[parent].children.push(at);
            }
            pending.extend(children.into_iter().rev().map(|child| (child, Some(at))));
        }
        tree
    }

    fn key(&self, at: usize) -> &str {
        &self.slots[at].key
    }

    pub fn find(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    pub fn parent_key(&self, at: usize) -> &str {
        self.key(self.slots[at].parent)
    }

    /// Adds an element that has no place yet.
    pub fn add(&mut self, element: Element, key: String) -> usize {
        self.by_key.insert(key.clone(), self.slots.len());
        self.slots.push(Slot {
            element,
            key,
            parent: ROOT,
            children: Vec::new(),
        });
        self.slots.len() - 1
    }

    /// The slot itself, then its parents up to the root.
    pub fn ancestry(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| (at != ROOT).then(|| self.slots[at].parent))
    }

    /// Puts `at` into `parent`, after the child `after` or else before all but the companions.
    pub fn place(&mut self, at: usize, parent: usize, after: Option<usize>) {
        let old_parent = std::mem::replace(&mut self.slots[at].parent, parent);
        self.slots[old_parent].children.retain(|&child| child != at);
        let siblings = &self.slots[parent].children;
        let companions = siblings
            .iter()
            .take_while(|&&child| self.slots[child].element.is_companion)
            .count();
        let position = siblings
            .iter()
            .position(|&child| Some(child) == after)
            .map_or(0, |position| position + 1);
        let position = if self.slots[at].element.is_companion {
            position.min(companions)
        } else {
            position.max(companions)
        };
        self.slots[parent].children.insert(position, at);
    }

    /// Takes an element out with its companions. Whatever else is still inside takes its place.
    pub fn remove(&mut self, at: usize) {
        for child in self.slots[at].children.clone() {
            if self.slots[child].element.is_companion {
                self.remove(child);
            }
        }
        let parent = self.slots[at].parent;
        for child in self.slots[at].children.clone().into_iter().rev() {
            self.place(child, parent, Some(at));
        }
        self.slots[parent].children.retain(|&child| child != at);
        self.by_key.remove(&self.slots[at].key);
    }

    pub fn into_root(mut self) -> Element {
        self.take(ROOT)
    }

    fn take(&mut self, at: usize) -> Element {
        let children = std::mem::take(&mut self.slots[at].children)
            .into_iter()
            .map(|child| self.take(child))
            .collect();
        Element {
            children,
            ..std::mem::take(&mut self.slots[at].element)
        }
    }
}
