//! `query`.

use std::path::Path;

use clap::Args;
use onecarta_indexer::language::MAX_QUERY_BYTES;
use onecarta_query::query::{CheckedQuery, query};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::console::read_input;
use crate::operation::{Call, CommandCall, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("query", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .on_command_line(command)
}

/// Check a 1C query against the metadata, and type its columns; it is not run
///
/// Use it on every query that you write. Example: `{"text": "ВЫБРАТЬ Т.Код ИЗ Справочник.Товары КАК
/// Т"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Query {
    /// The query's text
    #[arg(help = "The query's text, or - to read it from standard input")]
    text: String,
}

fn run(asked: Query, call: &Call) -> Result<Answer<CheckedQuery>> {
    call.answer(|snapshot| query(snapshot, &asked.text))
}

fn command(mut asked: Query, call: &CommandCall) -> Result<Answer<CheckedQuery>> {
    if asked.text == "-" {
        asked.text = read_input(Path::new("-"), "the query", MAX_QUERY_BYTES)?;
    }
    run(asked, call)
}
