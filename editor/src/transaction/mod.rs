//! An edit from the request to the files: plan it, index it, check it, and only then write it.

mod companions;
mod creating;
mod landing;
mod limits;
mod outcome;
mod package_limits;
mod run;
mod sources;
mod unified;
mod verdict;

pub use self::companions::{Companion, Companions};
pub use self::creating::{new_addition, new_configuration};
pub use self::landing::{Incoming, land};
pub use self::outcome::{ChangedFile, FileChangeKind, Outcome};
pub use self::run::{apply, apply_with, undo};
pub use self::sources::Sources;
