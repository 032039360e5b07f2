//! UI actions on a 1C test client or on a rehearsal of one, checked against a snapshot before they
//! are sent.

pub mod actions;
pub mod bridge;
pub mod camera;
pub mod checkup;
mod doubts;
pub mod evidence;
pub mod features;
mod journal;
pub mod launch;
pub mod live;
pub mod manager;
mod markup;
mod masking;
mod mention;
pub mod named;
mod phrasing;
mod platform;
mod recorder;
pub mod rehearsal;
mod released;
pub mod scenario;
pub mod seam;
pub mod session;
mod shown;
mod step;
mod step_actions;
pub mod suite;
pub mod tree;
pub mod ui_tests;
mod verdict;

#[doc(hidden)]
pub use self::released::{credentials, secret};

fn is_false(flag: &bool) -> bool {
    !flag
}
