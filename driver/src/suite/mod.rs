//! Running many scenarios, with one evidence report for all of them.

mod cases;
mod play;
mod results;

pub use self::cases::Suite;
pub use self::play::Stage;
pub use self::results::{Case, Results};
