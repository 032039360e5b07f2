//! `query`.

use std::io::Read;

use clap::Args;
use onecarta_indexer::disk::decode_text;
use onecarta_indexer::language::MAX_QUERY_BYTES;
use onecarta_query::query::{CheckedQuery, query};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, CommandCall, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("query", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .on_command_line(command)
}

/// Check a 1C query against the metadata, and type its columns; it is not run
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
        asked.text = standard_input()?;
    }
    run(asked, call)
}

fn standard_input() -> Result<String> {
    let unreadable = |cause: &str| {
        Failure::new(
            Code::InvalidArgument,
            format!("cannot read the query from standard input: {cause}"),
        )
    };
    let mut bytes = Vec::new();
    let mut input = std::io::stdin().take(MAX_QUERY_BYTES as u64 + 1);
    input
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(&error.to_string()))?;
    if bytes.len() > MAX_QUERY_BYTES {
        return Err(unreadable(&format!(
            "it is longer than the limit of {} MiB",
            MAX_QUERY_BYTES >> 20
        )));
    }
    match decode_text(&bytes) {
        Some(text) => Ok(text.into_owned()),
        None => Err(unreadable("it is not in UTF-8; save it as UTF-8")),
    }
}
