//! `export`: the whole model, one record at a time, sorted by name.

use std::ops::ControlFlow;

use onecarta_indexer::model::Kind;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::Serialize;

use crate::fields::FieldList;
use crate::form::{FormOptions, FormView, Opened};
use crate::lookup::Found;
use crate::show::{Description, is_listed_in_full};
use crate::view::Viewer;
use crate::{Result, fields, form, show};

/// Loaded objects are dropped this often, so that memory does not grow with the configuration.
const OBJECTS_KEPT: usize = 2000;

/// An object, or a member that its owner's record only names.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Record {
    #[serde(flatten)]
    pub description: Description,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub form: Option<FormView>,
    /// The fields of a form's dynamic lists, or of a template's schema.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub data: Vec<FieldList>,
    /// On the first record only, so that equal models give equal lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
}

/// Calls `write` with each record until it breaks.
pub fn export(snapshot: &mut Snapshot, mut write: impl FnMut(&Record) -> ControlFlow<()>) -> Result<()> {
    let mut listings = snapshot.listings()?;
    listings.sort_by_cached_key(|listing| {
        let word = Kind::from_tag(&listing.kind_tag).map_or(&*listing.kind_tag, |kind| kind.word(snapshot.script()));
        format!("{word}.{}", listing.name)
    });
    let mut name = Some(snapshot.name().to_owned());
    for batch in listings.chunks(OBJECTS_KEPT) {
        for listing in batch {
            let mut records = Vec::new();
            collect(Viewer(snapshot), &Found::object(listing.id, snapshot.load(listing.id)?), &mut records)?;
            snapshot.check_lookups()?;
            records.sort_by(|left, right| left.description.member.name.cmp(&right.description.member.name));
            if records.into_iter().try_for_each(|record| write(&Record { snapshot: name.take(), ..record })).is_break() {
                return Ok(());
            }
        }
        snapshot.forget();
    }
    Ok(())
}

fn collect(viewer: Viewer<'_>, found: &Found<'_>, records: &mut Vec<Record>) -> Result<()> {
    let form = found
        .node
        .kind
        .is_form()
        .then(|| form::describe(viewer, &Opened::stored(found.clone()), FormOptions { element: None, all: true }))
        .transpose()?;
    records.push(Record {
        description: show::describe(viewer, found)?,
        form,
        data: fields::all_of(viewer, found)?,
        snapshot: None,
    });
    let mut separate = found.node.children.iter().filter(|child| !is_listed_in_full(child.kind));
    separate.try_for_each(|child| collect(viewer, &found.child(child), records))
}
