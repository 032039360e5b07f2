//! The tested application: its windows as a whole, its file dialogs and its instruments.

use super::{Client, Done, NOT_HERE, WRONG_STATE, raise};
use crate::seam::{Method, ObjectType, Value};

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

impl Client {
    pub(super) fn of_application(&mut self, method: Method, args: &[Value]) -> Done {
        Ok(match method {
            Method::GetActiveWindow => {
                match self.late.take() {
                    Some((window, 0)) => self.windows.push(window),
                    late => self.late = late.map(|(window, looks)| (window, looks - 1)),
                }
                self.handle(self.whole(self.windows.len() - 1, ObjectType::Window))
            }
            Method::GetChildObjects => {
                let mut windows: Vec<_> = (0..self.windows.len()).map(|place| self.whole(place, ObjectType::Window)).collect();
                windows.sort_by_key(|object| object.window);
                self.handles(windows)
            }
            Method::FindObject | Method::FindObjects => {
                let found =
                    (0..self.windows.len()).flat_map(|place| self.find(place, self.whole(place, ObjectType::Window), args));
                let found = self.handles(found.collect::<Vec<_>>());
                if method == Method::FindObjects { found } else { found.items().first().cloned().unwrap_or_default() }
            }
            Method::GetCurrentErrorInfo => self.last_error.clone().map(Value::Text).unwrap_or_default(),
            Method::SetFileDialogResult => {
                let [Value::Flag(true), paths, Value::Number(filter)] = args else { return raise(NOT_HERE) };
                let Some(path) = paths.items().first().unwrap_or(paths).text() else { return raise(NOT_HERE) };
                self.file_answers.push_back((path.into(), *filter));
                Value::Undefined
            }
            Method::ClearFileDialogResult => {
                self.file_answers.clear();
                Value::Undefined
            }
            Method::Disconnect => {
                self.is_connected = false;
                Value::Undefined
            }
            _ => return self.instruments.run(method, args, self.counts.calls),
        })
    }
}

impl Instruments {
    fn run(&mut self, method: Method, args: &[Value], calls: usize) -> Done {
        match (method, args, self.log) {
            (Method::GetMaxActionExecutionTime, ..) => return Ok(Value::Number(self.longest_action)),
            (Method::SetMaxActionExecutionTime, [Value::Number(seconds)], _) => self.longest_action = *seconds,
            (Method::GetAccumulatedPerformanceIndicators, ..) => {
                let pairs = vec![("КоличествоВызовов".to_owned(), Value::Text((calls - self.calls_before).to_string()))];
                self.calls_before = if args == [Value::Flag(true)] { calls } else { self.calls_before };
                return Ok(Value::Pairs { pairs });
            }
            (Method::StartUILogRecording, _, None) | (Method::ResumeUILogRecording, _, Some(true)) => self.log = Some(false),
            (Method::PauseUILogRecording, _, Some(false)) => self.log = Some(true),
            (Method::CancelUILogRecording, _, Some(_)) => self.log = None,
            (Method::FinishUILogRecording, _, Some(_)) => {
                return Ok(self.log.take().map(|_| EMPTY_LOG.into()).unwrap_or_default());
            }
            _ => return raise(WRONG_STATE),
        }
        Ok(Value::Undefined)
    }
}
