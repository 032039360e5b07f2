//! The application's file dialogs, counters and action log.

use super::refusal::{Done, WRONG_STATE, raise};
use crate::seam::{Method, Value};

/// Only a person's actions are logged, and a rehearsal has none.
const EMPTY_LOG: &str = "<uilog xmlns:d1p1=\"http://v8.1c.ru/8.3/uilog\"/>";

#[derive(Default)]
pub struct Instruments {
    longest_action: i64,
    /// While there is a log, whether it is paused.
    log: Option<bool>,
    /// The count of calls when the indicators were cleared.
    calls_before: usize,
}

impl Instruments {
    pub(super) fn run(&mut self, method: Method, args: &[Value], calls: usize) -> Done {
        match (method, args, self.log) {
            (Method::GetMaxActionExecutionTime, ..) => {
                return Ok(Value::Number(self.longest_action));
            }
            (Method::SetMaxActionExecutionTime, [Value::Number(seconds)], _) => {
                self.longest_action = *seconds
            }
            (Method::GetAccumulatedPerformanceIndicators, ..) => {
                let pairs = vec![(
                    "КоличествоВызовов".to_owned(),
                    Value::Text((calls - self.calls_before).to_string()),
                )];
                self.calls_before = if args == [Value::Flag(true)] {
                    calls
                } else {
                    self.calls_before
                };
                return Ok(Value::Pairs { pairs });
            }
            (Method::StartUILogRecording, _, None)
            | (Method::ResumeUILogRecording, _, Some(true)) => self.log = Some(false),
            (Method::PauseUILogRecording, _, Some(false)) => self.log = Some(true),
            (Method::CancelUILogRecording, _, Some(_)) => self.log = None,
            (Method::FinishUILogRecording, _, Some(_)) => {
                return Ok(self
                    .log
                    .take()
                    .map(|_| EMPTY_LOG.into())
                    .unwrap_or_default());
            }
            _ => return raise(WRONG_STATE),
        }
        Ok(Value::Undefined)
    }
}
