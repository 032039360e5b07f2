//! A whole configuration, as a build holds it. An update has only its names, and loads an object
//! when it is asked for.

use std::cell::RefCell;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use uuid::Uuid;

use super::{Metadata, Need};
use crate::model::name::fold;
use crate::model::{Facet, Kind, Node, Script, Type};

/// The objects' names, by position.
pub struct Directory {
    objects: Vec<(Kind, String)>,
    /// For each kind: every name as it is spelled, and folded.
    by_name: Vec<FxHashMap<String, u32>>,
    type_ids: FxHashMap<Uuid, (u32, Facet)>,
}

impl Directory {
    pub fn new() -> Directory {
        Directory {
            objects: Vec::new(),
            by_name: vec![FxHashMap::default(); Kind::Unknown as usize + 1],
            type_ids: FxHashMap::default(),
        }
    }

    /// `aliases` are the names that extensions know it by.
    pub fn add<'n>(
        &mut self,
        kind: Kind,
        name: &'n str,
        aliases: impl Iterator<Item = &'n str>,
        type_ids: &[(Facet, Uuid)],
    ) {
        let position = self.objects.len() as u32;
        let names = &mut self.by_name[kind as usize];
        names.insert(name.to_owned(), position);
        for name in std::iter::once(name).chain(aliases) {
            names.entry(fold(name)).or_insert(position);
        }
        self.type_ids.extend(
            type_ids
                .iter()
                .map(|&(facet, type_id)| (type_id, (position, facet))),
        );
        self.objects.push((kind, name.to_owned()));
    }

    pub fn position(&self, kind: Kind, name: &str) -> Option<u32> {
        let names = &self.by_name[kind as usize];
        names.get(name).or_else(|| names.get(&fold(name))).copied()
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (u32, &str)> {
        (0..)
            .zip(&self.objects)
            .filter(move |(_, (known, _))| *known == kind)
            .map(|(position, (_, name))| (position, name.as_str()))
    }
}

pub struct World<'d> {
    pub directory: &'d Directory,
    pub objects: Vec<OnceLock<Node>>,
    /// Gives the object at a position that `objects` does not have yet.
    pub load: &'d (dyn Fn(u32) -> Node + Sync),
    pub script: Script,
    pub language: String,
}

impl World<'_> {
    pub fn at(&self, position: u32) -> &Node {
        self.objects[position as usize].get_or_init(|| (self.load)(position))
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Node> {
        self.directory
            .of_kind(kind)
            .map(|(position, _)| self.at(position))
    }
}

impl Metadata for World<'_> {
    fn script(&self) -> Script {
        self.script
    }

    fn language(&self) -> &str {
        &self.language
    }

    fn object(&self, kind: Kind, name: &str) -> Option<&Node> {
        Some(self.at(self.directory.position(kind, name)?))
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        self.directory
            .of_kind(kind)
            .map(|(_, name)| name.to_owned())
            .collect()
    }

    fn type_by_id(&self, id: Uuid) -> Option<Type> {
        let &(position, facet) = self.directory.type_ids.get(&id)?;
        let (kind, name) = self.directory.objects[position as usize].clone();
        Some(Type::Metadata { kind, facet, name })
    }
}

/// A `World` that notes what is asked of it, failed lookups too.
pub struct Tracked<'w> {
    world: &'w World<'w>,
    needs: RefCell<Vec<Need>>,
}

impl<'w> Tracked<'w> {
    pub fn new(world: &'w World<'w>) -> Tracked<'w> {
        Tracked {
            world,
            needs: RefCell::default(),
        }
    }

    /// Finds an object without depending on what it declares.
    pub fn position(&self, kind: Kind, name: &str) -> Option<u32> {
        self.note(Need::existence(kind, name));
        self.world.directory.position(kind, name)
    }

    /// The position of the object that a completed node belongs to.
    pub fn owner_of(&self, node: &Node) -> Option<u32> {
        crate::model::name::owner(&node.full_name)
            .and_then(|(kind, name)| self.world.directory.position(kind, name))
    }

    pub fn note(&self, need: Need) {
        let mut needs = self.needs.borrow_mut();
        if needs.last() != Some(&need) {
            needs.push(need);
        }
    }

    /// Sorted.
    pub fn into_needs(self) -> Vec<Need> {
        let mut needs = self.needs.into_inner();
        needs.sort_unstable();
        needs.dedup();
        needs.shrink_to_fit();
        needs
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
        self.note(Need::content(kind, name));
        self.world.object(kind, name)
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        self.note(Need::listing(kind));
        self.world.names(kind)
    }

    fn type_by_id(&self, id: Uuid) -> Option<Type> {
        self.note(Need::type_id(id));
        self.world.type_by_id(id)
    }
}
