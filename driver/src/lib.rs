//! UI actions on a 1C test client or on a rehearsal of one, checked against a snapshot before they are sent.

pub mod actions;
pub mod bridge;
pub mod camera;
pub mod checkup;
pub mod evidence;
pub mod launch;
pub mod live;
pub mod manager;
mod markup;
mod platform;
pub mod rehearsal;
mod released;
pub mod scenario;
pub mod seam;
pub mod session;
pub mod suite;
pub mod tree;

#[doc(hidden)]
pub use self::released::{credentials, secret};

fn is_false(flag: &bool) -> bool {
    !flag
}
