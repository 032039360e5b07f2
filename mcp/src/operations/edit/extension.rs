//! `edit adopt`, `intercept` and `refresh`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use onecarta_editor::{Edit, Way};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::flags::Manner;
use super::running::{Edited, apply, editing};
use crate::operation::{Call, Operation, one_or_many};

pub fn operations() -> Vec<Operation> {
    vec![
        editing("edit adopt", adopt),
        editing("edit intercept", intercept),
        editing("edit refresh", refresh),
    ]
}

/// Adopt the base's objects, members or forms into an extension, with all that they need
///
/// Use it only to adopt with no change: any edit with `in` adopts by itself. Example: `{"names":
/// ["Справочник.Товары"], "in": "Доработки"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Adopt {
    #[arg(value_name = "NAME", required = true)]
    #[serde(deserialize_with = "one_or_many")]
    names: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn adopt(asked: Adopt, call: &Call) -> Result<Edited> {
    let edits: Vec<Edit> = asked
        .names
        .into_iter()
        .map(|name| Edit::Adopt { name })
        .collect();
    apply(&edits, asked.manner, call)
}

/// Give an extension a procedure for a base's method or event, with the right heading
///
/// Use it before edit_method, which then fills the procedure in. Example: `{"name":
/// "Документ.Продажа.МодульОбъекта.ПередЗаписью", "way": "after", "in": "Доработки"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Intercept {
    /// METHOD, FORM.EVENT, FORM.ELEMENT.EVENT or FORM.Command.X
    name: String,
    #[arg(value_parser = way_parser())]
    way: Way,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn way_parser() -> impl TypedValueParser<Value = Way> {
    PossibleValuesParser::new(["before", "after", "instead", "change"]).map(|word| match &*word {
        "before" => Way::Before,
        "after" => Way::After,
        "instead" => Way::Instead,
        _ => Way::Change,
    })
}

fn intercept(asked: Intercept, call: &Call) -> Result<Edited> {
    apply(
        &[Edit::Intercept {
            name: asked.name,
            way: asked.way,
        }],
        asked.manner,
        call,
    )
}

/// Carry an extension's forms, controlled properties and changed methods over to an updated base
///
/// Use it after a vendor's update, and then look through `conflicts`. Example: `{"in":
/// "Доработки"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Refresh {
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn refresh(asked: Refresh, call: &Call) -> Result<Edited> {
    apply(&[Edit::Refresh], asked.manner, call)
}
