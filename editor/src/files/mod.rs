//! Source files as an edit changes them: in memory first, and then on disk, all or none.

mod change;
mod draft;
mod folder;
mod history;
mod lock;
mod swap;
mod writing;

pub use self::change::{Bytes, Changes, FileChange, SourceFile};
pub use self::draft::{Draft, text_of};
pub use self::folder::create_folder;
pub use self::history::History;
pub use self::writing::{Purpose, finish_interrupted, finish_interrupted_in, lock_sources, write};
