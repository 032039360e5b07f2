//! UI actions on a 1C test client or on a rehearsal of one, checked against a snapshot before they are sent.

pub mod actions;
pub mod bridge;
pub mod manager;
mod platform;
pub mod rehearsal;
pub mod seam;
pub mod session;
pub mod tree;

fn is_false(flag: &bool) -> bool {
    !flag
}
