//! How long work tells its caller where it is. Calls come from any thread.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Descriptors,
    Bodies,
    Writing,
    /// Not of a build: `check` and `diff` go over a snapshot's objects.
    Checking,
    Comparing,
}

pub trait Progress: Sync {
    /// Another process, with this id if it is known, is writing to the store.
    fn waiting(&self, _holder: Option<u32>) {}

    /// `steps` is 0 for a stage that cannot be counted.
    fn start(&self, _stage: Stage, _steps: usize) {}

    fn advance(&self, _steps: usize) {}

    /// Once this is true, the build stops at its next step and publishes nothing.
    fn is_cancelled(&self) -> bool {
        false
    }
}

pub(crate) fn go_on(progress: &dyn Progress) -> crate::Result<()> {
    if progress.is_cancelled() {
        Err(crate::Error::Cancelled)
    } else {
        Ok(())
    }
}

pub struct Silent;

impl Progress for Silent {}
