//! `rights`.

use clap::Args;
use onecarta_query::rights::{Grants, RightsOptions, rights};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("rights", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// List which roles may do what with a thing, or all that a role may do, with row conditions
///
/// Use it for "who may post this" or "what does this role allow". Example: `{"name":
/// "Документ.Продажа", "right": "Posting"}`
#[derive(Args, Deserialize, JsonSchema)]
struct RightsOf {
    /// An object, a field, a command or a role
    #[arg(value_name = "NAME|ROLE")]
    name: String,

    /// Only this right, such as Posting or Чтение
    #[arg(long)]
    right: Option<String>,

    /// Only this role's rights on the thing
    #[arg(long)]
    role: Option<String>,
}

fn run(asked: RightsOf, call: &Call) -> Result<Answer<Grants>> {
    let options = RightsOptions {
        right: asked.right.as_deref(),
        role: asked.role.as_deref(),
    };
    call.answer(|snapshot| rights(snapshot, &asked.name, options))
}
