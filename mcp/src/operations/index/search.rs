//! `search`.

use clap::Args;
use onecarta_indexer::model::Kind;
use onecarta_query::search::{DEFAULT_LIMIT, Hits, SearchOptions};
use onecarta_query::{Answer, Result};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("search", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// Find objects, members, methods and notes by words, in any word form
///
/// Use it first when you do not know a thing's name; everyday words work too. Example: `{"query":
/// "долги покупателей"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Search {
    /// Words of a name, a synonym or a description
    #[arg(required = true, value_name = "WORDS")]
    #[serde(deserialize_with = "one_text")]
    #[schemars(with = "String")]
    query: Vec<String>,

    /// Only things of this kind; Russian and plural words work too
    #[arg(long)]
    #[serde(default)]
    #[schemars(schema_with = "kinds")]
    kind: Option<String>,

    /// The most hits to give
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    #[serde(default = "default_limit")]
    limit: usize,
}

/// A shell splits the words, and a tool gets them as one text.
fn one_text<'de, D: Deserializer<'de>>(text: D) -> std::result::Result<Vec<String>, D::Error> {
    Ok(vec![String::deserialize(text)?])
}

fn default_limit() -> usize {
    DEFAULT_LIMIT
}

fn kinds(_: &mut SchemaGenerator) -> Schema {
    let tags: Vec<_> = Kind::ALL.iter().map(|kind| kind.tag()).collect();
    json_schema!({"type": "string", "enum": tags})
}

fn run(asked: Search, call: &Call) -> Result<Answer<Hits>> {
    let options = SearchOptions {
        kind: asked.kind.as_deref(),
        limit: asked.limit,
    };
    call.answer(|snapshot| {
        call.notes()
            .search(snapshot, &asked.query.join(" "), options)
    })
}
