//! What a pack says of itself and of the sources that it was built from.

use std::path::Path;
use std::process::{Command, Stdio};

use xxhash_rust::xxh3::Xxh3Default;

use crate::Result;
use crate::codec::{decompress, encode};
use crate::store::Snapshot;
use crate::store::info::{Manifest, PackedSource};

impl Manifest {
    pub(super) fn of(snapshot: &Snapshot) -> Result<Manifest> {
        if let Some(manifest) = &snapshot.info().packed {
            return Ok(Manifest {
                name: snapshot.name().to_owned(),
                ..manifest.clone()
            });
        }
        let mut provenance = snapshot.provenance().ok();
        let is_current = provenance
            .as_mut()
            .is_some_and(|provenance| provenance.survey().is_none());
        let sources = provenance
            .iter()
            .flat_map(|provenance| &provenance.sources)
            .map(|(location, _)| {
                let commit = is_current
                    .then(|| git(&location.root, &["rev-parse", "--verify", "HEAD"]))
                    .flatten();
                let is_modified = commit.is_some()
                    && git(&location.root, &["status", "--porcelain", "--", "."])
                        .is_none_or(|changes| !changes.is_empty());
                PackedSource {
                    folder: folder_in_repository(&location.root),
                    commit,
                    is_modified,
                }
            });
        Ok(Manifest {
            name: snapshot.name().to_owned(),
            content_hash: snapshot.content_hash()?,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            sources: sources.collect(),
            was_stale: !is_current,
        })
    }
}

fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    command
        .args([
            "--no-optional-locks",
            "-c",
            "core.fsmonitor=false",
            "-C",
            &crate::display_path(folder),
        ])
        .args(arguments);
    let output = command
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .output()
        .ok()
        .filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// A folder below the root of its Git repository or, outside one, below the current folder; with
/// `/`.
pub fn portable_folder(folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    folder_in_repository(&folder).or_else(|| below(&folder, &Path::new(".").canonicalize().ok()?))
}

fn folder_in_repository(root: &Path) -> Option<String> {
    below(
        root,
        root.ancestors()
            .find(|folder| folder.join(".git").exists())?,
    )
}

fn below(folder: &Path, top: &Path) -> Option<String> {
    Some(
        folder
            .strip_prefix(top)
            .ok()?
            .iter()
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/"),
    )
}

impl Snapshot {
    /// Of the model: the same whatever the sources' place, times and line ends, and whether it was
    /// built or updated.
    pub fn content_hash(&self) -> Result<String> {
        let mut hasher = Xxh3Default::new();
        let mut add = |blob: &[u8]| -> Result<()> {
            let plain = decompress(blob).map_err(|cause| self.damaged(cause))?;
            hasher.update(&(plain.len() as u64).to_le_bytes());
            hasher.update(&plain);
            Ok(())
        };
        add(&encode(&(&self.info().layers, self.problems()?)))?;
        for listing in self.listings()? {
            for (_, blob) in &self.stored(listing.id)?.declarations {
                add(blob)?;
            }
            for row in self.body_rows(listing.id)? {
                add(&encode(&(&row.member, &row.part, row.layer)))?;
                add(&row.data)?;
            }
        }
        Ok(format!("{:032x}", hasher.digest128()))
    }

    /// Each layer's root, as `portable_folder` gives it.
    pub fn source_folders(&self) -> Vec<Option<String>> {
        if let Some(manifest) = &self.info().packed {
            return manifest
                .sources
                .iter()
                .map(|source| source.folder.clone())
                .collect();
        }
        let roots = self
            .provenance()
            .into_iter()
            .flat_map(|provenance| provenance.sources)
            .map(|(location, _)| location.root);
        roots.map(|root| portable_folder(&root)).collect()
    }
}
