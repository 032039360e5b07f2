//! Which snapshot a user's word means.

use std::path::Path;

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store, is_pack};
use onecarta_indexer::{Error, Progress};
use tempfile::TempDir;

use crate::{Code, Failure, Result};

/// The store's snapshot of this name, or else the pack in this file. With no name, the default one.
pub fn open(store: &Store, name: Option<&str>) -> Result<Snapshot> {
    match (store.open(name), name.map(Path::new)) {
        (Err(Error::NoSnapshot { .. }), Some(file)) if file.is_file() => Ok(store.open_pack(file)?),
        (opened, _) => Ok(opened?),
    }
}

/// One side of a comparison.
pub struct Compared {
    pub snapshot: Snapshot,
    /// Sources are built apart, so that comparing adds nothing to the user's store.
    /// This field comes last, since the folder must outlive the snapshot.
    _scratch_store: Option<TempDir>,
}

impl Compared {
    /// `name` is a snapshot's, or else the path of a pack or of sources.
    pub fn open(
        store: &Store,
        name: &str,
        code: bool,
        progress: &dyn Progress,
    ) -> Result<Compared> {
        let known = match store.open(Some(name)) {
            Err(Error::NoSnapshot { known, .. }) => known,
            opened => {
                return Ok(Compared {
                    snapshot: opened?,
                    _scratch_store: None,
                });
            }
        };
        let path = Path::new(name);
        if !path.exists() {
            let message = format!("{name} is neither a snapshot, a pack nor sources");
            return Err(Failure::new(Code::NoSnapshot, message).suggesting(known));
        }
        let folder = tempfile::Builder::new()
            .prefix("onecarta")
            .tempdir()
            .map_err(|error| {
                Failure::new(
                    Code::Store,
                    format!("cannot make a temporary folder: {error}; set TMPDIR or TEMP"),
                )
            })?;
        let scratch = Store::at(folder.path());
        let snapshot = if path.is_file() && is_pack(path) {
            scratch.open_pack(path)
        } else {
            match scratch.index(
                &SourcePaths {
                    code,
                    ..SourcePaths::of(path)
                },
                None,
                progress,
            ) {
                // The file is then refused as a pack, with a message that says more.
                Err(Error::NoSource { .. }) if path.is_file() => scratch.open_pack(path),
                built => built,
            }
        };
        Ok(Compared {
            snapshot: snapshot?,
            _scratch_store: Some(folder),
        })
    }
}
