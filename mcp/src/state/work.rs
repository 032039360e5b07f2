//! How far one call's work has got, and whether it is to stop.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use onecarta_indexer::{Progress, Stage};
use schemars::JsonSchema;
use serde::Serialize;

use super::threads::lock;
use crate::console::describe_stage;

#[derive(Default)]
pub struct Work {
    is_cancelled: AtomicBool,
    done: AtomicUsize,
    stage: Mutex<Option<CurrentStage>>,
}

#[derive(Clone)]
struct CurrentStage {
    message: String,
    /// The steps of all stages so far.
    total: usize,
}

/// `done` only grows. `total` grows with each stage.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct WorkProgress {
    pub message: String,
    pub done: usize,
    pub total: usize,
}

impl Work {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn begin(&self, message: &str, steps: usize) {
        // Starting counts as a step, so that a stage without steps still shows.
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        let total = done + steps.max(1);
        *lock(&self.stage) = Some(CurrentStage {
            message: message.to_owned(),
            total,
        });
    }

    /// `None` until the first stage.
    pub fn progress(&self) -> Option<WorkProgress> {
        let CurrentStage { message, total } = lock(&self.stage).clone()?;
        let done = self.done.load(Ordering::Relaxed);
        Some(WorkProgress {
            message,
            done,
            total: total.max(done),
        })
    }

    /// Shows the progress of other work that this one waits for.
    pub fn follow(&self, other: &Work) {
        if let Some(WorkProgress {
            message,
            done,
            total,
        }) = other.progress()
        {
            self.done.fetch_max(done, Ordering::Relaxed);
            *lock(&self.stage) = Some(CurrentStage { message, total });
        }
    }
}

impl Progress for Work {
    fn waiting(&self, _holder: Option<u32>) {
        self.begin("Waiting for another build of this store", 0);
    }

    fn start(&self, stage: Stage, steps: usize) {
        self.begin(describe_stage(stage), steps);
    }

    fn advance(&self, steps: usize) {
        self.done.fetch_add(steps, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
