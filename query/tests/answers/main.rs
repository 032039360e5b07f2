//! Sources go in, answers come out.

mod check;
mod code;
mod damage;
mod diff;
mod extensions;
mod fields;
mod formats;
mod forms;
mod gaps;
mod links;
mod memory;
mod merge;
mod names;
mod objects;
mod pack;
mod paging;
mod paths;
mod queries;
mod query_rules;
mod search;
mod store;
mod support;
mod update;
mod usages;
