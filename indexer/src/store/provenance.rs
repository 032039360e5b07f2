//! Where a snapshot's sources lay on this machine, and in which state. No answer depends on it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::codec::{decode, encode};
use crate::read::{Location, Stamp, is_unchanged};
use crate::{Error, Result};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Provenance {
    /// When the build started, in nanoseconds since 1970.
    pub built: u64,
    /// One for each layer, with every file that was read or looked for.
    pub sources: Vec<(Location, Vec<Stamp>)>,
    /// The release that read them; a later one may find more in the same files.
    pub version: String,
}

impl Provenance {
    pub(super) fn load(path: &Path) -> Result<Provenance> {
        decode(&std::fs::read(path).map_err(Error::damaged(path))?).map_err(Error::damaged(path))
    }

    /// Not synced: losing it costs one more build.
    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        std::fs::write(path, encode(self)).map_err(Error::write(path))
    }

    /// Whether a build of `locations` would read exactly what this one did.
    pub(super) fn is_current(&self, locations: &[Location]) -> bool {
        self.version == env!("CARGO_PKG_VERSION")
            && self.sources.iter().map(|(location, _)| location).eq(locations)
            && self.sources.iter().all(|(location, stamps)| is_unchanged(location, stamps, self.built))
    }
}
