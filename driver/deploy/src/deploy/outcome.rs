//! What a deploy is asked for, and what it gives back.

use schemars::JsonSchema;
use serde::Serialize;

use crate::commands::Consent;
use crate::plan::Scope;

#[derive(Clone, Debug, Default)]
pub struct DeployOptions {
    pub scope: Scope,
    /// The one layer to send; with none, all.
    pub layer: Option<String>,
    /// With none, the default ones.
    pub bases: Vec<String>,
    pub dry_run: bool,
    pub no_apply: bool,
    /// Accepts new errors of `check`.
    pub force: bool,
    pub allow_data_loss: bool,
    pub end_sessions: bool,
    pub dynamic: bool,
    /// Overwrites what someone has changed in the base.
    pub replace: bool,
}

impl DeployOptions {
    pub(super) fn consent(&self) -> Consent {
        Consent {
            loses_data: self.allow_data_loss,
            ends_sessions: self.end_sessions,
            is_dynamic: self.dynamic,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Deployed {
    pub dry_run: bool,
    /// What is loaded into any of the bases, each relative to its layer's root.
    pub files: Vec<String>,
    /// For a dry run. `<work>` stands for the run's scratch folder, and `***` for a password.
    pub commands: Vec<Vec<String>>,
    /// The fields and objects whose data would go.
    pub data_loss: Vec<String>,
    pub notes: Vec<String>,
    pub bases: Vec<BaseOutcome>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct BaseOutcome {
    pub base: String,
    /// Its main configuration has all that was to be sent.
    pub loaded: bool,
    /// So has its database, and users see it.
    pub applied: bool,
    /// The file with every command line and its output.
    pub log: Option<String>,
    /// Those that had anything to load or to apply.
    pub layers: Vec<LayerOutcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct LayerOutcome {
    pub origin: String,
    pub whole: bool,
    /// How many files are sent.
    pub files: usize,
    pub loaded: bool,
    pub applied: bool,
}
