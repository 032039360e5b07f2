//! A folder of named snapshots.
//!
//! `catalog.json` names each snapshot's generation, a folder that is written once. A build writes a new
//! generation and then replaces the catalog, so a reader sees the old snapshot or the new one, whole.

mod catalog;
mod codec;
mod database;
mod generation;
mod info;
mod provenance;
mod snapshot;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub use catalog::{Catalog, CatalogEntry};
pub(crate) use codec::encode;
pub(crate) use database::{DatabaseWriter, ObjectRow, Resolution};
pub(crate) use generation::Generation;
pub use info::{Counts, Info};
pub use provenance::Provenance;
pub use snapshot::{Listing, Snapshot};

use crate::read::{SourcePaths, Stack};
use crate::{Error, Progress, Result, build};

/// The newest format of catalogs and snapshots that this release reads and the one that it writes.
pub const FORMAT: u32 = 1;

/// The name of a store that is found without being named.
pub const FOLDER: &str = ".onecarta";

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

/// Proof that this process is the store's only writer.
struct WriterLock(#[expect(dead_code, reason = "held for its lock")] File);

impl Store {
    /// Touches nothing: the folder is made by the first build.
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        Store { folder: folder.into() }
    }

    /// The nearest store in `start` or above it, else a new one in `start`.
    pub fn nearest(start: &Path) -> Store {
        let found = start.ancestors().map(|folder| folder.join(FOLDER)).find(|store| store.is_dir());
        Store::at(found.unwrap_or_else(|| start.join(FOLDER)))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn catalog(&self) -> Result<Catalog> {
        Catalog::load(&self.folder)
    }

    /// Opens the snapshot called `name`, or the default one. Never waits for a build.
    pub fn open(&self, name: Option<&str>) -> Result<Snapshot> {
        let mut entry = self.catalog()?.find(name, &self.folder)?.clone();
        loop {
            let opened = Snapshot::open(&entry.name, self.generation(&entry));
            if opened.is_ok() {
                return opened;
            }
            // A build may have replaced and deleted the generation since the catalog was read.
            let current = self.catalog()?.find(name, &self.folder)?.clone();
            if current.generation == entry.generation {
                return opened;
            }
            entry = current;
        }
    }

    /// Builds a snapshot of `paths`. Without a name it replaces the one built from the same main path,
    /// or else takes the configuration's name.
    pub fn index(&self, paths: &SourcePaths, name: Option<&str>, progress: &dyn Progress) -> Result<Snapshot> {
        name.map(catalog::check_name).transpose()?;
        let paths = paths.canonical()?;
        let stack = Stack::open(&paths)?;
        let lock = self.lock(progress)?;
        self.publish(&lock, paths, stack, name, progress)
    }

    /// The snapshot of the source at `main`, built again only if the sources have changed.
    /// One that was built with extensions keeps them.
    pub fn refresh(&self, main: &Path, name: Option<&str>, progress: &dyn Progress) -> Result<Snapshot> {
        name.map(catalog::check_name).transpose()?;
        let asked = SourcePaths { main: main.to_owned(), extensions: Vec::new() }.canonical()?;
        let mut lock = None;
        loop {
            let catalog = self.catalog()?;
            let entry = catalog.built_from(&asked.main, name);
            let paths = entry.map_or(&asked, |entry| &entry.paths);
            let stack = Stack::open(paths)?;
            if let Some(Ok(snapshot)) = entry.map(|entry| self.open(Some(&entry.name)))
                && snapshot.provenance().is_ok_and(|provenance| provenance.is_current(&stack.locations()))
            {
                return Ok(snapshot);
            }
            match &lock {
                Some(lock) => return self.publish(lock, paths.clone(), stack, name, progress),
                None => {
                    let (taken, has_waited) = self.lock_noting_wait(progress)?;
                    // The build that was waited for may have done the work.
                    if !has_waited {
                        return self.publish(&taken, paths.clone(), stack, name, progress);
                    }
                    lock = Some(taken);
                }
            }
        }
    }

    pub fn set_default(&self, name: &str, progress: &dyn Progress) -> Result<()> {
        self.change(name, progress, |catalog, name| catalog.default = Some(name))
    }

    /// Removes a snapshot. If it was the default, the oldest of the others becomes it.
    pub fn remove(&self, name: &str, progress: &dyn Progress) -> Result<()> {
        self.change(name, progress, |catalog, name| catalog.remove(&name))
    }

    fn change(&self, name: &str, progress: &dyn Progress, change: impl FnOnce(&mut Catalog, String)) -> Result<()> {
        // Checked first, so that a wrong name creates no store.
        self.catalog()?.find(Some(name), &self.folder)?;
        let lock = self.lock(progress)?;
        let mut catalog = self.catalog()?;
        let name = catalog.find(Some(name), &self.folder)?.name.clone();
        change(&mut catalog, name);
        catalog.save(&self.folder)?;
        self.sweep(&lock, &catalog);
        Ok(())
    }

    fn publish(
        &self,
        lock: &WriterLock,
        paths: SourcePaths,
        stack: Stack,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Snapshot> {
        let mut catalog = self.catalog()?;
        let name = catalog.name_for(name, &paths.main, stack.sources.first().map_or("", |source| &source.layer.name));
        let generation = Generation::create(&self.folder)?;
        let published = build::build(stack, &generation, progress).and_then(|()| {
            fail::fail_point!("store::before-pointer");
            let mut next = catalog.clone();
            next.put(CatalogEntry { name: name.clone(), generation: generation.id().to_owned(), paths });
            next.save(&self.folder)?;
            catalog = next;
            fail::fail_point!("store::after-pointer");
            Ok(())
        });
        self.sweep(lock, &catalog);
        published?;
        Snapshot::open(&name, generation)
    }

    fn generation(&self, entry: &CatalogEntry) -> Generation {
        Generation::at(&self.folder, &entry.generation)
    }

    /// Deletes the generations that no snapshot names and no reader holds.
    fn sweep(&self, _: &WriterLock, catalog: &Catalog) {
        for generation in Generation::all(&self.folder) {
            if catalog.snapshots.iter().all(|entry| entry.generation != generation.id()) {
                generation.delete_if_unused();
            }
        }
    }

    fn lock(&self, progress: &dyn Progress) -> Result<WriterLock> {
        Ok(self.lock_noting_wait(progress)?.0)
    }

    fn lock_noting_wait(&self, progress: &dyn Progress) -> Result<(WriterLock, bool)> {
        let take = || -> std::io::Result<_> {
            fs::create_dir_all(&self.folder)?;
            // A folder that already holds the user's files must not be hidden from Git.
            if fs::read_dir(&self.folder)?.next().is_none() {
                fs::write(self.folder.join(".gitignore"), "*\n")?;
            }
            let file = File::options().create(true).append(true).read(true).open(self.folder.join("writer.lock"))?;
            // Apart from the lock file, which Windows does not let others read while it is locked.
            let holder = self.folder.join("writer.pid");
            let has_waited = match file.try_lock() {
                Ok(()) => false,
                Err(TryLockError::WouldBlock) => {
                    progress.waiting(fs::read_to_string(&holder).ok().and_then(|pid| pid.parse().ok()));
                    file.lock().map(|()| true)?
                }
                Err(TryLockError::Error(error)) => return Err(error),
            };
            fs::write(holder, std::process::id().to_string())?;
            Ok((WriterLock(file), has_waited))
        };
        take().map_err(Error::write(&self.folder))
    }
}
