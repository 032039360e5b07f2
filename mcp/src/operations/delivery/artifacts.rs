//! `build` and `dump`.

use clap::Args;
use onecarta_deploy::Workplace;
use onecarta_deploy::artifacts::{self, Against, Made};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::running::delivering;
use crate::operation::{Call, Effect, InputPath, Operation, OutputPath, SourcePath, Whole};

pub fn operations() -> Vec<Operation> {
    vec![
        delivering("build", Effect::WritesFiles, build),
        delivering("dump", Effect::WritesFiles, dump),
    ]
}

// Where an external file's types are looked up.
#[derive(Args, Deserialize, JsonSchema)]
struct Types {
    /// For .epf and .erf, a named base that has their configuration [default: a scratch base with
    /// the snapshot's]
    #[arg(long)]
    base: Option<String>,
    /// Use an empty base, in which reference types are lost
    #[arg(long, conflicts_with = "base")]
    #[serde(default)]
    empty_base: bool,
}

impl Types {
    fn run(
        &self,
        call: &Call,
        work: impl FnOnce(Against<'_>, Workplace<'_>) -> Result<Made>,
    ) -> Result<Whole<Made>> {
        let sources = match call.sources_to_edit() {
            Err(failure) if call.snapshot.is_some() => return Err(failure),
            found => found.ok(),
        };
        let against = match (self.base.as_deref(), &sources) {
            (Some(name), _) if !name.is_empty() => Against::Base(call.store(), name),
            _ if self.empty_base => Against::Nothing,
            (_, Some((paths, _))) => Against::Sources(&paths.main),
            _ => Against::Unknown,
        };
        call.with_platform(|workplace| work(against, workplace))
            .map(Whole)
    }
}

/// Build a .cf, .cfe, .epf or .erf from sources, with the platform
///
/// Use it to hand over a file. Example: `{"folder": "src/cfe", "file": "build/Доработки.cfe"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Build {
    #[arg(value_name = "DIR")]
    folder: SourcePath,
    file: OutputPath,
    #[command(flatten)]
    #[serde(flatten)]
    types: Types,
}

fn build(asked: Build, call: &Call) -> Result<Whole<Made>> {
    let (folder, file) = (asked.folder.allowed(call)?, asked.file.allowed(call)?);
    asked.types.run(call, |against, workplace| {
        artifacts::build(folder, file, against, workplace)
    })
}

/// Turn a .cf, .cfe, .epf or .erf into sources in a new folder, with the platform
///
/// Use it to index or edit what came as a file. Example: `{"file": "Отчет.erf", "folder":
/// "src/erf"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Dump {
    file: InputPath,
    #[arg(value_name = "DIR")]
    folder: OutputPath,
    #[command(flatten)]
    #[serde(flatten)]
    types: Types,
}

fn dump(asked: Dump, call: &Call) -> Result<Whole<Made>> {
    let (file, folder) = (asked.file.allowed(call)?, asked.folder.allowed(call)?);
    asked.types.run(call, |against, workplace| {
        artifacts::dump(file, folder, against, workplace)
    })
}
