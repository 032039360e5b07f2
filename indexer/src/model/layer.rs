//! The sources that a snapshot is stacked from, and the problems found in them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A position in the stack; the base is 0.
pub type LayerId = u16;

/// Why an extension exists. Extensions apply in this order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum Purpose {
    Patch,
    Customization,
    AddOn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LayerRole {
    Base,
    Extension(Purpose),
    /// External processors and reports.
    External,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    pub role: LayerRole,
    pub version: Option<String>,
}

/// Something wrong in a source file. It shrinks the snapshot and never stops a build.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Problem {
    pub layer: LayerId,
    /// Relative to the layer's root, with `/`.
    pub file: String,
    /// 1 when the whole file is at fault.
    pub line: u32,
    pub message: String,
    /// The full name of the thing affected, with English kind words.
    pub subject: String,
    pub kind: ProblemKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ProblemKind {
    /// A file is missing, damaged or contradicts another.
    #[default]
    File,
    /// An extension adopts what the base does not have.
    NotInBase,
    /// An earlier layer declares the same name.
    NameTaken,
    /// An extension was given without its base.
    NoBase,
    /// A kind that this release does not know.
    NewerKind,
}
