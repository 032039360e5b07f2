//! The client as a whole: its messages, its last error, and whether it answers.

use std::time::Instant;

use onecarta_query::{Code, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::duration;
use crate::session::{Action, Session, seconds};
use crate::shown::node::Shown;

/// Read the messages of the active window, and close their panel; any other call reports them too,
/// once
///
/// Use it when a save or a posting has failed. Example: `{}`
#[derive(Deserialize, JsonSchema)]
pub struct UserMessages {}

#[derive(Serialize, JsonSchema)]
pub struct Messages {
    pub available: bool,
    pub messages: Vec<crate::session::Message>,
    pub message_texts: Vec<String>,
    pub cleared: bool,
    /// `user_messages_panel_closed` means that there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

impl Action for UserMessages {
    const NAME: &str = "user_messages";
    type Output = Messages;

    fn run(self, session: &mut Session) -> Result<Messages> {
        let message_texts = session.look()?.messages;
        let heard = session.heard();
        let reason = message_texts
            .is_empty()
            .then_some("user_messages_panel_closed");
        Ok(Messages {
            available: reason.is_none(),
            messages: heard.user_messages.clone(),
            message_texts,
            cleared: heard.user_messages_cleared,
            reason,
        })
    }
}

/// Give the client's last script error
///
/// Use it after an error window, to find the module and line. Example: `{}`
#[derive(Deserialize, JsonSchema)]
pub struct CurrentErrorInfo {}

#[derive(Serialize, JsonSchema)]
pub struct ErrorInfo {
    pub has_error: bool,
    /// `no_error` if there is none.
    pub error_info: String,
    /// `already_reported` for one whose window has gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

impl Action for CurrentErrorInfo {
    const NAME: &str = "current_error_info";
    type Output = ErrorInfo;

    fn run(self, session: &mut Session) -> Result<ErrorInfo> {
        session.look()?;
        let error = session.memory.last_error.clone();
        let reason = (error.is_some() && session.heard().error_info.is_empty())
            .then_some("already_reported");
        Ok(ErrorInfo {
            has_error: error.is_some(),
            error_info: error.unwrap_or("no_error".to_owned()),
            reason,
        })
    }
}

/// Tell whether the client answers, after a long action
///
/// Use it after a timeout, before you repeat anything. Example: `{}`
#[derive(Deserialize, JsonSchema)]
pub struct ClientBusyStatus {
    #[serde(default = "duration::<2>")]
    pub probe_timeout: u64,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Busy {
    Known(bool),
    Unknown(&'static str),
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Serialize, JsonSchema)]
pub struct Probe {
    pub responsive: bool,
    pub busy: Busy,
    pub reason: &'static str,
    pub can_continue: bool,
    pub probe_method: &'static str,
    pub probe_error: Option<String>,
    pub active_window: Option<Shown>,
    pub suggested_action: Option<&'static str>,
}

impl Probe {
    /// Of a client that is inside an earlier call.
    pub fn busy(error: String) -> Probe {
        let suggested_action =
            Some("wait with wait_client_idle, and do not repeat the last action");
        let reason = "bridge_probe_timeout";
        let probe_method = "GetActiveWindow";
        let probe_error = Some(error);
        Probe {
            responsive: false,
            busy: Busy::Known(true),
            reason,
            can_continue: false,
            probe_method,
            probe_error,
            active_window: None,
            suggested_action,
        }
    }
}

fn probe(session: &mut Session, timeout: u64) -> Result<Probe> {
    session.turn.timeout = Some(seconds(timeout.max(1)));
    let looked = session.look();
    session.turn.is_silent = looked.is_err();
    let absent = |reason, error| Probe {
        busy: Busy::Unknown("unknown"),
        reason,
        suggested_action: Some("see session_status"),
        ..Probe::busy(error)
    };
    Ok(match looked {
        Ok(screen) => {
            let answered = Probe {
                responsive: true,
                busy: Busy::Known(false),
                reason: "bridge_probe_ok",
                can_continue: true,
                ..Probe::busy(String::new())
            };
            Probe {
                probe_error: None,
                active_window: Some(Shown::window(&screen)),
                suggested_action: None,
                ..answered
            }
        }
        Err(failure) => match failure.code {
            Code::Cancelled => return Err(failure),
            Code::Timeout => Probe::busy(failure.message),
            Code::Unavailable if !session.has_manager() => {
                absent("bridge_not_connected", failure.message)
            }
            _ => absent("bridge_probe_failed", failure.message),
        },
    })
}

impl Action for ClientBusyStatus {
    const NAME: &str = "client_busy_status";
    type Output = Probe;

    fn run(self, session: &mut Session) -> Result<Probe> {
        probe(session, self.probe_timeout)
    }
}

/// Wait until the client answers again
///
/// Use it after you have started a long report or posting. Example: `{"timeout": 120}`
#[derive(Deserialize, JsonSchema)]
pub struct WaitClientIdle {
    #[serde(default = "duration::<60>")]
    pub timeout: u64,
    #[serde(default = "duration::<3>")]
    pub interval: u64,
    #[serde(default = "duration::<2>")]
    pub probe_timeout: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct Idle {
    pub idle: bool,
    pub responsive: bool,
    pub reason: &'static str,
    pub attempts: usize,
    pub elapsed_seconds: f32,
    pub status: Probe,
}

impl Action for WaitClientIdle {
    const NAME: &str = "wait_client_idle";
    type Output = Idle;

    fn run(self, session: &mut Session) -> Result<Idle> {
        let started = Instant::now();
        let mut attempts = 0;
        let mut status = Probe::busy(String::new());
        session.wait_every(
            seconds(self.interval.clamp(1, self.timeout.max(1))),
            seconds(self.timeout),
            |session| {
                session.turn.caller.waiting("Waiting for the client");
                attempts += 1;
                status = probe(session, self.probe_timeout)?;
                Ok(status.responsive.then_some(()))
            },
        )?;
        let reason = if status.responsive {
            "client_idle"
        } else {
            "timeout_waiting_for_client_idle"
        };
        Ok(Idle {
            idle: status.responsive,
            responsive: status.responsive,
            reason,
            attempts,
            elapsed_seconds: started.elapsed().as_secs_f32(),
            status,
        })
    }
}
