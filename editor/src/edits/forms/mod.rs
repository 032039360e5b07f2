//! Edits inside a form's file.

mod body;
mod data;
mod elements;
mod handlers;
mod parts;
mod renaming;
pub mod wizard;

pub use self::body::FormBody;
pub use self::handlers::{Binding, bind};
pub use self::parts::{add, move_to, remove, set, set_content, takes_key};
pub use self::renaming::rename;
