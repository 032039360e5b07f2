//! New contents of source files, which a build reads in place of what is on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone)]
pub struct LaidFile {
    /// Below its source's root, with `/`.
    pub path: String,
    /// `None` for a file that is removed.
    pub content: Option<Arc<[u8]>>,
}

/// By a source's root, then by the path in small letters, since a reader may ask in any case.
#[derive(Clone, Default)]
pub struct Overlay(FxHashMap<PathBuf, FxHashMap<String, LaidFile>>);

impl Overlay {
    pub fn lay(&mut self, root: &Path, file: LaidFile) {
        let files = self.0.entry(root.to_owned()).or_default();
        let key = file.path.to_lowercase();
        // A file whose name changes only in letter case is both removed and added.
        let is_respelled = |known: &LaidFile| known.content.is_some() && known.path != file.path;
        if file.content.is_some() || !files.get(&key).is_some_and(is_respelled) {
            files.insert(key, file);
        }
    }

    pub fn find(&self, root: &Path, path: &str) -> Option<&LaidFile> {
        self.0.get(root)?.get(&path.to_lowercase())
    }
}
