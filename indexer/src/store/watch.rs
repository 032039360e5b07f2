//! Waiting for sources to change. Events are only a hint to look: big trees and network shares lose
//! them.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::Store;
use crate::read::SourcePaths;

/// A save or a checkout is over once it has been this quiet.
const QUIET: Duration = Duration::from_millis(100);
/// The same for a save, which touches only a few files.
const QUIET_AFTER_SAVE: Duration = Duration::from_millis(10);
const FILES_OF_SAVE: usize = 8;
const LONGEST_BURST: Duration = Duration::from_secs(5);
/// How often to look without an event, with events and without them.
const RESCAN: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_secs(2);

pub struct Watch {
    roots: Vec<PathBuf>,
    /// Which folders the roots were when their watches were set.
    identities: Vec<Option<Identity>>,
    watcher: Result<RecommendedWatcher, String>,
    hints: Receiver<()>,
    /// The files that events have named; `None` if there is more to look at than a few.
    named: Arc<Mutex<Option<Vec<PathBuf>>>>,
    /// When the caller was last told to look at everything.
    looked_at_all: Instant,
    /// Keeps the channel open when there is no watcher.
    _sender: SyncSender<()>,
}

impl Watch {
    /// Start it before the first build, so that no change falls between the two.
    pub fn new(paths: &SourcePaths, store: &Store) -> Watch {
        // A form's files are beside an external processor's descriptor.
        let folder = |path: &PathBuf| {
            path.canonicalize()
                .ok()?
                .ancestors()
                .find(|folder| folder.is_dir())
                .map(Path::to_owned)
        };
        let roots: Vec<PathBuf> = std::iter::once(&paths.main)
            .chain(&paths.extensions)
            .filter_map(folder)
            .collect();
        let (sender, hints) = sync_channel(1);
        let watched = roots.clone();
        let hint = sender.clone();
        let named = Arc::new(Mutex::new(Some(Vec::new())));
        let noted = Arc::clone(&named);
        let store = std::path::absolute(store.folder()).unwrap_or_default();
        let handle = move |event: notify::Result<Event>| {
            let is_hidden = |below: &Path| {
                below
                    .iter()
                    .any(|part| part.as_encoded_bytes().starts_with(b"."))
            };
            let matters = |path: &PathBuf| {
                !path.starts_with(&store)
                    && !watched
                        .iter()
                        .any(|root| path.strip_prefix(root).is_ok_and(is_hidden))
            };
            let should_look = match &event {
                Ok(event) if matches!(event.kind, EventKind::Access(_)) => false,
                Ok(event) => event.need_rescan() || event.paths.iter().any(matters),
                // Events may have been lost.
                Err(_) => true,
            };
            if should_look {
                note(
                    &mut noted.lock().unwrap_or_else(PoisonError::into_inner),
                    event.ok(),
                );
                let _ = hint.try_send(());
            }
        };
        let watcher = notify::recommended_watcher(handle).and_then(|mut watcher| {
            for root in &roots {
                watcher.watch(root, RecursiveMode::Recursive)?;
            }
            Ok(watcher)
        });
        Watch {
            identities: identities(&roots),
            roots,
            watcher: watcher.map_err(|error| error.to_string()),
            hints,
            named,
            looked_at_all: Instant::now(),
            _sender: sender,
        }
    }

    /// Why the system gives no events, so that the sources are polled instead.
    pub fn polls_because(&self) -> Option<&str> {
        self.watcher.as_ref().err().map(String::as_str)
    }

    /// `wait_for_files`, for a caller that always looks at every file.
    pub fn wait(&mut self) {
        self.wait_for_files();
    }

    /// Returns when it is time to look at the sources. After a save it gives the files that were
    /// saved, and only they need a look.
    pub fn wait_for_files(&mut self) -> Option<Vec<PathBuf>> {
        let is_save = self.wait_for_event();
        let named = self
            .named()
            .replace(Vec::new())
            .filter(|files| is_save && !files.is_empty());
        if named.is_none() {
            self.looked_at_all = Instant::now();
        }
        named
    }

    fn named(&self) -> std::sync::MutexGuard<'_, Option<Vec<PathBuf>>> {
        self.named.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_more_events(&self) -> bool {
        if self.hints.recv_timeout(QUIET_AFTER_SAVE).is_ok() {
            return true;
        }
        let is_saved = self.named().as_deref().is_some_and(looks_saved);
        !is_saved && self.hints.recv_timeout(QUIET).is_ok()
    }

