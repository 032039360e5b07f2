//! Which things belong to a vendor's configuration, and whether they may be edited.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The strictest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SupportRule {
    Locked,
    /// May be edited, and still gets the vendor's updates.
    Editable,
    Removed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Vendor {
    pub name: String,
    pub configuration: String,
    pub version: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Support {
    /// Changes were never enabled, so everything is locked, whatever its rule.
    pub is_sealed: bool,
    pub vendors: Vec<Vendor>,
    /// Each with its vendor's position.
    pub rules: Vec<(Uuid, SupportRule, u32)>,
}

impl Support {
    /// The name of the part that holds the rule of `uuid`. A large configuration has megabytes of
    /// rules, and an answer needs one.
    pub fn shard_of(uuid: Uuid) -> String {
        format!("{:x}", uuid.as_bytes()[0] >> 2)
    }

    /// The parts to store: one without rules under the empty name, and the rules under `shard_of`.
    pub fn into_shards(mut self) -> Vec<(String, Support)> {
        let mut rules = std::mem::take(&mut self.rules);
        rules.sort_unstable();
        let shards =
            rules.chunk_by(|left, right| left.0.as_bytes()[0] >> 2 == right.0.as_bytes()[0] >> 2);
        let shards = shards.map(|rules| {
            (
                Support::shard_of(rules[0].0),
                Support {
                    rules: rules.to_vec(),
                    ..Support::default()
                },
            )
        });
        std::iter::once((String::new(), self))
            .chain(shards)
            .collect()
    }
}
