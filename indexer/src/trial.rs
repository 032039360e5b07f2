//! Indexing changes to the sources before they are written.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::build::{Previous, RenamedObject, Touched, build};
use crate::model::{Kind, LayerId};
use crate::read::{LaidFile, Location, Overlay, SourcePaths, Stack};
use crate::store::{CatalogEntry, Generation, Provenance, Snapshot, Store, WriterLock};
use crate::{Error, Progress, Result};

/// A snapshot, and what it would be with some files changed. No other writer of the store runs
/// while it lives.
pub struct Trial<'s> {
    before: Snapshot,
    /// Not in the catalog, so no reader sees it.
    after: Option<Snapshot>,
    /// That of `current`, until a build needs it.
    provenance: Option<Provenance>,
    paths: SourcePaths,
    locations: Vec<Location>,
    revision: String,
    overlay: Arc<Overlay>,
    /// `None` once a full build has given the objects other ids.
    touched: Option<Touched>,
    /// Last, so that both snapshots are closed before it sweeps.
    sweeper: Sweeper<'s>,
}

/// Of a top-level object, in every place that names it.
#[derive(Clone, Debug)]
pub struct Rename {
    pub kind: Kind,
    pub old_name: String,
    pub new_name: String,
}

struct Sweeper<'s> {
    store: &'s Store,
    lock: WriterLock,
}

impl Drop for Sweeper<'_> {
    fn drop(&mut self) {
        if let Ok(catalog) = self.store.catalog() {
            self.store.sweep(&self.lock, &catalog);
        }
    }
}

impl Store {
    /// Brings the snapshot up to date, as `index` does, and starts from it.
    pub fn begin_trial(
        &self,
        paths: &SourcePaths,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Trial<'_>> {
        loop {
            let before = self.index(paths, name, progress)?;
            let lock = self.lock(progress)?;
            let catalog = self.catalog()?;
            let entry = catalog.named(before.name());
            // Another writer may have come between the update and the lock.
            if entry.is_none_or(|entry| entry.generation != before.generation().id()) {
                continue;
            }
            let provenance = before.provenance()?;
            let locations = provenance.sources.iter().map(|(at, _)| at.clone());
            return Ok(Trial {
                before,
                after: None,
                paths: provenance.paths.clone(),
                locations: locations.collect(),
                revision: revision_of(&provenance),
                provenance: Some(provenance),
                overlay: Arc::default(),
                touched: Some(Touched::default()),
                sweeper: Sweeper { store: self, lock },
            });
        }
    }
}

/// The same for as long as the files that a snapshot reads have the same contents.
fn revision_of(provenance: &Provenance) -> String {
    let mut files = FxHashSet::default();
    for (layer, (_, stamps)) in (0..).zip(&provenance.sources) {
        for stamp in stamps.iter().filter(|stamp| stamp.state.is_some()) {
            let seed = stamp.hash.wrapping_add(layer);
            files.insert(xxh3_64_with_seed(stamp.path.as_bytes(), seed));
        }
    }
    format!("{:016x}", files.into_iter().fold(0, u64::wrapping_add))
}

impl Trial<'_> {
    pub fn before(&self) -> &Snapshot {
        &self.before
    }

    /// With all that has been laid over the sources so far.
    pub fn current(&self) -> &Snapshot {
        self.after.as_ref().unwrap_or(&self.before)
    }

    /// One for each layer.
    pub fn locations(&self) -> &[Location] {
        &self.locations
    }

    /// Names the contents of the sources in `current`.
    pub fn revision(&self) -> &str {
        &self.revision
    }

    /// The ids of the objects that may differ between the two snapshots. `None` if any may.
    pub fn changed_objects(&self) -> Option<&BTreeSet<u32>> {
        self.touched.as_ref().map(|touched| &touched.written)
    }

    /// Those, and the ones that depend on them.
    pub fn affected_objects(&self) -> Option<&BTreeSet<u32>> {
        self.touched.as_ref().map(|touched| &touched.resolved)
    }

    /// With `only_change`, the update spares all that never looked that object up.
    pub fn lay_over(
        &mut self,
        files: Vec<(LayerId, LaidFile)>,
        only_change: Option<&Rename>,
        progress: &dyn Progress,
    ) -> Result<()> {
        let provenance = match self.provenance.take() {
            Some(provenance) => provenance,
            None => self.current().provenance()?,
        };
        let changed = provenance.entries_reading(&files);
        let renamed = only_change.map(|rename| self.renamed(rename)).transpose()?;
        for (layer, file) in files {
            let root = &self.locations[usize::from(layer)].root;
            Arc::make_mut(&mut self.overlay).lay(root, file);
        }

        let mut stack = Stack::open_under(&self.paths, self.overlay.clone())?;
        let opened = stack.opened;
        stack.opened = provenance.surveyed_at();
        stack.was_case_plain = provenance.is_case_plain;
        let store = &self.sweeper.store.folder;
        let mut generation = Generation::create(store)?;
        let updated = Previous::of(self.current().opener()()?, provenance, None, changed).and_then(
            |previous| {
                build(
                    &stack,
                    previous.after_rename(renamed),
                    &generation,
                    progress,
                )
            },
        );
        match updated {
            Ok(Some(touched)) => {
                if let Some(all) = &mut self.touched {
                    all.written.extend(touched.written);
                    all.resolved.extend(touched.resolved);
                }
            }
            Ok(None) | Err(Error::Damaged { .. }) => {
                stack.opened = opened;
                generation = Generation::create(store)?;
                build(&stack, Previous::default(), &generation, progress)?;
                self.touched = None;
            }
            Err(error) => return Err(error),
        }

        let after = Snapshot::open_unverified(self.before.name(), generation)?;
        let provenance = after.provenance()?;
        self.revision = revision_of(&provenance);
        self.provenance = Some(provenance);
        self.after = Some(after);
        Ok(())
    }

    fn renamed(&self, rename: &Rename) -> Result<RenamedObject> {
        let snapshot = self.current();
        let mut quoted_by = FxHashSet::default();
        for module in snapshot.modules_with_findings(None)? {
            let findings = snapshot.module_findings(module)?;
            if findings
                .iter()
                .any(|one| one.message.contains(&rename.old_name))
            {
                quoted_by.insert(module.object);
            }
        }
        Ok(RenamedObject {
            kind: rename.kind,
            new_name: rename.new_name.clone(),
            quoted_by,
        })
    }

    /// Call it once the files are on disk. The next update confirms them by their contents.
    pub fn publish(self) -> Result<()> {
        let Some(after) = &self.after else {
            return Ok(());
        };
        let entry = CatalogEntry {
            name: after.name().to_owned(),
            generation: after.generation().id().to_owned(),
            paths: self.paths.clone(),
        };
        let Sweeper { store, lock } = &self.sweeper;
        store.enter(lock, Ok(entry)).map(drop)
    }
}
