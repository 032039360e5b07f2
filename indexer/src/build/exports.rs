//! What every object's modules declare, as a build gives it to the binder.
//!
//! An object's exports are read when code first calls into it, so no pass over all the modules has
//! to come first, and no module's text is held.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use uuid::Uuid;

use super::modules::ModuleFiles;
use super::objects::Objects;
use super::previous::Stored;
use crate::code::{CodeFacts, Exports, Library};
use crate::model::{Kind, LayerRole, Node, Property, Script, Type};
use crate::read::Stack;
use crate::resolve::{Metadata, Need, Tracked, World};

pub struct AllExports<'b> {
    stack: &'b Stack,
    world: &'b World<'b>,
    objects: &'b Objects,
    stored: Option<&'b Stored>,
    /// By the objects' positions.
    loaded: Vec<OnceLock<Exports>>,
    pub facts: CodeFacts,
    /// The positions of the root and of the global modules.
    global: Vec<u32>,
}

impl<'b> AllExports<'b> {
    pub fn new(
        stack: &'b Stack,
        world: &'b World<'b>,
        objects: &'b Objects,
        stored: Option<&'b Stored>,
    ) -> AllExports<'b> {
        let earlier = stored.and_then(|stored| stored.info.code.as_ref());
        let mut facts = CodeFacts {
            has_base: stack
                .sources
                .first()
                .is_some_and(|first| first.layer.role == LayerRole::Base),
            ..CodeFacts::default()
        };
        let mut global = Vec::new();
        for (position, _) in world.directory.of_kind(Kind::Configuration) {
            let run_mode = world.at(position).word(Property::DefaultRunMode);
            facts.is_ordinary_application = run_mode == "OrdinaryApplication";
            global.push(position);
        }
        for (position, name) in world.directory.of_kind(Kind::CommonModule) {
            let is_global = match objects.fresh[position as usize] {
                Some(_) => {
                    let module = world.at(position);
                    module.flag(Property::Global) || !module.is_whole()
                }
                None => earlier.is_some_and(|earlier| {
                    earlier.global_modules.iter().any(|known| known == name)
                }),
            };
            if is_global {
                facts.global_modules.push(name.to_owned());
                global.push(position);
            }
        }
        AllExports {
            stack,
            world,
            objects,
            stored,
            loaded: objects.records.iter().map(|_| OnceLock::new()).collect(),
            facts,
            global,
        }
    }

    pub fn at(&self, position: u32) -> &Exports {
        self.or_else(position, || match &self.objects.fresh[position as usize] {
            Some(fresh) => ModuleFiles::exports(self.stack, self.world.at(position), &fresh.places),
            None => self.earlier(position),
        })
    }

    /// `own` gives them if nobody has needed them yet.
    pub fn or_else(&self, position: u32, own: impl FnOnce() -> Exports) -> &Exports {
        self.loaded[position as usize].get_or_init(own)
    }

    pub fn into_loaded(self) -> Vec<OnceLock<Exports>> {
        self.loaded
    }

    fn earlier(&self, position: u32) -> Exports {
        let Some(stored) = self.stored else {
            return Exports::default();
        };
        let id = self.objects.records[position as usize].id;
        stored.or_note_fault(stored.read(|snapshot| snapshot.stored_exports(id)))
    }

    /// For an update: what is no longer as the code that was bound before found it.
    pub fn changes(&self) -> FxHashSet<Need> {
        let Some(stored) = self.stored else {
            return FxHashSet::default();
        };
        let positions = 0..self.objects.records.len() as u32;
        let fresh: Vec<u32> = positions
            .filter(|&position| self.objects.fresh[position as usize].is_some())
            .collect();
        let mut changes: FxHashSet<Need> = fresh
            .par_iter()
            .flat_map_iter(|&position| self.changes_in(position))
            .collect();
        if stored.info.code.as_ref() != Some(&self.facts) {
            changes.insert(Need::global_exports());
        }
        changes
    }

    fn changes_in(&self, position: u32) -> Vec<Need> {
        let object = self.world.at(position);
        let earlier = self.earlier(position);
        let now = self.at(position);
        let is_global = self.global.contains(&position);
        let mut changes = Vec::new();
        if is_global
            && (earlier != *now || object.kind == Kind::CommonModule && self.is_redeclared(object))
        {
            changes.push(Need::global_exports());
        }
        if earlier == *now {
            return changes;
        }
        changes.push(Need::exports(object.kind, &object.name));
        match now.differences(&earlier) {
            Some(names) => changes.extend(
                names
                    .into_iter()
                    .map(|name| Need::export(object.kind, &object.name, name)),
            ),
            None => changes.push(Need::modules(object.kind, &object.name)),
        }
        changes
    }

    fn is_redeclared(&self, object: &Node) -> bool {
        self.objects
            .redeclared
            .contains(&Need::existence(object.kind, &object.name))
    }
}

/// The library of one object's modules, which notes what they depend on.
pub struct TrackedLibrary<'t> {
    pub tracked: &'t Tracked<'t>,
    pub exports: &'t AllExports<'t>,
}

impl Library for TrackedLibrary<'_> {
    fn facts(&self) -> &CodeFacts {
        &self.exports.facts
    }

    fn exports(&self, object: &Node, name: Option<&str>) -> &Exports {
        match name {
            Some(name) => {
                self.tracked.note(Need::modules(object.kind, &object.name));
                self.tracked
                    .note(Need::export(object.kind, &object.name, name));
            }
            None => self.tracked.note(Need::exports(object.kind, &object.name)),
        }
        let position = self
            .exports
            .world
            .directory
            .position(object.kind, &object.name);
        position.map_or(Exports::NONE, |position| self.exports.at(position))
    }

    fn global_exports(&self) -> Vec<(&Node, &Exports)> {
        self.tracked.note(Need::global_exports());
        let all = self.exports;
        all.global
            .iter()
            .map(|&position| (all.world.at(position), all.at(position)))
            .collect()
    }
}

impl Metadata for TrackedLibrary<'_> {
    fn script(&self) -> Script {
        self.tracked.script()
    }

    fn language(&self) -> &str {
        self.tracked.language()
    }

    fn object(&self, kind: Kind, name: &str) -> Option<&Node> {
        self.tracked.object(kind, name)
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        self.tracked.names(kind)
    }

    fn type_by_id(&self, id: Uuid) -> Option<Type> {
        self.tracked.type_by_id(id)
    }
}
