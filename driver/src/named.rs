//! All actions: visiting them, and running one by its name.

use std::sync::Arc;

use onecarta_query::Result;
use serde_json::Value;

use crate::evidence::RecordingStart;
use crate::session::{Action, Caller, Session};
pub use crate::step_actions::{Visitor, parse};
use crate::step_actions::{perform_step, perform_with_json, visit_steps};

pub fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<RecordingStart>();
    visit_steps(visitor);
}

/// For calls that come from a file. `validate` may be among the arguments.
pub fn perform(
    session: &mut Session,
    name: &str,
    arguments: Value,
    caller: Arc<dyn Caller>,
) -> Result<Value> {
    if name == RecordingStart::NAME {
        return perform_with_json::<RecordingStart>(session, arguments, caller);
    }
    perform_step(session, name, arguments, caller)
}

/// An object has at least these keys, where null is an absent one.
/// A list has at least these entries, in any order.
pub fn has(value: &Value, expected: &Value) -> bool {
    match (value, expected) {
        (Value::Object(_), Value::Object(keys)) => keys
            .iter()
            .all(|(key, expected)| has(&value[key], expected)),
        (Value::Array(items), Value::Array(all)) => {
            let is_there = |one| items.iter().any(|item| has(item, one));
            all.is_empty() == items.is_empty() && all.iter().all(is_there)
        }
        _ => value == expected,
    }
}
