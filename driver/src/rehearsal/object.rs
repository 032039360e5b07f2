//! What a handle of the seam stands for in a rehearsal.

use crate::seam::ObjectType;

/// What a handle stands for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Object {
    pub(super) of: ObjectType,
    pub(super) window: u32,
    /// An element's position in its form.
    pub(super) at: usize,
    /// The window's epoch when the handle was given. An element's handle is stale in a later one.
    pub(super) epoch: u32,
    /// The editor of a cell, which has its column's name.
    pub(super) is_editor: bool,
}
