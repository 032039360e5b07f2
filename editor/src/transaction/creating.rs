//! `new`: sources in a folder of their own, which are indexed once they are written.

use std::path::Path;

use onecarta_query::{Answer, Result};

use super::outcome::Outcome;
use super::sources::Sources;
use super::unified::describe;
use crate::editing::{Editing, Remarks};
use crate::error::invalid;
use crate::files::{Changes, Draft, FileChange, SourceFile, create_folder, lock_sources};
use crate::new_sources::{self, Addition};
use crate::request::Options;
use crate::write::NewFile;

/// Writes a configuration into a new or empty folder, which is `paths.main`, and indexes it.
pub fn new_configuration(
    sources: &Sources<'_>,
    properties: &[String],
    options: &Options,
) -> Result<Answer<Outcome>> {
    if options.expect.is_some() {
        return Err(invalid(
            "a new configuration has no revision; leave out --expect",
        ));
    }
    let files = new_sources::configuration(properties)?;
    create(sources, &sources.paths.main, &files, options)
}

/// Writes an extension or an external file in the base's format, and adds it to the base's snapshot.
pub fn new_addition(
    sources: &Sources<'_>,
    what: Addition,
    folder: &Path,
    properties: &[String],
    options: &Options,
) -> Result<Answer<Outcome>> {
    let (_lock, notes) = lock_sources(sources.store, &sources.paths, sources.progress)?;
    let trial = sources.begin(options)?;
    let mut remarks = Remarks {
        notes,
        ..Remarks::default()
    };
    let mut editing = Editing {
        snapshot: trial.before(),
        draft: &mut Draft::over(trial.locations().to_vec()),
        remarks: &mut remarks,
        is_forced: options.force,
        target: None,
    };
    let (layer_name, files) = new_sources::addition(&mut editing, what, properties)?;
    let name = trial.before().name().to_owned();
    drop(trial);

    let mut paths = sources.paths.clone();
    paths.extensions.push(folder.to_owned());
    let mut answer = create(
        &Sources {
            paths,
            snapshot: Some(&name),
            ..*sources
        },
        folder,
        &files,
        options,
    )?;
    for file in &mut answer.result.files {
        file.origin.clone_from(&layer_name);
    }
    answer.result.notes = remarks.notes;
    answer.result.adopted = remarks.adopted;
    answer.snapshot = name;
    Ok(answer)
}

fn create(
    sources: &Sources<'_>,
    folder: &Path,
    files: &[NewFile],
    options: &Options,
) -> Result<Answer<Outcome>> {
    (sources.check_root)(folder)?;
    let mut changes = Changes::new();
    for file in files {
        let change = FileChange {
            after: Some(file.text.as_bytes().into()),
            ..FileChange::default()
        };
        changes.insert(
            SourceFile {
                layer: 0,
                path: file.path.clone(),
            },
            change,
        );
    }
    let mut outcome = Outcome::default();
    let mut name = String::new();
    if !options.dry_run {
        create_folder(folder, files)?;
        let trial = sources.begin(&Options::default())?;
        trial.before().name().clone_into(&mut name);
        trial.revision().clone_into(&mut outcome.revision);
        outcome.applied = true;
    }
    (outcome.files, outcome.diff) = describe(&changes, |_| name.clone());
    Ok(Answer {
        snapshot: name,
        result: outcome,
        stale: None,
    })
}
