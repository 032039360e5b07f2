//! The one file that says which snapshots a store has.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Generation;
use super::info::FORMAT;
use crate::disk::Replacement;
use crate::model::name::same;
use crate::read::SourcePaths;
use crate::{Error, Result, display_path};

const FILE: &str = "catalog.json";
const MAX_NAME_LETTERS: usize = 100;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Catalog {
    format: u32,
    pub default: Option<String>,
    /// Oldest first.
    pub snapshots: Vec<CatalogEntry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CatalogEntry {
    pub name: String,
    pub(crate) generation: String,
    pub paths: SourcePaths,
}

impl CatalogEntry {
    /// It came from a pack, and has no sources here.
    pub fn is_unpacked(&self) -> bool {
        self.paths.main.as_os_str().is_empty()
    }

    /// Changes whenever the snapshot's content may have.
    pub fn generation(&self) -> &str {
        &self.generation
    }
}

/// Whether a snapshot may be called so.
pub fn check_name(name: &str) -> Result<()> {
    let is_allowed = |letter: char| letter.is_alphanumeric() || " _-.".contains(letter);
    let is_valid = name.chars().all(is_allowed)
        && name.trim() == name
        && (1..=MAX_NAME_LETTERS).contains(&name.chars().count());
    if is_valid {
        Ok(())
    } else {
        Err(Error::BadSnapshotName {
            name: name.to_owned(),
        })
    }
}

impl Catalog {
    pub(super) fn load(store: &Path) -> Result<Catalog> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }

        let path = store.join(FILE);
        let damaged = |cause: String| Error::Damaged {
            path: display_path(&path),
            cause,
            remedy: "delete that file and index the sources again",
        };
        let bytes = match fs::read(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(Catalog {
                    format: FORMAT,
                    default: None,
                    snapshots: Vec::new(),
                });
            }
            read => read.map_err(|error| damaged(error.to_string()))?,
        };
        let Versioned { format } =
            serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
        if format > FORMAT {
            return Err(Error::NewerFormat {
                path: display_path(&path),
                found: format,
                supported: FORMAT,
            });
        }
        let catalog: Catalog =
            serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?;
        match catalog
            .snapshots
            .iter()
            .find(|entry| !Generation::is_id(&entry.generation))
        {
            Some(entry) => Err(damaged(format!(
                "the snapshot {} names no generation",
                entry.name
            ))),
            None => Ok(catalog),
        }
    }

    /// Replaces the file in one step.
    pub(super) fn save(&self, store: &Path) -> Result<()> {
        let path = store.join(FILE);
        let content = serde_json::to_vec_pretty(self).map_err(Error::write(&path))?;
        Replacement::of(&path)
            .write(&content)
            .map_err(Error::write(&path))?;
        super::generation::sync_folder(store);
        Ok(())
    }

    pub fn find(&self, name: Option<&str>, store: &Path) -> Result<&CatalogEntry> {
        let Some(name) = name.or(self.default.as_deref()) else {
            return Err(Error::EmptyStore {
                store: display_path(store),
            });
        };
        self.named(name).ok_or_else(|| Error::NoSnapshot {
            name: name.to_owned(),
            known: self
                .snapshots
                .iter()
                .map(|entry| entry.name.clone())
                .collect(),
        })
    }

    pub fn named(&self, name: &str) -> Option<&CatalogEntry> {
        self.snapshots.iter().find(|entry| same(&entry.name, name))
    }

    pub fn built_from(&self, main: &Path, name: Option<&str>) -> Option<&CatalogEntry> {
        self.snapshots.iter().find(|entry| {
            entry.paths.main == main && name.is_none_or(|name| same(name, &entry.name))
        })
    }

    /// The name of a new build. One that was not asked for never replaces a snapshot of another
    /// source.
    pub(crate) fn name_for(&self, asked: Option<&str>, main: &Path, configuration: &str) -> String {
        if let Some(asked) = asked {
            return self
                .named(asked)
                .map_or(asked, |entry| &entry.name)
                .to_owned();
        }
        if let Some(entry) = self.built_from(main, None) {
            return entry.name.clone();
        }
        self.free_name(configuration, |_| false)
    }

    pub(super) fn name_for_pack(&self, asked: Option<&str>, packed: &str) -> String {
        let name = asked.map_or_else(
            || self.free_name(packed, CatalogEntry::is_unpacked),
            str::to_owned,
        );
        self.named(&name).map_or(name, |entry| entry.name.clone())
    }

    fn free_name(&self, wanted: &str, may_replace: impl Fn(&CatalogEntry) -> bool) -> String {
        let stem = if check_name(wanted).is_ok() {
            wanted
        } else {
            "snapshot"
        };
        let mut name = stem.to_owned();
        for number in (2..).take(self.snapshots.len()) {
            if self.named(&name).is_some_and(|entry| !may_replace(entry)) {
                name = format!("{stem}-{number}");
            }
        }
        name
    }

    pub(super) fn put(&mut self, entry: CatalogEntry) {
        self.default.get_or_insert_with(|| entry.name.clone());
        match self
            .snapshots
            .iter_mut()
            .find(|known| known.name == entry.name)
        {
            Some(known) => *known = entry,
            None => self.snapshots.push(entry),
        }
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.snapshots.retain(|entry| entry.name != name);
        if self.default.as_deref() == Some(name) {
            self.default = self.snapshots.first().map(|entry| entry.name.clone());
        }
    }
}
