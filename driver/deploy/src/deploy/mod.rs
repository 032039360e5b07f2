//! `deploy`: loading sources into bases, and applying them.

mod delivery;
mod others;
mod outcome;
mod run;

pub use self::outcome::{BaseOutcome, DeployOptions, Deployed, LayerOutcome};
pub use self::run::deploy;
