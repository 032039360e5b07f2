//! Sources go in, answers come out.

mod damage;
mod extensions;
mod formats;
mod forms;
mod names;
mod objects;
mod search;
mod store;
mod support;
