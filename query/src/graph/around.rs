//! The links around one object.

use onecarta_indexer::model::Kind;
use onecarta_indexer::store::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::{Graph, Link, LinkKind};
use super::edges::{Edge, Edges, kind_of};
use crate::Result;
use crate::lookup::Thing;

/// A field that takes more types links its object with half the configuration. Only the start's own
/// links include such fields.
pub const FEW_TYPES: usize = 10;
/// On each side, the links of this many objects are followed.
const MOST_FOLLOWED: usize = 100;

pub fn around(
    snapshot: &Snapshot,
    start: &Thing<'_>,
    depth: u32,
    hows: &[LinkKind],
) -> Result<Graph> {
    let mut graph = Graph {
        name: start.object.full_name.clone(),
        ..Graph::default()
    };
    let mut left_out = 0;
    for sign in [1, -1] {
        let mut seen = FxHashSet::from_iter([start.id]);
        let mut level = vec![(start.id, graph.name.clone())];
        let mut room = MOST_FOLLOWED;
        for distance in 1..=depth as i32 {
            let edges = Edges {
                snapshot,
                hows,
                most_types: if distance == 1 { usize::MAX } else { FEW_TYPES },
            };
            left_out += level.len().saturating_sub(room);
            level.truncate(room);
            room -= level.len();
            let mut links = Vec::new();
            for (id, name) in std::mem::take(&mut level) {
                let mut found = if sign > 0 {
                    edges.outgoing(id)?
                } else {
                    edges.incoming(id)?
                };
                // A link of an object to itself is among those that lead away from it.
                found.retain(|edge| edge.is_outgoing || edge.other != id);
                for edge in found.iter().filter(|edge| seen.insert(edge.other)) {
                    level.push((edge.other, edge.name.clone()));
                }
                links.append(&mut merged(&name, found, sign * distance));
            }
            links.sort_by_key(|link| link.how);
            graph.links.append(&mut links);
        }
    }
    if left_out > 0 {
        graph.notes.push(format!(
            "the links of {MOST_FOLLOWED} objects on each side were followed, and those of {left_out} more were not; ask for fewer kinds of link, or a lesser depth"
        ));
    }
    Ok(graph)
}

/// One link for each other object and kind, with all its fields. The plainest come first.
fn merged(name: &str, mut edges: Vec<Edge>, depth: i32) -> Vec<Link> {
    edges.sort_by_cached_key(|edge| {
        (
            is_marked_for_removal(&edge.name),
            edge.breadth,
            standing(&edge.name),
        )
    });
    let mut links: Vec<Link> = Vec::new();
    let mut positions = FxHashMap::default();
    for edge in edges {
        let position = *positions
            .entry((edge.other, edge.how))
            .or_insert(links.len());
        if position == links.len() {
            let (from, to) = if edge.is_outgoing {
                (name.to_owned(), edge.name)
            } else {
                (edge.name, name.to_owned())
            };
            links.push(Link {
                from,
                to,
                how: edge.how,
                via: Vec::new(),
                depth,
            });
        }
        let via = &mut links[position].via;
        if !edge.field.is_empty() && !via.contains(&edge.field) {
            via.push(edge.field);
        }
    }
    links
}

fn is_marked_for_removal(full_name: &str) -> bool {
    full_name.contains(".Удалить") || full_name.contains(".Delete")
}

/// A picture has room only for the first, so the objects that hold business data lead.
fn standing(full_name: &str) -> u8 {
    match kind_of(full_name) {
        Some(Kind::AccumulationRegister | Kind::AccountingRegister) => 0,
        Some(Kind::Document | Kind::Catalog) => 1,
        _ => 2,
    }
}
