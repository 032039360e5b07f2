//! The driver on each of its back ends, and the manager's BSL.

mod agreement;
mod bridge;
mod faults;
mod fields;
mod flows;
mod forms;
mod harness;
mod lists;
mod platform_api;
mod recording;
mod rows;
mod support;
mod tables;
mod trees;
mod validation;
