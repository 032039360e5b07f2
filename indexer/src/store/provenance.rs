//! Where a snapshot's sources lay on this machine and in which state, and whether they still are
//! so.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use onecarta_syntax::letters::{Caseless, same};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::model::LayerId;
use crate::read::{
    Files, LaidFile, Location, Source, SourcePaths, Stack, Stamp, Verdict, Verifier,
    are_links_confined, nanos,
};

const STAMPS_AT_A_TIME: usize = 512;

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
    /// No file or folder was found under a name in an unexpected letter case.
    #[serde(default)]
    pub(crate) is_case_plain: bool,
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
    /// Some files had to be read, or folders listed, to tell that they are the same.
    pub(crate) has_touched: bool,
}

impl Drift {
    pub fn is_none(&self) -> bool {
        self.files.is_empty() && !self.has_other_sources
    }
}

/// Those that are below `root`, as stamps spell them.
fn below(root: &Path, paths: &[PathBuf]) -> Vec<String> {
    let inside = paths
        .iter()
        .filter_map(|path| path.strip_prefix(root).ok()?.to_str());
    inside
        .map(|path| path.replace(std::path::MAIN_SEPARATOR, "/"))
        .collect()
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
            is_case_plain: stack.was_case_plain && stack.sources.iter().all(Source::is_case_plain),
        }
    }

    pub(crate) fn is_of_this_release(&self) -> bool {
        self.version == env!("CARGO_PKG_VERSION")
    }

    /// Looks at every file. The stamps of those that were only touched are brought up to date.
    pub fn survey(&mut self) -> Drift {
        self.survey_among(None)
    }

    /// With `saved`, it looks only at those files, and at what is below those paths.
    pub(crate) fn survey_among(&mut self, saved: Option<&[PathBuf]>) -> Drift {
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
            let was_case_plain = self.is_case_plain;
            let saved = saved.map(|paths| below(&location.root, paths));
            let is_due = |stamp: &&mut Stamp| {
                let has_it = |path: &String| {
                    let (start, rest) = stamp.path.split_at_checked(path.len()).unwrap_or_default();
                    (rest.is_empty() || rest.starts_with('/')) && same(start, path)
                };
                saved.as_ref().is_none_or(|paths| paths.iter().any(has_it))
            };
            let unusual = stamps
                .par_chunks_mut(STAMPS_AT_A_TIME)
                .flat_map_iter(|stamps| {
                    let mut verifier = Verifier::new(&files, seen, was_case_plain);
                    let mut unusual = Vec::new();
                    for stamp in stamps.iter_mut().filter(is_due) {
                        let is_out_of_bounds = checks_links
                            && stamp.state.is_some()
                            && files.leads_out_of_bounds(&stamp.path);
                        let verdict = if is_out_of_bounds {
                            Verdict::Changed
                        } else {
                            verifier.verify(stamp)
                        };
                        if !matches!(verdict, Verdict::Same) {
                            unusual.push((stamp, verdict));
                        }
                    }
                    unusual
                });
            for (stamp, verdict) in unusual.collect::<Vec<_>>() {
                if let Verdict::Touched(state) = verdict {
                    stamp.state = Some(state);
                }
                if let Verdict::Changed = verdict {
                    drift.entries.insert(stamp.entry);
                    drift.files.push((layer, stamp.path.clone()));
                } else {
                    drift.has_touched = true;
                }
            }
            self.is_case_plain &= files.is_case_plain();
        }
        drift.files.sort();
        if saved.is_none() {
            self.seen = started;
        }
        drift
    }

    /// The entries of the build that read any of these files, or looked for one.
    pub(crate) fn entries_reading(&self, files: &[(LayerId, LaidFile)]) -> FxHashSet<u32> {
        let mut entries = FxHashSet::default();
        for (layer, (_, stamps)) in (0..).zip(&self.sources) {
            let of_layer = files.iter().filter(|(own, _)| *own == layer);
            let paths: FxHashSet<_> = of_layer.map(|(_, file)| Caseless(&file.path)).collect();
            let read = stamps
                .iter()
                .filter(|stamp| paths.contains(&Caseless(&stamp.path)));
            entries.extend(read.map(|stamp| stamp.entry));
        }
        entries
    }

    pub(crate) fn surveyed_at(&self) -> u64 {
        self.seen
    }
}
