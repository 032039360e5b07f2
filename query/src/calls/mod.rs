//! `calls`: who calls a method, what it calls, and a chain of calls between two.

mod answer;
mod graph;
mod handlers;
mod reach;

use std::collections::VecDeque;

use onecarta_indexer::model::ModuleKind;
use onecarta_indexer::model::name::same;
use onecarta_indexer::store::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::answer::{CallKind, CallSite, Calls};
use self::graph::{Edge, Graph, MethodId};
pub use self::reach::follow_calls;
use crate::bound::{reference_gaps, require_code};
use crate::code::Modules;
use crate::code_name::CodeName;
use crate::events::is_event;
use crate::{Answer, Code, Failure, Result};

pub const MAX_DEPTH: u32 = 20;
/// No further level is started once there are this many.
const ENOUGH_CALLS: usize = 5_000;
/// A common name, such as `Заполнить`, has thousands.
const MAX_POSSIBLE: usize = 100;

#[derive(Clone, Copy, Debug)]
pub enum Direction<'a> {
    Callers {
        depth: u32,
    },
    Callees {
        depth: u32,
    },
    /// The shortest chain between the two methods, whichever calls the other.
    ChainTo(&'a str),
}

pub fn calls(snapshot: &Snapshot, name: &str, direction: Direction<'_>) -> Result<Answer<Calls>> {
    Answer::of(snapshot, || {
        if let Direction::Callers { depth } | Direction::Callees { depth } = direction
            && !(1..=MAX_DEPTH).contains(&depth)
        {
            let message = format!("the depth must be from 1 to {MAX_DEPTH}");
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        require_code(snapshot)?;
        let method = find_method(snapshot, name)?;
        let mut graph = Graph::of(snapshot);
        let mut answer = Calls {
            name: method.full_name.clone(),
            notes: reference_gaps(snapshot)?,
            ..Calls::default()
        };
        match direction {
            Direction::Callers { depth } => {
                spread(&mut answer, &method, depth, |level| {
                    callers_of(&mut graph, level)
                })?;
                add_possible(&mut answer, &mut graph, &method)?;
            }
            Direction::Callees { depth } => spread(&mut answer, &method, depth, |level| {
                callees_of(&graph, level)
            })?,
            Direction::ChainTo(other) => {
                let other = find_method(snapshot, other)?;
                answer.calls = chain(&mut graph, &method, &other)?;
                if answer.calls.is_empty() {
                    answer.calls = chain(&mut graph, &other, &method)?;
                }
            }
        }
        answer.total = answer.calls.len();
        Ok(answer)
    })
}

fn find_method(snapshot: &Snapshot, name: &str) -> Result<MethodId> {
    let named = CodeName::find(snapshot, name)?;
    let (Some(module), Some(method)) = (named.module, &named.method) else {
        let message = format!(
            "{} is not a method; `onecarta show` lists its methods",
            named.full_name(snapshot)
        );
        return Err(Failure::new(Code::InvalidArgument, message));
    };
    Ok(MethodId::new(
        snapshot,
        named.owner.id,
        named.owner.node,
        module,
        method,
    ))
}

/// Goes outward level by level. `edges_of` gives those of all the methods of a level.
fn spread(
    answer: &mut Calls,
    start: &MethodId,
    depth: u32,
    mut edges_of: impl FnMut(Vec<MethodId>) -> Result<Vec<Edge>>,
) -> Result<()> {
    let mut seen = FxHashSet::from_iter([start.key()]);
    let mut level = vec![start.clone()];
    for distance in 1..=depth {
        if answer.calls.len() >= ENOUGH_CALLS && !level.is_empty() {
            let reached = distance - 1;
            answer.notes.push(format!(
                "there are over {ENOUGH_CALLS} calls, so the search stopped at depth {reached}"
            ));
            break;
        }
        for edge in edges_of(std::mem::take(&mut level))? {
            level.extend(edge.other.filter(|other| seen.insert(other.key())));
            answer.calls.push(CallSite {
                depth: distance,
                ..edge.site
            });
        }
    }
    Ok(())
}

fn callers_of(graph: &mut Graph<'_>, level: Vec<MethodId>) -> Result<Vec<Edge>> {
    let mut edges = Vec::new();
    for method in &level {
        edges.extend(
            graph
                .handlers(method)?
                .into_iter()
                .map(|site| Edge { site, other: None }),
        );
        edges.append(&mut graph.interceptions(method, false)?);
        edges.append(&mut graph.callers(method)?);
    }
    Ok(edges)
}

/// Each module is parsed once for all its methods.
fn callees_of(graph: &Graph<'_>, mut level: Vec<MethodId>) -> Result<Vec<Edge>> {
    level.sort_by(|left, right| (&left.owner, left.module).cmp(&(&right.owner, right.module)));
    let mut edges = Vec::new();
    for in_module in
        level.chunk_by(|left, right| left.owner == right.owner && left.module == right.module)
    {
        edges.append(&mut graph.callees(in_module)?);
    }
    Ok(edges)
}

fn add_possible(answer: &mut Calls, graph: &mut Graph<'_>, method: &MethodId) -> Result<()> {
    let owner = graph.owner_of(method)?;
    let modules = Modules::of(graph.snapshot, owner.id, owner.node)?;
    let mut of_module = modules
        .methods()
        .filter(|located| located.module.kind == method.module);
    if let Some(declared) = of_module.find(|located| same(&located.method.name, &method.name)) {
        let count;
        (answer.possible, count) = graph.possible_callers(method, declared.method, MAX_POSSIBLE)?;
        if count > MAX_POSSIBLE {
            answer.notes.push(format!(
                "only the first {MAX_POSSIBLE} of {count} possible callers are listed"
            ));
        }
    }
    if method.module != ModuleKind::Module && is_event(&method.name) {
        answer
            .notes
            .push("the platform calls it, as the handler of an event".to_owned());
    }
    Ok(())
}

/// Empty if there is none. It is sought from its end, since callers are stored and callees are not.
fn chain(graph: &mut Graph<'_>, from: &MethodId, to: &MethodId) -> Result<Vec<CallSite>> {
    // For each method that leads to the end: its call on the way there, and the callee's key.
    let mut steps: FxHashMap<String, (CallSite, String)> = FxHashMap::default();
    let start = from.key();
    let mut pending = VecDeque::from([to.clone()]);
    while let Some(callee) = pending.pop_front()
        && !steps.contains_key(&start)
    {
        let mut edges = graph.callers(&callee)?;
        edges.append(&mut graph.interceptions(&callee, false)?);
        for Edge { site, other } in edges {
            if let Some(caller) = other.filter(|caller| !steps.contains_key(&caller.key())) {
                steps.insert(caller.key(), (site, callee.key()));
                pending.push_back(caller);
            }
        }
    }
    let mut sites = Vec::new();
    let mut current = start;
    while let Some((site, callee)) = steps.remove(&current) {
        sites.push(CallSite {
            depth: sites.len() as u32 + 1,
            ..site
        });
        if callee == to.key() {
            break;
        }
        current = callee;
    }
    Ok(sites)
}
