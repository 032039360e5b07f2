//! `link`.

use clap::Args;
use onecarta_query::link::{Linked, link};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("link", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// Give the navigation links to a thing, or say what a link opens
///
/// Use it to tell a user where a thing is in the interface, or to open it. Example: `{"name":
/// "Справочник.Товары"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Link {
    /// An object, a form, a command, or an e1cib/ link
    #[arg(value_name = "NAME|LINK")]
    name: String,

    /// Make the data link open the row with this UUID
    #[arg(long)]
    uuid: Option<String>,
}

fn run(asked: Link, call: &Call) -> Result<Answer<Linked>> {
    call.answer(|snapshot| link(snapshot, &asked.name, asked.uuid.as_deref()))
}
