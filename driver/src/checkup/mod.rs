//! What `doctor` tells: what this machine has, and whether the driver, the live extension and
//! delivery work on the demo base.

mod check;
mod debugging;
mod delivery;
mod extension;
mod inventory;
mod report;
mod verdict;

pub use self::check::Check;
pub use self::delivery::Delivery;
pub use self::inventory::{Inventory, Platform};
pub use self::report::Report;
pub use self::verdict::Verdict;
