//! Breakpoints, and letting code run and waiting for it.

use std::time::{Duration, Instant};

use onecarta_query::{Code, Failure, Result};

use super::life::Debugger;
use super::state::{Errors, lock};
use crate::breakpoints::{Breakpoint, Wish, place};
use crate::stop::{Frame, Thread};
use crate::wire::{Action, Request};

const POLL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resume {
    Continue,
    Over,
    In,
    Out,
}

impl Debugger {
    /// Takes away those that `is_replaced` accepts, and sets the wished ones. A wish that cannot be
    /// placed does not hold up the others.
    pub fn replace_breakpoints(
        &self,
        is_replaced: impl Fn(&Breakpoint) -> bool,
        wishes: &[Wish],
    ) -> Result<Vec<Result<Breakpoint>>> {
        let shared = &self.shared;
        let sources = shared.sources.open()?;
        let mut placed: Vec<Result<Breakpoint>> =
            wishes.iter().map(|wish| place(&sources, wish)).collect();
        let _sending = lock(&shared.sending);
        shared.state().ensure_alive()?;
        let (before, lines) = shared.change(|state| {
            let before = state.breakpoints.clone();
            state.breakpoints.retain(|old| !is_replaced(old));
            for new in placed.iter_mut().flatten() {
                new.id = state.new_id();
                state.breakpoints.retain(|old| {
                    (&old.module, old.line, old.log.is_some())
                        != (&new.module, new.line, new.log.is_some())
                });
                state.breakpoints.push(new.clone());
            }
            // The sources may have changed since a module was looked for.
            state.modules.clear();
            (before, state.lines())
        });
        if let Err(fault) = shared.link.ask(Request::Breakpoints(&lines)) {
            shared.state().breakpoints = before;
            return Err(fault.into());
        }
        Ok(placed)
    }

    pub fn set_breakpoint(&self, wish: Wish) -> Result<Breakpoint> {
        self.replace_breakpoints(|_| false, &[wish])?.remove(0)
    }

    pub fn breakpoints(&self) -> Vec<Breakpoint> {
        self.shared.state().breakpoints.clone()
    }

    pub fn on_errors(&self, errors: Errors) -> Result<()> {
        let _sending = lock(&self.shared.sending);
        self.shared.state().ensure_alive()?;
        let request = Request::StopOnErrors(errors != Errors::Ignore);
        self.shared.state().errors = errors;
        self.shared.link.ask(request)?;
        Ok(())
    }

    /// The text and the stack of the last error that was seen since this was last asked.
    pub fn take_error(&self) -> Option<(String, Vec<Frame>)> {
        self.shared.state().last_error.take()
    }

    /// What log points have written since this was last asked.
    pub fn take_log(&self) -> Vec<String> {
        self.shared.state().log.drain(..).collect()
    }

    pub fn threads(&self) -> Vec<Thread> {
        self.shared
            .state()
            .debuggees
            .iter()
            .map(|one| one.thread())
            .collect()
    }

    pub fn is_stopped(&self) -> bool {
        self.shared.state().is_stopped()
    }

    /// Since its start. Time limits on a client must not count it.
    pub fn time_stopped(&self) -> Duration {
        self.shared.state().time_stopped()
    }

    /// Whether any code is stopped, by the time that `longest` has passed or `gives_up`.
    pub fn wait(&self, longest: Duration, gives_up: &dyn Fn() -> bool) -> Result<bool> {
        let started = Instant::now();
        loop {
            let state = self
                .shared
                .wait(POLL.min(longest), |state| state.is_stopped());
            state.ensure_alive()?;
            if state.is_stopped() {
                return Ok(true);
            }
            drop(state);
            if started.elapsed() >= longest || gives_up() {
                return Ok(false);
            }
        }
    }

    /// That thread, or else the one that stopped last. It does not wait for the next stop.
    pub fn resume(&self, thread: Option<u32>, how: Resume) -> Result<()> {
        let action = match how {
            Resume::Continue => Action::Continue,
            Resume::Over => Action::Step,
            Resume::In => Action::StepIn,
            Resume::Out => Action::StepOut,
        };
        let shared = &self.shared;
        // It is marked first, since the next stop may be announced before the answer comes.
        let (target, halted) = shared.change(|state| -> Result<_> {
            let (debuggee, halted) = state.stopped(thread)?;
            let (target, depth) = (debuggee.target.id, halted.stack.len());
            if let Some(debuggee) = state.debuggee(target) {
                debuggee.step = (how != Resume::Continue).then_some((action, depth));
            }
            Ok((target, state.mark_running(target)))
        })?;
        if let Err(fault) = shared.link.ask(Request::Step { target, action }) {
            shared.change(|state| {
                state
                    .debuggee(target)
                    .map(|debuggee| (debuggee.halted, debuggee.step) = (halted, None))
            });
            return Err(fault.into());
        }
        Ok(())
    }

    /// While `work` runs, a thread that appears is not held at any stop. The log says where it passed one.
    pub fn passing_new_threads<T>(&self, work: impl FnOnce() -> T) -> T {
        self.shared
            .change(|state| state.passes_after = Some(state.new_id()));
        let result = work();
        self.shared.state().passes_after = None;
        result
    }

    /// Whichever code runs next stops at once.
    pub fn pause(&self) -> Result<()> {
        if self.threads().is_empty() {
            return Err(Failure::new(
                Code::Refused,
                "no session is being debugged; start a client first",
            ));
        }
        self.shared.state().is_pausing = true;
        self.shared.link.ask(Request::Pause(true))?;
        Ok(())
    }
}
