//! The folder that one build writes.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use super::seal::{self, Depth};
use crate::read::nanos;
use crate::{Error, Result};

const FOLDER: &str = "generations";
const ID_DIGITS: usize = 24;

#[derive(Clone, Debug)]
pub struct Generation {
    id: String,
    folder: PathBuf,
}

impl Generation {
    pub(super) fn at(store: &Path, id: &str) -> Generation {
        Generation {
            id: id.to_owned(),
            folder: store.join(FOLDER).join(id),
        }
    }

    pub(crate) fn create(store: &Path) -> Result<Generation> {
        // Unique within the process too, where the clock is coarse.
        static LAST: AtomicU64 = AtomicU64::new(0);
        LAST.fetch_max(nanos(SystemTime::now()), Ordering::Relaxed);
        let generation = Generation::at(
            store,
            &format!(
                "{:016x}{:08x}",
                LAST.fetch_add(1, Ordering::Relaxed),
                std::process::id()
            ),
        );
        let create = || {
            fs::create_dir_all(store.join(FOLDER))?;
            fs::create_dir(&generation.folder)?;
            File::create(generation.readers_lock())
        };
        create().map_err(Error::write(&generation.folder))?;
        Ok(generation)
    }

    pub(super) fn is_id(name: &str) -> bool {
        name.len() == ID_DIGITS && name.bytes().all(|digit| digit.is_ascii_hexdigit())
    }

    /// Only folders with our kind of name: the store may share its folder with other things.
    pub(super) fn all(store: &Path) -> Vec<Generation> {
        let names = fs::read_dir(store.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        names
            .filter(|name| Generation::is_id(name))
            .map(|id| Generation::at(store, &id))
            .collect()
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn database(&self) -> PathBuf {
        self.folder.join("model.sqlite")
    }

    pub fn text(&self) -> PathBuf {
        self.folder.join("text")
    }

    pub fn patch(&self) -> PathBuf {
        self.folder.join("patch.sqlite")
    }

    pub fn text_patch(&self) -> PathBuf {
        self.folder.join("text-patch")
    }

    pub fn ledger(&self) -> PathBuf {
        self.folder.join("ledger.bin")
    }

    /// Takes over the files of `earlier` that an update leaves as they are: by hard links, where
    /// the file system has them.
    pub fn share_base(&self, earlier: &Generation) -> Result<()> {
        let share = |from: &Path, to: &Path| {
            fs::hard_link(from, to).or_else(|_| {
                fs::copy(from, to).and_then(|_| File::options().write(true).open(to)?.sync_all())
            })
        };
        share(&earlier.database(), &self.database()).map_err(Error::write(&self.database()))?;
        seal::carry_over(&earlier.database(), &self.database())?;
        // A text index that cannot be shared is repaired by the first search.
        let _ = seal::carry_over(&earlier.text(), &self.text());
        let _ = fs::create_dir(self.text());
        for file in fs::read_dir(earlier.text()).into_iter().flatten().flatten() {
            let _ = share(&file.path(), &self.text().join(file.file_name()));
        }
        Ok(())
    }

    /// Fails if a database is not as it was written. A text index is checked when it is opened, and
    /// repaired.
    pub(crate) fn verify(&self, depth: Depth) -> Result<()> {
        seal::verify(&self.database(), depth)?;
        seal::verify(&self.patch(), depth)
    }

    pub(crate) fn is_sealed(&self) -> bool {
        seal::is_sealed(&self.database())
            && (!self.patch().exists() || seal::is_sealed(&self.patch()))
    }

    pub fn provenance(&self) -> PathBuf {
        self.folder.join("sources.bin")
    }

    fn readers_lock(&self) -> PathBuf {
        self.folder.join("readers.lock")
    }

    /// Keeps the generation from being deleted while the result lives. Fails if it is being deleted
    /// now. A file system without locks only loses that protection.
    pub(super) fn hold(&self) -> Result<Option<File>> {
        let Ok(file) = File::open(self.readers_lock()) else {
            return Ok(None);
        };
        match file.try_lock_shared() {
            Err(TryLockError::WouldBlock) => {
                Err(Error::damaged(&self.folder)("it is being deleted"))
            }
            _ => Ok(Some(file)),
        }
    }

    /// Whatever cannot be deleted now is left for the next writer.
    pub(super) fn delete_if_unused(&self) {
        let lock = File::open(self.readers_lock()).ok();
        if lock
            .as_ref()
            .is_some_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
        {
            return;
        }
        // First, under the lock: a reader that comes later then fails at once and reads the catalog
        // again.
        let _ = fs::remove_file(self.database());
        drop(lock);
        let _ = fs::remove_dir_all(&self.folder);
    }

    /// Makes the folder's entries survive a power cut.
    pub fn sync(&self) {
        for folder in self.folder.ancestors().take(2) {
            sync_folder(folder);
        }
    }

    /// The bytes that it takes on disk.
    pub fn size(&self) -> u64 {
        let files = walkdir::WalkDir::new(&self.folder)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files
            .filter_map(|entry| entry.metadata().ok())
            .map(|metadata| metadata.len())
            .sum()
    }
}

/// Windows and some network file systems cannot sync a folder, and order their metadata themselves.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
