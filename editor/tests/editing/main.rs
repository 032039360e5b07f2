//! Edits of the demo, in each format.

mod forms;
mod methods;
mod properties;
mod refusals;
mod renames;
mod rights;
mod safety;
mod support;
mod things;
