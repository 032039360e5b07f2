//! Evidence of a session: a journal that is written as it goes, and the reports that are made from
//! that alone.

mod html;
mod manifest;
mod pdf;
mod reports;
mod start;

pub use self::reports::write_reports;
pub use self::start::RecordingStart;
pub use crate::journal::{Event, Files};
pub use crate::recorder::{Keeping, Recorder, Remark};
