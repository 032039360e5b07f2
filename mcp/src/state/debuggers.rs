//! Each account's debugger, and the UI actions that wait on its stops.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use onecarta_debugger::Debugger;
use onecarta_query::{Code, Failure, Result};
use serde_json::Value;

use super::threads::lock;

pub struct Debugging {
    pub debugger: Arc<Debugger>,
    /// Those that have answered "stopped at", and have not been reported as finished.
    pub waiting: Mutex<Vec<WaitingAction>>,
}

pub struct WaitingAction {
    pub tool: &'static str,
    pub work: JoinHandle<Result<Value>>,
}

#[derive(Default)]
pub struct Debuggers {
    by_account: Mutex<HashMap<String, Arc<Debugging>>>,
}

impl Debuggers {
    /// Even one that has ended, which then says why.
    pub fn find(&self, account: &str) -> Result<Arc<Debugging>> {
        let found = lock(&self.by_account).get(account).cloned();
        found.ok_or_else(|| {
            Failure::new(
                Code::Unavailable,
                "there is no debugger; call debug_start, or start_session with debug: true",
            )
        })
    }

    pub fn running(&self, account: &str) -> Option<Arc<Debugging>> {
        self.find(account)
            .ok()
            .filter(|found| found.debugger.end().is_none())
    }

    pub fn start(
        &self,
        account: &str,
        start: impl FnOnce() -> Result<Debugger>,
    ) -> Result<Arc<Debugging>> {
        let taken = || {
            Failure::new(
                Code::Refused,
                "a debugger runs already; use it, or call debug_stop",
            )
        };
        if self.running(account).is_some() {
            return Err(taken());
        }
        self.stop(account);
        let new = Arc::new(Debugging {
            debugger: Arc::new(start()?),
            waiting: Mutex::default(),
        });
        let kept = lock(&self.by_account)
            .entry(account.to_owned())
            .or_insert(new.clone())
            .clone();
        if Arc::ptr_eq(&kept, &new) {
            Ok(new)
        } else {
            Err(taken())
        }
    }

    /// Whether there was one.
    pub fn stop(&self, account: &str) -> bool {
        let found = lock(&self.by_account).remove(account);
        found.inspect(|found| found.debugger.close()).is_some()
    }

    pub fn close(&self) {
        let all = std::mem::take(&mut *lock(&self.by_account));
        for one in all.values() {
            one.debugger.close();
        }
    }
}
