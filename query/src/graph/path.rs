//! The shortest chain of links between two objects.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::strip_prefix;
use rustc_hash::FxHashMap;

use super::answer::LinkKind;
use super::edges::{Edge, Edges, kind_of};
use crate::Result;

/// The search gives up after it has looked at the links of this many objects.
pub const MOST_VISITS: usize = 3000;

/// Edges in order, each as the end that is nearer to the start sees it.
pub struct Path {
    pub steps: Vec<Edge>,
    /// Of paths with one length, the least makes the most natural join.
    pub cost: u32,
}

pub enum Found {
    /// All of one length, and each through another meeting point. The best is first.
    Paths(Vec<Path>),
    Nothing,
    TooFar,
}

/// A search from one end.
struct Side {
    reached: FxHashMap<u32, Reached>,
    /// The objects whose links come next.
    frontier: Vec<u32>,
}

struct Reached {
    name: String,
    distance: usize,
    cost: u32,
    /// The object before it, with the edge as that one sees it.
    from: Option<(u32, Edge)>,
}

/// Each end is an object's id and its full name.
pub fn shortest(edges: Edges<'_>, start: (u32, &str), end: (u32, &str)) -> Result<Found> {
    let mut sides = [Side::at(start), Side::at(end)];
    let mut visits = 0;
    loop {
        let next = usize::from(sides[1].frontier.len() < sides[0].frontier.len());
        visits += sides[next].frontier.len();
        if sides[next].frontier.is_empty() {
            return Ok(Found::Nothing);
        }
        if visits > MOST_VISITS {
            return Ok(Found::TooFar);
        }
        sides[next].advance(edges, [start.0, end.0])?;
        let mut paths = Vec::new();
        for &middle in &sides[next].frontier {
            if sides[1 - next].reached.contains_key(&middle) {
                paths.push(through(&sides, middle));
            }
        }
        paths.sort_by_key(|path| (path.steps.len(), path.cost));
        if let Some(length) = paths.first().map(|path| path.steps.len()) {
            paths.retain(|path| path.steps.len() == length);
            return Ok(Found::Paths(paths));
        }
    }
}

impl Side {
    fn at((id, name): (u32, &str)) -> Side {
        let start = Reached {
            name: name.to_owned(),
            distance: 0,
            cost: 0,
            from: None,
        };
        Side {
            reached: FxHashMap::from_iter([(id, start)]),
            frontier: vec![id],
        }
    }

    fn advance(&mut self, edges: Edges<'_>, ends: [u32; 2]) -> Result<()> {
        for id in std::mem::take(&mut self.frontier) {
            let distance = self.reached[&id].distance + 1;
            let cost_so_far = self.reached[&id].cost;
            for edge in edges.outgoing(id)?.into_iter().chain(edges.incoming(id)?) {
                if !ends.contains(&edge.other) && !can_be_passed(&edge.name) {
                    continue;
                }
                let cost = cost_so_far + cost(&edge);
                match self.reached.get(&edge.other) {
                    Some(known) if (known.distance, known.cost) <= (distance, cost) => continue,
                    Some(_) => {}
                    None => self.frontier.push(edge.other),
                }
                let reached = Reached {
                    name: edge.name.clone(),
                    distance,
                    cost,
                    from: Some((id, edge.clone())),
                };
                self.reached.insert(edge.other, reached);
            }
        }
        Ok(())
    }
}

/// Two objects that share an enumeration or a constant have nothing to join by.
fn can_be_passed(full_name: &str) -> bool {
    !matches!(kind_of(full_name), Some(Kind::Enum | Kind::Constant))
}

fn through([forward, backward]: &[Side; 2], middle: u32) -> Path {
    let mut steps = Vec::new();
    let mut at = middle;
    while let Some((before, edge)) = &forward.reached[&at].from {
        steps.insert(0, edge.clone());
        at = *before;
    }
    at = middle;
    while let Some((after, edge)) = &backward.reached[&at].from {
        steps.push(Edge {
            other: *after,
            name: backward.reached[after].name.clone(),
            is_outgoing: !edge.is_outgoing,
            ..edge.clone()
        });
        at = *after;
    }
    let mut total = steps.iter().map(cost).sum();
    for pair in steps.windows(2) {
        total += match (pair[0].is_outgoing, pair[1].is_outgoing) {
            // Both ends only refer to the same thing, so each row meets many of the other's.
            (true, false) => 20,
            (false, true) => 6,
            _ => 0,
        };
    }
    Path { steps, cost: total }
}

fn cost(edge: &Edge) -> u32 {
    let is_obsolete = |name: &str| {
        name.split('.').any(|part| {
            ["Удалить", "Delete"]
                .iter()
                .any(|mark| strip_prefix(part, mark).is_some())
        })
    };
    let mut cost = match edge.how {
        LinkKind::Owner | LinkKind::RegisterRecords => 1,
        LinkKind::Type if edge.field.contains('.') => 3,
        LinkKind::Type => 2,
        LinkKind::BasedOn => 10,
    };
    cost += edge.breadth.min(10) as u32 - 1;
    if is_obsolete(&edge.name) || is_obsolete(&edge.field) {
        cost += 30;
    }
    cost
}

/// The best single link between the two, whichever of them declares it.
pub fn direct(edges: Edges<'_>, start: (u32, &str), end: (u32, &str)) -> Result<Option<Path>> {
    let mut links = edges.outgoing(start.0)?;
    links.retain(|edge| edge.other == end.0);
    for edge in edges
        .outgoing(end.0)?
        .into_iter()
        .filter(|edge| edge.other == start.0)
    {
        links.push(Edge {
            other: end.0,
            name: end.1.to_owned(),
            is_outgoing: false,
            ..edge
        });
    }
    Ok(links.into_iter().min_by_key(cost).map(|edge| Path {
        cost: cost(&edge),
        steps: vec![edge],
    }))
}
