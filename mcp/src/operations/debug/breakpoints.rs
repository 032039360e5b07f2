//! The tools that say where to stop.

use onecarta_debugger::{Breakpoint, Errors, Location, Wish};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::operation::{AsJson, Effect, Group, InputPath, Operation, ToolCall, one_or_many};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only(
            "debug_set_breakpoint",
            Group::Debug,
            Effect::DrivesClient,
            set,
        ),
        Operation::tool_only(
            "debug_clear_breakpoints",
            Group::Debug,
            Effect::DrivesClient,
            clear,
        ),
        Operation::tool_only(
            "debug_stop_on_errors",
            Group::Debug,
            Effect::DrivesClient,
            on_errors,
        ),
    ]
}

/// Set a breakpoint on a method, or on a file's line
///
/// Use it after a deploy, since lines are those that the base has. Example: `{"method":
/// "Ценообразование.СуммаСтроки", "condition": "Цена > 100"}`
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Set {
    /// It stops at the method's first statement, or at `line` of its module
    method: String,
    /// The extension whose method it is
    #[serde(rename = "in")]
    layer: String,
    /// A module's file, in place of `method`
    file: String,
    line: Option<u32>,
    /// A BSL expression
    condition: String,
    /// A text to log in place of stopping, with expressions in braces
    log: String,
}

fn given(text: String) -> Option<String> {
    Some(text).filter(|text| !text.trim().is_empty())
}

fn set(asked: Set, call: &ToolCall) -> Result<AsJson<Breakpoint>> {
    let location = match (given(asked.method), given(asked.file), asked.line) {
        (Some(name), None, line) => Location::Method {
            name,
            line,
            layer: given(asked.layer),
        },
        (None, Some(file), Some(line)) => {
            // A relative one may start at a source's root, and only a source's module is ever read.
            let path = std::path::PathBuf::from(file.replace('\\', "/"));
            if path.is_absolute() {
                InputPath::new(&path).allowed(call)?;
            }
            Location::File { path, line }
        }
        _ => {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give `method`, or `file` and `line`",
            ));
        }
    };
    let wish = Wish {
        location,
        condition: given(asked.condition),
        log: given(asked.log),
    };
    if call.state.is_read_only && (wish.condition.is_some() || wish.log.is_some()) {
        return Err(Failure::new(
            Code::Refused,
            "the server is read-only, and the expressions of `condition` and `log` may change a base; leave them out",
        ));
    }
    call.state
        .debuggers
        .find(call.account())?
        .debugger
        .set_breakpoint(wish)
        .map(AsJson)
}

/// Clear breakpoints, and list those that are left
///
/// Use it with no ids to clear them all. Example: `{"ids": [3]}`
#[derive(Deserialize, JsonSchema)]
struct Clear {
    #[serde(default)]
    ids: Vec<u32>,
}

#[derive(Serialize, JsonSchema)]
struct Left {
    breakpoints: Vec<Breakpoint>,
}

fn clear(asked: Clear, call: &ToolCall) -> Result<AsJson<Left>> {
    let debugger = &call.state.debuggers.find(call.account())?.debugger;
    let known: Vec<u32> = debugger.breakpoints().iter().map(|one| one.id).collect();
    if let Some(unknown) = asked.ids.iter().find(|id| !known.contains(id)) {
        return Err(
            Failure::new(Code::NotFound, format!("there is no breakpoint {unknown}"))
                .suggesting(known.iter().map(u32::to_string).collect()),
        );
    }
    debugger.replace_breakpoints(
        |one| asked.ids.is_empty() || asked.ids.contains(&one.id),
        &[],
    )?;
    Ok(AsJson(Left {
        breakpoints: debugger.breakpoints(),
    }))
}

/// Say what to do when code raises an error, even one that it catches
///
/// Use it to find where an error comes from. Example: `{"containing": ["Деление на 0"]}`
#[derive(Deserialize, JsonSchema)]
struct OnErrors {
    #[serde(default)]
    mode: Mode,
    /// Stop only if the error's text has one of these
    #[serde(default, deserialize_with = "one_or_many")]
    containing: Vec<String>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(
    inline,
    description = "`note` goes on, and gives the stack to the UI action that shows the error"
)]
enum Mode {
    #[default]
    Stop,
    Note,
    Off,
}

#[derive(Serialize, JsonSchema)]
struct Chosen {
    mode: Mode,
}

fn on_errors(asked: OnErrors, call: &ToolCall) -> Result<AsJson<Chosen>> {
    call.state
        .debuggers
        .find(call.account())?
        .debugger
        .on_errors(match asked.mode {
            Mode::Stop => Errors::Stop(asked.containing),
            Mode::Note => Errors::Note,
            Mode::Off => Errors::Ignore,
        })?;
    Ok(AsJson(Chosen { mode: asked.mode }))
}
