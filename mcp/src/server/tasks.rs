//! Work that goes on after its call has returned.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};

use onecarta_indexer::Progress;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::lock;
use super::tool::{Call, Outcome, Reply, Run};
use super::work::{Headway, Work};
use crate::render::{Page, Render};

const MOST_RUNNING: usize = 8;
const FINISHED_KEPT: usize = 50;

#[derive(Default)]
pub struct Tasks(Mutex<Vec<Arc<Task>>>);

pub struct Task {
    id: String,
    tool: String,
    account: String,
    work: Arc<Work>,
    /// Set by its thread, once the work has returned.
    end: OnceLock<Result<Box<dyn Outcome>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Running,
    /// Asked to stop, and not stopped yet. It may still complete.
    Cancelling,
    Cancelled,
    Completed,
    Failed,
}

#[derive(Serialize, JsonSchema)]
pub struct TaskStatus {
    pub task_id: String,
    pub tool: String,
    pub status: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<Headway>,
}

impl Render for TaskStatus {
    fn render(&self, page: &mut Page) {
        let progress =
            self.progress.as_ref().map(|step| format!(": {}, {} of {}", step.message, step.done, step.total)).unwrap_or_default();
        let next = match self.status {
            State::Running | State::Cancelling => " Ask task_status again later.",
            State::Completed | State::Failed => " task_result gives the outcome.",
            State::Cancelled => "",
        };
        page.line(format!(
            "Task {} ({}) is {}{progress}.{next}",
            self.task_id,
            self.tool,
            format!("{:?}", self.status).to_lowercase()
        ));
    }
}

impl Tasks {
    pub fn start(&self, tool: &str, run: Run, call: Call) -> Result<TaskStatus> {
        let mut tasks = lock(&self.0);
        let running = tasks.iter().filter(|task| task.end.get().is_none()).count();
        if running >= MOST_RUNNING {
            return Err(Failure::new(
                Code::Refused,
                format!("{running} tasks are running, which is the limit; wait for one, or cancel one"),
            ));
        }
        if let Some(oldest) =
            tasks.iter().position(|task| task.end.get().is_some()).filter(|_| tasks.len() - running >= FINISHED_KEPT)
        {
            tasks.remove(oldest);
        }
        let id = format!("task_{}", &uuid::Uuid::new_v4().simple().to_string()[20..]);
        // Its own work, since the call's is cancelled when the call ends.
        let task = Arc::new(Task {
            id,
            tool: tool.to_owned(),
            account: call.client.account.clone(),
            work: Arc::default(),
            end: OnceLock::new(),
        });
        let (status, call) = (task.status(), Call { work: task.work.clone(), ..call });
        tasks.push(task.clone());
        std::thread::spawn(move || {
            _ = task.end.set(catch_unwind(AssertUnwindSafe(|| run(&call))).unwrap_or_else(|_| Err(super::crashed())))
        });
        Ok(status)
    }

    /// An account sees only its own.
    pub fn find(&self, id: &str, account: &str) -> Result<Arc<Task>> {
        let tasks = lock(&self.0);
        let own = || tasks.iter().filter(|task| task.account == account);
        own().find(|task| task.id == id).cloned().ok_or_else(|| {
            let message =
                format!("there is no task {id}; the last {FINISHED_KEPT} finished ones are kept, until the server stops");
            Failure::new(Code::NotFound, message).suggesting(own().rev().take(5).map(|task| task.id.clone()).collect())
        })
    }
}

impl Task {
    pub fn status(&self) -> TaskStatus {
        let status = match self.end.get() {
            None if self.work.is_cancelled() => State::Cancelling,
            None => State::Running,
            Some(Ok(_)) => State::Completed,
            Some(Err(failure)) if failure.code == Code::Cancelled => State::Cancelled,
            Some(Err(_)) => State::Failed,
        };
        TaskStatus {
            task_id: self.id.clone(),
            tool: self.tool.clone(),
            status,
            progress: self.work.headway().filter(|_| self.end.get().is_none()),
        }
    }

    pub fn cancel(&self) -> TaskStatus {
        self.work.cancel();
        self.status()
    }

    /// Until it has ended, its status.
    pub fn result(&self, offset: usize) -> Result<Reply> {
        match self.end.get() {
            None => Ok(Reply::new(&self.status())),
            Some(end) => end.as_ref().map_err(Failure::clone)?.page(offset),
        }
    }
}
