//! What the bridge's thread and a session share: the link to a manager, and its messages.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use onecarta_debugger::Debugger;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, mpsc};

use crate::seam::{Fault, Outcome, Peer, Request};

/// Raised with every change to the wire format or to the manager's list of methods.
pub const PROTOCOL: u32 = 1;

/// A limit that has almost passed, and is held there, must not make a busy loop.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    #[serde(flatten)]
    pub peer: Peer,
}

#[derive(Serialize)]
pub(super) struct Question<'a> {
    pub(super) id: u64,
    #[serde(flatten)]
    pub(super) request: &'a Request,
}

#[derive(Deserialize)]
pub(super) struct Answer {
    pub(super) id: Option<u64>,
    pub(super) outcomes: Option<Vec<Outcome>>,
    pub(super) error: Option<String>,
}

pub(super) struct Link {
    pub(super) number: u64,
    pub(super) peer: Peer,
    pub(super) outbox: mpsc::UnboundedSender<String>,
    /// The batch that the manager has not answered yet.
    pub(super) pending: Option<u64>,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) link: Option<Link>,
    pub(super) links: u64,
    /// Why the last manager was turned away.
    pub(super) refusal: Option<String>,
    pub(super) answer: Option<(u64, Result<Vec<Outcome>, Fault>)>,
    debugger: Option<Arc<Debugger>>,
    is_closed: bool,
}

/// What the listener's thread shares with its callers.
#[derive(Default)]
pub struct Line {
    state: Mutex<State>,
    changed: Condvar,
    pub(super) closing: Notify,
}

impl Line {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state());
        self.changed.notify_all();
        result
    }

    pub(super) fn wait(
        &self,
        longest: Duration,
        is_over: impl Fn(&State) -> bool,
    ) -> MutexGuard<'_, State> {
        let mut state = self.state();
        let debugger = state.debugger.clone();
        let stopped = || {
            debugger
                .as_ref()
                .map(|debugger| debugger.time_stopped())
                .unwrap_or_default()
        };
        let (started, stopped_before) = (Instant::now(), stopped());
        loop {
            let running = started
                .elapsed()
                .saturating_sub(stopped().saturating_sub(stopped_before));
            if state.is_closed || is_over(&state) || running >= longest {
                return state;
            }
            state = self
                .changed
                .wait_timeout(state, (longest - running).max(SHORTEST_WAIT))
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
    }

    /// From now on, no time limit counts the time for which this debugger holds code stopped.
    pub fn wait_out_stops_of(&self, debugger: Option<Arc<Debugger>>) {
        self.change(|state| state.debugger = debugger);
    }

    pub fn peer(&self) -> Option<Peer> {
        self.state().link.as_ref().map(|link| link.peer.clone())
    }

    /// Why the last manager was turned away.
    pub fn refusal(&self) -> Option<String> {
        self.state().refusal.clone()
    }

    /// Whether the manager owes an answer.
    pub fn is_busy(&self) -> bool {
        self.state()
            .link
            .as_ref()
            .is_some_and(|link| link.pending.is_some())
    }

    /// Ends the listener, and any wait for an answer.
    pub fn close(&self) {
        self.change(|state| {
            state.is_closed = true;
            state.link = None;
        });
        self.closing.notify_one();
    }
}
