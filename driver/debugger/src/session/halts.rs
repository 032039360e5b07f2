//! Deciding whether a halt is a stop. Conditions, log points and error filters are judged here and
//! not by the server, whose own need elements that some releases refuse.

use onecarta_query::Result;
use uuid::Uuid;

use super::polling::Job;
use super::state::{Debuggee, Errors, Halted, Notice, Shared};
use crate::breakpoints::Breakpoint;
use crate::stop::Reason;
use crate::wire::{Action, Halt, RawValue, Request, Target};

impl Shared {
    pub(super) fn work(&self, job: Job) {
        if self.state().end.is_some() {
            return;
        }
        // A request that fails here has lost its target or its server, and the poll tells of both.
        let _ = match job {
            Job::Adopt(target) => self.adopt(&target),
            Job::Judge(halt) => self.judge(halt),
            Job::Survey => self.survey(),
            Job::Forget(target) => {
                self.forget(&target);
                Ok(())
            }
        };
    }

    /// A target must be attached by hand, even with automatic attaching on.
    fn adopt(&self, target: &Target) -> Result<()> {
        if target.id.is_nil() || self.state().debuggee(target.id).is_some() {
            return Ok(());
        }
        self.link.ask(Request::AttachTarget {
            target: target.id,
            attaches: true,
        })?;
        self.change(|state| {
            let id = state.new_id();
            state.debuggees.push(Debuggee {
                id,
                target: target.clone(),
                halted: None,
                step: None,
            });
            state.tell(Notice::Started(id));
        });
        Ok(())
    }

