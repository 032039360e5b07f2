//! What a snapshot knows of itself.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::model::{Layer, Script, Type};
use crate::resolve::Tally;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    /// The build that wrote the database; its text index carries the same.
    pub generation: String,
    pub layers: Vec<Layer>,
    pub script: Script,
    /// Language codes, the default one first.
    pub languages: Vec<String>,
    pub counts: Counts,
    pub notes: Vec<String>,
    /// The types that some file names only by id.
    pub type_ids: Vec<(Uuid, Type)>,
    /// The full names of the roles that grant whatever their files do not deny.
    pub full_roles: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counts {
    pub objects: u32,
    pub forms: u32,
    pub schemas: u32,
    pub lists: Tally,
    pub paths: Tally,
}

impl Counts {
    pub fn add(&mut self, other: Counts) {
        self.objects += other.objects;
        self.forms += other.forms;
        self.schemas += other.schemas;
        self.lists.add(other.lists);
        self.paths.add(other.paths);
    }
}
