//! Finding which top-level declarations are the same object.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::object::{Conflict, conflict_problem};
use crate::model::name::fold;
use crate::model::{Completeness, Kind, Layer, LayerId, LayerRole, Node, Problem};

/// As much of a top-level declaration as decides which object it belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Heading {
    pub layer: LayerId,
    pub kind: Kind,
    pub unknown_kind: Option<String>,
    pub name: String,
    uuid: Option<Uuid>,
    base_uuid: Option<Uuid>,
    pub completeness: Completeness,
    pub file: String,
    pub line: u32,
}

impl Heading {
    pub fn of(node: &Node) -> Heading {
        Heading {
            layer: node.origin,
            kind: node.kind,
            unknown_kind: node.unknown_kind.clone(),
            name: node.name.clone(),
            uuid: node.uuid,
            base_uuid: node.stub.as_ref().and_then(|stub| stub.base_uuid),
            completeness: node.completeness,
            file: node.file.clone().unwrap_or_default(),
            line: node.line,
        }
    }

    pub fn kind_tag(&self) -> &str {
        self.unknown_kind.as_deref().unwrap_or(self.kind.tag())
    }

    fn problem(&self, conflict: Conflict, layers: &[Layer]) -> Problem {
        let node = Node {
            origin: self.layer,
            line: self.line,
            unknown_kind: self.unknown_kind.clone(),
            ..Node::new(self.kind, &self.name)
        };
        conflict_problem(
            conflict,
            &node,
            &self.file,
            &format!("{}.{}", self.kind_tag(), self.name),
            layers,
        )
    }
}

/// Groups `declarations`, which come in layer order. Each group lists positions in that order.
pub(crate) fn group(
    declarations: &[&Heading],
    layers: &[Layer],
    problems: &mut Vec<Problem>,
) -> Vec<Vec<usize>> {
    let has_base = layers
        .first()
        .is_some_and(|layer| layer.role == LayerRole::Base);
    let mut groups: Vec<Vec<usize>> = Vec::with_capacity(declarations.len());
    let mut by_name = FxHashMap::default();
    let mut by_uuid = FxHashMap::default();
    for (at, heading) in declarations.iter().enumerate() {
        let name = (
            heading.kind_tag(),
            if heading.kind == Kind::Configuration {
                String::new()
            } else {
                fold(&heading.name)
            },
        );
        let earlier = heading
            .base_uuid
            .and_then(|uuid| by_uuid.get(&(heading.kind, uuid)))
            .or_else(|| by_name.get(&name))
            .copied();
        if let Some(group) = earlier {
            let members: &mut Vec<usize> = &mut groups[group];
            let is_repeated = members
                .iter()
                .any(|&member| declarations[member].layer == heading.layer);
            // `ё` and `е` make two names for the platform and one for a lookup.
            let is_other_spelling =
                declarations[members[0]].name.to_lowercase() != heading.name.to_lowercase();
            if heading.completeness != Completeness::Whole && !is_repeated {
                members.push(at);
                continue;
            }
            if !is_other_spelling {
                problems
                    .push(heading.problem(Conflict::Taken(declarations[members[0]].layer), layers));
                continue;
            }
        } else if has_base && heading.completeness == Completeness::Adopted {
            problems.push(heading.problem(Conflict::NotInBase, layers));
        }
        by_name.entry(name).or_insert(groups.len());
        by_uuid.extend(
            heading
                .uuid
                .map(|uuid| ((heading.kind, uuid), groups.len())),
        );
        groups.push(vec![at]);
    }
    groups
}
