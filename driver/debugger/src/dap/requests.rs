//! The requests that are understood, with the arguments that matter here.

use std::path::PathBuf;

use onecarta_platform::secret::Secret;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Envelope {
    pub seq: i64,
    #[serde(default)]
    pub command: String,
    #[serde(default)]
    pub arguments: Option<Value>,
}

#[derive(Deserialize)]
#[serde(
    tag = "command",
    content = "arguments",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum Request {
    Initialize {
        lines_start_at1: Option<bool>,
    },
    Launch(Start),
    Attach(Start),
    SetBreakpoints {
        source: Source,
        #[serde(default)]
        breakpoints: Vec<LineBreakpoint>,
    },
    SetFunctionBreakpoints {
        breakpoints: Vec<FunctionBreakpoint>,
    },
    SetExceptionBreakpoints {
        #[serde(default)]
        filters: Vec<String>,
        #[serde(default)]
        filter_options: Vec<FilterOption>,
    },
    ConfigurationDone {},
    Threads {},
    StackTrace {
        thread_id: u32,
        start_frame: Option<usize>,
        levels: Option<usize>,
    },
    Scopes {
        frame_id: usize,
    },
    Variables {
        variables_reference: u32,
        filter: Option<String>,
        start: Option<usize>,
        count: Option<usize>,
    },
    Evaluate {
        expression: String,
        frame_id: Option<usize>,
        context: Option<String>,
    },
    Continue {
        thread_id: u32,
    },
    Next {
        thread_id: u32,
    },
    StepIn {
        thread_id: u32,
    },
    StepOut {
        thread_id: u32,
    },
    Pause {},
    Disconnect {},
    Terminate {},
}

/// A launch configuration.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Start {
    /// A base's name or address.
    pub base: Option<String>,
    pub url: Option<String>,
    pub alias: Option<String>,
    /// The debug server's.
    pub password: Secret,
}

#[derive(Deserialize)]
pub struct Source {
    pub path: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LineBreakpoint {
    pub line: u32,
    pub condition: Option<String>,
    pub log_message: Option<String>,
}

#[derive(Deserialize)]
pub struct FunctionBreakpoint {
    pub name: String,
    pub condition: Option<String>,
}

#[derive(Deserialize)]
pub struct FilterOption {
    pub condition: Option<String>,
}
