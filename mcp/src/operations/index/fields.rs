//! `fields`.

use clap::Args;
use onecarta_query::fields::{FieldList, fields};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("fields", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// List the fields of a dynamic list or of a report's data-composition schema
///
/// Use it to learn what a list or a report can select, filter and order by. Example: `{"name":
/// "Отчет.Продажи"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Fields {
    /// A form, a report, or a schema's template
    #[arg(value_name = "FORM|REPORT")]
    name: String,

    /// Which list, if the form has several; or a report's other schema
    list: Option<String>,
}

fn run(asked: Fields, call: &Call) -> Result<Answer<FieldList>> {
    call.answer(|snapshot| fields(snapshot, &asked.name, asked.list.as_deref()))
}
