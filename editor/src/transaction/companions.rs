//! Files outside the sources that change together with an edit, such as tests that name a thing.

use std::path::{Path, PathBuf};

use onecarta_indexer::read::Location;
use onecarta_query::{Failure, Result};

use crate::editing::Uncertain;
use crate::files::{Draft, SourceFile};

/// What a result has for their `origin`.
pub(super) const ORIGIN: &str = "tests";

pub struct Companion {
    pub root: PathBuf,
    /// Below `root`, with `/`.
    pub path: String,
    /// It is not written unless it still has these bytes.
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

#[derive(Default)]
pub struct Companions {
    pub files: Vec<Companion>,
    pub uncertain: Vec<Uncertain>,
    pub notes: Vec<String>,
}

/// No layer has a file of these kinds.
pub(super) fn is_companion(path: &str) -> bool {
    let extension = Path::new(path).extension().unwrap_or_default();
    ["feature", "yaml", "yml"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// A folder of companions counts as one more layer, after those of the snapshot.
pub(super) fn layer_of(draft: &mut Draft, root: &Path) -> usize {
    if let Some(known) = draft
        .locations
        .iter()
        .position(|location| location.root == root)
    {
        return known;
    }
    draft.locations.push(Location {
        root: root.to_owned(),
        format: draft.format(0),
        externals: Vec::new(),
    });
    draft.locations.len() - 1
}

pub(super) fn add(draft: &mut Draft, files: Vec<Companion>) -> Result<()> {
    for Companion {
        root,
        path,
        before,
        after,
    } in files
    {
        let root = std::path::absolute(&root).map_err(|error| {
            Failure::of_file(&error, format!("cannot find {}: {error}", root.display()))
        })?;
        let file = SourceFile {
            layer: layer_of(draft, &root) as u16,
            path,
        };
        draft.remember(&file, Some(before.into()));
        draft.put(&file, Some(after.into()))?;
    }
    Ok(())
}
