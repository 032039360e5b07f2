//! How much it took to bring a snapshot up to date.

/// What it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    None,
    /// So many files had changed, and so many objects were written or removed.
    Update {
        files: usize,
        objects: usize,
    },
    Full,
}
