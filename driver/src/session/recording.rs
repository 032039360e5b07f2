//! Noting each action in a running recording.

use std::sync::Arc;
use std::time::Instant;

use onecarta_indexer::resolve::MetadataExt;
use onecarta_query::Result;
use serde_json::{Value, json};

use super::picture::frame;
use super::recorded_steps::steps_for;
use super::{Action, Caller, Performed, Session};
use crate::journal::{Entry, Event};
use crate::masking::{change_texts, is_secret, scrub, secrets_in};
use crate::phrasing::Phraser;
use crate::recorder::{Keeping, Remark};
use crate::seam::is_answering;
use crate::step::Arguments;
use crate::verdict::fault;

const RESULT_LETTERS: usize = 3000;

/// Answer42 takes JSON inside a text.
fn unwrapped(given: &Arguments) -> Arguments {
    let inner = |key: &str, value: &Value| {
        if !["values", "filters", "orders", "paths"].contains(&key) {
            return None;
        }
        let text = value.as_str()?;
        serde_json::from_str::<Value>(text)
            .ok()
            .filter(|inner| inner.is_object() || inner.is_array())
    };
    given
        .iter()
        .map(|(key, value)| {
            (
                key.clone(),
                inner(key, value).unwrap_or_else(|| value.clone()),
            )
        })
        .collect()
}

impl Session {
    /// Adds a step of the user's own. `None` if nothing is being recorded.
    pub(crate) fn capture(&mut self, event: Event) -> Option<Event> {
        let picture = self.recorder.is_some().then(|| frame(self));
        self.recorder
            .as_mut()
            .zip(picture)
            .map(|(recorder, picture)| {
                recorder.write(
                    Entry {
                        event,
                        ..Entry::default()
                    },
                    picture,
                )
            })
    }

    /// Like `perform`; `given` is what `action` was made from.
    pub fn perform_recorded<A: Action>(
        &mut self,
        action: A,
        given: &Arguments,
        validates: bool,
        caller: Arc<dyn Caller>,
    ) -> Result<Performed<A::Output>> {
        let started = Instant::now();
        let heard = if A::ACTS {
            0
        } else {
            self.memory.messages.len()
        };
        let performed = self.perform(action, validates, caller);
        if !A::IS_STEP {
            return performed;
        }
        let Some(recorder) = &mut self.recorder else {
            return performed;
        };
        let mut params = unwrapped(given);
        let trail = std::mem::take(&mut self.memory.trail);
        if !validates {
            params.insert("validate".to_owned(), false.into());
        }
        let is_mistyped = performed
            .as_ref()
            .is_err_and(|failure| failure.suggestions.iter().any(|name| is_secret(name)));
        let has_acted = self.memory.has_acted;
        for secret in secrets_in(&params, trail.has_password || is_mistyped)
            .into_iter()
            .chain(trail.secrets.iter().cloned())
        {
            if !secret.is_empty() && !recorder.secrets.contains(&secret) {
                recorder.secrets.push(secret);
            }
        }
        let secrets = &recorder.secrets;
        let remark = recorder.remark.take();
        let outcome = performed.as_ref().map(|result| json!(result));
        let messages: Vec<_> = self
            .memory
            .messages
            .iter()
            .skip(heard)
            .map(|text| scrub(text, secrets))
            .collect();
        let error = match &remark {
            Some(remark) => fault(
                &params,
                outcome.as_ref().map_err(|failure| *failure),
                remark.must_fail,
                has_acted,
            ),
            // A look that finds nothing has still done its work.
            None => fault(
                &params,
                outcome.as_ref().map_err(|failure| *failure),
                false,
                has_acted,
            )
            .filter(|_| A::ACTS || outcome.is_err() || A::NAME.starts_with("wait_")),
        };
        if error.is_none() && recorder.keeping == Keeping::Failures {
            return performed;
        }
        let mut entry = Entry::default();
        // A call that failed halfway has left its mark, on which later steps may rely.
        if recorder.keeping == Keeping::Scenario
            && outcome
                .as_ref()
                .err()
                .is_none_or(|failure| has_acted && is_answering(failure))
        {
            entry.steps = steps_for(
                (A::NAME, A::ACTS),
                &params,
                outcome.as_ref().ok(),
                (&trail, &messages),
                secrets,
            );
            let start = trail.expected_form.as_deref().unwrap_or_default();
            let form = self.knowledge.form(start).ok().flatten();
            let phraser = Phraser {
                language: self.knowledge.language(),
                form: form.as_deref(),
                link: &trail.link,
                result: outcome.as_ref().unwrap_or(&Value::Null),
            };
            entry.feature = entry
                .steps
                .iter()
                .flat_map(|step| phraser.lines(step))
                .collect();
            let identify =
                |name: &String| Some((name.clone(), self.knowledge.snapshot()?.node(name)?.uuid?));
            if !entry.steps.is_empty() {
                entry.fields = trail
                    .elements
                    .iter()
                    .filter_map(|(.., binding)| identify(binding.as_ref()?))
                    .collect();
            }
        }
        let mut params = Value::Object(params);
        let mut result = outcome.unwrap_or_default();
        let Remark { scenario, note, .. } = remark.unwrap_or_default();
        let masked = |text: &str| {
            let scrubbed = scrub(text, secrets);
            (scrubbed != text).then_some(scrubbed)
        };
        change_texts(&mut params, &masked);
        change_texts(&mut result, &masked);
        entry.event = Event {
            duration_ms: started.elapsed().as_millis() as u64,
            scenario,
            action: A::NAME.to_owned(),
            params: params.as_object().cloned().unwrap_or_default(),
            result: if result.is_null() {
                String::new()
            } else {
                result.to_string().chars().take(RESULT_LETTERS).collect()
            },
            failed: error.is_some(),
            error: error.map(|error| scrub(&error, secrets)),
            messages,
            note,
            ..Event::default()
        };
        let picture = frame(self);
        if let Some(recorder) = &mut self.recorder {
            recorder.write(entry, picture);
        }
        performed
    }
}
