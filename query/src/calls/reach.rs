//! Which objects run changed code.

use onecarta_indexer::model::Kind;
use onecarta_indexer::resolve::How;
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashSet;

use super::answer::CallKind;
use super::graph::{Graph, MethodId};
use crate::Result;
use crate::code_name::CodeName;
use crate::diff::{Change, ChangeKind, Diff};

/// Adds a change for each module's owner whose code reaches a changed method, through any number of
/// calls, and for each object that a subscription on the way applies to.
pub fn follow_calls(snapshot: &Snapshot, diff: &mut Diff) -> Result<()> {
    if snapshot.info().code.is_none() {
        return Ok(());
    }
    let mut graph = Graph::of(snapshot);
    let mut pending = Vec::new();
    for change in diff
        .changes
        .iter()
        .filter(|change| change.kind == Kind::Method.tag())
    {
        pending.extend(changed_method(snapshot, &change.name));
    }
    let mut seen: FxHashSet<String> = pending.iter().map(MethodId::key).collect();
    let mut reached = Vec::new();
    let mut subscriptions = FxHashSet::default();
    while let Some(method) = pending.pop() {
        let mut edges = graph.callers(&method)?;
        edges.append(&mut graph.interceptions(&method, false)?);
        for edge in edges {
            match edge.other {
                Some(caller) if seen.insert(caller.key()) => {
                    reached.push(caller.owner.clone());
                    pending.push(caller);
                }
                Some(_) => {}
                None => reached.push(edge.site.from),
            }
        }
        if graph.owner_of(&method)?.node.kind == Kind::CommonModule {
            let handlers = graph.handlers(&method)?.into_iter();
            subscriptions.extend(
                handlers
                    .filter(|site| site.how == CallKind::Subscription)
                    .map(|site| site.from),
            );
        }
    }
    reached.append(&mut sources_of(snapshot, &subscriptions)?);
    reached.sort_unstable();
    reached.dedup();
    for name in reached {
        diff.changes.push(Change {
            change: ChangeKind::Changed,
            name,
            old_name: None,
            kind: "Caller".to_owned(),
            origin: String::new(),
            details: Vec::new(),
            forms: Vec::new(),
        });
    }
    Ok(())
}

/// A method that has been removed may still have callers, so it need not exist.
fn changed_method(snapshot: &Snapshot, full_name: &str) -> Option<MethodId> {
    let (module, name) = full_name.rsplit_once('.')?;
    let module = CodeName::find(snapshot, module).ok()?;
    let kind = module.one_module(snapshot).ok()?;
    Some(MethodId::new(
        snapshot,
        module.owner.id,
        module.owner.node,
        kind,
        name,
    ))
}

fn sources_of(snapshot: &Snapshot, subscriptions: &FxHashSet<String>) -> Result<Vec<String>> {
    let mut sources = Vec::new();
    if subscriptions.is_empty() {
        return Ok(sources);
    }
    for listing in snapshot.listings()? {
        let usages = snapshot.usages(listing.id, How::Subscription)?;
        if usages
            .iter()
            .any(|usage| subscriptions.contains(&usage.user))
        {
            sources.push(snapshot.load(listing.id)?.full_name.clone());
        }
    }
    Ok(sources)
}
