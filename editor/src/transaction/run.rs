//! The steps of a transaction, in order.

use std::collections::BTreeSet;

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::{Progress, Rename, Trial};
use onecarta_query::code_name::layer_named;
use onecarta_query::diff::{Change, diff_among};
use onecarta_query::{Answer, Code, Failure, Result, has_all_code};

use super::companions::{self, Companions, is_companion};
use super::outcome::Outcome;
use super::sources::Sources;
use super::verdict::{
    ensure_harmless, listed, never_added, new_breaches, new_findings, settle_expected,
};
use crate::address::Address;
use crate::editing::{Editing, Remarks, ensure_unlocked};
use crate::edits::{adopt_needed, is_support_file, plan};
use crate::error::refused;
use crate::files::{Draft, Purpose, SourceFile, lock_sources};
use crate::request::{Edit, Options};
use crate::subject::Declared;

/// A usual field's name is in thousands of places.
const MOST_UNCERTAIN: usize = 200;

/// All of the edits, or none.
pub fn apply(sources: &Sources<'_>, edits: &[Edit], options: &Options) -> Result<Answer<Outcome>> {
    apply_with(sources, edits, options, &|_| Ok(Companions::default()))
}

/// `companions` is given the snapshot from before the edits, once these have passed their checks.
pub fn apply_with(
    sources: &Sources<'_>,
    edits: &[Edit],
    options: &Options,
    companions: &dyn Fn(&Snapshot) -> Result<Companions>,
) -> Result<Answer<Outcome>> {
    let (_lock, notes) = lock_sources(sources.store, &sources.paths, sources.progress)?;
    let mut remarks = Remarks {
        notes,
        ..Remarks::default()
    };
    let mut trial = sources.begin(options)?;
    if edits.iter().any(Edit::needs_code) && !has_all_code(trial.before()) {
        let name = trial.before().name().to_owned();
        drop(trial);
        let paths = SourcePaths {
            code: true,
            ..sources.paths.clone()
        };
        trial = sources
            .store
            .begin_trial(&paths, Some(&name), sources.progress)?;
        remarks.notes.push(
            "the snapshot now has the base's modules too, as after `onecarta index --code`"
                .to_owned(),
        );
    }
    let revision = trial.revision().to_owned();

    let mut draft = Draft::over(trial.locations().to_vec());
    for (number, edit) in (1..).zip(edits) {
        step(
            &mut trial,
            &mut draft,
            &mut remarks,
            edit,
            options,
            sources.progress,
        )
        .map_err(|mut failure| {
            if edits.len() > 1 {
                failure.message =
                    format!("edit {number} of the batch, `{edit}`: {}", failure.message);
            }
            failure
        })?;
    }
    if let Some(missing) = remarks.expected.first() {
        return Err(never_added(trial.current(), missing));
    }
    let breaches = new_breaches(&trial, &remarks)?;
    // A new thing harms only those whose names now resolve otherwise.
    let only_adds = edits.iter().all(|edit| matches!(edit, Edit::Add { .. }));
    let suspects = if only_adds {
        trial.changed_objects()
    } else {
        trial.affected_objects()
    };
    let findings = new_findings(&trial, suspects, &remarks, sources.progress)?;
    if !options.force {
        ensure_harmless(&remarks, &breaches, &findings)?;
    }
    remarks.notes.extend(
        breaches
            .iter()
            .map(|breach| format!("1C will refuse these sources: {breach}")),
    );

    let Companions {
        files,
        uncertain,
        notes,
    } = companions(trial.before())?;
    companions::add(&mut draft, files)?;
    remarks.uncertain.extend(uncertain);
    remarks.notes.extend(notes);

    let hidden = remarks.uncertain.len().saturating_sub(MOST_UNCERTAIN);
    if hidden > 0 {
        remarks.uncertain.truncate(MOST_UNCERTAIN);
        remarks.notes.push(format!(
            "{hidden} more uncertain places are not listed; `onecarta grep` finds those in modules"
        ));
    }
    let only_change = remarks.renamed_object.filter(|_| edits.len() == 1);
    let outcome = Outcome {
        revision,
        findings,
        changes: changes(&trial, only_change, sources.progress)?,
        notes: remarks.notes,
        uncertain: remarks.uncertain,
        adopted: remarks.adopted,
        conflicts: remarks.conflicts,
        ..Outcome::default()
    };
    let summary = listed(&edits.iter().map(Edit::to_string).collect::<Vec<_>>());
    sources.finish(
        trial,
        draft,
        outcome,
        options,
        Purpose::Edit { summary: &summary },
    )
}

