//! `xsd`.

use clap::Args;
use onecarta_editor::xsd::{Exported, export};
use onecarta_indexer::{display_path, write_advice};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, Effect, Group, Operation, OutputPath, Whole};

/// A tool gives a longer schema only as a file.
const MOST_TOOL_BYTES: usize = 40_000;

pub fn operation() -> Operation {
    Operation::new("xsd", Group::Index, Effect::WritesFiles, run).reads_snapshot()
}

/// Give an XDTO package as an XML Schema, with what a schema cannot say of it
///
/// Use it to hand a format to another system. Example: `{"name": "ПакетXDTO.Обмен"}`
#[derive(Args, Deserialize, JsonSchema)]
struct Xsd {
    name: String,
    /// Write it into this file instead
    #[arg(long, short, value_name = "FILE")]
    output: Option<OutputPath>,
}

fn run(asked: Xsd, call: &Call) -> Result<Whole<Answer<Exported>>> {
    let mut answer = call.answer(|snapshot| export(snapshot, &asked.name))?;
    let size = answer.result.text.len();
    if let Some(output) = &asked.output {
        let file = output.allowed(call)?;
        std::fs::write(file, std::mem::take(&mut answer.result.text)).map_err(|error| {
            Failure::of_file(
                &error,
                format!(
                    "cannot write {}: {error}; {}",
                    display_path(file),
                    write_advice(&error)
                ),
            )
        })?;
    } else if call.is_tool() && size > MOST_TOOL_BYTES {
        let message = format!(
            "the schema has {size} bytes; give `output`, or read its types with metadata_show"
        );
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    Ok(Whole(answer))
}
