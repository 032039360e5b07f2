//! Which snapshot a command means.

use std::path::Path;

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store, is_pack};
use onecarta_indexer::{Error, Progress};
use onecarta_query::{Code, Failure, Result};
use tempfile::TempDir;

/// The store's snapshot of this name, else the pack in this file; or the default one.
pub fn open(store: &Store, name: Option<&str>) -> Result<Snapshot> {
    match (store.open(name), name.map(Path::new)) {
        (Err(Error::NoSnapshot { .. }), Some(file)) if file.is_file() => Ok(store.open_pack(file)?),
        (opened, _) => Ok(opened?),
    }
}

/// One side of a comparison.
pub struct Compared {
    pub snapshot: Snapshot,
    /// Sources are built apart, so that comparing adds nothing to the user's store. Dropped after the snapshot.
    _store: Option<TempDir>,
}

/// `name` is a snapshot's, or else the path of a pack or of sources.
pub fn compared(store: &Store, name: &str, code: bool, progress: &dyn Progress) -> Result<Compared> {
    let path = Path::new(name);
    let known = match store.open(Some(name)) {
        Err(Error::NoSnapshot { known, .. }) => known,
        opened => return Ok(Compared { snapshot: opened?, _store: None }),
    };
    if !path.exists() {
        return Err(Failure::new(Code::NoSnapshot, format!("{name} is neither a snapshot, a pack nor sources")).suggesting(known));
    }
    let no_room = |error| Failure::new(Code::Store, format!("cannot make a temporary folder: {error}; set TMPDIR or TEMP"));
    let folder = tempfile::Builder::new().prefix("onecarta").tempdir().map_err(no_room)?;
    let apart = Store::at(folder.path());
    let snapshot = if path.is_file() && is_pack(path) {
        apart.open_pack(path)
    } else {
        match apart.index(&SourcePaths { code, ..SourcePaths::of(path) }, None, progress) {
            // It is then refused as a pack, which says more.
            Err(Error::NoSource { .. }) if path.is_file() => apart.open_pack(path),
            built => built,
        }
    };
    Ok(Compared { snapshot: snapshot?, _store: Some(folder) })
}
