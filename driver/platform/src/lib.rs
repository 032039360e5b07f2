//! Finds, runs and stops the programs of 1C:Enterprise, and knows bases and their logins.
//!
//! Start at [`Runner`]. It knows nothing of what a program is run for: switches and answers to
//! prompts come from its caller.

mod access;
mod arguments;
mod base_list;
pub mod credentials;
mod desktop;
pub mod display;
pub mod help;
pub mod install;
mod limits;
mod logs;
mod machine;
mod ports;
mod process;
mod record;
mod runner;
pub mod secret;
mod shared_server;
mod standalone;
mod target;
mod tls;
mod tools;
mod workspace;
mod xvfb;

pub use self::access::Access;
pub use self::arguments::{login_arguments, path_argument, words};
pub use self::base_list::{listed_bases, listed_connection};
pub use self::desktop::Desktop;
pub use self::limits::{TimeLimit, number_in};
pub use self::logs::{Cause, decode, excerpt};
pub use self::machine::{Machine, digest, remove_folder, unwritable};
pub use self::ports::{PORT_ATTEMPTS, Ports, is_open};
pub use self::process::{Exit, Identity, Spec};
pub use self::record::{Connection, KeptClient, Label, Role};
pub use self::runner::{Finished, Interruption, Job, Observer, ProgramError, Runner, Watched};
pub use self::shared_server::Standalone;
pub use self::standalone::HttpService;
pub use self::target::Target;
pub use self::tls::{CA_FILE, tls};
pub use self::tools::{DESIGNER_LOG, Designer, Ibcmd, designer_arguments, ibcmd_arguments};
pub use self::workspace::Workspace;
