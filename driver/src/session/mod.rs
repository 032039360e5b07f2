//! One UI session: a client behind a seam, and the snapshot that explains it. Actions run on it one
//! at a time.

mod choosing;
mod closing;
mod entry;
mod harmless;
mod knowledge;
mod list_settings;
mod locate;
mod looking;
mod marking;
mod picture;
mod recalling;
mod recorded_steps;
mod recording;
mod reminders;
mod rows;
mod screen;
mod settings;
mod texts;
mod trail;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use onecarta_debugger::Debugger;
use onecarta_query::memory::Recalled;
use onecarta_query::{Code, Failure, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::choosing::{LIST_OPENING, SCANNED_ROWS};
pub(crate) use self::entry::{Editor, Entry};
pub use self::entry::{Entered, Way};
pub use self::knowledge::Knowledge;
pub(crate) use self::list_settings::SettingsPage;
pub(crate) use self::locate::{Target, Wanted, as_refusal, choose, is_bound_to, is_titled, survey};
pub(crate) use self::picture::{draw, visible};
pub(crate) use self::rows::{Row, Table};
pub(crate) use self::screen::Screen;
pub use self::screen::{Diagnostics, Dialog, Message, WindowChange};
pub use self::settings::{Settings, Shelf};
pub(crate) use self::texts::{text_of_item, texts_of};
pub(crate) use self::trail::Trail;
use crate::seam::trace::{Trace, Tracing};
use crate::seam::{
    APPLICATION, Batch, Effect, Fault, Method, Operation, Outcome, REHEARSAL, Replies, Request,
    Seam, StepId,
};
use crate::{is_false, platform};

const POLL: Duration = Duration::from_millis(100);
const ATTACH_RETRY: Duration = Duration::from_millis(500);
const GLANCE: Duration = Duration::from_secs(30);
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a window that is due may take to open, and to close.
pub(crate) const OPENING: Duration = Duration::from_secs(5);
pub(crate) const CLOSING: Duration = Duration::from_secs(10);

/// An operation on the UI. The doc comments of its type describe it and its arguments to users.
pub trait Action: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &'static str;
    const GROUP: &'static str = "core";
    /// It may change what the client shows or holds, and is validated first.
    const ACTS: bool = false;
    /// It saves what the client shows into files.
    const WRITES_FILES: bool = false;
    /// A running recording notes it as a step. Those that control the recording are no steps.
    const IS_STEP: bool = true;
    type Output: Serialize + JsonSchema;

    fn run(self, session: &mut Session) -> Result<Self::Output>;
}

/// Whoever asks for an action.
pub trait Caller: Send + Sync {
    fn is_cancelled(&self) -> bool {
        false
    }

    fn waiting(&self, _what: &str) {}

    fn check_write(&self, _file: &Path) -> Result<()> {
        Ok(())
    }

    /// Another snapshot than the session's.
    fn knowledge(&self, name: &str) -> Result<Knowledge> {
        Err(Failure::new(
            Code::NoSnapshot,
            format!("only the session's snapshot is at hand, not {name}"),
        ))
    }
}

impl Caller for () {}

/// An action's result, with what the client said meanwhile.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Performed<T> {
    #[serde(flatten)]
    pub result: T,
    /// No 1C was involved.
    #[serde(skip_serializing_if = "is_false")]
    pub rehearsal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_diagnostics: Option<Diagnostics>,
    /// The runbooks for what it posts or deletes, and the notes on a form that has opened.
    #[serde(skip_serializing_if = "Recalled::is_empty")]
    pub memory: Recalled,
}

pub struct Session {
    seam: Box<dyn Seam>,
    pub(crate) knowledge: Knowledge,
    pub settings: Settings,
    /// Of a client that we have started.
    pub camera: Option<crate::camera::Camera>,
    pub recorder: Option<crate::evidence::Recorder>,
    /// Of a client that is being debugged.
    pub(crate) debugger: Option<Arc<Debugger>>,
    /// Since the session began.
    pub round_trips: usize,
    pub(crate) turn: Turn,
    pub(crate) memory: Memory,
}

