//! XML as bytes: new elements, a parsed file with spans, and changes that leave the rest as it is.

mod document;
mod namespaces;
mod patch;
mod reconcile;
mod style;
mod tag;

pub use self::document::{Document, Element, Malformed, Passage};
pub use self::namespaces::{declare, keep_declared, namespace};
pub use self::patch::Patch;
pub use self::reconcile::reconcile;
pub use self::style::{Style, Tool};
pub use self::tag::{Tag, arrange};
