//! Putting new files in the place of old ones, so that a kill at any moment can be mended.
//!
//! Each root gets a staging folder with the new contents, and then a journal. After that only
//! renames happen: an old file into the folder, and a new one out of it. So the folder itself shows
//! how far the swap got, and taking it back needs no free space.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::Replacement;
use onecarta_indexer::read::native_path;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use super::change::{Bytes, confine, digest, read};

const STAGING: &str = ".onecarta-edit";
const JOURNAL: &str = "journal.json";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// Tells this swap from any other.
    pub token: String,
    /// Those that have a changed file.
    pub roots: Vec<PathBuf>,
    pub files: Vec<Swapped>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Swapped {
    /// A position in `roots`.
    pub root: usize,
    pub path: String,
    /// Digests of the contents. `None` where there is no such file.
    pub before: Option<String>,
    pub after: Option<String>,
}

pub enum SwapError {
    /// Someone else has changed the file with this path.
    Changed(String),
    Disk(io::Error),
}

impl From<io::Error> for SwapError {
    fn from(error: io::Error) -> SwapError {
        SwapError::Disk(error)
    }
}

/// Where one file is in the sources and in the staging folder.
struct Paths {
    file: PathBuf,
    old: PathBuf,
    new: PathBuf,
}

pub fn has_staging(root: &Path) -> bool {
    root.join(STAGING).symlink_metadata().is_ok()
}

