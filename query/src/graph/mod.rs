//! `graph`: how objects are linked by types, movements, owners and what they are based on.

mod answer;
mod around;
pub(crate) mod drawn;
mod edges;
mod join;
mod path;

use onecarta_indexer::resolve::tables::has_table;
use onecarta_indexer::store::Snapshot;

pub use self::answer::{Graph, Link, LinkKind};
use self::around::{FEW_TYPES, around};
use self::edges::Edges;
use self::path::{Found, MOST_VISITS, Path};
use crate::choice::choose;
use crate::lookup::{Thing, reach};
use crate::view::Viewer;
use crate::{Answer, Code, Failure, Result};

pub const MAX_DEPTH: u32 = 5;
const MOST_OTHER_PATHS: usize = 5;

#[derive(Clone, Copy, Debug, Default)]
pub struct GraphOptions<'a> {
    /// Asks for the shortest path to this object.
    pub to: Option<&'a str>,
    /// How many links to follow; one by default.
    pub depth: Option<u32>,
    /// Only these kinds of link, by their names. With none, all.
    pub hows: &'a [String],
}

pub fn graph(snapshot: &Snapshot, name: &str, options: GraphOptions<'_>) -> Result<Answer<Graph>> {
    Answer::of(snapshot, || {
        let object =
            |name| reach(snapshot, name, |node| has_table(node.kind)).map(|reached| reached.found);
        let start = object(name)?;
        let hows = hows_named(options.hows)?;
        let mut graph = match (options.to, options.depth) {
            (Some(end), None) => between(snapshot, &start, &object(end)?, &hows)?,
            (None, None) => around(snapshot, &start, 1, &hows)?,
            (None, Some(depth @ 1..=MAX_DEPTH)) => around(snapshot, &start, depth, &hows)?,
            (None, Some(_)) => {
                let message = format!("the depth must be from 1 to {MAX_DEPTH}");
                return Err(Failure::new(Code::InvalidArgument, message));
            }
            (Some(_), Some(_)) => {
                let message = "a path is as long as it needs to be; leave out the depth";
                return Err(Failure::new(Code::InvalidArgument, message));
            }
        };
        graph.total = graph.links.len();
        if !std::ptr::eq(start.node, start.object) {
            graph.notes.push(format!(
                "links are between objects, so these are of all of {}",
                start.object.full_name
            ));
        }
        graph.notes.extend(Viewer(snapshot).unread_metadata()?);
        Ok(graph)
    })
}

fn hows_named(words: &[String]) -> Result<Vec<LinkKind>> {
    let names = LinkKind::ALL.map(LinkKind::name);
    let mut hows = Vec::new();
    for word in words {
        let word = if word.starts_with("movement") {
            LinkKind::RegisterRecords.name()
        } else {
            word
        };
        hows.push(LinkKind::ALL[choose(word, &names, "a kind of link")?]);
    }
    Ok(if hows.is_empty() {
        LinkKind::ALL.to_vec()
    } else {
        hows
    })
}

fn between(
    snapshot: &Snapshot,
    start: &Thing<'_>,
    end: &Thing<'_>,
    hows: &[LinkKind],
) -> Result<Graph> {
    if start.id == end.id {
        let message = format!("both ends are {}; name two objects", start.object.full_name);
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    let mut graph = Graph {
        name: start.object.full_name.clone(),
        to: Some(end.object.full_name.clone()),
        ..Graph::default()
    };
    match best_paths(snapshot, start, end, hows)? {
        Found::Paths(paths) => describe_paths(snapshot, &paths, &mut graph),
        Found::Nothing => {}
        Found::TooFar => graph.notes.push(format!(
            "the search stopped after {MOST_VISITS} objects, so there may be a longer path"
        )),
    }
    Ok(graph)
}

/// A direct link in the data wins. Next comes a chain of fields with few types, and then anything.
fn best_paths(
    snapshot: &Snapshot,
    start: &Thing<'_>,
    end: &Thing<'_>,
    hows: &[LinkKind],
) -> Result<Found> {
    let mut in_data = hows.to_vec();
    in_data.retain(|how| *how != LinkKind::BasedOn);
    let any = Edges {
        snapshot,
        hows,
        most_types: usize::MAX,
    };
    let joinable = Edges {
        hows: &in_data,
        ..any
    };
    let from = (start.id, start.object.full_name.as_str());
    let to = (end.id, end.object.full_name.as_str());
    if let Some(direct) = path::direct(joinable, from, to)? {
        return Ok(Found::Paths(vec![direct]));
    }
    match path::shortest(
        Edges {
            most_types: FEW_TYPES,
            ..joinable
        },
        from,
        to,
    )? {
        Found::Nothing => path::shortest(any, from, to),
        found => Ok(found),
    }
}

fn describe_paths(snapshot: &Snapshot, paths: &[Path], graph: &mut Graph) {
    let Some((best, others)) = paths.split_first() else {
        return;
    };
    let mut near = graph.name.clone();
    for (distance, step) in (1..).zip(&best.steps) {
        let far = step.name.clone();
        let (from, to, depth) = if step.is_outgoing {
            (near, far, distance)
        } else {
            (far, near, -distance)
        };
        graph.links.push(Link {
            from,
            to,
            how: step.how,
            via: Vec::from_iter(onecarta_indexer::non_empty(step.field.clone())),
            depth,
        });
        near = step.name.clone();
    }
    graph.query = join::query(&graph.name, &best.steps, snapshot.info().script);
    if graph.query.is_none() {
        graph
            .notes
            .push("no query follows this path, since not all of it is in the data".to_owned());
    }
    if best
        .steps
        .windows(2)
        .any(|pair| pair[0].is_outgoing && !pair[1].is_outgoing)
    {
        let caution = "two objects on this path only refer to the same thing, so a row of one may meet many of the other";
        graph.notes.push(caution.to_owned());
    }
    for other in others.iter().take(MOST_OTHER_PATHS) {
        let between = &other.steps[..other.steps.len() - 1];
        let names: Vec<&str> = between.iter().map(|step| step.name.as_str()).collect();
        graph.also_through.push(names.join(", "));
    }
}
