//! The tools that look at stopped code.

use onecarta_debugger::{Frame, Scope, Variable, Variables};
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::operation::{AsJson, Effect, Group, Operation, ToolCall, Whole};

const USUAL_PAGE: usize = 50;
const LARGEST_PAGE: usize = 200;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only("debug_stack", Group::Debug, Effect::ReadsBase, stack),
        Operation::tool_only("debug_scopes", Group::Debug, Effect::ReadsBase, scopes),
        Operation::tool_only(
            "debug_variables",
            Group::Debug,
            Effect::ReadsBase,
            variables,
        ),
        Operation::tool_only(
            "debug_evaluate",
            Group::Debug,
            Effect::ChangesBase,
            evaluate,
        ),
    ]
}

/// Give the frames of stopped code, the innermost first
///
/// Use it for another thread than the one that a stop has shown. Example: `{}`
#[derive(Deserialize, JsonSchema)]
struct StackOf {
    /// [default: the one that stopped last]
    thread: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct Stack {
    frames: Vec<Frame>,
}

fn stack(asked: StackOf, call: &ToolCall) -> Result<AsJson<Stack>> {
    Ok(AsJson(Stack {
        frames: call
            .state
            .debuggers
            .find(call.account())?
            .debugger
            .stack(asked.thread)?,
    }))
}

/// Give the references of a frame's local variables and of its module's
///
/// Use it before debug_variables. Example: `{"frame": 1}`
#[derive(Deserialize, JsonSchema)]
struct ScopesOf {
    /// 0 is the innermost
    #[serde(default)]
    frame: usize,
    thread: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct Scopes {
    scopes: Vec<Scope>,
}

fn scopes(asked: ScopesOf, call: &ToolCall) -> Result<AsJson<Scopes>> {
    Ok(AsJson(Scopes {
        scopes: call
            .state
            .debuggers
            .find(call.account())?
            .debugger
            .scopes(asked.thread, asked.frame)?,
    }))
}

/// Give a page of a scope's variables, or of a value's properties or items
///
/// Use it on a `reference` that a stop or another answer gave. Example: `{"reference": 4}`
#[derive(Deserialize, JsonSchema)]
struct VariablesOf {
    reference: u32,
    #[serde(default)]
    offset: usize,
    /// [default: 50]
    limit: Option<usize>,
}

fn variables(asked: VariablesOf, call: &ToolCall) -> Result<Whole<Variables>> {
    let count = asked.limit.unwrap_or(USUAL_PAGE).clamp(1, LARGEST_PAGE);
    call.state
        .debuggers
        .find(call.account())?
        .debugger
        .variables(asked.reference, asked.offset, count)
        .map(Whole)
}

/// Evaluate a BSL expression in stopped code; it may change the base
///
/// Use it for what the variables do not show. Example: `{"expression": "Товары.Количество()"}`
#[derive(Deserialize, JsonSchema)]
struct Evaluate {
    expression: String,
    /// 0 is the innermost
    #[serde(default)]
    frame: usize,
    thread: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct Evaluated {
    result: Variable,
}

fn evaluate(asked: Evaluate, call: &ToolCall) -> Result<AsJson<Evaluated>> {
    let result = call
        .state
        .debuggers
        .find(call.account())?
        .debugger
        .evaluate(asked.thread, asked.frame, &asked.expression)?;
    Ok(AsJson(Evaluated { result }))
}
