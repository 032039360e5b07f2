//! The extension's checks on the demo base, for `doctor --live`.

use std::time::Duration;

use onecarta_platform::{Access, Target};
use onecarta_query::{Code, Failure, Result};
use serde_json::{Value, json};

use super::check::Check;
use crate::live::Connection;
use crate::named::has;

const PATIENCE: Duration = Duration::from_secs(120);

/// A check's `tool` is one of the extension's, or else a method of the protocol.
pub fn run_checks(url: &str) -> Result<Vec<Check>> {
    let mut checks: Vec<Check> = serde_json::from_str(include_str!("extension.json"))
        .map_err(|error| Failure::new(Code::Internal, error.to_string()))?;
    let mut connection = Connection::open(
        Access {
            target: Target::Web(format!("{url}/")),
            logins: Vec::new(),
        },
        PATIENCE,
    )?;
    for check in &mut checks {
        let result: Result<Value> = match check.tool.as_str() {
            method @ ("initialize" | "tools/list") => connection.request(method, &check.arguments),
            tool => connection.call(tool, &check.arguments),
        };
        check.passed = result.is_ok() == check.expected.get("error").is_none();
        check.result = result.unwrap_or_else(|failure| json!({"error": failure}));
        check.passed &= has(&check.result, &check.expected);
        // The log names the machine's user, and the report is to be shared.
        if let Some(events) = check.result.get_mut("events") {
            *events = Value::Null;
        }
    }
    Ok(checks)
}