fn step(
    trial: &mut Trial<'_>,
    draft: &mut Draft,
    remarks: &mut Remarks,
    edit: &Edit,
    options: &Options,
    progress: &dyn Progress,
) -> Result<()> {
    let (layer, edit) = match edit {
        Edit::In { layer, edit } => (Some(layer), &**edit),
        _ => (options.layer.as_ref(), edit),
    };
    let snapshot = trial.current();
    let target = layer.map(|name| layer_named(snapshot, name)).transpose()?;
    let is_forced = options.force;
    remarks.renamed_object = None;
    let planned = plan(
        &mut Editing {
            snapshot,
            draft,
            remarks,
            is_forced,
            target,
        },
        edit,
    );
    snapshot.check_lookups()?;
    planned?;
    settle_uses(remarks, options)?;

    // A renamed thing was named before, under its old name.
    let may_name_more = !matches!(edit, Edit::Rename { .. } | Edit::Remove { .. });
    // A stub may name more things in turn, and a path resolves only once its form is indexed.
    loop {
        let files = draft.take_recent();
        if files.is_empty() {
            return settle_expected(trial.current(), &mut remarks.expected);
        }
        let written: Vec<SourceFile> = files
            .iter()
            .map(|(layer, file)| SourceFile {
                layer: *layer,
                path: file.path.clone(),
            })
            .collect();
        ensure_all_unlocked(trial.current(), draft, &written)?;
        trial.lay_over(files, remarks.renamed_object.as_ref(), progress)?;
        if may_name_more {
            let snapshot = trial.current();
            adopt_needed(
                &mut Editing {
                    snapshot,
                    draft,
                    remarks,
                    is_forced,
                    target,
                },
                &written,
            )?;
        }
    }
}

fn settle_uses(remarks: &mut Remarks, options: &Options) -> Result<()> {
    let Some((name, places)) = remarks.uses.take() else {
        return Ok(());
    };
    let places: Vec<String> = places
        .iter()
        .map(|place| format!("{}:{}", place.file, place.line))
        .collect();
    if !options.force {
        return Err(refused(format!(
            "{name} is used in {}; change those first, or give --force",
            listed(&places)
        )));
    }
    remarks
        .notes
        .push(format!("{name} is still named in {}", listed(&places)));
    Ok(())
}

fn ensure_all_unlocked(snapshot: &Snapshot, draft: &Draft, files: &[SourceFile]) -> Result<()> {
    let format = draft.format(0);
    for file in files
        .iter()
        .filter(|file| file.layer == 0 && !is_support_file(format, &file.path))
    {
        if let Some(owner) = Declared::at(snapshot, &Address::of_file(format, &file.path))? {
            ensure_unlocked(snapshot, &owner)?;
        }
    }
    Ok(())
}

/// An object's rename is one change, however many others name the object.
fn changes(
    trial: &Trial<'_>,
    only_change: Option<Rename>,
    progress: &dyn Progress,
) -> Result<Vec<Change>> {
    let (before, after) = (trial.before(), trial.current());
    let Some(rename) = only_change else {
        let ids = trial.changed_objects().map(|ids| [ids, ids]);
        return Ok(diff_among(before, after, ids, progress)?.result.changes);
    };
    let old = BTreeSet::from_iter(
        before
            .find(rename.kind.tag(), &rename.old_name)?
            .map(|(id, _)| id),
    );
    let new = BTreeSet::from_iter(
        after
            .find(rename.kind.tag(), &rename.new_name)?
            .map(|(id, _)| id),
    );
    Ok(diff_among(before, after, Some([&old, &new]), progress)?
        .result
        .changes)
}

/// Takes back the last edit that has not been undone, unless one of its files has changed since.
pub fn undo(sources: &Sources<'_>, options: &Options) -> Result<Answer<Outcome>> {
    let (_lock, mut notes) = lock_sources(sources.store, &sources.paths, sources.progress)?;
    let Some(past) = sources.history()?.last()? else {
        return Err(Failure::new(
            Code::NotFound,
            "there is no edit of these sources to undo",
        ));
    };
    let mut trial = sources.begin(options)?;
    let mut draft = Draft::over(trial.locations().to_vec());
    let mut moves = Vec::new();
    for one in &past.files {
        if is_companion(&one.path) {
            companions::layer_of(&mut draft, &one.root);
        }
        let Some(layer) = draft
            .locations
            .iter()
            .position(|location| location.root == one.root)
        else {
            let root = onecarta_indexer::display_path(&one.root);
            return Err(refused(format!(
                "`{}` changed {root}, which the snapshot no longer has; index it again",
                past.summary
            )));
        };
        let file = SourceFile {
            layer: layer as u16,
            path: one.path.clone(),
        };
        let now = draft.peek(&file)?;
        if !one.was_left_as(now.as_deref()) {
            return Err(refused(format!(
                "{} has changed since `{}`, and undoing would lose that; take that change back first, or use version control",
                one.path, past.summary
            )));
        }
        draft.remember(&file, now);
        draft.put(&file, one.before.clone())?;
        moves.extend(
            one.moved_from
                .clone()
                .map(|path| (SourceFile { path, ..file }, one.path.clone())),
        );
    }
    for (file, from) in moves {
        draft.remember(&file, None).moved_from = Some(from);
    }
    notes.push(format!("this takes back `{}`", past.summary));
    let revision = trial.revision().to_owned();
    let mut laid = draft.take_recent();
    laid.retain(|(_, file)| !is_companion(&file.path));
    trial.lay_over(laid, None, sources.progress)?;
    let outcome = Outcome {
        revision,
        notes,
        changes: changes(&trial, None, sources.progress)?,
        ..Outcome::default()
    };
    sources.finish(
        trial,
        draft,
        outcome,
        options,
        Purpose::Undo { entry: past.entry },
    )
}
