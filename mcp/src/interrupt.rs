//! Ctrl+C and its kin. The platform's programs are in groups of their own and do not get it, so we must stop them first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use onecarta_driver::session::Caller;
use onecarta_query::{Code, Failure, Result};

use crate::output::say;

/// As a shell reports a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

/// A user at the command line, who is told of each new step.
#[derive(Default)]
pub struct Terminal {
    is_interrupted: AtomicBool,
    step: Mutex<String>,
}

impl Caller for Terminal {
    fn is_cancelled(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    fn waiting(&self, what: &str) {
        if std::mem::replace(&mut *self.step.lock().unwrap_or_else(PoisonError::into_inner), what.to_owned()) != what {
            say(&format!("{what}..."));
        }
    }
}

/// A signal cancels `work`, and ends the process once that has returned.
pub fn gently<T>(work: impl FnOnce(Arc<Terminal>) -> Result<T>) -> Result<T> {
    let failed = |error| Failure::new(Code::Internal, format!("cannot listen for signals: {error}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    let stopped = runtime.block_on(async { stop_signal() }).map_err(failed)?;
    let (terminal, (working, done)) = (Arc::new(Terminal::default()), std::sync::mpsc::channel::<()>());
    let watched = terminal.clone();
    let watcher = std::thread::spawn(move || {
        runtime.block_on(stopped);
        watched.is_interrupted.store(true, Ordering::Relaxed);
        let _ = done.recv();
        std::process::exit(INTERRUPTED);
    });
    let result = work(terminal.clone());
    drop(working);
    if terminal.is_cancelled() {
        let _ = watcher.join();
    }
    result
}
