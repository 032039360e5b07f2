//! `dbgs`. It is strict about the schema, and runs the base's modules on the harness's evaluator.
//!
//! A stand-in client asks it to run them, by routes under `/stand-in/`. The file `debug-manner`
//! beside the link names the ways in which it is awkward.

mod http;
mod modules;
mod running;
mod schema;
mod server;
mod state;
mod values;

pub use self::http::post;
pub use self::server::run;
