//! What the server keeps between calls. Over HTTP each request may have a handler of its own,
//! so all of this is shared.

mod accounts;
mod debuggers;
mod folders;
mod group;
mod library;
mod links;
mod log;
mod long_replies;
mod offer;
mod options;
mod rag;
mod seats;
mod server_state;
mod sessions;
mod sources;
mod tasks;
mod threads;
mod ui_session;
mod work;

pub use self::accounts::{Accounts, account_of};
pub use self::debuggers::{Debugging, WaitingAction};
pub use self::group::Group;
pub use self::library::READERS;
pub use self::links::{Link, SCREENSHOT_ROUTE};
pub use self::long_replies::CallKey;
pub use self::offer::{Client, Offer, Scope};
pub use self::options::{HttpOptions, LogLevel, ServeOptions, is_variable_off};
pub use self::rag::SourceRoot;
pub use self::server_state::{State, check_source_flags};
pub use self::sessions::{MAX_SESSIONS, Queue, Sessions};
pub use self::tasks::TaskStatus;
pub use self::threads::{crashed, lock};
pub use self::ui_session::{Binding, ManualStart, SessionFacts, UiSession};
pub use self::work::Work;
