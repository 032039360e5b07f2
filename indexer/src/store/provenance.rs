//! Where a snapshot's sources lay on this machine and in which state, and whether they still are
//! so.

use std::time::SystemTime;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::model::LayerId;
use crate::read::{Files, Location, SourcePaths, Stack, Stamp, Verdict, are_links_confined, nanos};

#[derive(Debug, Serialize, Deserialize)]
pub struct Provenance {
    /// The release that read them; a later one may find more in the same files.
    version: String,
    /// No stamp was taken or confirmed before this time, in nanoseconds since 1970.
    seen: u64,
    pub paths: SourcePaths,
    found: Vec<Vec<Location>>,
    /// One for each layer, with every file that was read or looked for.
    pub sources: Vec<(Location, Vec<Stamp>)>,
    #[serde(default)]
    left_out: Vec<String>,
    /// Every file was read, or looked at, by a process that confines links. Any other may have
    /// followed one anywhere.
    #[serde(default)]
    was_confined: bool,
}

/// How the sources differ from what a snapshot was built from.
#[derive(Debug, Default)]
pub struct Drift {
    /// The files that were changed, added or removed. Of a new object, only the root file that
    /// lists it is here.
    pub files: Vec<(LayerId, String)>,
    /// A source has come, gone or changed its format.
    pub has_other_sources: bool,
    pub(crate) entries: FxHashSet<u32>,
    /// Some files had to be read to tell that they are the same.
    pub(crate) has_touched: bool,
}

impl Drift {
    pub fn is_none(&self) -> bool {
        self.files.is_empty() && !self.has_other_sources
    }
}

impl Provenance {
    pub(crate) fn new(stack: &Stack, sources: Vec<(Location, Vec<Stamp>)>) -> Provenance {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Provenance {
            version,
            seen: stack.opened,
            paths: stack.paths.clone(),
            found: stack.found.clone(),
            sources,
            left_out: stack.left_out.clone(),
            was_confined: are_links_confined(),
        }
    }

    pub(crate) fn is_of_this_release(&self) -> bool {
        self.version == env!("CARGO_PKG_VERSION")
    }

    /// Looks at every file. The stamps of those that were only touched are brought up to date.
    pub fn survey(&mut self) -> Drift {
        let seen = self.seen;
        let started = nanos(SystemTime::now());
        let mut left_out = Vec::new();
        let has_same_sources = self
            .paths
            .locate_noting(&mut left_out)
            .is_ok_and(|found| found == self.found);
        let mut drift = Drift {
            has_other_sources: !has_same_sources || left_out != self.left_out,
            ..Drift::default()
        };
        let checks_links = are_links_confined() && !self.was_confined;
        for (layer, (location, stamps)) in (0..).zip(&mut self.sources) {
            let files = Files::new(location.root.clone());
            let verify = |stamp: &'_ mut Stamp| match stamp.verify(&files, seen) {
                _ if checks_links
                    && stamp.state.is_some()
                    && files.leads_out_of_bounds(&stamp.path) =>
                {
                    Some(Some((stamp.entry, stamp.path.clone())))
                }
                Verdict::Same => None,
                Verdict::Touched(state) => {
                    stamp.state = Some(state);
                    Some(None)
                }
                Verdict::Changed => Some(Some((stamp.entry, stamp.path.clone()))),
            };
            for unusual in stamps
                .par_iter_mut()
                .with_max_len(1024)
                .filter_map(verify)
                .collect::<Vec<_>>()
            {
                let Some((entry, path)) = unusual else {
                    drift.has_touched = true;
                    continue;
                };
                drift.entries.insert(entry);
                drift.files.push((layer, path));
            }
        }
        drift.files.sort();
        self.seen = started;
        drift
    }

    pub(crate) fn surveyed_at(&self) -> u64 {
        self.seen
    }
}
