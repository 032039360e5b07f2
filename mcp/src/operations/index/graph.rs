//! `graph`.

use std::path::{Path, PathBuf};

use clap::Args;
use onecarta_query::graph::{Graph, GraphOptions, graph};
use onecarta_query::picture::{PictureFormat, graph_picture};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::picture::write_picture;
use crate::operation::{Call, CommandCall, Effect, Group, Operation, Status, one_or_many};

pub fn operation() -> Operation {
    Operation::new("graph", Group::Index, Effect::Reads, run)
        .reads_snapshot()
        .on_command_line(command)
}

/// Show how an object is linked to others, or the shortest path between two with its query
///
/// Use it to learn the data model around an object, or how to join two tables. Example: `{"name":
/// "Документ.Продажа", "to": "Справочник.Банки"}`
#[derive(Args, Deserialize, JsonSchema)]
struct GraphOf {
    /// Such as Документ.Продажа
    name: String,

    /// Give the shortest path to this object, and the joins that follow it
    #[arg(long, value_name = "NAME")]
    to: Option<String>,

    /// Follow this many links, up to 5 [default: 1]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,

    /// Only these links: type, register_records, based_on, owner
    #[arg(long, value_delimiter = ',')]
    #[serde(default, deserialize_with = "one_or_many")]
    how: Vec<String>,

    /// Also give a picture as Mermaid's text
    #[arg(long)]
    #[serde(default)]
    mermaid: bool,
}

fn run(asked: GraphOf, call: &Call) -> Result<Answer<Graph>> {
    let options = GraphOptions {
        to: asked.to.as_deref(),
        depth: asked.depth,
        hows: &asked.how,
    };
    let mut answer = call.answer(|snapshot| graph(snapshot, &asked.name, options))?;
    answer.result.mermaid = asked.mermaid.then(|| answer.result.to_mermaid());
    Ok(answer)
}

#[derive(Args)]
struct GraphCommand {
    #[command(flatten)]
    graph: GraphOf,

    /// Draw it into this .svg, .png, .mmd or .md file; the last two get Mermaid's text
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

fn command(asked: GraphCommand, call: &CommandCall) -> Result<Status> {
    let answer = run(asked.graph, call)?;
    match &asked.picture {
        Some(file) if answer.result.total > 0 => write_picture(
            file,
            &picture(&answer.result, file)?,
            &answer.result.name,
            &answer,
            call,
        ),
        _ => Ok(call.print(&answer)),
    }
}

fn picture(graph: &Graph, file: &Path) -> Result<Vec<u8>> {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("mmd" | "mermaid") => Ok(graph.to_mermaid().into_bytes()),
        Some("md") => Ok(format!("```mermaid\n{}```\n", graph.to_mermaid()).into_bytes()),
        Some("svg") => graph_picture(graph, PictureFormat::Svg),
        Some("png") => graph_picture(graph, PictureFormat::Png),
        _ => {
            let file = file.display();
            let message = format!(
                "cannot tell what to draw into {file}; end its name with .svg, .png, .mmd or .md"
            );
            Err(Failure::new(Code::InvalidArgument, message))
        }
    }
}
