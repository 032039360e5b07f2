//! Scenarios that open and close each list, object form and report.

use onecarta_indexer::model::{Kind, Node, Property};
use onecarta_indexer::resolve::MetadataExt;
use onecarta_indexer::store::Snapshot;
use onecarta_query::link::{LinkKind, Linked, link};
use onecarta_query::validate::KnownForm;
use onecarta_query::{Code, Failure, Result, show};
use rustc_hash::FxHashSet;
use serde_json::json;

use super::Scenario;
use crate::step::Step;

/// The objects of a subsystem and of those inside it.
fn content(snapshot: &Snapshot, name: &str) -> Result<FxHashSet<String>> {
    let shown = show::show(snapshot, &format!("Subsystem.{name}"))
        .or_else(|failure| show::show(snapshot, name).map_err(|_| failure))?;
    let subsystem = snapshot
        .node(&shown.result.member.name)
        .filter(|node| node.kind == Kind::Subsystem);
    let subsystem = subsystem
        .ok_or_else(|| Failure::new(Code::InvalidArgument, format!("{name} is no subsystem")))?;
    let members = std::iter::once(subsystem)
        .chain(subsystem.descendants())
        .flat_map(|level| level.list(Property::Content));
    Ok(members
        .filter_map(|member| Some(snapshot.node(member)?.full_name.clone()))
        .collect())
}

/// The error is why it is left out.
fn visit(
    snapshot: &Snapshot,
    url: &str,
    kind: LinkKind,
) -> Result<std::result::Result<Scenario, String>> {
    let Linked::Opens(destination) = link(snapshot, url, None)?.result else {
        return Ok(Err("it is no link".to_owned()));
    };
    let Some(form) = destination
        .form
        .map(|name| KnownForm::of(snapshot, &name))
        .transpose()?
        .flatten()
    else {
        return Ok(Err(
            "it has no managed form whose content is known".to_owned()
        ));
    };
    let is_shown = |&table: &usize| {
        !form.elements[table].hidden
            && !form.elements[table].disabled
            && form
                .ancestors(table)
                .all(|above| form.elements[above].kind != "Page")
    };
    // A list whose query fails may still open.
    let rows = form
        .main_list()
        .filter(|table| kind == LinkKind::List && is_shown(table))
        .map(|table| {
            Step::new(
                "table_rows",
                json!({"name": form.elements[table].name, "limit": 1}),
            )
        });
    let open = Step::new("open_navigation_link", json!({"navigation_link": url}));
    let close = Step::new("close_form", json!({"discard": true}));
    Ok(Ok(Scenario {
        title: url.to_owned(),
        steps: [open].into_iter().chain(rows).chain([close]).collect(),
        ..Scenario::default()
    }))
}

/// For each link, its scenario or why it has none. A data processor is left out, since opening one
/// may start its work.
pub fn smoke(
    snapshot: &Snapshot,
    subsystem: Option<&str>,
) -> Result<Vec<(String, std::result::Result<Scenario, String>)>> {
    let wanted = subsystem.map(|name| content(snapshot, name)).transpose()?;
    let mut all = Vec::new();
    let is_wanted = |node: &Node| {
        ![Kind::Enum, Kind::DataProcessor].contains(&node.kind)
            && wanted
                .as_ref()
                .is_none_or(|wanted| wanted.contains(&node.full_name))
    };
    for listing in snapshot.listings()? {
        let node = snapshot.load(listing.id)?;
        if !is_wanted(node) {
            continue;
        }
        for link in onecarta_query::link::links_of(snapshot, node)
            .into_iter()
            .filter(|link| matches!(link.kind, LinkKind::List | LinkKind::Data | LinkKind::App))
        {
            all.push((link.url.clone(), visit(snapshot, &link.url, link.kind)?));
        }
    }
    Ok(all)
}
