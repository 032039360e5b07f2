//! The Debug Adapter Protocol, by which any editor drives a [`Debugger`](crate::Debugger).

mod adapter;
mod framing;
mod requests;

pub use self::adapter::{Host, serve};