    fn survey(&self) -> Result<()> {
        let stops = self.state().stops;
        for (target, is_stopped) in self.link.ask(Request::States)?.states {
            self.adopt(&target)?;
            let known = self
                .state()
                .debuggee(target.id)
                .and_then(|one| Some(one.halted.as_ref()?.number));
            match known {
                Some(number) if !is_stopped && number <= stops => {
                    drop(self.change(|state| state.mark_running(target.id)))
                }
                None if is_stopped => {
                    let stack = self.link.ask(Request::Stack(target.id))?.stack;
                    if !stack.is_empty() {
                        self.judge(Halt {
                            target,
                            stack,
                            ..Halt::default()
                        })?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn go_on(&self, target: Uuid, action: Action) -> Result<()> {
        self.link.ask(Request::Step { target, action })?;
        Ok(())
    }

    fn judge(&self, mut halt: Halt) -> Result<()> {
        self.adopt(&halt.target)?;
        let target = halt.target.id;
        let Some(step) = self
            .state()
            .debuggee(target)
            .filter(|one| one.halted.is_none())
            .map(|one| one.step)
        else {
            // A stop may be announced twice.
            return Ok(());
        };
        if let Some(message) = halt.message.take() {
            self.change(|state| state.write_log(message));
            return self.go_on(target, Action::Continue);
        }
        let mut notes = Vec::new();
        let here = self.breakpoints_at(&halt);
        let is_error_wanted = halt
            .error
            .as_ref()
            .is_some_and(|error| self.note_error(error, &halt));
        let breakpoint = here
            .iter()
            .filter(|one| self.holds(target, one, &mut notes))
            .map(|one| one.id)
            .min();
        let is_step_done = step.is_some_and(|(action, depth)| match action {
            Action::Step => halt.stack.len() <= depth,
            Action::StepOut => halt.stack.len() < depth,
            _ => true,
        });
        let is_explained = halt.error.is_some() || halt.is_by_breakpoint || !here.is_empty();
        let is_pausing = self.state().is_pausing;
        let reason = match step {
            _ if is_error_wanted => Reason::Error,
            _ if breakpoint.is_some() => Reason::Breakpoint,
            Some((action, _)) if halt.error.is_some() => {
                return self.go_on(
                    target,
                    if is_step_done {
                        action
                    } else {
                        Action::StepOut
                    },
                );
            }
            Some(_) if is_step_done || !is_explained => Reason::Step,
            // A log point inside a call that is stepped over has cut the step short.
            Some(_) => return self.go_on(target, Action::StepOut),
            None if is_pausing || !is_explained => Reason::Pause,
            None => return self.go_on(target, Action::Continue),
        };
        let is_passed = self.change(|state| {
            state
                .passes_after
                .zip(state.debuggee(target))
                .is_some_and(|(last, one)| one.id > last)
        });
        if is_passed {
            let place = self
                .frames(&halt.stack)
                .first()
                .map(ToString::to_string)
                .unwrap_or_default();
            self.change(|state| {
                state.write_log(format!(
                    "{place} was passed, since the session was still starting"
                ))
            });
            return self.go_on(target, Action::Continue);
        }
        if is_pausing {
            self.link.ask(Request::Pause(false))?;
        }
        let error = halt.error.filter(|_| is_error_wanted);
        self.change(|state| {
            state.stops += 1;
            state.is_pausing = false;
            let halted = Halted {
                reason,
                breakpoint,
                error: error.clone(),
                stack: halt.stack,
                notes,
                number: state.stops,
            };
            if let Some(debuggee) = state.debuggee(target) {
                (debuggee.halted, debuggee.step) = (Some(halted), None);
                let thread = debuggee.id;
                state.tell(Notice::Stopped {
                    thread,
                    reason,
                    breakpoint,
                    error,
                });
            }
        });
        Ok(())
    }

    fn breakpoints_at(&self, halt: &Halt) -> Vec<Breakpoint> {
        let Some(frame) = halt.stack.first().filter(|_| halt.error.is_none()) else {
            return Vec::new();
        };
        let is_here = |one: &&Breakpoint| {
            (one.module.object, one.module.property, one.line)
                == (frame.module.object, frame.module.property, frame.line)
        };
        self.state()
            .breakpoints
            .iter()
            .filter(is_here)
            .cloned()
            .collect()
    }

    /// The result says whether to stop on it.
    fn note_error(&self, error: &str, halt: &Halt) -> bool {
        let frames = self.frames(&halt.stack);
        self.change(|state| {
            state.last_error = Some((error.to_owned(), frames));
            let error = error.to_lowercase();
            matches!(&state.errors, Errors::Stop(parts) if parts.is_empty() || parts.iter().any(|part| error.contains(&part.to_lowercase())))
        })
    }

    /// Whether to stop for it. A condition that cannot be judged stops, so that it is noticed.
    fn holds(&self, target: Uuid, breakpoint: &Breakpoint, notes: &mut Vec<String>) -> bool {
        if let Some(condition) = &breakpoint.condition {
            let cause = match self.value_of(target, condition) {
                Ok(RawValue {
                    boolean: Some(false),
                    ..
                }) => return false,
                Ok(RawValue {
                    boolean: Some(true),
                    ..
                }) => None,
                Ok(other) => Some(format!("it is a {}, and no boolean", other.type_name)),
                Err(failure) => Some(failure.message),
            };
            if let Some(cause) = cause {
                notes.push(format!(
                    "the condition of breakpoint {} could not be judged: {cause}",
                    breakpoint.id
                ));
                return true;
            }
        }
        let Some(template) = &breakpoint.log else {
            return true;
        };
        let line = self.filled(target, template);
        self.change(|state| state.write_log(line));
        false
    }

    fn filled(&self, target: Uuid, template: &str) -> String {
        let mut line = String::new();
        let mut rest = template;
        while let Some((before, inside)) = rest.split_once('{')
            && let Some((expression, after)) = inside.split_once('}')
        {
            line += before;
            line += &self.value_of(target, expression).map_or_else(
                |failure| format!("<{}>", failure.message),
                |value| value.text,
            );
            rest = after;
        }
        line + rest
    }
}