/// What lasts for one action.
pub(crate) struct Turn {
    pub caller: Arc<dyn Caller>,
    pub validates: bool,
    /// In place of the session's own.
    pub timeout: Option<Duration>,
    /// The result has no diagnostics, since the client may not be there to ask.
    pub is_silent: bool,
    has_sent: bool,
    has_changed: bool,
    observed: screen::Observed,
}

/// What the session has learned of its client.
#[derive(Default)]
pub(crate) struct Memory {
    is_rehearsal: bool,
    was_attached: bool,
    has_lost_client: bool,
    /// The platform keeps giving an error after its window has gone.
    pub last_error: Option<String>,
    /// The fields, by form and name, that have opened no list when typed into.
    listless: FxHashSet<(String, String)>,
    /// The choice form that is open for a field that is harmless to set.
    pub harmless_choice: Option<String>,
    /// The messages since the last action that may change things began.
    pub messages: Vec<String>,
    pub trail: Trail,
    /// The last action sent a changing call.
    pub has_acted: bool,
    reminders: reminders::Reminders,
    /// The index of each format among a save dialog's filters.
    pub filters: FxHashMap<&'static str, usize>,
}

impl Turn {
    fn new(caller: Arc<dyn Caller>, validates: bool) -> Turn {
        Turn {
            caller,
            validates,
            timeout: None,
            is_silent: false,
            has_sent: false,
            has_changed: false,
            observed: Default::default(),
        }
    }
}

impl Session {
    pub fn new(seam: Box<dyn Seam>, knowledge: Knowledge, settings: Settings) -> Session {
        let memory = Memory {
            is_rehearsal: seam.peer().is_some_and(|peer| peer.platform == REHEARSAL),
            ..Memory::default()
        };
        Session {
            seam,
            knowledge,
            settings,
            camera: None,
            recorder: None,
            debugger: None,
            round_trips: 0,
            turn: Turn::new(Arc::new(()), true),
            memory,
        }
    }

    /// From now on, everything at its seam goes into `trace`.
    pub fn traced(self, trace: Trace) -> Session {
        Session {
            seam: Box::new(Tracing {
                inner: self.seam,
                trace,
            }),
            ..self
        }
    }

    pub fn bind(&mut self, knowledge: Knowledge) {
        self.knowledge = knowledge;
    }

    pub fn is_rehearsal(&self) -> bool {
        self.memory.is_rehearsal
    }

    pub(crate) fn platform(&self) -> String {
        self.seam
            .peer()
            .map(|peer| peer.platform)
            .unwrap_or_default()
    }

    pub(crate) fn sketch(&self) -> Option<onecarta_query::form::FormView> {
        self.seam.sketch()
    }

    pub fn has_manager(&self) -> bool {
        self.seam.peer().is_some()
    }

    /// Without `validates`, what the snapshot shows to be wrong is sent all the same.
    pub fn perform<A: Action>(
        &mut self,
        action: A,
        validates: bool,
        caller: Arc<dyn Caller>,
    ) -> Result<Performed<A::Output>> {
        self.turn = Turn::new(caller, validates);
        self.memory.trail = Trail::default();
        // An earlier action's error says nothing of this one.
        self.error_stack();
        if A::ACTS {
            self.memory.messages.clear();
        }
        let done = action.run(self).and_then(|result| {
            Ok((
                result,
                if self.turn.is_silent {
                    None
                } else {
                    Some(self.diagnostics()?)
                },
            ))
        });
        let done = done.map_err(|failure| self.explained(failure));
        self.memory.has_acted =
            std::mem::replace(&mut self.turn, Turn::new(Arc::new(()), true)).has_changed;
        let (result, client_diagnostics) = done?;
        let memory = self.recall();
        Ok(Performed {
            result,
            rehearsal: self.is_rehearsal(),
            snapshot: self.knowledge.name(),
            client_diagnostics,
            memory,
        })
    }

    fn time_stopped(&self) -> Duration {
        self.debugger
            .as_ref()
            .map(|debugger| debugger.time_stopped())
            .unwrap_or_default()
    }

