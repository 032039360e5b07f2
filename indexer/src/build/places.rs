//! One object's references, grouped by what they name, as they will be stored.

use std::collections::BTreeMap;

use onecarta_syntax::letters::Caseless;
use rustc_hash::FxHashMap;

use crate::code::{MemberUses, Place, Reference, Target, method_member};
use crate::model::Node;
use crate::resolve::{Metadata, Tracked};
use crate::store::ModuleId;
use crate::store::code::{PlacesChunk, PlacesId};

/// Equal for the references that name one thing.
#[derive(PartialEq, Eq, Hash)]
struct Key<'a> {
    node: *const Node,
    module: Option<u8>,
    name: Caseless<'a>,
}

impl<'a> Key<'a> {
    fn of(target: Target<'a>) -> Key<'a> {
        let (node, module, name) = match target {
            Target::Node(node) => (std::ptr::from_ref(node), None, ""),
            Target::Method {
                owner,
                module,
                name,
            } => (std::ptr::from_ref(owner), Some(module as u8), name),
            Target::AnyMethod { name, .. } => (std::ptr::null(), None, name),
        };
        Key {
            node,
            module,
            name: Caseless(name),
        }
    }
}

#[derive(Default)]
pub struct Places(BTreeMap<PlacesId, PlacesChunk>);

impl Places {
    /// `ids` has each object's id, by its position.
    pub fn add(
        &mut self,
        module: ModuleId,
        references: &[Reference<'_>],
        tracked: &Tracked<'_>,
        ids: &[u32],
    ) {
        let mut positions: FxHashMap<Key<'_>, usize> = FxHashMap::default();
        let mut groups: Vec<(Target<'_>, Vec<Place>)> = Vec::new();
        for reference in references {
            let position = *positions
                .entry(Key::of(reference.target))
                .or_insert(groups.len());
            if position == groups.len() {
                groups.push((reference.target, Vec::new()));
            }
            groups[position].1.push(Place::of(reference));
        }
        for (target, places) in groups {
            let in_object = |node: &Node, member: String| {
                let id = ids[tracked.owner_of(node)? as usize];
                Some((PlacesId::of_member(id, &member), member))
            };
            let named = match target {
                Target::Node(node) => in_object(node, node.name_below_object().to_owned()),
                Target::Method {
                    owner,
                    module,
                    name,
                } => in_object(owner, method_member(owner, module, name, tracked.script())),
                Target::AnyMethod { name, .. } => {
                    Some((PlacesId::of_any_method(name), name.to_owned()))
                }
            };
            let Some((id, member)) = named else { continue };
            let chunk = self.0.entry(id).or_insert_with(|| PlacesChunk {
                id,
                records: Vec::new(),
            });
            chunk.push(&MemberUses {
                user: module.object,
                module: module.number,
                member,
                places,
            });
        }
    }

    /// Sorted by id.
    pub fn into_chunks(self) -> Vec<PlacesChunk> {
        let mut chunks: Vec<PlacesChunk> = self.0.into_values().collect();
        for chunk in &mut chunks {
            chunk.records.shrink_to_fit();
        }
        chunks
    }
}
