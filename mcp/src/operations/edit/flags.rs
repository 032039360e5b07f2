//! The arguments that several edits share.

use clap::Args;
use onecarta_editor::{Options, Position};
use schemars::JsonSchema;
use serde::Deserialize;

// How a transaction is run.
#[derive(Args, Deserialize, JsonSchema)]
pub struct Safeguards {
    /// Give the diff and the findings, and write nothing
    #[arg(long)]
    #[serde(default)]
    dry_run: bool,
    /// Accept new errors
    #[arg(long)]
    #[serde(default)]
    force: bool,
    /// Refuse unless the sources are at this revision
    #[arg(long, value_name = "REVISION")]
    expect: Option<String>,
}

// The same, for an edit that may be made in an extension.
#[derive(Args, Deserialize, JsonSchema)]
pub struct Manner {
    /// The extension to edit, which adopts what the edit needs
    #[arg(long = "in", value_name = "EXTENSION")]
    #[serde(rename = "in")]
    layer: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    safeguards: Safeguards,
}

impl From<Manner> for Options {
    fn from(asked: Manner) -> Options {
        Options {
            layer: given(asked.layer),
            ..asked.safeguards.into()
        }
    }
}

impl From<Safeguards> for Options {
    fn from(asked: Safeguards) -> Options {
        Options {
            dry_run: asked.dry_run,
            force: asked.force,
            expect: given(asked.expect),
            layer: None,
        }
    }
}

// A place among siblings.
#[derive(Args, Deserialize, JsonSchema)]
pub struct Neighbour {
    /// The sibling that it follows
    #[arg(long, value_name = "SIBLING", conflicts_with = "before")]
    after: Option<String>,
    /// The sibling that it precedes
    #[arg(long, value_name = "SIBLING")]
    before: Option<String>,
}

impl Neighbour {
    pub fn within(self, parent: Option<String>) -> Position {
        Position {
            parent: given(parent),
            after: given(self.after),
            before: given(self.before),
        }
    }
}

/// Clients send an empty text for what they leave out.
pub fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.is_empty())
}
