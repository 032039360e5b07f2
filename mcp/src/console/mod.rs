//! The process's own streams and signals. Nothing else prints.

mod input;
mod interrupt;
mod output;
mod progress;

pub use self::input::{read_input, read_xml_input};
pub use self::interrupt::{interruptible, stop_signal};
pub use self::output::{Failed, Output, Status, say};
pub use self::progress::{ProgressDisplay, describe_stage};
