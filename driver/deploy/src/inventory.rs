//! Every file of a layer, with the hash of its content. The index reads only some of them.

use std::io;
use std::path::Path;
use std::time::SystemTime;

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::is_identifier;
use onecarta_indexer::read::{FileState, nanos, native_path};
use onecarta_query::Result;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::of_file;

const LEFTOVERS: [&str; 9] = [
    "~",
    ".orig",
    ".rej",
    ".bak",
    ".tmp",
    ".swp",
    ".before-edit",
    "Thumbs.db",
    "desktop.ini",
];
const TEXTS: [&str; 10] = [
    "xml", "bsl", "html", "mdo", "form", "dcs", "dcssca", "mxlx", "rights", "cmi",
];
/// Only a link that leads in a circle goes deeper.
const MOST_DEPTH: usize = 32;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inventory {
    /// When its files were looked at, in nanoseconds since 1970.
    seen: u64,
    /// Sorted by path.
    files: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    path: String,
    /// While a file is in this state it is not read again.
    state: Option<FileState>,
    hash: u64,
}

/// Paths below a layer's root, each list sorted.
#[derive(Clone, Debug, Default)]
pub struct Delta {
    /// The added ones too.
    pub changed: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

impl Delta {
    pub fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.removed.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.changed.iter().chain(&self.removed)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        for list in [&mut self.changed, &mut self.added, &mut self.removed] {
            list.retain(|path| is_kept(path));
        }
    }
}

/// Other things lie in a dump's folder too: extensions, the version file, and what editors and file
/// managers leave. It also accepts the folders on the way to a source.
pub fn is_source(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_copy = name.contains(' ')
        && (name.ends_with(".bsl") || name.ends_with(".xml") || name.ends_with(".mdo"));
    if name.starts_with('.') || is_copy || LEFTOVERS.iter().any(|ending| name.ends_with(ending)) {
        return false;
    }
    let is_kind = |word: &str| word.is_ascii() && Kind::from_word(word).is_some();
    let mut segments = path.split('/');
    match (segments.next().unwrap_or_default(), segments.next()) {
        ("Ext" | "Configuration" | "Configuration.xml", _) => true,
        (folder, Some(object)) if is_kind(folder) => {
            is_identifier(object.strip_suffix(".xml").unwrap_or(object))
        }
        // In the flat format, a file's name has a kind, a name and an ending at least.
        (first, _) => match first.split_once('.') {
            Some((kind, rest)) => rest.contains('.') && Kind::from_tag(kind).is_some(),
            None => is_kind(first),
        },
    }
}

pub fn is_text(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| TEXTS.contains(&ending))
}

/// A text's byte order mark and line ends do not count, since Git and editors change those.
pub fn hash_of(path: &str, bytes: &[u8]) -> u64 {
    if !is_text(path) {
        return xxh3_64(bytes);
    }
    let mut text = bytes
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(bytes)
        .to_vec();
    text.retain(|byte| *byte != b'\r');
    xxh3_64(&text)
}

/// `start` is the folder's own path, with a `/` at its end. Asking a folder's entry for its times
/// is much cheaper than asking by the whole path, as a library's walk does.
fn files_below(folder: &Path, start: &str, depth: usize) -> io::Result<Vec<Entry>> {
    if depth > MOST_DEPTH {
        return Err(io::Error::other(format!(
            "{start} lies too deep; is a link there leading in a circle?"
        )));
    }
    let mut files = Vec::new();
    let mut folders = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = format!("{start}{}", entry.file_name().to_string_lossy());
        if !is_source(&path) {
            continue;
        }
        let kind = entry.file_type()?;
        let metadata = match kind {
            _ if kind.is_dir() => None,
            _ if kind.is_symlink() => Some(entry.path().metadata()?),
            _ => Some(entry.metadata()?),
        };
        match metadata.filter(|metadata| !metadata.is_dir()) {
            Some(file) if file.is_file() => files.push(Entry {
                path,
                state: Some(FileState::of(&file)),
                hash: 0,
            }),
            Some(_) => {}
            None => folders.push((entry.path(), path + "/")),
        }
    }
    let below = folders
        .par_iter()
        .map(|(folder, start)| files_below(folder, start, depth + 1));
    files.extend(below.collect::<io::Result<Vec<_>>>()?.into_iter().flatten());
    Ok(files)
}

impl Inventory {
    /// Only the paths. Every hash is 0.
    pub fn list(root: &Path) -> Result<Inventory> {
        let seen = nanos(SystemTime::now());
        let mut files = files_below(root, "", 0).map_err(of_file("read", root))?;
        files.par_sort_unstable_by(|left, right| left.path.cmp(&right.path));
        Ok(Inventory { seen, files })
    }

    /// A file that is as `earlier` saw it is not read.
    pub fn take(root: &Path, earlier: Option<&Inventory>) -> Result<Inventory> {
        let mut inventory = Inventory::list(root)?;
        inventory
            .files
            .par_iter_mut()
            .try_for_each(|entry| -> Result<()> {
                let known = earlier.and_then(|earlier| {
                    let is_settled = entry
                        .state
                        .is_some_and(|state| state.is_settled_at(earlier.seen));
                    earlier
                        .entry(&entry.path)
                        .filter(|known| is_settled && known.state == entry.state)
                });
                entry.hash = match known {
                    Some(known) => known.hash,
                    None => {
                        let file = native_path(root, &entry.path);
                        hash_of(
                            &entry.path,
                            &std::fs::read(&file).map_err(of_file("read", &file))?,
                        )
                    }
                };
                Ok(())
            })?;
        Ok(inventory)
    }

    fn position(&self, path: &str) -> std::result::Result<usize, usize> {
        self.files.binary_search_by(|entry| (*entry.path).cmp(path))
    }

    fn entry(&self, path: &str) -> Option<&Entry> {
        self.position(path).ok().map(|at| &self.files[at])
    }

    pub fn hash(&self, path: &str) -> Option<u64> {
        self.entry(path).map(|entry| entry.hash)
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.iter().map(|entry| &entry.path)
    }

    pub fn since(&self, earlier: &Inventory) -> Delta {
        let differing = |own: &Inventory, other: &Inventory| -> Vec<String> {
            let entries = own
                .files
                .par_iter()
                .filter(|entry| other.hash(&entry.path) != Some(entry.hash));
            entries.map(|entry| entry.path.clone()).collect()
        };
        let changed = differing(self, earlier);
        let mut removed = differing(earlier, self);
        removed.retain(|path| self.entry(path).is_none());
        let added = changed
            .iter()
            .filter(|path| earlier.entry(path).is_none())
            .cloned()
            .collect();
        Delta {
            changed,
            added,
            removed,
        }
    }

    /// With no hash, the file is gone.
    pub fn put(&mut self, path: &str, hash: Option<u64>) {
        let place = self
            .position(path)
            .map_or_else(|at| at..at, |at| at..at + 1);
        self.files.splice(
            place,
            hash.map(|hash| Entry {
                path: path.to_owned(),
                state: None,
                hash,
            }),
        );
    }

    /// Takes these files as `now` has them. The others keep their hashes.
    pub fn absorb<'p>(&mut self, now: &Inventory, paths: impl Iterator<Item = &'p String>) {
        for path in paths {
            self.put(path, now.hash(path));
        }
        for entry in &mut self.files {
            entry.state = now
                .entry(&entry.path)
                .filter(|same| same.hash == entry.hash)
                .and_then(|same| same.state);
        }
        self.seen = now.seen;
    }
}