    /// The frames of the last error that the debugger has seen, the innermost first. It gives them once.
    fn error_stack(&self) -> Vec<String> {
        let error = self
            .debugger
            .as_ref()
            .and_then(|debugger| debugger.take_error());
        error
            .into_iter()
            .flat_map(|(_, frames)| frames)
            .map(|frame| frame.to_string())
            .collect()
    }

    /// Lets the client go, so that another manager can have it.
    pub fn detach(&mut self) {
        if self.seam.peer().is_some_and(|peer| peer.is_attached) {
            let mut batch = Batch::default();
            batch.call(APPLICATION, Method::Disconnect);
            // The session ends whether or not the client hears of it.
            let _ = self.seam.run(
                &Request {
                    free: true,
                    steps: batch.steps,
                },
                DISCONNECT_TIMEOUT,
            );
        }
    }

    /// One round trip.
    pub(crate) fn send(&mut self, batch: Batch) -> Result<Replies> {
        // An action that has begun to change things is seen through, so that it leaves no
        // half-typed value.
        if self.turn.caller.is_cancelled() && !self.turn.has_changed {
            return Err(onecarta_indexer::Error::Cancelled.into());
        }
        if !self.turn.has_sent {
            self.attach()?;
        }
        let first_change = batch
            .steps
            .iter()
            .position(|step| step.effect() == Effect::Changes);
        let request = Request {
            free: !std::mem::replace(&mut self.turn.has_sent, true),
            steps: batch.steps,
        };
        let outcomes = self.exchange(&request).map_err(|fault| {
            self.lost(fault.clone(), fault.was_sent() && first_change.is_some())
        })?;
        let is_lost = |outcome: &Outcome| matches!(outcome, Outcome::Error(error) if platform::is_connection_lost(error));
        if let Some(position) = outcomes.iter().position(is_lost) {
            self.memory.has_lost_client = true;
            let failure = Failure::new(
                Code::Unavailable,
                "the test client has ended or lost its connection; start it again",
            );
            return Err(self.doubting(failure, first_change.is_some_and(|first| first <= position)));
        }
        if first_change.is_some() {
            self.turn.has_changed = true;
            self.turn.observed.outdate();
        }
        Ok(Replies(outcomes))
    }

    /// The active window, between two actions. Unlike a look, it leaves the messages for the next
    /// one.
    pub(crate) fn glance(&mut self, how: crate::seam::Walk) -> Result<crate::seam::Node> {
        let mut batch = Batch::default();
        let active = batch.call(APPLICATION, Method::GetActiveWindow);
        let step = batch.walk(active, how);
        let replies = Replies(
            self.seam
                .run(
                    &Request {
                        free: true,
                        steps: batch.steps,
                    },
                    GLANCE,
                )
                .map_err(|fault| self.lost(fault, false))?,
        );
        check(&replies, step, "describe its window")
            .map(|()| replies.nodes(step).first().cloned().unwrap_or_default())
    }

    fn exchange(&mut self, request: &Request) -> std::result::Result<Vec<Outcome>, Fault> {
        self.round_trips += 1;
        let outcomes = self
            .seam
            .run(request, self.turn.timeout.unwrap_or(self.settings.timeout));
        self.memory.is_rehearsal |= self
            .seam
            .peer()
            .is_some_and(|peer| peer.platform == REHEARSAL);
        outcomes
    }

    fn lost(&self, fault: Fault, has_sent_change: bool) -> Failure {
        let (code, advice) = match fault {
            Fault::Busy | Fault::Silent(_) => {
                (Code::Timeout, "wait_client_idle waits until it is free")
            }
            Fault::Absent(_) | Fault::Lost => (
                Code::Unavailable,
                "session_status tells how the manager is started",
            ),
            Fault::Garbled(_) => (Code::Internal, "this is a bug in onecarta to report"),
        };
        self.doubting(
            Failure::new(code, format!("{fault}; {advice}")),
            has_sent_change,
        )
    }

