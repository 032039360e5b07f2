//! What a debugger tells of stopped code.

use std::fmt;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Breakpoint,
    Step,
    Error,
    /// It was paused, or was found stopped.
    Pause,
}

/// One side of a session, such as a thin client or its server side.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Thread {
    pub id: u32,
    pub name: String,
    pub stopped: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Stop {
    pub reason: Reason,
    pub thread: Thread,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breakpoint: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The innermost is first, and is number 0.
    pub frames: Vec<Frame>,
    /// Around the innermost frame's line.
    pub source: Vec<SourceLine>,
    pub locals: Vec<Variable>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Frame {
    pub method: String,
    /// Absent, with `file`, if the sources lack the module.
    pub origin: Option<String>,
    /// Relative to the root of `origin`.
    pub file: Option<String>,
    pub line: u32,
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SourceLine {
    pub line: u32,
    pub text: String,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Variable {
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub value: String,
    /// What gives its inside, until the code runs on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<u32>,
    /// How many items it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Why it could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scope {
    pub name: &'static str,
    pub reference: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Variables {
    pub variables: Vec<Variable>,
    /// On all pages.
    pub total: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(out, "{} ({file}:{})", self.method, self.line),
            None => write!(out, "{} (line {})", self.method, self.line),
        }
    }
}

impl Stop {
    /// `stopped at …`.
    pub fn headline(&self) -> String {
        let place = self
            .frames
            .first()
            .map_or("an unknown place".to_owned(), Frame::to_string);
        match &self.error {
            Some(error) => format!("stopped at {place}, on the error: {error}"),
            None => format!("stopped at {place}"),
        }
    }
}
