//! Project memory: notes in Markdown files of the user's repository, tied to the metadata by
//! anchors.
//!
//! The files are the truth. Every operation reads them anew, so that an edit by hand shows at once.

mod anchor;
mod brief;
mod duplicate;
mod edit;
mod files;
mod find;
mod list;
mod markdown;
mod recall;
mod review;
mod secret;

pub use self::brief::{Brief, DEFAULT_TOKENS};
pub use self::edit::{Change, Draft, Outcome, Saved};
pub use self::files::{Created, FOLDER, Notebook, Notes};
pub use self::list::{Listed, Selection};
pub use crate::note::{Label, Note, NoteKind, NoteProblem, Occasion, Recalled};
#[doc(hidden)]
#[expect(deprecated, reason = "the released path")]
pub use crate::released::Deed;
