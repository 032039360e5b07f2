//! `grep`.

use clap::Args;
use onecarta_query::grep::{GrepOptions, Matches, grep};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("grep", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// Find lines of module text, in any letter case
///
/// Use it for a message or another text in code; for a name, metadata_usages is more exact.
/// Example: `{"pattern": "Недостаточно товара"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Grep {
    /// The text to look for
    pattern: String,

    /// The pattern is a regular expression
    #[arg(long)]
    #[serde(default)]
    regex: bool,

    /// Only in this object, form, module, method or extension
    #[arg(long = "in", value_name = "NAME")]
    #[serde(rename = "in")]
    within: Option<String>,
}

fn run(asked: Grep, call: &Call) -> Result<Answer<Matches>> {
    let options = GrepOptions {
        is_regex: asked.regex,
        within: asked.within.as_deref(),
    };
    call.with_code()?
        .answer(|snapshot| grep(snapshot, &asked.pattern, options))
}
