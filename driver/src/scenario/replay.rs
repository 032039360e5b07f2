//! Running a scenario's steps, up to the first that fails.

use std::cell::RefCell;
use std::sync::Arc;

use onecarta_query::{Code, Failure, Result};
use serde_json::Value;

use super::{Finding, Scenario};
use crate::actions::forms::CloseForm;
use crate::evidence::Remark;
use crate::masking::{change_texts, scrub};
use crate::session::{Caller, Session};
use crate::step::{CLOSE_ALL, RAISE, SKIP_UNLESS, Step, variable_in};
use crate::step_actions::perform_step;
use crate::verdict::fault;

const MAX_WINDOWS: usize = 30;

impl Step {
    /// Its arguments with their secrets in, and those.
    fn filled(&self) -> Result<(Value, Vec<String>)> {
        let mut arguments = Value::from(self.arguments.clone());
        let read = RefCell::new(Vec::new());
        change_texts(&mut arguments, &|text| {
            let name = variable_in(text)?;
            read.borrow_mut()
                .push_mut((name.to_owned(), std::env::var(name).ok()))
                .1
                .clone()
        });
        let secret = |(name, value): (String, Option<String>)| {
            value.ok_or_else(|| {
                Failure::new(
                    Code::InvalidArgument,
                    format!("the variable {name} is not set; put the secret there"),
                )
            })
        };
        let secrets = read
            .into_inner()
            .into_iter()
            .map(secret)
            .collect::<Result<Vec<_>>>()?;
        Ok((
            arguments,
            secrets
                .into_iter()
                .filter(|secret| !secret.is_empty())
                .collect(),
        ))
    }
}

impl Scenario {
    /// The first step whose secret is not in the environment.
    pub fn missing_secret(&self) -> Option<Finding> {
        (1..)
            .zip(&self.steps)
            .find_map(|(number, step)| Some(step.finding(number, step.filled().err()?)))
    }

    /// `None` if every step has passed.
    pub fn replay(&self, session: &mut Session, caller: &Arc<dyn Caller>) -> Option<Finding> {
        let mut secrets = Vec::new();
        let mut run = |step: &Step, session: &mut Session| {
            match step.tool.as_str() {
                CLOSE_ALL => return close_all(session, caller),
                RAISE => {
                    return Err(Failure::new(
                        Code::Mismatch,
                        step.text("text").unwrap_or_default(),
                    ));
                }
                _ => {}
            }
            let (arguments, own) = step.filled()?;
            if let Some(recorder) = &mut session.recorder {
                recorder.remark = Some(Remark {
                    scenario: self.title.clone(),
                    note: step.note.clone(),
                    must_fail: step.fails,
                });
                recorder.secrets.extend(own.iter().cloned());
            }
            secrets.extend(own);
            let outcome = perform_step(session, &step.tool, arguments, caller.clone());
            match fault(
                &step.arguments,
                outcome.as_ref(),
                step.fails,
                session.memory.has_acted,
            ) {
                Some(fault) => Err(Failure::new(Code::Mismatch, scrub(&fault, &secrets))),
                None => Ok(()),
            }
        };
        let mut steps = (1..).zip(&self.steps);
        while let Some((number, step)) = steps.next() {
            let outcome = if step.tool == SKIP_UNLESS {
                let guarded = step.text("steps").and_then(|count| count.parse().ok());
                let (_, condition) = steps.next()?;
                holds(condition, session, caller).map(|holds| {
                    let skipped = if holds { 0 } else { guarded.unwrap_or(0) };
                    steps.by_ref().take(skipped).for_each(drop);
                })
            } else {
                run(step, session)
            };
            if let Err(failure) = outcome {
                return Some(step.finding(number, failure));
            }
        }
        None
    }
}

/// A condition that does not hold is no failure, so it stays out of the evidence.
fn holds(condition: &Step, session: &mut Session, caller: &Arc<dyn Caller>) -> Result<bool> {
    let recorder = session.recorder.take();
    let arguments = condition.arguments.clone().into();
    let outcome = perform_step(session, &condition.tool, arguments, caller.clone());
    session.recorder = recorder;
    match outcome {
        Err(failure) if failure.code == Code::Mismatch => Ok(false),
        outcome => outcome.map(|_| true),
    }
}

/// Closes what a scenario has left open, without saving it. Fails if the next one could not start
/// from the start page.
pub fn close_all(session: &mut Session, caller: &Arc<dyn Caller>) -> Result<()> {
    let mut title = String::new();
    for _ in 0..MAX_WINDOWS {
        let closed = session
            .perform(CloseForm { discard: true }, true, caller.clone())?
            .result;
        if closed.reason == "nothing_to_close" {
            return Ok(());
        }
        title = closed.change.window_title_after;
    }
    Err(Failure::new(
        Code::Client,
        format!("the window \"{title}\" will not close"),
    ))
}
