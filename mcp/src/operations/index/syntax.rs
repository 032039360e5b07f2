//! `syntax`.

use clap::Args;
use onecarta_platform::help::installed_help;
use onecarta_query::syntax::{Syntax, SyntaxName, syntax};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("syntax", Group::Index, Effect::Reads, run).accepts_source()
}

/// Describe a function, a type or a member of the 1C platform
///
/// Use it when you are unsure of a platform call's parameters, result or availability. Example:
/// `{"name": "ТаблицаЗначений.НайтиСтроки"}`
#[derive(Args, Deserialize, JsonSchema)]
struct SyntaxOf {
    /// Such as СтрНайти, ТаблицаЗначений or CatalogManager.FindByCode
    name: String,
}

fn run(asked: SyntaxOf, _: &Call) -> Result<Answer<Syntax>> {
    let help = installed_help(SyntaxName::parse(&asked.name)?);
    syntax(&asked.name, help.pages, help.notes)
}
