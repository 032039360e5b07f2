//! Results as compact text. JSON has everything; the text has what a reader looks for first.

mod causes;
pub mod ci;
mod code;
mod data;
mod debug;
mod delivery;
mod doctor;
mod edit;
mod failure;
mod form;
mod live;
mod memory;
mod page;
mod phrases;
mod questions;
mod references;
mod review;
mod scenarios;
mod search;
mod show;
mod store;

pub use self::page::{Page, Render};
pub use self::scenarios::scenarios_junit;
