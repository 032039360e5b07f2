//! `calls`.

use clap::Args;
use onecarta_query::calls::{Calls, Direction, calls};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation};

pub fn operation() -> Operation {
    Operation::new("calls", Group::Index, Effect::Reads, run).reads_snapshot()
}

/// List who calls a method, what it calls, or a chain of calls between two
///
/// Use it before you change a method's signature, or to trace how it is reached. Example:
/// `{"method": "ОбщийМодуль.Цены.Цена"}`
#[derive(Args, Deserialize, JsonSchema)]
struct CallsOf {
    /// Such as ОбщийМодуль.Цены.Цена
    #[serde(alias = "name")]
    method: String,

    /// List what it calls, not who calls it
    #[arg(long)]
    #[serde(default)]
    from: bool,

    /// Follow this many calls [default: 1]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,

    /// Give the shortest chain between it and this method
    #[arg(long, value_name = "METHOD")]
    to: Option<String>,
}

fn run(asked: CallsOf, call: &Call) -> Result<Answer<Calls>> {
    let depth = asked.depth.unwrap_or(1);
    let direction = match &asked.to {
        Some(_) if asked.depth.is_some() => {
            let message = "a chain is as long as it needs to be; leave out the depth";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        Some(other) => Direction::ChainTo(other),
        None if asked.from => Direction::Callees { depth },
        None => Direction::Callers { depth },
    };
    call.with_code()?
        .answer(|snapshot| calls(snapshot, &asked.method, direction))
}
