//! The front door of onecarta: its operations, offered as commands and as MCP tools.
//!
//! Each part uses only those below it:
//!
//! | Part | Job |
//! |---|---|
//! | `cli` | The command line, made from the operations; the reference pages |
//! | `server` | The MCP server over stdio and HTTP, made from the operations |
//! | `operations` | The operations themselves, and their list |
//! | `operation` | What an operation is, and what it is given |
//! | `state` | What the server keeps between calls |
//! | `outcome` | The kinds of result, and how each is printed or sent |
//! | `console` | Standard output, standard error and signals |
//! | `render` | Results as text |

mod cli;
mod console;
pub mod operation;
pub mod operations;
mod outcome;
mod render;
mod server;
mod state;

pub use self::cli::{reference, run};
