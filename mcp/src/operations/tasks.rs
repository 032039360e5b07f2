//! Following and stopping the work that `background: true` has started.

use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Effect, Group, Operation, ToolCall, Whole};
use crate::outcome::Reply;
use crate::state::TaskStatus;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only("task_status", Group::Index, Effect::Reads, status),
        Operation::tool_only("task_result", Group::Index, Effect::Reads, result).takes_offset(),
        Operation::tool_only("task_cancel", Group::Index, Effect::ChangesServer, cancel),
    ]
}

/// Tell how far a task is; background: true starts one
///
/// Use it until the task has ended. Example: `{"task_id": "1"}`
#[derive(Deserialize, JsonSchema)]
struct StatusOf {
    task_id: String,
}

fn status(asked: StatusOf, call: &ToolCall) -> Result<Whole<TaskStatus>> {
    Ok(Whole(
        call.state
            .tasks
            .find(&asked.task_id, call.account())?
            .status(),
    ))
}

/// Give a finished task's result
///
/// Use it once task_status says that the task has ended. Example: `{"task_id": "1"}`
#[derive(Deserialize, JsonSchema)]
struct ResultOf {
    task_id: String,
}

fn result(asked: ResultOf, call: &ToolCall) -> Result<Reply> {
    call.state
        .tasks
        .find(&asked.task_id, call.account())?
        .result(call.offset)
}

/// Ask a task to stop; it is cancelled once it has
///
/// Use it for work that you no longer need. Example: `{"task_id": "1"}`
#[derive(Deserialize, JsonSchema)]
struct Cancel {
    task_id: String,
}

fn cancel(asked: Cancel, call: &ToolCall) -> Result<Whole<TaskStatus>> {
    Ok(Whole(
        call.state
            .tasks
            .find(&asked.task_id, call.account())?
            .cancel(),
    ))
}
