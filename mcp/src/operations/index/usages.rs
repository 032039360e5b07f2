//! `usages`.

use clap::Args;
use onecarta_query::usages::{Usages, usages_by};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation, one_or_many};

pub fn operation() -> Operation {
    Operation::new("usages", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// List what uses an object, a field or a method
///
/// Use it before you change or remove a thing, to see what depends on it. Example: `{"name":
/// "Справочник.Товары", "how": ["subscription"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct UsagesOf {
    /// Such as Справочник.Товары.Артикул
    name: String,

    /// Only in these ways: type, owner, based_on, register_records, subscription, subsystem, role,
    /// option, form_element, list, schema, code and others
    #[arg(long, value_delimiter = ',')]
    #[serde(default, deserialize_with = "one_or_many")]
    how: Vec<String>,
}

fn run(asked: UsagesOf, call: &Call) -> Result<Answer<Usages>> {
    call.answer(|snapshot| usages_by(snapshot, &asked.name, &asked.how))
}
