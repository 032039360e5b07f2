//! Edits of the demo, in each format.

mod extensions;
mod forms;
mod methods;
mod packages;
mod properties;
mod refreshing;
mod refusals;
mod renames;
mod rights;
mod safety;
mod schemas;
mod settings;
mod support;
mod things;
