//! The client as a whole: moving among its windows, answering its file dialogs, and its
//! instruments.

use std::collections::BTreeMap;
use std::path::PathBuf;

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Json, windows};
use crate::seam::{APPLICATION, Method, Value};
use crate::session::{Action, LIST_OPENING, Session};
use crate::shown::node::Shown;

fn ask(session: &mut Session, method: Method, args: impl Into<Vec<Value>>) -> Result<Value> {
    session
        .ask(APPLICATION, method, args)?
        .map_err(|cause| Failure::new(Code::Client, format!("the client refused: {cause}")))
}

/// Go to the start page, or to the previous or the next window
#[derive(Deserialize, JsonSchema)]
pub struct GotoWindow {
    pub action: Way,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    #[serde(alias = "start", alias = "home")]
    StartPage,
    #[serde(alias = "prev", alias = "back")]
    Previous,
    #[serde(alias = "forward")]
    Next,
}

#[derive(Serialize, JsonSchema)]
pub struct Went {
    pub performed: bool,
    pub action: Way,
    pub before: Shown,
    pub active_window: Shown,
}

impl Action for GotoWindow {
    const NAME: &str = "goto_window";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Went;

    fn run(self, session: &mut Session) -> Result<Went> {
        let (screens, before) = windows::all(session)?;
        let method = [
            Method::GotoStartPage,
            Method::GotoPreviousWindow,
            Method::GotoNextWindow,
        ][self.action as usize];
        let main = screens
            .iter()
            .find(|screen| screen.window.main)
            .unwrap_or(&before);
        let now = session.act(
            &main.window,
            method,
            [],
            "switch windows, which a modal one may be blocking",
        )?;
        let now =
            session.wait_for_screen(now, LIST_OPENING, |now| !windows::is_alike(now, &before))?;
        Ok(Went {
            performed: true,
            action: self.action,
            before: Shown::window(&before),
            active_window: Shown::window(&now),
        })
    }
}

/// Dismiss the messages of the active window; they are reported once more
#[derive(Deserialize, JsonSchema)]
pub struct CloseUserMessagesPanel {}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Dismissed {
    pub closed: bool,
    pub cleared: bool,
    pub reason: Option<&'static str>,
}

impl Action for CloseUserMessagesPanel {
    const NAME: &str = "close_user_messages_panel";
    const GROUP: &str = "forms";
    type Output = Dismissed;

    fn run(self, session: &mut Session) -> Result<Dismissed> {
        let has_any = !session.look()?.messages.is_empty();
        let cleared = session.heard().user_messages_cleared;
        Ok(Dismissed {
            closed: cleared || !has_any,
            cleared,
            reason: (has_any && !cleared).then_some("clear_messages_failed"),
        })
    }
}

/// Give the answer to the next file dialog, before the action that opens it
#[derive(Deserialize, JsonSchema)]
pub struct SetFileDialogResult {
    /// One path, or a list; on the client's machine
    pub paths: Json<Vec<PathBuf>>,
}

#[derive(Serialize, JsonSchema)]
pub struct Queued {
    pub set: bool,
    pub paths: Vec<String>,
}

impl Action for SetFileDialogResult {
    const NAME: &str = "set_file_dialog_result";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Queued;

    fn run(self, session: &mut Session) -> Result<Queued> {
        // The client may read the file or replace it.
        for path in &self.paths.0 {
            session.turn.caller.check_write(path)?;
        }
        // A client on another system has paths that are not absolute here.
        let whole = |path: &PathBuf| {
            if session.settings.host != "localhost" {
                return path.clone();
            }
            std::path::absolute(path).unwrap_or(path.clone())
        };
        let paths: Vec<_> = self
            .paths
            .0
            .iter()
            .map(|path| display_path(&whole(path)))
            .collect();
        let answer = match &paths[..] {
            [] => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "argument `paths`: give at least one",
                ));
            }
            [only] => only.as_str().into(),
            all => Value::List(all.iter().cloned().map(Value::Text).collect()),
        };
        ask(
            session,
            Method::SetFileDialogResult,
            [Value::Flag(true), answer, Value::Number(0)],
        )
        .map(|_| Queued { set: true, paths })
    }
}

