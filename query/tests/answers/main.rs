//! Sources go in, answers come out.

mod damage;
mod extensions;
mod fields;
mod formats;
mod forms;
mod links;
mod names;
mod objects;
mod paths;
mod queries;
mod search;
mod store;
mod support;
mod usages;
