//! The seam over a WebSocket, to which the test manager dials in.
//!
//! The manager runs one batch at a time and cannot be interrupted. So no batch is sent while
//! another is unanswered: it would run at some unknown later time.

mod line;
mod listener;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use self::line::{Hello, Line, PROTOCOL};
use self::line::{Question, State};
use crate::seam::{Fault, Operation, Outcome, Peer, Request, Seam};

/// The manager dials in again three seconds after it has lost the connection.
const RECONNECTION: Duration = Duration::from_secs(5);

pub struct Bridge {
    line: Arc<Line>,
    port: u16,
    secret: String,
    questions: u64,
}

impl Bridge {
    /// Listens on loopback, on a free port.
    pub fn listen() -> io::Result<Bridge> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let secret = uuid::Uuid::new_v4().simple().to_string();
        let bridge = Bridge {
            line: Arc::default(),
            port: socket.local_addr()?.port(),
            secret,
            questions: 0,
        };
        listener::start(
            socket,
            format!("/bridge/{}", bridge.secret),
            bridge.line.clone(),
        )?;
        Ok(bridge)
    }

    /// What the manager is started with. Whoever has it can pose as the manager.
    pub fn url(&self) -> String {
        format!("ws://127.0.0.1:{}/bridge/{}", self.port, self.secret)
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn line(&self) -> Arc<Line> {
        self.line.clone()
    }

    /// Gives the number of the link that it went to.
    fn send(&self, id: u64, text: String, deadline: Duration) -> Result<u64, Fault> {
        drop(self.line.wait(deadline.min(RECONNECTION), |state| {
            state.link.is_some() || state.refusal.is_some()
        }));
        let mut state = self.line.wait(deadline, |state| {
            state
                .link
                .as_ref()
                .is_none_or(|link| link.pending.is_none())
        });
        let why = state
            .refusal
            .as_ref()
            .map(|refusal| format!(": {refusal}"))
            .unwrap_or_default();
        let link = state.link.as_mut().ok_or(Fault::Absent(why))?;
        if link.pending.is_some() {
            return Err(Fault::Busy);
        }
        link.outbox
            .send(text)
            .map_err(|_| Fault::Absent(String::new()))?;
        link.pending = Some(id);
        Ok(link.number)
    }
}

impl Seam for Bridge {
    fn run(&mut self, request: &Request, deadline: Duration) -> Result<Vec<Outcome>, Fault> {
        self.questions += 1;
        let id = self.questions;
        let started = Instant::now();
        let text = serde_json::to_string(&Question { id, request })
            .map_err(|error| Fault::Absent(format!(": {error}")))?;
        let number = self.send(id, text, deadline)?;
        let is_answered = |state: &State| {
            state
                .answer
                .as_ref()
                .is_some_and(|(answered, _)| *answered == id)
        };
        let is_lost = |state: &State| state.link.as_ref().is_none_or(|link| link.number != number);
        // A batch that had to wait its turn still gets time to run.
        let left = deadline.saturating_sub(started.elapsed()).max(deadline / 2);
        let mut state = self
            .line
            .wait(left, |state| is_answered(state) || is_lost(state));
        let outcomes = match state.answer.take() {
            Some((answered, outcomes)) if answered == id => outcomes?,
            _ => {
                return Err(if is_lost(&state) {
                    Fault::Lost
                } else {
                    Fault::Silent(deadline)
                });
            }
        };
        if outcomes.len() != request.steps.len() {
            return Err(Fault::Garbled(format!(
                "it has {} outcomes for {} steps",
                outcomes.len(),
                request.steps.len()
            )));
        }
        let attached = request
            .steps
            .iter()
            .zip(&outcomes)
            .rfind(|(step, _)| matches!(step.operation, Operation::Attach { .. }));
        if let (Some((_, outcome)), Some(link)) = (attached, &mut state.link) {
            link.peer.is_attached = matches!(outcome, Outcome::Value(_));
        }
        Ok(outcomes)
    }

    fn pause(&mut self, interval: Duration) {
        drop(self.line.wait(interval, |_| false));
    }

    fn peer(&self) -> Option<Peer> {
        self.line.peer()
    }
}

impl Drop for Bridge {
    fn drop(&mut self) {
        self.line.close();
    }
}
