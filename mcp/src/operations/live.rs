//! The live extension: writing it out, and asking a base that publishes it.

use std::path::PathBuf;

use clap::Args;
use onecarta_driver::launch::base_snapshots;
use onecarta_driver::live::{
    self, Connection, DataEventLog, DataInfo, DataQuery, Installation, Live, Question,
};
use onecarta_platform::Access;
use onecarta_platform::secret::Login;
use onecarta_query::{Code, Result};

use crate::operation::{CommandCall, Effect, Group, Operation, Render, ToolCall, Whole};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::heading("live", "Prepare a base to answer queries over HTTP"),
        Operation::command_only("live export", Effect::WritesFiles, export),
        question::<DataQuery>().validates(),
        question::<DataEventLog>().validates(),
        question::<DataInfo>(),
    ]
}

/// Write the extension, fitted to the snapshot's base, and print how to load and publish it
#[derive(Args)]
struct Export {
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

fn export(asked: Export, call: &CommandCall) -> Result<Whole<Installation>> {
    let exported = call.read(|snapshot| live::export(snapshot, &asked.folder))?;
    Ok(Whole(Installation::of(exported)))
}

fn question<Q: Question<Output: Render>>() -> Operation {
    Operation::tool_only(Q::NAME, Group::Live, Effect::ReadsBase, ask::<Q>)
        .reads_snapshot()
        .keeps_pages()
}

/// It is checked against the snapshot that is asked for, else the one remembered for that base,
/// else the server's own.
fn ask<Q: Question>(asked: Q, call: &ToolCall) -> Result<Whole<Live<Q::Output>>> {
    let place = asked.place();
    let check_folder = |folder: &_| call.check_base_folder(folder);
    let access = Access::find(
        &place.base_url,
        Login::default(),
        call.credentials().as_ref(),
        &check_folder,
    )?;
    let name = match &call.snapshot {
        Some(name) => Some(name.clone()),
        None => base_snapshots::remembered(call.store(), &access.target)?,
    };
    let snapshot = match call.own_snapshot_named(name.as_deref()) {
        Err(failure) if failure.code == Code::NoSnapshot && name.is_none() => None,
        opened => Some(opened?),
    };
    let mut connection = Connection::open(access, place.patience())?;
    asked
        .ask(&mut connection, snapshot.as_ref(), call.validates)
        .map(Whole)
}
