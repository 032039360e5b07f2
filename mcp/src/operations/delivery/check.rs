//! `check --platform`. Its tool is apart from that of `check`, which needs no permission.

use onecarta_deploy::platform_check;
use onecarta_query::check::{Report, read_baseline};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::running::{OneBase, in_context};
use crate::operation::{Call, Effect, Group, InputPath, Operation};

pub fn operation() -> Operation {
    Operation::tool_only(
        "check_platform",
        Group::Deploy,
        Effect::ReadsBase,
        |asked: CheckPlatform, call| {
            check_on_platform(asked.base.name(), asked.baseline.as_ref(), call)
        },
    )
    .reads_snapshot()
    .may_take_long()
}

/// Run the Designer's own checks of modules, metadata and extensions
///
/// Use it after a deploy, for what only the platform can tell. Example: `{"background": true}`
#[derive(Deserialize, JsonSchema)]
struct CheckPlatform {
    #[serde(flatten)]
    base: OneBase,
    /// An earlier report, whose findings are accepted
    baseline: Option<InputPath>,
}

pub fn check_on_platform(
    base: Option<&str>,
    baseline: Option<&InputPath>,
    call: &Call,
) -> Result<Answer<Report>> {
    let accepted = match baseline {
        Some(file) => read_baseline(file.allowed(call)?)?,
        None => Vec::new(),
    };
    in_context(call, |context| {
        platform_check::check(context, base, &accepted)
    })
}
