//! `edit grant` and `revoke`.

use clap::Args;
use onecarta_editor::Edit;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::flags::Manner;
use super::running::{Edited, apply, editing};
use crate::operation::{Call, Operation, one_or_many};

pub fn operations() -> Vec<Operation> {
    vec![editing("edit grant", grant), editing("edit revoke", revoke)]
}

/// Give a role rights on a thing, with the rights that they depend on
///
/// Use it after adding an object. Example: `{"role": "Кладовщик", "name": "Справочник.Товары",
/// "rights": ["@view"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Grant {
    role: String,
    name: String,
    /// Rights, or a preset: @view, @edit, @post, @all
    #[arg(value_name = "RIGHT|@PRESET", required = true)]
    #[serde(deserialize_with = "one_or_many")]
    rights: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn grant(asked: Grant, call: &Call) -> Result<Edited> {
    let edit = Edit::Grant {
        role: asked.role,
        name: asked.name,
        rights: asked.rights,
    };
    apply(&[edit], asked.manner, call)
}

/// Take rights on a thing from a role, with the rights that depend on them
///
/// Use it to narrow a role. Example: `{"role": "Кладовщик", "name": "Справочник.Товары", "rights":
/// ["Delete"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Revoke {
    role: String,
    name: String,
    /// Rights or presets; with none, all
    #[arg(value_name = "RIGHT|@PRESET")]
    #[serde(default, deserialize_with = "one_or_many")]
    rights: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    manner: Manner,
}

fn revoke(asked: Revoke, call: &Call) -> Result<Edited> {
    let edit = Edit::Revoke {
        role: asked.role,
        name: asked.name,
        rights: asked.rights,
    };
    apply(&[edit], asked.manner, call)
}
