//! The HTTP connection to a debug server.

use std::time::Duration;

use onecarta_query::{Code, Failure};

use super::answer::Answer;
use super::request::{Identity, Request};

/// The server holds a poll for five seconds, and answers everything else at once.
const PATIENCE: Duration = Duration::from_secs(15);
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub enum Fault {
    Unreachable(String),
    /// The server does not know this debugger, which must attach again.
    Forgotten,
    TargetGone,
    Refused(String),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        let message = match fault {
            Fault::Unreachable(cause) => format!(
                "the debug server cannot be reached: {cause}; check that it runs, and its address"
            ),
            Fault::Forgotten => {
                "the debug server has forgotten this debugger; try again".to_owned()
            }
            Fault::TargetGone => "that session has ended".to_owned(),
            Fault::Refused(cause) => format!("the debug server refused: {cause}"),
        };
        Failure::new(Code::Unavailable, message)
    }
}

pub struct Link {
    agent: ureq::Agent,
    /// With no slash at its end.
    pub url: String,
    pub identity: Identity,
}

impl Link {
    pub fn new(url: &str, identity: Identity) -> Link {
        // What goes here can run code, so it goes through no proxy and follows no redirect.
        let config = ureq::Agent::config_builder()
            .timeout_global(Some(PATIENCE))
            .http_status_as_error(false)
            .proxy(None)
            .max_redirects(0);
        Link {
            agent: config.build().new_agent(),
            url: url.trim_end_matches('/').to_owned(),
            identity,
        }
    }

    pub fn ask(&self, request: Request<'_>) -> Result<Answer, Fault> {
        self.post(request.command(), &request.to_xml(&self.identity))
    }

    /// Waits for events. Without the Designer's `&str`, their targets can be read.
    pub fn poll(&self) -> Result<Answer, Fault> {
        self.post(
            &format!("pingDebugUIParams&dbgui={}", self.identity.debugger),
            "",
        )
    }

    fn post(&self, command: &str, body: &str) -> Result<Answer, Fault> {
        let unreachable = |error: ureq::Error| Fault::Unreachable(error.to_string());
        let request = self
            .agent
            .post(format!("{}/e1crdbg/rdbg?cmd={command}", self.url));
        let request = request
            .header("Content-Type", "application/xml; charset=utf-8")
            .header("Accept", "application/xml");
        let mut response = request.send(body).map_err(unreachable)?;
        let status = response.status();
        let text = response
            .body_mut()
            .with_config()
            .limit(MOST_BYTES)
            .lossy_utf8(true)
            .read_to_string()
            .map_err(unreachable)?;
        let answer = Answer::read(&text).map_err(|cause| {
            Fault::Refused(format!(
                "its answer, with the status {status}, is no debug server's: {cause}"
            ))
        })?;
        match &answer.refusal {
            Some(cause) if cause.contains("часть отладки не зарегистрирована") => {
                Err(Fault::Forgotten)
            }
            Some(cause) if cause.contains("Предмет отладки не зарегистрирован") => {
                Err(Fault::TargetGone)
            }
            Some(cause) => Err(Fault::Refused(cause.clone())),
            None if status.is_success() => Ok(answer),
            None => Err(Fault::Refused(format!("the status {status}"))),
        }
    }
}
