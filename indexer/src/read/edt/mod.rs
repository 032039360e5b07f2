//! The vocabulary of 1C:EDT projects.

pub mod form;
pub mod object;
mod predefined;
