//! The local variables of one method, and what they hold along its branches.

use onecarta_syntax::letters::Caseless;
use rustc_hash::FxHashMap;

use super::value::{Known, Value};

/// A variable's position among those of its method.
pub type Slot = usize;

#[derive(Default)]
pub struct Variables<'a> {
    slots: FxHashMap<Caseless<'a>, Slot>,
    values: Vec<Known<'a>>,
    /// Each change with the value before it, so that a branch can be taken back.
    trail: Vec<(Slot, Known<'a>)>,
}

/// The start of a branch.
#[derive(Clone, Copy)]
pub struct Fork(usize);

/// What a branch has left in the variables that it changed, sorted by slot.
#[derive(Default)]
pub struct Changes<'a>(Vec<(Slot, Known<'a>)>);

impl<'a> Variables<'a> {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.values.clear();
        self.trail.clear();
    }

    pub fn slot(&self, name: &'a str) -> Option<Slot> {
        self.slots.get(&Caseless(name)).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.slots.keys().map(|name| name.0)
    }

    pub fn declare(&mut self, name: &'a str, known: Known<'a>) -> Slot {
        let slot = *self
            .slots
            .entry(Caseless(name))
            .or_insert(self.values.len());
        if slot == self.values.len() {
            self.values.push(Known::certain(Value::Nothing));
        }
        self.set(slot, known);
        slot
    }

    pub fn get(&self, slot: Slot) -> &Known<'a> {
        &self.values[slot]
    }

    pub fn set(&mut self, slot: Slot, known: Known<'a>) {
        let earlier = std::mem::replace(&mut self.values[slot], known);
        self.trail.push((slot, earlier));
    }

    pub fn forget(&mut self, slot: Slot) {
        if !matches!(self.values[slot].value, Value::Unknown) {
            self.values[slot].value.escape();
            self.set(slot, Known::default());
        }
    }

    pub fn forget_all(&mut self) {
        for slot in 0..self.values.len() {
            self.forget(slot);
        }
    }

    pub fn forget_changed(&mut self, changes: &Changes<'a>) {
        for (slot, known) in &changes.0 {
            known.value.escape();
            self.forget(*slot);
        }
    }

    /// For a block that was left at an unknown point: each change may or may not have been made.
    pub fn blur(&mut self, changes: &Changes<'a>) {
        for (slot, known) in &changes.0 {
            let either = self.values[*slot].clone().or(known.clone());
            self.set(*slot, Known::guessed(either.value));
        }
    }

    pub fn fork(&self) -> Fork {
        Fork(self.trail.len())
    }

    /// Puts the variables back as they were at the fork.
    pub fn rewind(&mut self, fork: Fork) -> Changes<'a> {
        let mut changes = Vec::new();
        for (slot, earlier) in self.trail.drain(fork.0..).rev() {
            changes.push((slot, std::mem::replace(&mut self.values[slot], earlier)));
        }
        // The sort is stable, so the last value of each variable comes first and stays.
        changes.sort_by_key(|(slot, _)| *slot);
        changes.dedup_by_key(|(slot, _)| *slot);
        Changes(changes)
    }

    /// Goes on after any one of these branches.
    pub fn join(&mut self, branches: Vec<Changes<'a>>) {
        let count = branches.len();
        let mut all: Vec<_> = branches.into_iter().flat_map(|changes| changes.0).collect();
        all.sort_by_key(|(slot, _)| *slot);
        for same in all.chunk_by(|left, right| left.0 == right.0) {
            let slot = same[0].0;
            let mut united = Known::certain(Value::Nothing);
            if same.len() < count {
                united = self.values[slot].clone();
            }
            for (_, known) in same {
                united = united.or(known.clone());
            }
            self.set(slot, united);
        }
    }
}
