//! Test sessions and dumps on a real platform. `onecarta_platform` runs the programs; this says
//! which, and with what.

mod arguments;
pub mod base_snapshots;
mod dump;
mod launcher;
mod own_bases;
mod publish;
mod start;

pub use self::arguments::Extras;
pub use self::dump::{DumpOrder, Origin, is_dump};
pub use self::launcher::Launcher;
pub use self::start::{Order, Orphan, Running, Started};
#[doc(hidden)]
pub use crate::released::launch::*;
