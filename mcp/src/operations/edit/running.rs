//! Running a transaction on the sources that a call means.

use std::path::Path;

use clap::Args;
use onecarta_editor::{Edit, Outcome, Sources};
use onecarta_indexer::read::SourcePaths;
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

use super::flags::Manner;
use crate::operation::{Call, Effect, Group, Operation, Whole};

/// A tool cannot be run again for a next page, so its answer is cut to these. The sources have
/// the rest.
const MOST_DIFF_BYTES: usize = 12_000;
const MOST_ENTRIES: usize = 30;

pub type Edited = Whole<Answer<Outcome>>;

pub fn editing<A>(name: &'static str, run: fn(A, &Call) -> Result<Edited>) -> Operation
where
    A: Args + DeserializeOwned + JsonSchema + Send + 'static,
{
    Operation::new(name, Group::Edit, Effect::WritesSources, run).reads_snapshot()
}

pub fn apply(edits: &[Edit], manner: Manner, call: &Call) -> Result<Edited> {
    on_own_sources(call, |sources| {
        onecarta_editor::apply(sources, edits, &manner.into())
    })
}

pub fn on_own_sources(
    call: &Call,
    transaction: impl FnOnce(&Sources<'_>) -> Result<Answer<Outcome>>,
) -> Result<Edited> {
    let (paths, snapshot) = call.sources_to_edit()?;
    on_sources(paths, snapshot.as_deref(), call, transaction)
}

pub fn on_sources(
    paths: SourcePaths,
    snapshot: Option<&str>,
    call: &Call,
    transaction: impl FnOnce(&Sources<'_>) -> Result<Answer<Outcome>>,
) -> Result<Edited> {
    let mut answer = transaction(&Sources {
        store: call.store(),
        paths,
        snapshot,
        check_root: &|root: &Path| call.check_editable(root),
        progress: &*call.progress(),
    })?;
    if call.is_tool() {
        abridge(&mut answer.result);
    }
    Ok(Whole(answer))
}

fn abridge(outcome: &mut Outcome) {
    let notes = &mut outcome.notes;
    shorten(&mut outcome.files, "files", notes);
    shorten(&mut outcome.changes, "changes", notes);
    shorten(&mut outcome.adopted, "adopted things", notes);
    shorten(&mut outcome.findings, "findings", notes);
    shorten(&mut outcome.uncertain, "uncertain places", notes);

    let diff = &mut outcome.diff;
    if diff.len() > MOST_DIFF_BYTES {
        let all_lines = diff.lines().count();
        let start = &diff[..diff.floor_char_boundary(MOST_DIFF_BYTES)];
        diff.truncate(start.rfind('\n').map_or(0, |line_end| line_end + 1));
        let kept = diff.lines().count();
        notes.push(format!(
            "the diff has {all_lines} lines, of which {kept} are given"
        ));
    }
}

fn shorten<T>(entries: &mut Vec<T>, what: &str, notes: &mut Vec<String>) {
    let count = entries.len();
    if count > MOST_ENTRIES {
        entries.truncate(MOST_ENTRIES);
        notes.push(format!(
            "there are {count} {what}, of which {MOST_ENTRIES} are listed"
        ));
    }
}
