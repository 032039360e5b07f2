//! `usages`.

use clap::Args;
use onecarta_query::usages::{Usages, usages};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("usages", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// List what uses an object, a field or a method
#[derive(Args, Deserialize, JsonSchema)]
struct UsagesOf {
    /// Such as Справочник.Товары.Артикул
    name: String,
}

fn run(asked: UsagesOf, call: &Call) -> Result<Answer<Usages>> {
    call.answer(|snapshot| usages(snapshot, &asked.name))
}
