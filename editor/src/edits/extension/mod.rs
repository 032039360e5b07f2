//! What an extension takes from its base: stubs, copies of forms, and all that they need in turn.

mod adopting;
mod controls;
mod form_copy;
mod form_merge;
mod forms;
mod marks;
mod needs;

pub use self::adopting::{adopt, adopt_named, in_target, name_prefix, target_extension};
pub use self::controls::{prepare_stub, refresh_controls};
pub use self::forms::{adopt_form_part, refresh_form};
pub use self::marks::mark_extended;
pub use self::needs::adopt_needed;
