//! What a form's code, and the code that it hands the form to, may do to that form.
//!
//! `summary` reads one module. `walk` follows calls from the form through the summaries. `changes`
//! tells of elements that are added or changed, and `effects` of what one handler does.

mod changes;
mod effects;
mod modules;
mod pattern;
mod summary;
mod walk;

pub use self::changes::{Chance, FormChanges};
pub use self::effects::{Effects, Writing};
pub use self::modules::FormCodes;
pub use self::pattern::fits_wildcard;
