//! `pack`: a snapshot written as one file.

use std::path::Path;

use onecarta_indexer::store::Snapshot;
use onecarta_indexer::{Progress, display_path};
use schemars::JsonSchema;
use serde::Serialize;

use crate::stats::{Layer, layers};
use crate::{Answer, Result};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Packed {
    pub file: String,
    pub bytes: u64,
    pub content_hash: String,
    /// Each with its Git commit.
    pub layers: Vec<Layer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

pub fn pack(snapshot: &Snapshot, file: &Path, progress: &dyn Progress) -> Result<Answer<Packed>> {
    Answer::of(snapshot, || {
        let manifest = snapshot.pack(file, progress)?;
        let note = if manifest.was_stale {
            Some(
                "the sources have changed or gone since the snapshot was built, so no commit is \
                 recorded",
            )
        } else {
            let is_unrecorded = manifest
                .sources
                .iter()
                .any(|source| source.folder.is_some() && source.commit.is_none());
            is_unrecorded.then_some(
                "`git rev-parse HEAD` failed in the sources' repository, so no commit is recorded",
            )
        };
        Ok(Packed {
            file: display_path(file),
            bytes: file.metadata().map_or(0, |written| written.len()),
            layers: layers(snapshot, Some(&manifest)),
            content_hash: manifest.content_hash,
            notes: note.into_iter().map(str::to_owned).collect(),
        })
    })
}
