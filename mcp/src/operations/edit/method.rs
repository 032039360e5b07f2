//! `edit method`.

use std::path::Path;

use clap::Args;
use onecarta_editor::Edit;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::flags::{Manner, Neighbour};
use super::running::{Edited, apply, editing};
use crate::console::read_input;
use crate::operation::{Call, CommandCall, Operation};

const MAX_METHOD_BYTES: usize = 16 << 20;

pub fn operation() -> Operation {
    editing("edit method", run).on_command_line(command)
}

/// Add one method to a module, or replace the one of that name
///
/// Use it instead of editing a module's file: the method and its callers are checked first.
/// Example: `{"name": "ОбщийМодуль.Цены.Наценка", "text": "Функция Наценка() Экспорт\n\tВозврат
/// 10;\nКонецФункции"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Method {
    /// Such as CommonModule.M.Method or Catalog.X.ObjectModule.Method
    name: String,
    /// The whole method
    #[arg(
        value_name = "FILE|-",
        help = "A file with the whole method, or - for standard input"
    )]
    text: String,
    #[command(flatten)]
    #[serde(flatten)]
    neighbour: Neighbour,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn run(asked: Method, call: &Call) -> Result<Edited> {
    let edit = Edit::Method {
        name: asked.name,
        text: asked.text,
        position: asked.neighbour.within(None),
    };
    apply(&[edit], asked.manner, call)
}

fn command(mut asked: Method, call: &CommandCall) -> Result<Edited> {
    asked.text = read_input(Path::new(&asked.text), "the method", MAX_METHOD_BYTES)?;
    run(asked, call)
}
