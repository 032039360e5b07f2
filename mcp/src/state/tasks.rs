//! Work that goes on after its call has returned.

use std::sync::{Arc, Mutex, OnceLock};

use onecarta_indexer::Progress;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::threads::{catch_panic, lock};
use super::work::{Work, WorkProgress};
use crate::outcome::{Outcome, Reply};
use crate::render::{Page, Render};

const MOST_RUNNING: usize = 8;
const FINISHED_KEPT: usize = 50;
const SUGGESTED_IDS: usize = 5;

/// The oldest comes first.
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
pub enum TaskState {
    Running,
    /// Asked to stop, and not stopped yet. It may still complete.
    Cancelling,
    Cancelled,
    Completed,
    Failed,
}

#[derive(Serialize, JsonSchema)]
pub struct TaskStatus {
    task_id: String,
    tool: String,
    status: TaskState,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<WorkProgress>,
}

impl Render for TaskStatus {
    fn render(&self, page: &mut Page) {
        let state = format!("{:?}", self.status).to_lowercase();
        let mut line = format!("Task {} ({}) is {state}", self.task_id, self.tool);
        if let Some(step) = &self.progress {
            line += &format!(": {}, {} of {}", step.message, step.done, step.total);
        }
        line += match self.status {
            TaskState::Running | TaskState::Cancelling => ". Ask task_status again later.",
            TaskState::Completed | TaskState::Failed => ". task_result gives the outcome.",
            TaskState::Cancelled => ".",
        };
        page.line(line);
    }
}

impl Tasks {
    /// `run` gets a `Work` of its own, since a call's is cancelled when the call returns.
    pub fn start(
        &self,
        tool: &str,
        account: &str,
        run: impl FnOnce(Arc<Work>) -> Result<Box<dyn Outcome>> + Send + 'static,
    ) -> Result<TaskStatus> {
        let mut tasks = lock(&self.0);
        let running = tasks.iter().filter(|task| !task.has_ended()).count();
        if running >= MOST_RUNNING {
            let message = format!(
                "{running} tasks are running, which is the limit; wait for one, or cancel one"
            );
            return Err(Failure::new(Code::Refused, message));
        }
        if tasks.len() - running >= FINISHED_KEPT
            && let Some(oldest) = tasks.iter().position(|task| task.has_ended())
        {
            tasks.remove(oldest);
        }
        let task = Arc::new(Task {
            id: format!("task_{}", &uuid::Uuid::new_v4().simple().to_string()[20..]),
            tool: tool.to_owned(),
            account: account.to_owned(),
            work: Arc::default(),
            end: OnceLock::new(),
        });
        tasks.push(task.clone());
        let status = task.status();
        std::thread::spawn(move || {
            let end = catch_panic(|| run(task.work.clone()));
            let _ = task.end.set(end);
        });
        Ok(status)
    }

    /// An account sees only its own.
    pub fn find(&self, id: &str, account: &str) -> Result<Arc<Task>> {
        let tasks = lock(&self.0);
        let own: Vec<_> = tasks
            .iter()
            .filter(|task| task.account == account)
            .collect();
        if let Some(task) = own.iter().find(|task| task.id == id) {
            return Ok(Arc::clone(task));
        }
        let message = format!(
            "there is no task {id}; the last {FINISHED_KEPT} finished ones are kept, until the \
             server stops"
        );
        let latest = own
            .iter()
            .rev()
            .take(SUGGESTED_IDS)
            .map(|task| task.id.clone());
        Err(Failure::new(Code::NotFound, message).suggesting(latest.collect()))
    }
}

impl Task {
    fn has_ended(&self) -> bool {
        self.end.get().is_some()
    }

    pub fn status(&self) -> TaskStatus {
        let status = match self.end.get() {
            None if self.work.is_cancelled() => TaskState::Cancelling,
            None => TaskState::Running,
            Some(Ok(_)) => TaskState::Completed,
            Some(Err(failure)) if failure.code == Code::Cancelled => TaskState::Cancelled,
            Some(Err(_)) => TaskState::Failed,
        };
        TaskStatus {
            task_id: self.id.clone(),
            tool: self.tool.clone(),
            status,
            progress: if self.has_ended() {
                None
            } else {
                self.work.progress()
            },
        }
    }

    pub fn cancel(&self) -> TaskStatus {
        self.work.cancel();
        self.status()
    }

    /// Until the task has ended, this is its status.
    pub fn result(&self, offset: usize) -> Result<Reply> {
        match self.end.get() {
            None => Ok(Reply::new(&self.status())),
            Some(Ok(outcome)) => outcome.reply(offset),
            Some(Err(failure)) => Err(failure.clone()),
        }
    }
}
