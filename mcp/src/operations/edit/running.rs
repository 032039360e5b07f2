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
use crate::operations::abridging::abridge;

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
