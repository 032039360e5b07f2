//! What a session's threads share.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::Sender;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use onecarta_platform::secret::Secret;
use onecarta_query::{Code, Failure, Result};
use uuid::Uuid;

use crate::breakpoints::Breakpoint;
use crate::sources::{ModuleFile, Sources};
use crate::stop::{Frame, Reason, Thread};
use crate::wire::{Action, Calculation, Evaluated, Lines, Link, ModuleId, RawFrame, Target};

const MOST_LOG_LINES: usize = 200;

/// What to do when code raises an error, even one that it catches.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Errors {
    #[default]
    Ignore,
    /// Keep its stack for a report, and go on.
    Note,
    /// Stop on one whose text has any of these, in any letter case. With none, on all.
    Stop(Vec<String>),
}

/// What a listener is told as it happens.
#[derive(Clone, Debug)]
pub enum Notice {
    Started(u32),
    Quit(u32),
    Stopped {
        thread: u32,
        reason: Reason,
        breakpoint: Option<u32>,
        error: Option<String>,
    },
    Logged(String),
    /// With the cause.
    Ended(String),
}

pub struct Halted {
    pub reason: Reason,
    pub breakpoint: Option<u32>,
    pub error: Option<String>,
    pub stack: Vec<RawFrame>,
    pub notes: Vec<String>,
    /// Later stops have greater ones.
    pub number: u64,
}

pub struct Debuggee {
    pub id: u32,
    pub target: Target,
    pub halted: Option<Halted>,
    /// The step that it is making, and the depth of the stack where that began.
    pub step: Option<(Action, usize)>,
}

/// What a variable's reference leads to.
#[derive(Clone)]
pub enum Inside {
    Locals,
    ModuleVariables,
    /// With the number of its items, if that is known.
    Value(Calculation, Option<usize>),
}

#[derive(Clone)]
pub struct Reference {
    pub target: Uuid,
    pub level: usize,
    pub inside: Inside,
}

#[derive(Default)]
pub struct State {
    pub debuggees: Vec<Debuggee>,
    pub breakpoints: Vec<Breakpoint>,
    pub errors: Errors,
    pub is_pausing: bool,
    /// While it is set, threads with greater ids are not held at a stop.
    pub passes_after: Option<u32>,
    /// By the id of each result that is waited for.
    pub results: BTreeMap<Uuid, Option<Evaluated>>,
    pub references: BTreeMap<u32, Reference>,
    pub modules: BTreeMap<ModuleId, Option<ModuleFile>>,
    pub log: VecDeque<String>,
    pub last_error: Option<(String, Vec<Frame>)>,
    /// Why it has ended, if it has.
    pub end: Option<String>,
    pub listeners: Vec<Sender<Notice>>,
    pub stops: u64,
    last_id: u32,
    stopped_since: Option<Instant>,
    stopped_before: Duration,
}

impl Debuggee {
    pub fn thread(&self) -> Thread {
        let Target {
            kind,
            session,
            user,
            ..
        } = &self.target;
        let name = format!("{kind} of session {session} {user}");
        Thread {
            id: self.id,
            name: name.trim_end().to_owned(),
            stopped: self.halted.is_some(),
        }
    }
}

impl State {
    /// For threads, breakpoints and references alike, so that an old one is never mistaken for a new.
    pub fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub fn tell(&mut self, notice: Notice) {
        self.listeners
            .retain(|listener| listener.send(notice.clone()).is_ok());
    }

    pub fn write_log(&mut self, line: String) {
        self.tell(Notice::Logged(line.clone()));
        self.log.push_back(line);
        if self.log.len() > MOST_LOG_LINES {
            self.log.pop_front();
        }
    }

    pub fn debuggee(&mut self, target: Uuid) -> Option<&mut Debuggee> {
        self.debuggees
            .iter_mut()
            .find(|one| one.target.id == target)
    }

    pub fn is_stopped(&self) -> bool {
        self.debuggees.iter().any(|one| one.halted.is_some())
    }

    pub fn time_stopped(&self) -> Duration {
        self.stopped_before
            + self
                .stopped_since
                .map(|since| since.elapsed())
                .unwrap_or_default()
    }

    pub fn ensure_alive(&self) -> Result<()> {
        match &self.end {
            Some(cause) => Err(Failure::new(
                Code::Unavailable,
                format!("the debugger has ended: {cause}; start it again"),
            )),
            None => Ok(()),
        }
    }

    /// That thread, or else the one that stopped last.
    pub fn stopped(&self, thread: Option<u32>) -> Result<(&Debuggee, &Halted)> {
        self.ensure_alive()?;
        let meant = self
            .debuggees
            .iter()
            .filter(|one| thread.is_none_or(|id| id == one.id));
        let latest = meant
            .filter_map(|one| Some((one, one.halted.as_ref()?)))
            .max_by_key(|(_, halted)| halted.number);
        latest.ok_or_else(|| {
            Failure::new(
                Code::Refused,
                "the code is not stopped; set a breakpoint, and wait for a stop",
            )
        })
    }

    /// What was known of its values no longer holds.
    pub fn mark_running(&mut self, target: Uuid) -> Option<Halted> {
        self.references
            .retain(|_, reference| reference.target != target);
        self.debuggee(target)?.halted.take()
    }

    pub fn lines(&self) -> Lines {
        let mut lines = Lines::new();
        for breakpoint in &self.breakpoints {
            lines
                .entry(breakpoint.module.clone())
                .or_default()
                .insert(breakpoint.line);
        }
        lines
    }
}

pub struct Shared {
    pub link: Link,
    pub password: Secret,
    pub sources: Sources,
    /// Held while settings are sent, since each request replaces the one before.
    pub sending: Mutex<()>,
    state: Mutex<State>,
    changed: Condvar,
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    pub fn new(link: Link, password: Secret, sources: Sources) -> Shared {
        Shared {
            link,
            password,
            sources,
            sending: Mutex::default(),
            state: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn change<T>(&self, how: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state();
        let result = how(&mut state);
        state.stopped_before = state.time_stopped();
        state.stopped_since = state.is_stopped().then(Instant::now);
        self.changed.notify_all();
        result
    }

    /// It also ends with the session.
    pub fn wait(
        &self,
        longest: Duration,
        is_over: impl Fn(&State) -> bool,
    ) -> MutexGuard<'_, State> {
        let waited = self
            .changed
            .wait_timeout_while(self.state(), longest, |state| {
                state.end.is_none() && !is_over(state)
            });
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}