    fn doubting(&self, failure: Failure, has_sent_change: bool) -> Failure {
        if !has_sent_change && !self.turn.has_changed {
            return failure;
        }
        let message = format!(
            "the action was sent and may have taken effect, so look before you repeat it: {}",
            failure.message
        );
        Failure::new(Code::InDoubt, message)
    }

    fn attach(&mut self) -> Result<()> {
        if self.seam.peer().is_some_and(|peer| peer.is_attached) && !self.memory.has_lost_client {
            return Ok(());
        }
        let longest = if self.memory.was_attached {
            Duration::ZERO
        } else {
            self.turn.timeout.unwrap_or(self.settings.attach_timeout)
        };
        let caller = self.turn.caller.clone();
        self.try_to_attach(longest, &|| false, &|what| caller.waiting(what))
    }

    /// For the start of a session. No single attempt takes longer than all may.
    pub(crate) fn attach_within(
        &mut self,
        longest: Duration,
        gives_up: &dyn Fn() -> bool,
        waiting: &dyn Fn(&str),
    ) -> Result<()> {
        self.turn.timeout = Some(longest);
        let attached = self.try_to_attach(longest, gives_up, waiting);
        self.turn.timeout = None;
        attached
    }

    /// A client refuses connections for a while after its port has opened.
    fn try_to_attach(
        &mut self,
        longest: Duration,
        gives_up: &dyn Fn() -> bool,
        waiting: &dyn Fn(&str),
    ) -> Result<()> {
        let host = self.settings.host.clone();
        let port = self.settings.port;
        let mut batch = Batch::default();
        let step = batch.push(Operation::Attach {
            host: host.clone(),
            port,
        });
        let request = Request {
            free: true,
            steps: batch.steps,
        };
        let mut last = String::new();
        let attached = self.wait_every(ATTACH_RETRY, longest, |session| {
            let replies = Replies(
                session
                    .exchange(&request)
                    .map_err(|fault| session.lost(fault, false))?,
            );
            let Some(error) = replies.error(step) else {
                return Ok(Some(true));
            };
            if platform::is_held_by_another(error) {
                let message = format!(
                    "another test manager holds the client at {host}:{port}; close that one, or \
                     use another client"
                );
                return Err(Failure::new(Code::Unavailable, message));
            }
            last = platform::cause(error);
            waiting("Waiting for the test client to start");
            Ok(gives_up().then_some(false))
        })?;
        if attached != Some(true) {
            let advice = format!(
                "it must run with /TESTCLIENT -TPort{port}, on the manager's version of the \
                 platform"
            );
            return Err(Failure::new(
                Code::Unavailable,
                format!("no test client answers at {host}:{port} ({last}); {advice}"),
            ));
        }
        self.memory.was_attached = true;
        self.memory.has_lost_client = false;
        Ok(())
    }

    /// Looks until there is something to see, or the time is up.
    pub(crate) fn wait<T>(
        &mut self,
        longest: Duration,
        look: impl FnMut(&mut Session) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.wait_every(POLL, longest, look)
    }

    pub(crate) fn wait_every<T>(
        &mut self,
        interval: Duration,
        longest: Duration,
        mut look: impl FnMut(&mut Session) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let (started, stopped_before) = (Instant::now(), self.time_stopped());
        let mut paused = Duration::ZERO;
        loop {
            let seen = look(self)?;
            let running = started
                .elapsed()
                .saturating_sub(self.time_stopped() - stopped_before);
            if seen.is_some() || running.max(paused) >= longest || self.turn.caller.is_cancelled() {
                return Ok(seen);
            }
            self.seam.pause(interval);
            paused += interval;
        }
    }
}

/// Fails with the platform's words if the step did.
pub(crate) fn check(replies: &Replies, step: StepId, doing: &str) -> Result<()> {
    let refusal = |error| {
        Failure::new(
            Code::Client,
            format!("the client refused to {doing}: {}", platform::cause(error)),
        )
    };
    match replies.error(step) {
        Some(error) => Err(refusal(error)),
        None => Ok(()),
    }
}

/// A user's number of seconds; one past a day is a mistake.
pub(crate) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count.min(86_400))
}
