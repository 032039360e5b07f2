//! Everything that crosses a seam, written down; and a seam that answers from such a trace.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Fault, Outcome, Peer, Request, Seam};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exchange {
    pub request: Request,
    pub answer: Result<Vec<Outcome>, Fault>,
}

pub type Trace = Arc<Mutex<Vec<Exchange>>>;

pub struct Tracing {
    pub inner: Box<dyn Seam>,
    pub trace: Trace,
}

impl Seam for Tracing {
    fn run(&mut self, request: &Request, deadline: Duration) -> Result<Vec<Outcome>, Fault> {
        let answer = self.inner.run(request, deadline);
        self.trace
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(Exchange {
                request: request.clone(),
                answer: answer.clone(),
            });
        answer
    }

    fn pause(&mut self, interval: Duration) {
        self.inner.pause(interval);
    }

    fn peer(&self) -> Option<Peer> {
        self.inner.peer()
    }
}

pub struct Replay {
    platform: String,
    left: VecDeque<Exchange>,
    last: Option<Exchange>,
}

impl Replay {
    pub fn new(platform: String, trace: Vec<Exchange>) -> Replay {
        Replay {
            platform,
            left: trace.into(),
            last: None,
        }
    }
}

impl Seam for Replay {
    /// A wait that ran out looked fewer times than it does here, where looks take no time; so its
    /// last look may be repeated.
    fn run(&mut self, request: &Request, _: Duration) -> Result<Vec<Outcome>, Fault> {
        let is_it = |exchange: &Exchange| exchange.request == *request;
        self.last = self
            .left
            .pop_front_if(|next| is_it(next))
            .or(self.last.take());
        let differs = || {
            Err(Fault::Garbled(format!(
                "the trace has another request here, with {} left",
                self.left.len()
            )))
        };
        self.last
            .as_ref()
            .filter(|last| is_it(last))
            .map_or_else(differs, |last| last.answer.clone())
    }

    fn pause(&mut self, _: Duration) {}

    fn peer(&self) -> Option<Peer> {
        Some(Peer {
            platform: self.platform.clone(),
            is_attached: true,
        })
    }
}
