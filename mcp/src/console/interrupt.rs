//! Ctrl+C and other requests to stop.
//!
//! The platform's programs run in process groups of their own and do not get the signal.
//! So onecarta must stop them before it ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use onecarta_driver::session::Caller;
use onecarta_query::{Code, Failure, Result};

use super::output::say;

/// The status with which a shell reports a program that Ctrl+C has ended.
const INTERRUPTED: i32 = 130;

/// Starts to listen at once, and completes when a signal has come.
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    use tokio::signal::unix::{SignalKind, signal};
    #[cfg(unix)]
    let listeners = (
        signal(SignalKind::interrupt()),
        signal(SignalKind::terminate()),
    );
    #[cfg(windows)]
    let listeners = (
        tokio::signal::windows::ctrl_c(),
        tokio::signal::windows::ctrl_close(),
    );

    let mut interrupt = listeners.0.map_err(cannot_listen)?;
    let mut terminate = listeners.1.map_err(cannot_listen)?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

fn cannot_listen(error: std::io::Error) -> Failure {
    Failure::new(
        Code::Internal,
        format!("cannot listen for signals: {error}"),
    )
}

/// A user at the command line, who is told of each new step.
#[derive(Default)]
pub struct Terminal {
    is_interrupted: AtomicBool,
    last_step: Mutex<String>,
}

impl Caller for Terminal {
    fn is_cancelled(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    fn waiting(&self, step: &str) {
        let mut last_step = self
            .last_step
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if *last_step != step {
            step.clone_into(&mut last_step);
            say(&format!("{step}..."));
        }
    }
}

/// A signal cancels `work`, and ends the process once `work` has returned.
pub fn interruptible<T>(work: impl FnOnce(Arc<Terminal>) -> Result<T>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    let runtime = runtime.map_err(cannot_listen)?;
    let signal = runtime.block_on(async { stop_signal() })?;
    let terminal = Arc::new(Terminal::default());
    let (still_working, work_ended) = mpsc::channel::<()>();

    let watched = terminal.clone();
    let watcher = std::thread::spawn(move || {
        runtime.block_on(signal);
        watched.is_interrupted.store(true, Ordering::Relaxed);
        let _ = work_ended.recv();
        std::process::exit(INTERRUPTED);
    });
    let result = work(terminal.clone());
    drop(still_working);
    if terminal.is_cancelled() {
        let _ = watcher.join();
    }
    result
}