pub fn remove_staging(root: &Path) -> io::Result<()> {
    // The journal first: without it, what is left is only litter.
    let staging = root.join(STAGING);
    if !staging.is_symlink() {
        let _ = fs::remove_file(staging.join(JOURNAL));
    }
    fail::fail_point!("edit::journal-removed");
    match fs::remove_dir_all(staging) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

fn disk_point(_name: &str) -> io::Result<()> {
    fail::fail_point!(_name, |_| Err(ErrorKind::StorageFull.into()));
    Ok(())
}

impl Journal {
    pub fn found_in(root: &Path) -> Option<Journal> {
        let staging = root.join(STAGING);
        let bytes = read(&staging.join(JOURNAL))
            .ok()?
            .filter(|_| !staging.is_symlink())?;
        serde_json::from_slice(&bytes).ok()
    }

    fn paths(&self) -> impl DoubleEndedIterator<Item = (&Swapped, Paths)> {
        self.files
            .iter()
            .enumerate()
            .filter_map(|(number, swapped)| {
                let root = self.roots.get(swapped.root)?;
                let staged = |age: &str| root.join(STAGING).join(format!("{number}.{age}"));
                let paths = Paths {
                    file: native_path(root, &swapped.path),
                    old: staged("old"),
                    new: staged("new"),
                };
                Some((swapped, paths))
            })
    }

    /// `contents` has the new content of each of `files`.
    pub fn stage(&self, contents: &[Option<Bytes>]) -> io::Result<()> {
        for root in &self.roots {
            fs::create_dir(root.join(STAGING))?;
        }
        let all: Vec<_> = self.paths().zip(contents).collect();
        all.par_iter()
            .try_for_each(|((_, paths), content)| -> io::Result<()> {
                let Some(content) = content else {
                    return Ok(());
                };
                disk_point("edit::staging")?;
                let mut file = File::create_new(&paths.new)?;
                file.write_all(content)?;
                if let Ok(old) = paths.file.metadata() {
                    file.set_permissions(old.permissions())?;
                }
                file.sync_all()
            })?;
        for root in &self.roots {
            disk_point("edit::journal")?;
            Replacement::of(&root.join(STAGING).join(JOURNAL)).write(&serde_json::to_vec(self)?)?;
            sync_folder(&root.join(STAGING));
        }
        Ok(())
    }

    pub fn swap(&self) -> Result<(), SwapError> {
        // Removals go first, since a new name may differ from an old one only in letter case.
        for (swapped, paths) in self.paths().filter(|(swapped, _)| swapped.after.is_none()) {
            take_away(swapped, &paths)?;
            prune(&self.roots[swapped.root], &paths.file);
        }
        for (swapped, paths) in self.paths().filter(|(swapped, _)| swapped.after.is_some()) {
            take_away(swapped, &paths)?;
            disk_point("edit::swapping")?;
            match move_without_overwriting(&paths.new, &paths.file) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    return Err(SwapError::Changed(swapped.path.clone()));
                }
                moved => moved?,
            }
        }
        let folders: BTreeSet<PathBuf> = self
            .paths()
            .filter_map(|(_, paths)| Some(paths.file.parent()?.to_owned()))
            .collect();
        folders.par_iter().for_each(|folder| sync_folder(folder));
        fail::fail_point!("edit::swapped");
        Ok(())
    }

    /// Whether every root is staged for this very swap. If one is not, no file is half-way: the swap
    /// has not begun, or is over. A journal that came with a clone thus reaches no other folder.
    pub fn is_staged(&self) -> bool {
        let is_confined = |one: &Swapped| {
            self.roots
                .get(one.root)
                .is_some_and(|root| confine(root, &one.path).is_ok())
        };
        self.roots
            .iter()
            .all(|root| Journal::found_in(root).as_ref() == Some(self))
            && self.files.iter().all(is_confined)
    }

    pub fn is_swapped(&self) -> bool {
        self.paths().all(|(swapped, paths)| match swapped.after {
            Some(_) => !paths.new.exists(),
            None => paths.old.exists() && has_digest(&paths.old, swapped.before.as_deref()),
        })
    }

    /// Whether the sources have all of its new contents.
    pub fn is_in_effect(&self) -> bool {
        self.paths()
            .all(|(swapped, paths)| has_digest(&paths.file, swapped.after.as_deref()))
    }

    /// It can be killed and run again. A file that someone has changed since stays as it is, and
    /// its old content is put beside it. The result has the paths of such copies.
    pub fn take_back(&self) -> io::Result<Vec<PathBuf>> {
        for (swapped, paths) in self.paths().filter(|(swapped, _)| swapped.after.is_some()) {
            if !paths.new.exists() && has_digest(&paths.file, swapped.after.as_deref()) {
                fs::rename(&paths.file, &paths.new)?;
            }
            prune(&self.roots[swapped.root], &paths.file);
            fail::fail_point!("edit::taking-back");
        }
        let mut copies = Vec::new();
        for (_, paths) in self.paths().filter(|(_, paths)| paths.old.exists()) {
            match move_without_overwriting(&paths.old, &paths.file) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    let copy = paths.file.with_added_extension("before-edit");
                    fs::rename(&paths.old, &copy)?;
                    copies.push(copy);
                }
                moved => moved?,
            }
        }
        Ok(copies)
    }
}

/// The content is compared once the file is out of everyone's reach, so no change can slip in.
fn take_away(swapped: &Swapped, paths: &Paths) -> Result<(), SwapError> {
    if swapped.before.is_none() {
        return Ok(());
    }
    disk_point("edit::taking-away")?;
    let taken = fs::rename(&paths.file, &paths.old);
    let is_gone = taken
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::NotFound);
    if is_gone || taken.is_ok() && !has_digest(&paths.old, swapped.before.as_deref()) {
        return Err(SwapError::Changed(swapped.path.clone()));
    }
    Ok(taken?)
}

fn has_digest(file: &Path, expected: Option<&str>) -> bool {
    read(file).is_ok_and(|bytes| bytes.map(|bytes| digest(&bytes)).as_deref() == expected)
}

fn move_without_overwriting(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    let mut source = TempPath::try_from_path(from)?;
    source.disable_cleanup(true);
    source
        .persist_noclobber(to)
        .map_err(|failure| failure.error)
}

/// Removes the folders above a file that are left empty.
fn prune(root: &Path, file: &Path) {
    for folder in file
        .ancestors()
        .skip(1)
        .take_while(|folder| folder.starts_with(root) && *folder != root)
    {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
}

/// Windows and some network file systems cannot sync a folder, and order their metadata themselves.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
