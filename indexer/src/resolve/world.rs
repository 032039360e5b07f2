//! A whole configuration in memory, as a build holds it.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use uuid::Uuid;

use super::{Metadata, object_key};
use crate::model::name::fold;
use crate::model::{Facet, Kind, Node, Script, Type};

pub struct World {
    pub objects: Vec<Node>,
    pub script: Script,
    pub language: String,
    /// For each kind: every name as it is spelled, and folded.
    by_name: Vec<FxHashMap<String, u32>>,
    type_ids: FxHashMap<Uuid, (u32, Facet)>,
}

impl World {
    pub fn new(objects: Vec<Node>, script: Script, language: String) -> World {
        let mut by_name = vec![FxHashMap::default(); Kind::Unknown as usize + 1];
        let mut type_ids = FxHashMap::default();
        for (id, object) in (0..).zip(&objects) {
            let names = &mut by_name[object.kind as usize];
            names.insert(object.name.clone(), id);
            for name in std::iter::once(&object.name).chain(object.adoptions.iter().map(|adoption| &adoption.name)) {
                names.entry(fold(name)).or_insert(id);
            }
            type_ids.extend(object.type_ids.iter().map(|&(facet, type_id)| (type_id, (id, facet))));
        }
        World { objects, script, language, by_name, type_ids }
    }

    pub fn id(&self, kind: Kind, name: &str) -> Option<u32> {
        let names = &self.by_name[kind as usize];
        names.get(name).or_else(|| names.get(&fold(name))).copied()
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Node> {
        self.objects.iter().filter(move |object| object.kind == kind)
    }
}

impl Metadata for World {
    fn script(&self) -> Script {
        self.script
    }

    fn language(&self) -> &str {
        &self.language
    }

    fn object(&self, kind: Kind, name: &str) -> Option<&Node> {
        self.objects.get(self.id(kind, name)? as usize)
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        self.of_kind(kind).map(|object| object.name.clone()).collect()
    }

    fn type_by_id(&self, id: Uuid) -> Option<Type> {
        let &(object, facet) = self.type_ids.get(&id)?;
        let object = &self.objects[object as usize];
        Some(Type::Metadata { kind: object.kind, facet, name: object.name.clone() })
    }
}

/// A `World` that notes what is asked of it, failed lookups too: what a result depends on.
pub struct Tracked<'w> {
    world: &'w World,
    found: RefCell<FxHashSet<u32>>,
    keys: RefCell<Vec<String>>,
}

impl<'w> Tracked<'w> {
    pub fn new(world: &'w World) -> Tracked<'w> {
        Tracked { world, found: RefCell::default(), keys: RefCell::default() }
    }

    /// The keys of the objects asked for, sorted. A key without a name stands for the list of a whole kind.
    pub fn into_keys(self) -> Vec<String> {
        let mut keys = self.keys.into_inner();
        let found = self.found.into_inner().into_iter().map(|id| &self.world.objects[id as usize]);
        keys.extend(found.map(|object| object_key(object.kind_tag(), &object.name)));
        keys.sort();
        keys.dedup();
        keys
    }
}

impl Metadata for Tracked<'_> {
    fn script(&self) -> Script {
        self.world.script
    }

    fn language(&self) -> &str {
        &self.world.language
    }

    fn object(&self, kind: Kind, name: &str) -> Option<&Node> {
        let Some(id) = self.world.id(kind, name) else {
            self.keys.borrow_mut().push(object_key(kind.tag(), name));
            return None;
        };
        self.found.borrow_mut().insert(id);
        self.world.objects.get(id as usize)
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        self.keys.borrow_mut().push(object_key(kind.tag(), ""));
        self.world.names(kind)
    }

    fn type_by_id(&self, id: Uuid) -> Option<Type> {
        self.world.type_by_id(id)
    }
}
