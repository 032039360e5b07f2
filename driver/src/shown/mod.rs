//! The client's objects as results show them, matched to the snapshot.

pub(crate) mod node;
pub(crate) mod read;
