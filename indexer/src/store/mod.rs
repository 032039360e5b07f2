//! A folder of named snapshots.
//!
//! `catalog.json` names each snapshot's generation, a folder that is written once. A build or an
//! update writes a new generation and then replaces the catalog, so a reader sees the old snapshot
//! or the new one, whole.

pub(crate) mod catalog;
pub(crate) mod code;
mod database;
mod early_sync;
mod generation;
mod info;
mod modules;
mod pack;
mod provenance;
mod scan;
pub(crate) mod seal;
mod snapshot;
mod text;
mod watch;
mod work;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::catalog::{Catalog, CatalogEntry, check_name};
pub(crate) use self::database::{BodyRow, DatabaseWriter, ObjectRow, UsageRow};
pub(crate) use self::generation::Generation;
pub use self::info::{Counts, FORMAT, Info};
pub use self::modules::ModuleId;
pub use self::pack::{Manifest, PackedSource, is_pack, portable_folder};
pub use self::provenance::{Drift, Provenance};
pub use self::scan::Extent;
pub(crate) use self::seal::seal;
pub(crate) use self::snapshot::StoredObject;
pub use self::snapshot::{Listing, Snapshot};
pub use self::watch::Watch;
pub use self::work::Work;
use crate::progress::go_on;
use crate::{Error, Progress, Result};

/// A wait for the lock is a loop, so that it can be cancelled.
const LOCK_RETRY: Duration = Duration::from_millis(20);

/// The name of a store that is found without being named.
pub const FOLDER: &str = ".onecarta";

#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) folder: PathBuf,
}

/// Proof that this process is the store's only writer.
pub(crate) struct WriterLock(#[expect(dead_code, reason = "held for its lock")] File);

impl Store {
    /// Touches nothing: the folder is made by the first build.
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        Store {
            folder: folder.into(),
        }
    }

    /// The nearest store in `start` or above it, else a new one in `start`.
    pub fn nearest(start: &Path) -> Store {
        let found = start
            .ancestors()
            .map(|folder| folder.join(FOLDER))
            .find(|store| store.is_dir());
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

    pub fn set_default(&self, name: &str, progress: &dyn Progress) -> Result<()> {
        self.change(name, progress, |catalog, name| catalog.default = Some(name))
    }

    /// Removes a snapshot. If it was the default, the oldest of the others becomes it.
    pub fn remove(&self, name: &str, progress: &dyn Progress) -> Result<()> {
        self.change(name, progress, |catalog, name| catalog.remove(&name))
    }

    fn change(
        &self,
        name: &str,
        progress: &dyn Progress,
        change: impl FnOnce(&mut Catalog, String),
    ) -> Result<()> {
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

    /// Publishes a generation that is whole on disk. Whether or not there is one, clears away what
    /// is left over.
    pub(crate) fn enter(&self, lock: &WriterLock, entry: Result<CatalogEntry>) -> Result<Snapshot> {
        let mut catalog = self.catalog()?;
        let entered = entry.and_then(|entry| {
            fail::fail_point!("store::before-pointer");
            let mut next = catalog.clone();
            next.put(entry.clone());
            next.save(&self.folder)?;
            catalog = next;
            fail::fail_point!("store::after-pointer");
            Snapshot::open_unverified(&entry.name, self.generation(&entry))
        });
        self.sweep(lock, &catalog);
        entered
    }

    pub(crate) fn generation(&self, entry: &CatalogEntry) -> Generation {
        Generation::at(&self.folder, &entry.generation)
    }

    /// Deletes the generations that no snapshot names and no reader holds.
    pub(crate) fn sweep(&self, _: &WriterLock, catalog: &Catalog) {
        for generation in Generation::all(&self.folder) {
            if catalog
                .snapshots
                .iter()
                .all(|entry| entry.generation != generation.id())
            {
                generation.delete_if_unused();
            }
        }
    }

    pub(crate) fn lock(&self, progress: &dyn Progress) -> Result<WriterLock> {
        Ok(self.lock_noting_wait(progress)?.0)
    }

    /// Makes the folder, if it is not there yet.
    pub fn create(&self) -> std::io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        // A folder that already holds the user's files must not be hidden from Git.
        if fs::read_dir(&self.folder)?.next().is_none() {
            fs::write(self.folder.join(".gitignore"), "*\n")?;
        }
        Ok(())
    }

    pub(crate) fn lock_noting_wait(&self, progress: &dyn Progress) -> Result<(WriterLock, bool)> {
        let open = || {
            self.create().and_then(|()| {
                File::options()
                    .create(true)
                    .append(true)
                    .read(true)
                    .open(self.folder.join("writer.lock"))
            })
        };
        let file = open().map_err(Error::write(&self.folder))?;
        // Apart from the lock file, which Windows does not let others read while it is locked.
        let holder = self.folder.join("writer.pid");
        let mut has_waited = false;
        loop {
            match file.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(error)) => return Err(Error::write(&self.folder)(error)),
                Err(TryLockError::WouldBlock) if has_waited => std::thread::sleep(LOCK_RETRY),
                Err(TryLockError::WouldBlock) => {
                    progress.waiting(
                        fs::read_to_string(&holder)
                            .ok()
                            .and_then(|pid| pid.parse().ok()),
                    );
                }
            }
            has_waited = true;
            go_on(progress)?;
        }
        fs::write(holder, std::process::id().to_string()).map_err(Error::write(&self.folder))?;
        Ok((WriterLock(file), has_waited))
    }
}
