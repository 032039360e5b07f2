//! The driver on each of its back ends, and the manager's BSL.

mod bridge;
mod faults;
mod fields;
mod flows;
mod harness;
mod platform_api;
mod support;
mod tables;
mod trees;
mod validation;
