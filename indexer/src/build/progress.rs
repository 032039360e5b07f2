//! How a build tells its caller where it is. Calls come from any thread.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Descriptors,
    Bodies,
    Writing,
}

pub trait Progress: Sync {
    /// Another process, with this id if it is known, is writing to the store.
    fn waiting(&self, _holder: Option<u32>) {}

    /// `steps` is 0 for a stage that cannot be counted.
    fn start(&self, _stage: Stage, _steps: usize) {}

    fn advance(&self, _steps: usize) {}
}

pub struct Silent;

impl Progress for Silent {}
