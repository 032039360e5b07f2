//! Finding which top-level declarations are the same object.

use rustc_hash::FxHashMap;

use super::object::{Conflict, conflict_problem};
use crate::model::name::fold;
use crate::model::{Completeness, Kind, Layer, LayerRole, Node, Problem};

/// Groups `declarations`, which come in layer order. Each group lists positions in that order.
pub(crate) fn group(declarations: &[&Node], layers: &[Layer], problems: &mut Vec<Problem>) -> Vec<Vec<usize>> {
    let has_base = layers.first().is_some_and(|layer| layer.role == LayerRole::Base);
    let mut groups: Vec<Vec<usize>> = Vec::with_capacity(declarations.len());
    let (mut by_name, mut by_uuid) = (FxHashMap::default(), FxHashMap::default());
    for (at, node) in declarations.iter().enumerate() {
        let name = (node.kind_tag(), if node.kind == Kind::Configuration { String::new() } else { fold(&node.name) });
        let base_uuid = node.stub.as_ref().and_then(|stub| stub.base_uuid);
        let earlier = base_uuid.and_then(|uuid| by_uuid.get(&(node.kind, uuid))).or_else(|| by_name.get(&name)).copied();
        let mut report = |conflict| {
            let subject = format!("{}.{}", node.kind_tag(), node.name);
            problems.push(conflict_problem(conflict, node, node.file.as_deref().unwrap_or_default(), &subject, layers));
        };
        if let Some(group) = earlier {
            let members: &mut Vec<usize> = &mut groups[group];
            let is_repeated = members.iter().any(|&member| declarations[member].origin == node.origin);
            // `ё` and `е` make two names for the platform and one for a lookup.
            let is_other_spelling = declarations[members[0]].name.to_lowercase() != node.name.to_lowercase();
            if !node.is_whole() && !is_repeated {
                members.push(at);
                continue;
            }
            if !is_other_spelling {
                report(Conflict::Taken(declarations[members[0]].origin));
                continue;
            }
        } else if has_base && node.completeness == Completeness::Adopted {
            report(Conflict::NotInBase);
        }
        by_name.entry(name).or_insert(groups.len());
        by_uuid.extend(node.uuid.map(|uuid| ((node.kind, uuid), groups.len())));
        groups.push(vec![at]);
    }
    groups
}
