//! Bringing a snapshot up to date with as little work as its sources call for.

use std::path::{Path, PathBuf};

use crate::build::{Ledger, Previous, build};
use crate::codec::{read_file, write_file};
use crate::progress::go_on;
use crate::read::{SourcePaths, Stack};
use crate::store::Work;
use crate::store::seal::Depth;
use crate::store::{
    CatalogEntry, Drift, Generation, Provenance, Snapshot, Store, WriterLock, catalog,
};
use crate::{Error, Progress, Result};

/// The snapshot that a build would replace, and how its sources have moved on.
struct Surveyed {
    snapshot: Snapshot,
    provenance: Provenance,
    ledger: Option<Ledger>,
    drift: Drift,
}

impl Store {
    /// Builds or updates a snapshot of `paths`. Without a name it is the one built from the same
    /// main path, or else takes the configuration's name.
    pub fn index(
        &self,
        paths: &SourcePaths,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Snapshot> {
        Ok(self.update(paths, name, progress)?.0)
    }

    /// Like `index`, but reads everything again.
    pub fn rebuild(
        &self,
        paths: &SourcePaths,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Snapshot> {
        name.map(catalog::check_name).transpose()?;
        let stack = Stack::open(&paths.canonical()?)?;
        Ok(self
            .publish(&self.lock(progress)?, stack, None, name, progress)?
            .0)
    }

    /// The up-to-date snapshot of the source at `main`. One that was built with extensions or with
    /// code keeps them.
    pub fn refresh(
        &self,
        main: &Path,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Snapshot> {
        self.index(&self.paths_of(main, name)?, name, progress)
    }

    /// What the snapshot of the source at `main` was built from, or else just that source.
    pub fn paths_of(&self, main: &Path, name: Option<&str>) -> Result<SourcePaths> {
        let asked = SourcePaths::of(main).canonical()?;
        let catalog = self.catalog()?;
        if let Some(other) = name
            .and_then(|name| catalog.named(name))
            .filter(|entry| entry.paths.main != asked.main)
        {
            return Err(Error::NameTaken {
                name: other.name.clone(),
                path: crate::display_path(main),
            });
        }
        Ok(catalog
            .built_from(&asked.main, name)
            .map_or(asked, |entry| entry.paths.clone()))
    }

    /// `index`, with what it took.
    pub fn update(
        &self,
        paths: &SourcePaths,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<(Snapshot, Work)> {
        self.update_saved(paths, name, None, progress)
    }

    /// The same, for a caller that knows which files were `saved`. If one of them has changed, no
    /// other is looked at, so an update without them must follow in time.
    pub fn update_saved(
        &self,
        paths: &SourcePaths,
        name: Option<&str>,
        saved: Option<&[PathBuf]>,
        progress: &dyn Progress,
    ) -> Result<(Snapshot, Work)> {
        name.map(catalog::check_name).transpose()?;
        let paths = paths.canonical()?;
        let mut lock = None;
        loop {
            let surveyed = match self.survey(&paths, name, saved)? {
                Some(Surveyed {
                    snapshot,
                    provenance,
                    drift,
                    ..
                }) if drift.is_none() => {
                    // Only spares the next run some reading, so a store that cannot be written is
                    // no failure.
                    if drift.has_touched {
                        let _ = write_file(&snapshot.generation().provenance(), &provenance);
                    }
                    rayon::spawn(move || drop(provenance));
                    return Ok((snapshot, Work::None));
                }
                surveyed => surveyed,
            };
            let stack = Stack::open(&paths)?;
            let (held, has_waited) =
                lock.map_or_else(|| self.lock_noting_wait(progress), |held| Ok((held, false)))?;
            // The build that was waited for may have done the work.
            if !has_waited {
                return self.publish(&held, stack, surveyed, name, progress);
            }
            lock = Some(held);
        }
    }

    fn survey(
        &self,
        paths: &SourcePaths,
        name: Option<&str>,
        saved: Option<&[PathBuf]>,
    ) -> Result<Option<Surveyed>> {
        let catalog = self.catalog()?;
        let entry = catalog
            .built_from(&paths.main, name)
            .filter(|entry| entry.paths == *paths);
        Ok(entry.and_then(|entry| {
            let snapshot = Snapshot::open_unverified(&entry.name, self.generation(entry)).ok()?;
            // After a save the ledger will be needed, and another core can read it meanwhile.
            let mut ledger = None;
            let ledger_file = snapshot.generation().ledger();
            let provenance = rayon::in_place_scope(|scope| {
                if saved.is_some() {
                    scope.spawn(|_| ledger = read_file(&ledger_file).ok());
                }
                snapshot.provenance()
            });
            let mut provenance = provenance
                .ok()
                .filter(|known| known.is_of_this_release() && known.paths == *paths)?;
            // A snapshot that is damaged, or cannot be shown not to be, is built anew. So is one
            // that lacks what a build keeps now.
            let generation = snapshot.generation();
            let is_current = snapshot.info().code.is_some() && snapshot.info().has_packages;
            let is_sound =
                || is_current && generation.is_sealed() && generation.verify(Depth::Daily).is_ok();
            let survey = || match provenance.survey_among(saved) {
                // An event may name a file by another path than its stamp does.
                drift if drift.is_none() && saved.is_some() => provenance.survey(),
                drift => drift,
            };
            let (is_sound, drift) = rayon::join(is_sound, survey);
            is_sound.then_some(Surveyed {
                snapshot,
                provenance,
                ledger,
                drift,
            })
        }))
    }

    fn publish(
        &self,
        lock: &WriterLock,
        mut stack: Stack,
        surveyed: Option<Surveyed>,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<(Snapshot, Work)> {
        let catalog = self.catalog()?;
        // Builds that were killed may have left the disk too full for this one.
        self.sweep(lock, &catalog);
        let name = catalog.name_for(
            name,
            &stack.paths.main,
            stack
                .sources
                .first()
                .map_or("", |source| &source.layer.name),
        );
        let built = self
            .try_update(&mut stack, surveyed, progress)
            .transpose()
            .unwrap_or_else(|| {
                let generation = Generation::create(&self.folder)?;
                build(&stack, Previous::default(), &generation, progress)
                    .map(|_| (generation, Work::Full))
            });
        let built = built.and_then(|built| go_on(progress).map(|()| built));
        let (entry, work) = match built {
            Ok((generation, work)) => (
                Ok(CatalogEntry {
                    name,
                    generation: generation.id().to_owned(),
                    paths: stack.paths.clone(),
                }),
                work,
            ),
            Err(error) => (Err(error), Work::None),
        };
        Ok((self.enter(lock, entry)?, work))
    }

    /// `None` if only a full build will do.
    fn try_update(
        &self,
        stack: &mut Stack,
        surveyed: Option<Surveyed>,
        progress: &dyn Progress,
    ) -> Result<Option<(Generation, Work)>> {
        let Some(Surveyed {
            snapshot,
            provenance,
            ledger,
            drift,
        }) = surveyed.filter(|surveyed| !surveyed.drift.has_other_sources)
        else {
            return Ok(None);
        };
        if provenance
            .sources
            .iter()
            .map(|(location, _)| location)
            .ne(stack.sources.iter().map(|source| &source.location))
        {
            return Ok(None);
        }
        stack.opened = provenance.surveyed_at();
        stack.was_case_plain = provenance.is_case_plain;
        let generation = Generation::create(&self.folder)?;
        match Previous::of(snapshot, provenance, ledger, drift.entries)
            .and_then(|previous| build(stack, previous, &generation, progress))
        {
            Err(Error::Damaged { .. }) | Ok(None) => Ok(None),
            done => Ok(done?.map(|touched| {
                (
                    generation,
                    Work::Update {
                        files: drift.files.len(),
                        objects: touched.written.len(),
                    },
                )
            })),
        }
    }
}
