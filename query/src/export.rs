//! `export`: the whole model, one record at a time, sorted by name.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;

use onecarta_indexer::model::Kind;
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::{Error, Progress};
use schemars::JsonSchema;
use serde::Serialize;

use crate::fields::FieldList;
use crate::form::{FormOptions, FormView, Opened};
use crate::lookup::Thing;
use crate::show::{Description, is_listed_in_full};
use crate::view::Viewer;
use crate::{Failure, Result, fields, form, show};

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
pub fn export(
    snapshot: &mut Snapshot,
    mut write: impl FnMut(&Record) -> ControlFlow<()>,
) -> Result<()> {
    let mut listings = snapshot.listings()?;
    listings.sort_by_cached_key(|listing| {
        let word = Kind::from_tag(&listing.kind_tag)
            .map_or(&*listing.kind_tag, |kind| kind.word(snapshot.script()));
        format!("{word}.{}", listing.name)
    });
    let mut name = Some(snapshot.name().to_owned());
    for batch in listings.chunks(OBJECTS_KEPT) {
        for listing in batch {
            let mut records = Vec::new();
            collect(
                Viewer(snapshot),
                &Thing::object(listing.id, snapshot.load(listing.id)?),
                &mut records,
            )?;
            snapshot.check_lookups()?;
            records.sort_by(|left, right| {
                left.description
                    .member
                    .name
                    .cmp(&right.description.member.name)
            });
            for record in records {
                if write(&Record {
                    snapshot: name.take(),
                    ..record
                })
                .is_break()
                {
                    return Ok(());
                }
            }
        }
        snapshot.forget();
    }
    Ok(())
}

/// Writes the records into a new file as JSON Lines, and gives their number.
/// A file that could not be written whole is removed.
pub fn export_to_file(
    snapshot: &mut Snapshot,
    file: &Path,
    progress: &dyn Progress,
) -> Result<usize> {
    let out = File::create_new(file).map_err(|error| unwritable(file, &error))?;
    let written = write_records(snapshot, BufWriter::new(out), file, progress);
    if written.is_err() {
        let _ = fs::remove_file(file);
    }
    written
}

fn write_records(
    snapshot: &mut Snapshot,
    mut out: impl Write,
    file: &Path,
    progress: &dyn Progress,
) -> Result<usize> {
    let mut count = 0;
    let mut written = Ok(());
    export(snapshot, |record| {
        count += 1;
        let is_object = record.description.object.is_none();
        progress.advance(usize::from(is_object));
        written = write_line(&mut out, record);
        if written.is_ok() && !progress.is_cancelled() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    if progress.is_cancelled() {
        return Err(Error::Cancelled.into());
    }
    written
        .and_then(|()| out.flush())
        .map_err(|error| unwritable(file, &error))?;
    Ok(count)
}

fn write_line(out: &mut impl Write, record: &Record) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

fn unwritable(file: &Path, error: &io::Error) -> Failure {
    Failure::of_file(
        error,
        format!("cannot write {}: {error}; give a new file", file.display()),
    )
}

fn collect(viewer: Viewer<'_>, found: &Thing<'_>, records: &mut Vec<Record>) -> Result<()> {
    let form = found
        .node
        .kind
        .is_form()
        .then(|| {
            form::describe(
                viewer,
                &Opened::stored(found.clone()),
                FormOptions {
                    element: None,
                    all: true,
                },
            )
        })
        .transpose()?;
    records.push(Record {
        description: show::describe(viewer, found)?,
        form,
        data: fields::all_of(viewer, found)?,
        snapshot: None,
    });
    for child in &found.node.children {
        if !is_listed_in_full(child.kind) {
            collect(viewer, &found.child(child), records)?;
        }
    }
    Ok(())
}
