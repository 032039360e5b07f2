//! `edit new`.

use clap::{Args, ValueEnum};
use onecarta_editor::Addition;
use onecarta_indexer::read::SourcePaths;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::flags::Safeguards;
use super::running::{Edited, editing, on_own_sources, on_sources};
use crate::operation::{Call, Operation, OutputPath, one_or_many};

pub fn operation() -> Operation {
    editing("edit new", run)
}

/// Start new sources in a new or empty folder, and index them
///
/// Use it to begin a configuration, or an extension, processor or report for the snapshot's base.
/// Example: `{"what": "extension", "folder": "src/cfe", "properties": ["Name=Доработки",
/// "NamePrefix=Дор_"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct New {
    what: What,
    #[arg(value_name = "DIR")]
    folder: OutputPath,
    /// Name=… and the root's properties; a configuration also takes Format=configurator|edt and
    /// FormatVersion=2.10…2.21
    #[arg(value_name = "KEY=VALUE", required = true)]
    #[serde(deserialize_with = "one_or_many")]
    properties: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    safeguards: Safeguards,
}

#[derive(Clone, Copy, ValueEnum, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum What {
    Configuration,
    Extension,
    Processor,
    Report,
}

fn run(asked: New, call: &Call) -> Result<Edited> {
    let folder = asked.folder.allowed(call)?;
    let options = asked.safeguards.into();
    let what = match asked.what {
        What::Extension => Addition::Extension,
        What::Processor => Addition::Processor,
        What::Report => Addition::Report,
        What::Configuration => {
            call.refuse_source_flag()?;
            let name = call.new_snapshot_name(None)?;
            call.check_replaceable(name)?;
            return on_sources(SourcePaths::of(folder), name, call, |sources| {
                onecarta_editor::new_configuration(sources, &asked.properties, &options)
            });
        }
    };
    on_own_sources(call, |sources| {
        onecarta_editor::new_addition(sources, what, folder, &asked.properties, &options)
    })
}
