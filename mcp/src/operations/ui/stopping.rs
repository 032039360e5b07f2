//! A UI action in a session that is being debugged. One that reaches a breakpoint answers at once,
//! and goes on in a thread of its own.

use std::marker::PhantomData;
use std::time::Duration;

use onecarta_debugger::Stop;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::operation::{Page, Render};
use crate::outcome::{Outcome, Reply, Sendable};
use crate::state::{Debugging, WaitingAction, crashed, lock};

/// The reply of an action whose usual result is a `T`.
pub struct Acted<T>(Reply, PhantomData<T>);

#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only gives the schema")]
pub enum Either<T> {
    Done(T),
    Stopped(Paused),
}

#[derive(Serialize, JsonSchema)]
pub struct Paused {
    stopped_at: String,
    #[schemars(skip)]
    stop: Stop,
}

impl Render for Paused {
    fn render(&self, page: &mut Page) {
        self.stop.render(page);
        page.line("The action waits, and debug_continue gives its result.");
    }
}

impl<T: JsonSchema> Sendable for Acted<T> {
    type Shape = Either<T>;

    fn into_outcome(self) -> Box<dyn Outcome> {
        Box::new(self.0)
    }
}

impl<T: Serialize> Acted<T> {
    pub fn done(result: &T) -> Acted<T> {
        Acted::of(json!(result))
    }

    fn of(structure: Value) -> Acted<T> {
        Acted(
            Reply {
                text: structure.to_string(),
                structure,
            },
            PhantomData,
        )
    }

    pub fn unless_stopped(
        debugging: &Debugging,
        tool: &'static str,
        act: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<Acted<T>> {
        let debugger = &debugging.debugger;
        if let Ok(frames) = debugger.stack(None) {
            let place = frames
                .first()
                .map(|frame| format!(" at {frame}"))
                .unwrap_or_default();
            return Err(Failure::new(
                Code::Refused,
                format!(
                    "the client's code is stopped{place}, so nothing was done; call debug_continue first"
                ),
            ));
        }
        let work = std::thread::spawn(|| act().map(|result| json!(result)));
        // A debugger that ends lets the client run, and so the action.
        if debugger
            .wait(Duration::MAX, &|| work.is_finished())
            .unwrap_or(false)
            && let Ok(stop) = debugger.stop(None)
        {
            lock(&debugging.waiting).push(WaitingAction { tool, work });
            return Ok(Acted(
                Reply::new(&Paused {
                    stopped_at: stop.headline(),
                    stop,
                }),
                PhantomData,
            ));
        }
        work.join()
            .unwrap_or_else(|_| Err(crashed()))
            .map(Acted::of)
    }
}
