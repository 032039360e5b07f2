//! `show`.

use clap::Args;
use onecarta_query::show::{Description, show_sections};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation, one_or_many};

pub fn operation() -> Operation {
    Operation::new("show", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// Describe an object, a member, a virtual table or a method: fields, types, forms, vendor support
///
/// Use it before you write code or a query for a thing. For a large object, ask only for the
/// sections that you need. Example: `{"name": "Документ.Продажа", "sections": ["registers"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Show {
    /// Such as Справочник.Товары, Document.Sale.Customer, or a bare name
    name: String,

    /// Only these: fields, tables, values, forms, commands, templates, modules, help, properties or
    /// one by its name, registers, subscriptions, virtual_tables, recorders, writers
    #[arg(
        long = "section",
        alias = "sections",
        value_name = "SECTION",
        value_delimiter = ','
    )]
    #[serde(default, deserialize_with = "one_or_many")]
    sections: Vec<String>,
}

fn run(asked: Show, call: &Call) -> Result<Answer<Description>> {
    call.answer(|snapshot| {
        let mut answer = show_sections(snapshot, &asked.name, &asked.sections)?;
        answer.result.memory = call.notes().on_thing(snapshot, &answer.result);
        Ok(answer)
    })
}
