//! `code`.

use clap::Args;
use onecarta_query::module_text::{ModuleText, module_text};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("code", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// Give the text of a method or a module, and of what intercepts it
///
/// Use it to read code without opening files. Example: `{"name": "ОбщийМодуль.Цены.Цена"}`
#[derive(Args, Deserialize, JsonSchema)]
struct CodeOf {
    /// Such as ОбщийМодуль.Цены.Цена or Справочник.Товары.МодульОбъекта
    name: String,

    /// Only these lines of its file, such as 10-40
    #[arg(long, value_name = "A-B")]
    lines: Option<String>,
}

fn run(asked: CodeOf, call: &Call) -> Result<Answer<ModuleText>> {
    let lines = asked.lines.as_deref().map(str::parse).transpose()?;
    call.with_code()?
        .answer(|snapshot| module_text(snapshot, &asked.name, lines))
}
