//! Keeping one request's panic from the other requests.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use onecarta_query::{Code, Failure, Result};

/// Takes the lock even if its last holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn crashed() -> Failure {
    Failure::new(
        Code::Internal,
        "onecarta failed on this request, which is a bug; the server goes on, and its stderr has \
         the details to report",
    )
}

/// Turns a panic in `work` into a failure.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(crashed()))
}
