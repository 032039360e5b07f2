//! One file's change, and the reading and confining of its path.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path};
use std::sync::Arc;

use onecarta_indexer::model::LayerId;
use onecarta_indexer::read::{MAX_FILE_BYTES, native_path};
use onecarta_query::{Failure, Result};
use xxhash_rust::xxh3::xxh3_128;

use crate::error::refused;

pub type Bytes = Arc<[u8]>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceFile {
    pub layer: LayerId,
    /// Below the layer's root, with `/`.
    pub path: String,
}

#[derive(Clone, Default)]
pub struct FileChange {
    /// `None` where there is no such file.
    pub before: Option<Bytes>,
    pub after: Option<Bytes>,
    /// The path that it had, if it is a removed file under a new name.
    pub moved_from: Option<String>,
}

pub type Changes = BTreeMap<SourceFile, FileChange>;

pub fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// `None` if there is no such file.
pub fn read(file: &Path) -> io::Result<Option<Vec<u8>>> {
    let metadata = match fs::metadata(file) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        other => other?,
    };
    if !metadata.is_file() {
        return Err(io::Error::other("it is a folder, a pipe or a device"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    fs::read(file).map(Some)
}

pub fn unreadable(path: &str) -> impl FnOnce(io::Error) -> Failure {
    move |error| {
        Failure::of_file(
            &error,
            format!("cannot read {path}: {error}; nothing was changed"),
        )
    }
}

/// Refuses a path that leads anywhere but to a plain file below `root`, which is canonical.
pub fn confine(root: &Path, path: &str) -> Result<()> {
    // EDT keeps the kinds that it has no model for beside `src`.
    let (bounds, below) = match (path.strip_prefix("../unknown/"), root.parent()) {
        (Some(below), Some(project)) => (project, below),
        _ => (root, path),
    };
    let file = native_path(root, path);
    let is_plain = Path::new(below)
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    let existing = file
        .ancestors()
        .find(|above| above.symlink_metadata().is_ok());
    let is_inside = existing
        .and_then(|above| above.canonicalize().ok())
        .is_some_and(|real| real.starts_with(bounds));
    if is_plain && is_inside && !file.is_symlink() {
        return Ok(());
    }
    Err(refused(format!(
        "{path} is a link, or lies behind one that leads outside the sources; put the file itself there"
    )))
}
