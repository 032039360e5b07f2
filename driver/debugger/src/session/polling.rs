//! Attaching to the server, keeping one poll open, and leaving.

use std::sync::mpsc::Sender;
use std::time::Duration;

use onecarta_query::{Code, Failure, Result};

use super::state::{Errors, Notice, Shared, lock};
use crate::wire::{Action, Event, Fault, Halt, Lines, Request, Target};

const ATTEMPTS: u32 = 4;
const PAUSE_BETWEEN_ATTEMPTS: Duration = Duration::from_millis(250);

/// For the thread that may wait for the poll's results.
pub enum Job {
    Adopt(Target),
    Forget(Target),
    Judge(Halt),
    /// Compare what is known with the server's list. That finds what started or stopped unannounced.
    Survey,
}

impl Shared {
    pub(super) fn attach(&self) -> Result<()> {
        let word = self
            .link
            .ask(Request::Attach {
                password: self.password.reveal(),
            })?
            .word;
        let alias = &self.link.identity.alias;
        let refusal = match &*word {
            "registered" => None,
            "ibInDebug" => Some(format!(
                "another debugger is attached to {alias}; close it, or the Designer that holds it"
            )),
            "credentialsRequired" | "fullCredentialsRequired" => {
                Some("the debug server needs its password, or another one".to_owned())
            }
            other => Some(format!(
                "the debug server did not take the debugger, and said `{other}`; check the alias {alias}"
            )),
        };
        if let Some(message) = refusal {
            return Err(Failure::new(Code::Refused, message));
        }
        let _sending = lock(&self.sending);
        let (breakpoints, stops_on_errors) =
            self.change(|state| (state.lines(), state.errors != Errors::Ignore));
        if let Err(fault) = self.link.ask(Request::Settings {
            breakpoints: &breakpoints,
            stops_on_errors,
        }) {
            let _ = self.link.ask(Request::Detach);
            return Err(fault.into());
        }
        Ok(())
    }

    pub(super) fn poll_until_the_end(&self, jobs: &Sender<Job>) -> Result<()> {
        let _ = jobs.send(Job::Survey);
        let mut failures = 0;
        while self.state().end.is_none() {
            match self.link.poll() {
                Ok(answer) => {
                    failures = 0;
                    let survey = answer.events.is_empty().then_some(Job::Survey);
                    for job in answer
                        .events
                        .into_iter()
                        .filter_map(|event| self.take_in(event))
                        .chain(survey)
                    {
                        let _ = jobs.send(job);
                    }
                }
                Err(_) if self.state().end.is_some() => {}
                Err(fault) if failures >= ATTEMPTS => return Err(fault.into()),
                Err(Fault::Forgotten) => {
                    failures += 1;
                    self.attach()?;
                    for gone in self.change(|state| {
                        Vec::from_iter(state.debuggees.iter().map(|one| one.target.clone()))
                    }) {
                        let _ = jobs.send(Job::Forget(gone));
                    }
                    let _ = jobs.send(Job::Survey);
                }
                Err(_) => {
                    failures += 1;
                    drop(self.wait(PAUSE_BETWEEN_ATTEMPTS, |_| false));
                }
            }
        }
        Ok(())
    }

    fn take_in(&self, event: Event) -> Option<Job> {
        match event {
            Event::Started(target) => Some(Job::Adopt(target)),
            Event::Halted(halt) => Some(Job::Judge(halt)),
            Event::Quit(target) => {
                // At once, since the other thread may be waiting for one of its results.
                self.forget(&target);
                Some(Job::Forget(target))
            }
            Event::Evaluated(evaluated) => {
                self.change(|state| {
                    state
                        .results
                        .get_mut(&evaluated.result)
                        .map(|slot| *slot = Some(evaluated))
                });
                None
            }
        }
    }

    pub(super) fn forget(&self, target: &Target) {
        self.change(|state| {
            state.mark_running(target.id);
            if let Some(position) = state
                .debuggees
                .iter()
                .position(|one| one.target.id == target.id)
            {
                let gone = state.debuggees.remove(position);
                state.tell(Notice::Quit(gone.id));
            }
        });
    }

    /// Each request is tried whatever came of those before, unless the server is out of reach.
    pub(super) fn leave(&self, cause: &str) {
        let _sending = lock(&self.sending);
        let known = self.change(|state| {
            if state.end.is_some() {
                return None;
            }
            state.end = Some(cause.to_owned());
            state.tell(Notice::Ended(cause.to_owned()));
            Some(std::mem::take(&mut state.debuggees))
        });
        let Some(known) = known else { return };
        if let Err(Fault::Unreachable(_)) = self.link.ask(Request::Breakpoints(&Lines::new())) {
            return;
        }
        let _ = self.link.ask(Request::StopOnErrors(false));
        let _ = self.link.ask(Request::Pause(false));
        // One that is making a step, or whose stop is not announced yet, must run on too.
        for debuggee in &known {
            let _ = self.link.ask(Request::Step {
                target: debuggee.target.id,
                action: Action::Continue,
            });
        }
        for (target, _) in self
            .link
            .ask(Request::States)
            .unwrap_or_default()
            .states
            .iter()
            .filter(|(_, is_stopped)| *is_stopped)
        {
            let _ = self.link.ask(Request::Step {
                target: target.id,
                action: Action::Continue,
            });
        }
        for debuggee in &known {
            let _ = self.link.ask(Request::AttachTarget {
                target: debuggee.target.id,
                attaches: false,
            });
        }
        let _ = self.link.ask(Request::Detach);
    }
}
