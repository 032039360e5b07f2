//! The edits of one set of sources that can be undone, kept in the store.
//!
//! Each is a file `N.edit`: one Zstandard frame with a line of JSON, and then the old contents of
//! the files that the line lists.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::Replacement;
use onecarta_indexer::display_path;
use onecarta_indexer::store::Store;
use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::change::{Bytes, Changes, FileChange, digest};
use super::swap::Journal;

const FORMAT: u32 = 1;
const KEPT_EDITS: usize = 50;

pub struct History {
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: u32,
    summary: String,
    journal: Journal,
    /// One for each of the journal's files.
    files: Vec<Extent>,
}

#[derive(Serialize, Deserialize)]
struct Extent {
    old_length: usize,
    moved_from: Option<String>,
}

/// An edit that was made.
pub struct PastEdit {
    pub entry: PathBuf,
    pub summary: String,
    pub files: Vec<PastFile>,
}

pub struct PastFile {
    pub root: PathBuf,
    pub path: String,
    pub moved_from: Option<String>,
    pub before: Option<Bytes>,
    after: Option<String>,
}

impl PastFile {
    pub fn was_left_as(&self, content: Option<&[u8]>) -> bool {
        content.map(digest) == self.after
    }
}

pub(super) fn edits_folder(store: &Store) -> PathBuf {
    store.folder().join("edits")
}

impl History {
    /// `main` is the canonical path that the snapshot is built from.
    pub fn of(store: &Store, main: &Path) -> History {
        let key = xxh3_64(main.as_os_str().as_encoded_bytes());
        History {
            folder: edits_folder(store).join(format!("{key:016x}")),
        }
    }

    /// Oldest first.
    fn numbers(&self) -> Vec<u64> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut numbers: Vec<u64> = names
            .filter_map(|name| name.strip_suffix(".edit")?.parse().ok())
            .collect();
        numbers.sort_unstable();
        numbers
    }

    fn entry(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number}.edit"))
    }

    /// Records an edit that is about to be made, and drops the oldest. The entry is to be removed
    /// if the edit is not made.
    pub(super) fn record(
        &self,
        entry: &Path,
        summary: &str,
        journal: &Journal,
        changes: &Changes,
    ) -> io::Result<()> {
        let extent = |change: &FileChange| Extent {
            old_length: change.before.as_ref().map_or(0, |bytes| bytes.len()),
            moved_from: change.moved_from.clone(),
        };
        let mut content = serde_json::to_vec(&Heading {
            format: FORMAT,
            summary: summary.to_owned(),
            journal: journal.clone(),
            files: changes.values().map(extent).collect(),
        })?;
        content.push(b'\n');
        for bytes in changes.values().filter_map(|change| change.before.as_ref()) {
            content.extend_from_slice(bytes);
        }
        fs::create_dir_all(&self.folder)?;
        Replacement::of(entry)
            .draft_named("draft")
            .write(&zstd::bulk::compress(&content, 1)?)?;
        for &number in self.numbers().iter().rev().skip(KEPT_EDITS) {
            fs::remove_file(self.entry(number))?;
        }
        Ok(())
    }

    pub(super) fn next_entry(&self) -> PathBuf {
        self.entry(
            self.numbers()
                .last()
                .map_or(1, |last| last.saturating_add(1)),
        )
    }

    pub fn last(&self) -> Result<Option<PastEdit>> {
        let Some(entry) = self.numbers().pop().map(|number| self.entry(number)) else {
            return Ok(None);
        };
        let path = display_path(&entry);
        let unusable = |cause: String| {
            Failure::new(
                Code::Store,
                format!("the last edit cannot be undone: {path} {cause}"),
            )
        };
        let damaged = |cause: String| {
            unusable(format!(
                "is damaged ({cause}); delete it to undo the edits before it"
            ))
        };
        let content = fs::File::open(&entry)
            .and_then(zstd::decode_all)
            .map_err(|error| damaged(error.to_string()))?;
        let line = content
            .split(|byte| *byte == b'\n')
            .next()
            .unwrap_or_default();
        let heading: Heading =
            serde_json::from_slice(line).map_err(|error| damaged(error.to_string()))?;
        if heading.format > FORMAT {
            return Err(unusable(format!(
                "has format {}; update onecarta",
                heading.format
            )));
        }
        let mut rest = content.get(line.len() + 1..).unwrap_or_default();
        let mut files = Vec::new();
        for (swapped, extent) in heading.journal.files.into_iter().zip(heading.files) {
            let before = rest
                .split_off(..extent.old_length)
                .filter(|_| swapped.before.is_some());
            let root = heading.journal.roots.get(swapped.root);
            let Some(root) = root.filter(|_| before.map(digest) == swapped.before) else {
                return Err(damaged(format!(
                    "the old content of {} is wrong",
                    swapped.path
                )));
            };
            files.push(PastFile {
                root: root.clone(),
                path: swapped.path,
                moved_from: extent.moved_from,
                before: before.map(Bytes::from),
                after: swapped.after,
            });
        }
        Ok(Some(PastEdit {
            entry,
            summary: heading.summary,
            files,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Never rewrite that file; a new format adds a folder.
    #[test]
    fn an_edit_that_was_recorded_in_format_1_is_read_whole() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1");
        let edit = History { folder }.last().unwrap().unwrap();
        let file = |path: &str| edit.files.iter().find(|file| file.path == path).unwrap();
        assert!(edit.summary.contains("Договоры"), "{}", edit.summary);
        let root = file("Configuration.xml").before.as_ref().unwrap();
        assert!(String::from_utf8_lossy(root).contains("<Catalog>Договоры</Catalog>"));
        assert!(file("Catalogs/Договоры.xml").was_left_as(None));
        let moved = file("Catalogs/Контракты.xml");
        assert_eq!(moved.moved_from.as_deref(), Some("Catalogs/Договоры.xml"));
        assert!(moved.before.is_none());
    }
}
