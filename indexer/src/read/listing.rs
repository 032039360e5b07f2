//! Finding a file whose path differs in letter case, as it may after passing through Windows and
//! Git.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::model::name::fold;

/// A folder this large holds a kind's objects, and is asked about throughout a build.
const LARGE_FOLDER: usize = 32;
/// Any other is asked about only while its own object is read.
const RECENT_FOLDERS: usize = 256;

/// The names in one folder, each after its folded form, sorted.
pub struct Listing(Vec<(String, String)>);

impl Listing {
    fn of(folder: &Path) -> Listing {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<_> = names.map(|name| (fold(&name), name)).collect();
        names.sort_unstable();
        Listing(names)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, name)| name.as_str())
    }

    /// On Linux a folder may hold both `Ext` and `ext`.
    pub fn spellings(&self, name: &str) -> impl Iterator<Item = &str> {
        let wanted = fold(name);
        let first = self.0.partition_point(|(folded, _)| *folded < wanted);
        self.0[first..]
            .iter()
            .take_while(move |(folded, _)| *folded == wanted)
            .map(|(_, name)| name.as_str())
    }
}

/// The listings that were read, by the folder's path below the root.
#[derive(Default)]
pub struct Listings {
    kept: Mutex<Kept>,
    /// Some name on the way to a file was found in another letter case.
    pub has_met_other_case: AtomicBool,
}

#[derive(Default)]
struct Kept {
    large: FxHashMap<String, Arc<Listing>>,
    recent: FxHashMap<String, Arc<Listing>>,
}

impl Listings {
    pub fn get(&self, root: &Path, folder: &str) -> Arc<Listing> {
        let lock = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        {
            let kept = lock();
            if let Some(listing) = kept.large.get(folder).or_else(|| kept.recent.get(folder)) {
                return listing.clone();
            }
        }
        let listing = Arc::new(Listing::of(&native(root, folder)));
        let mut kept = lock();
        if kept.recent.len() >= RECENT_FOLDERS {
            kept.recent.clear();
        }
        let shelf = if listing.0.len() >= LARGE_FOLDER {
            &mut kept.large
        } else {
            &mut kept.recent
        };
        shelf.insert(folder.to_owned(), listing.clone());
        listing
    }

    /// The real path of `rest` inside `folder`, in whatever letter case it has.
    pub fn find(&self, root: &Path, folder: &str, rest: &str) -> Option<String> {
        let (part, below) = rest.split_once('/').unwrap_or((rest, ""));
        for name in self.get(root, folder).spellings(part) {
            if name != part {
                self.has_met_other_case.store(true, Ordering::Relaxed);
            }
            let path = if folder.is_empty() {
                name.to_owned()
            } else {
                [folder, "/", name].concat()
            };
            let found = if below.is_empty() {
                Some(path)
            } else {
                self.find(root, &path, below)
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }
}

/// Joins part by part: the `\\?\` roots that lift Windows' length limit accept neither `/` nor
/// `..`.
pub fn native(root: &Path, relative: &str) -> PathBuf {
    let mut path = PathBuf::with_capacity(root.as_os_str().len() + relative.len() + 1);
    path.push(root);
    for part in relative.split('/').filter(|part| !part.is_empty()) {
        if part == ".." {
            path.pop();
        } else {
            path.push(part);
        }
    }
    path
}