    /// False if it returns for another reason.
    fn wait_for_event(&mut self) -> bool {
        let (started, patience) = match self.watcher {
            Ok(_) => (self.looked_at_all, RESCAN),
            Err(_) => (Instant::now(), POLL),
        };
        while started.elapsed() < patience {
            match self.reattach() {
                Reattached::NotNeeded => {}
                done => {
                    std::thread::sleep(if done == Reattached::All { QUIET } else { POLL });
                    return false;
                }
            }
            if self.hints.recv_timeout(POLL).is_ok() {
                let started = Instant::now();
                while started.elapsed() < LONGEST_BURST && self.has_more_events() {}
                return true;
            }
        }
        false
    }

    /// A folder that was deleted or moved away and made again, as by a new dump, is no longer
    /// watched. This watches it again.
    fn reattach(&mut self) -> Reattached {
        let Ok(watcher) = &mut self.watcher else {
            return Reattached::NotNeeded;
        };
        let now = identities(&self.roots);
        let has_lost_one = watcher
            .watched_paths()
            .is_ok_and(|watched| watched.len() < self.roots.len());
        if now == self.identities && !has_lost_one {
            return Reattached::NotNeeded;
        }
        self.identities = now;
        for root in &self.roots {
            let _ = watcher.unwatch(root);
        }
        for root in &self.roots {
            if watcher.watch(root, RecursiveMode::Recursive).is_err() {
                return Reattached::NotAll;
            }
        }
        Reattached::All
    }
}

/// An editor may empty or delete a file first, and write it a moment later. One that writes a draft
/// and renames it leaves an absent file beside the saved one.
fn looks_saved(files: &[PathBuf]) -> bool {
    let present = files.iter().filter_map(|file| file.metadata().ok());
    let sizes: Vec<u64> = present.map(|file| file.len()).collect();
    !sizes.is_empty() && !sizes.contains(&0)
}

fn note(named: &mut Option<Vec<PathBuf>>, event: Option<Event>) {
    let (Some(files), Some(event)) = (named.as_mut(), event.filter(|event| !event.need_rescan()))
    else {
        *named = None;
        return;
    };
    for path in event.paths {
        if !files.contains(&path) {
            files.push(path);
        }
    }
    if files.len() > FILES_OF_SAVE || files.iter().any(|path| path.is_dir()) {
        *named = None;
    }
}

#[derive(Debug, PartialEq)]
enum Reattached {
    NotNeeded,
    All,
    NotAll,
}

/// A folder's time of creation and its inode, as far as the system has them.
type Identity = (Option<SystemTime>, u64);

fn identities(roots: &[PathBuf]) -> Vec<Option<Identity>> {
    let identity = |folder: std::fs::Metadata| {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&folder);
        #[cfg(not(unix))]
        let inode = 0;
        (folder.created().ok(), inode)
    };
    roots
        .iter()
        .map(|root| root.metadata().ok().map(identity))
        .collect()
}

// Windows does not let a watched folder's parent be moved.
#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_not_over_while_its_file_is_absent_or_empty() {
        let scratch = tempfile::tempdir().unwrap();
        let files = ["a.xml", "a.xml.tmp"].map(|name| scratch.path().join(name));
        assert!(!looks_saved(&files));
        std::fs::write(&files[0], "").unwrap();
        assert!(!looks_saved(&files));
        std::fs::write(&files[0], "<a/>").unwrap();
        assert!(looks_saved(&files));
    }

    #[test]
    fn a_folder_that_takes_a_root_s_place_is_watched() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().join("outer/src");
        std::fs::create_dir_all(&root).unwrap();
        let mut watch = Watch::new(
            &SourcePaths::of(&root),
            &Store::at(scratch.path().join("store")),
        );
        assert_eq!(watch.reattach(), Reattached::NotNeeded);
        std::fs::rename(scratch.path().join("outer"), scratch.path().join("old")).unwrap();
        std::fs::create_dir_all(&root).unwrap();
        assert_eq!(
            (watch.reattach(), watch.reattach()),
            (Reattached::All, Reattached::NotNeeded)
        );
        _ = watch.hints.try_recv();
        std::fs::write(root.join("new.xml"), "").unwrap();
        assert!(watch.hints.recv_timeout(RESCAN).is_ok());
    }
}
