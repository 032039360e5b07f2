//! `edit apply` and `undo`.

use std::path::PathBuf;

use clap::Args;
use onecarta_editor::{Step, batch_of, read_batch};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::flags::{Manner, Safeguards};
use super::running::{Edited, apply, editing, on_own_sources};
use crate::console::read_input;
use crate::operation::{Call, CommandCall, Operation};

const MAX_BATCH_BYTES: usize = 16 << 20;

pub fn operations() -> Vec<Operation> {
    vec![
        editing("edit apply", run).on_command_line(command),
        editing("edit undo", undo),
    ]
}

/// Make several edits as one transaction, which is checked at its end
///
/// Use it for edits that need each other, such as a register and its recorder. Example: `{"edits":
/// [{"add": "Справочник.Марки"}, {"add": "Справочник.Товары.Реквизит.Марка", "properties":
/// ["Type=CatalogRef.Марки"]}]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Batch {
    /// Each has one verb, whose value is the thing's name, and that verb's arguments
    #[arg(skip)]
    edits: Vec<Step>,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn run(asked: Batch, call: &Call) -> Result<Edited> {
    apply(&batch_of(asked.edits)?, asked.manner, call)
}

#[derive(Args)]
struct BatchInFile {
    /// A list of edits in YAML or JSON, or - for standard input
    #[arg(value_name = "FILE|-")]
    file: PathBuf,
    #[command(flatten)]
    batch: Batch,
}

fn command(asked: BatchInFile, call: &CommandCall) -> Result<Edited> {
    let text = read_input(&asked.file, "the batch", MAX_BATCH_BYTES)?;
    apply(&read_batch(&text)?, asked.batch.manner, call)
}

/// Take back the last edit, unless one of its files has changed since
///
/// Use it again to go further back. Example: `{}`
#[derive(Args, Deserialize, JsonSchema)]
struct Undo {
    #[command(flatten)]
    #[serde(flatten)]
    safeguards: Safeguards,
}

fn undo(asked: Undo, call: &Call) -> Result<Edited> {
    on_own_sources(call, |sources| {
        onecarta_editor::undo(sources, &asked.safeguards.into())
    })
}
