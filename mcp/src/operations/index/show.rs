//! `show`.

use clap::Args;
use onecarta_query::show::{Description, show};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("show", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// Describe an object, a member or a method: fields, types, forms, vendor support
#[derive(Args, Deserialize, JsonSchema)]
struct Show {
    /// Such as Справочник.Товары, Document.Sale.Customer, or a bare name
    name: String,
}

fn run(asked: Show, call: &Call) -> Result<Answer<Description>> {
    call.answer(|snapshot| {
        let mut answer = show(snapshot, &asked.name)?;
        answer.result.memory = call.notes().on_thing(snapshot, &answer.result);
        Ok(answer)
    })
}
