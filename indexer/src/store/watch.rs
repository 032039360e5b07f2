//! Waiting for sources to change. Events are only a hint to look: big trees and network shares lose them.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::Store;
use crate::read::SourcePaths;

/// A save or a checkout is over once it has been this quiet.
const QUIET: Duration = Duration::from_millis(100);
const LONGEST_BURST: Duration = Duration::from_secs(5);
/// How often to look without an event, with events and without them.
const RESCAN: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_secs(2);

pub struct Watch {
    roots: Vec<PathBuf>,
    watcher: Result<RecommendedWatcher, String>,
    hints: Receiver<()>,
    /// Keeps the channel open when there is no watcher.
    _sender: SyncSender<()>,
}

impl Watch {
    /// Start it before the first build, so that no change falls between the two.
    pub fn new(paths: &SourcePaths, store: &Store) -> Watch {
        // A form's files are beside an external processor's descriptor.
        let folder = |path: &PathBuf| path.canonicalize().ok()?.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned);
        let roots: Vec<PathBuf> = std::iter::once(&paths.main).chain(&paths.extensions).filter_map(folder).collect();
        let (sender, hints) = sync_channel(1);
        let (watched, hint, store) = (roots.clone(), sender.clone(), std::path::absolute(store.folder()).unwrap_or_default());
        let handle = move |event: notify::Result<Event>| {
            let is_hidden = |below: &Path| below.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
            let matters = |path: &PathBuf| {
                !path.starts_with(&store) && !watched.iter().any(|root| path.strip_prefix(root).is_ok_and(is_hidden))
            };
            if event.map_or(true, |event| {
                !matches!(event.kind, EventKind::Access(_)) && (event.need_rescan() || event.paths.iter().any(matters))
            }) {
                let _ = hint.try_send(());
            }
        };
        let watcher = notify::recommended_watcher(handle).and_then(|mut watcher| {
            roots.iter().try_for_each(|root| watcher.watch(root, RecursiveMode::Recursive))?;
            Ok(watcher)
        });
        Watch { roots, watcher: watcher.map_err(|error| error.to_string()), hints, _sender: sender }
    }

    /// Why the system gives no events, so that the sources are polled instead.
    pub fn polls_because(&self) -> Option<&str> {
        self.watcher.as_ref().err().map(String::as_str)
    }

    /// Returns when it is time to look at the sources.
    pub fn wait(&mut self) {
        // A folder that was deleted and made again, as by a new dump, is no longer watched.
        if let Ok(watcher) = &mut self.watcher
            && let Ok(watched) = watcher.watched_paths()
            && watched.len() < self.roots.len()
        {
            let is_whole = self.roots.iter().all(|root| watcher.watch(root, RecursiveMode::Recursive).is_ok());
            return std::thread::sleep(if is_whole { QUIET } else { POLL });
        }
        if self.hints.recv_timeout(if self.watcher.is_ok() { RESCAN } else { POLL }).is_ok() {
            let started = Instant::now();
            while self.hints.recv_timeout(QUIET).is_ok() && started.elapsed() < LONGEST_BURST {}
        }
    }
}
