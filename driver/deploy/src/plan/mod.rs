//! What a deploy sends, and what that would cost. It is decided from the sources, the index and the
//! ledger, with no platform.

mod git;
mod layer;
mod list;
mod review;
mod selection;

pub use self::layer::{LayerPlan, Scope};
pub use self::list::{Load, load_of};
pub use self::review::{review, vendors_of};
pub use self::selection::{files_of_things, things_named};
