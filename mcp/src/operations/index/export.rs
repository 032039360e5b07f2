//! `export`. The command prints the model, and the tool writes it to a file.

use clap::Args;
use onecarta_indexer::display_path;
use onecarta_query::export::{export, export_to_file};
use onecarta_query::{Result, stale};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::console::say;
use crate::operation::{
    AsJson, CommandCall, Effect, Group, Operation, OutputPath, Status, ToolCall,
};

pub fn command() -> Operation {
    Operation::command_only("export", Effect::Reads, print)
}

pub fn tool() -> Operation {
    Operation::tool_only("metadata_export", Group::Index, Effect::WritesFiles, write)
        .reads_snapshot()
        .may_take_long()
}

/// Print the whole model as JSON Lines, sorted by name
#[derive(Args)]
struct Print {}

fn print(_: Print, call: &CommandCall) -> Result<Status> {
    let mut snapshot = call.own_snapshot()?;
    if call.is_asked_to_verify()
        && let Some(stale) = stale::stale(&snapshot)
    {
        say(&format!("Warning: {}.", stale.message));
    }
    let mut lines = call.output.lines();
    export(&mut snapshot, |record| lines.write(record))?;
    Ok(lines.finish())
}

/// Write the whole model into a new JSON Lines file
///
/// Use it to process the model with a script, not to read it. Example: `{"file": "model.jsonl"}`
#[derive(Deserialize, JsonSchema)]
struct Export {
    file: OutputPath,
}

#[derive(Serialize, JsonSchema)]
struct Exported {
    snapshot: String,
    file: String,
    records: usize,
}

fn write(asked: Export, call: &ToolCall) -> Result<AsJson<Exported>> {
    let file = asked.file.allowed(call)?;
    let mut snapshot = call.own_snapshot()?;
    call.work
        .begin("Exporting", snapshot.info().counts.objects as usize);
    let records = export_to_file(&mut snapshot, file, &*call.progress())?;
    Ok(AsJson(Exported {
        snapshot: snapshot.name().to_owned(),
        file: display_path(file),
        records,
    }))
}