/// Forget the answers that were given for file dialogs
#[derive(Deserialize, JsonSchema)]
pub struct ClearFileDialogResult {}

#[derive(Serialize, JsonSchema)]
pub struct Cleared {
    pub cleared: bool,
}

impl Action for ClearFileDialogResult {
    const NAME: &str = "clear_file_dialog_result";
    const GROUP: &str = "forms";
    const ACTS: bool = true;
    type Output = Cleared;

    fn run(self, session: &mut Session) -> Result<Cleared> {
        ask(session, Method::ClearFileDialogResult, []).map(|_| Cleared { cleared: true })
    }
}

/// Give the client's counts of server calls, their time and their bytes
#[derive(Deserialize, JsonSchema)]
pub struct PerformanceMetrics {
    /// Then start them from zero
    #[serde(default)]
    pub clear: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Metrics {
    /// Under the platform's own names.
    pub metrics: BTreeMap<String, String>,
    pub cleared: bool,
    /// Between onecarta and the test manager, in this session.
    pub round_trips: usize,
}

impl Action for PerformanceMetrics {
    const NAME: &str = "performance_metrics";
    const GROUP: &str = "diagnostics";
    type Output = Metrics;

    fn run(self, session: &mut Session) -> Result<Metrics> {
        let counted = ask(
            session,
            Method::GetAccumulatedPerformanceIndicators,
            [Value::Flag(self.clear)],
        )?;
        let metrics = counted
            .pairs()
            .iter()
            .map(|(name, value)| (name.clone(), value.text().unwrap_or_default().to_owned()))
            .collect();
        Ok(Metrics {
            metrics,
            cleared: self.clear,
            round_trips: session.round_trips,
        })
    }
}

/// Read or set the platform's time limit for one action
#[derive(Deserialize, JsonSchema)]
pub struct ActionTimeout {
    /// 0 is no limit
    pub seconds: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub struct Limit {
    pub seconds: i64,
}

impl Action for ActionTimeout {
    const NAME: &str = "action_timeout";
    const GROUP: &str = "diagnostics";
    const ACTS: bool = true;
    type Output = Limit;

    fn run(self, session: &mut Session) -> Result<Limit> {
        self.seconds
            .map(|seconds| {
                ask(
                    session,
                    Method::SetMaxActionExecutionTime,
                    [Value::Number(seconds.into())],
                )
            })
            .transpose()?;
        Ok(Limit {
            seconds: if let Value::Number(seconds) =
                ask(session, Method::GetMaxActionExecutionTime, [])?
            {
                seconds
            } else {
                0
            },
        })
    }
}

/// Control the platform's log of what a person does in the client; stop gives its XML
#[derive(Deserialize, JsonSchema)]
pub struct UserActionLog {
    pub action: Logging,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Logging {
    Start,
    Stop,
    Pause,
    Resume,
    Abort,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Logged {
    pub performed: bool,
    pub action: Logging,
    pub xml: Option<String>,
}

impl Action for UserActionLog {
    const NAME: &str = "user_action_log";
    const GROUP: &str = "diagnostics";
    const ACTS: bool = true;
    type Output = Logged;

    fn run(self, session: &mut Session) -> Result<Logged> {
        use Method::*;
        let method = [
            StartUILogRecording,
            FinishUILogRecording,
            PauseUILogRecording,
            ResumeUILogRecording,
            CancelUILogRecording,
        ][self.action as usize];
        Ok(Logged {
            performed: true,
            action: self.action,
            xml: ask(session, method, [])?.text().map(str::to_owned),
        })
    }
}
