//! Tests of the code's shape: which way imports run, and what other crates can name.

mod cycles;
mod layering;
mod modules;
mod public_items;
mod rules;
