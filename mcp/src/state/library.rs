//! The snapshots that calls read. Each call gets one whole generation, and the next call sees a
//! newer one if there is one.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Catalog, Snapshot, Store};
use onecarta_indexer::{Error, Progress};
use onecarta_query::{Code, Failure, Result, snapshots};

use super::folders::Folders;
use super::seats::Seats;
use super::sources::Source;
use super::threads::lock;
use super::work::Work;

/// The snapshots that calls read at one time, and that stay open for the next calls.
pub const READERS: usize = 4;
/// The objects that each may keep loaded between calls. Loading one again is cheap.
const LOADED_OBJECTS: usize = 400;
/// A reader that no call has needed for this long gives its memory up.
const REST_AFTER: Duration = Duration::from_secs(10);

pub struct Library {
    pub store: Store,
    pub folders: Folders,
    /// The operator's choice for calls that name no snapshot.
    /// Without one they get the first source's, or else the store's default.
    default: Option<String>,
    sources: Vec<Arc<Source>>,
    /// The one that was used last comes last.
    idle: Mutex<Vec<Opened>>,
    seats: Seats,
}

struct Opened {
    /// A generation's name, or a pack's file with its size and time.
    version: String,
    snapshot: Snapshot,
    last_used: Instant,
}

impl Library {
    pub fn new(
        store: Store,
        folders: Folders,
        default: Option<String>,
        sources: Vec<Arc<Source>>,
    ) -> Library {
        let seats = Seats::new(READERS);
        Library {
            store,
            folders,
            default,
            sources,
            idle: Mutex::default(),
            seats,
        }
    }

    pub fn read<T>(
        &self,
        asked: Option<&str>,
        work: &Work,
        read: impl FnOnce(&Snapshot) -> Result<T>,
    ) -> Result<T> {
        let name = self.name_to_read(asked, work)?;
        let _seat = self.seats.take();
        if work.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        let opened = self.take(name.as_deref())?;
        let result = read(&opened.snapshot);
        self.give_back(opened);
        result
    }

    /// Closes the readers that have not been needed lately. The last used one stays open, and only
    /// forgets its objects, so that the next call is still quick.
    pub fn rest(&self) {
        let is_unused = |opened: &mut Opened| opened.last_used.elapsed() > REST_AFTER;
        let mut idle = lock(&self.idle);
        let others = idle.len().saturating_sub(1);
        let closed: Vec<_> = idle.extract_if(..others, is_unused).collect();
        if let Some(last) = idle.last_mut()
            && is_unused(last)
        {
            last.snapshot.forget();
        }
        drop(idle);
        drop(closed);
    }

    /// Why the snapshot `name` is behind the source that it is built from, if it is known to be.
    pub fn stale_reason(&self, name: &str) -> Option<String> {
        self.sources
            .iter()
            .find_map(|source| source.stale_reason(name))
    }

    pub fn is_in_first_build(&self) -> bool {
        self.sources
            .first()
            .is_some_and(|source| !source.has_snapshot())
    }

    /// What a tool may build as `name`.
    /// A watched source's snapshot keeps the sources and the flags that the operator gave.
    pub fn paths_to_build(&self, asked: &SourcePaths, name: Option<&str>) -> Result<SourcePaths> {
        self.folders.check_sources(asked)?;
        let asked = asked.canonical()?;
        let replaced = self.sources.iter().find(|source| match name {
            Some(name) => source.is_called(name),
            None => source.paths.main == asked.main,
        });
        let Some(replaced) = replaced else {
            return Ok(asked);
        };
        let watched = &replaced.current_paths(&self.store);
        let adds_code = asked.code && !watched.code;
        let adds_extension = asked
            .extensions
            .iter()
            .any(|one| !watched.extensions.contains(one));
        if adds_code || adds_extension || watched.main != asked.main {
            return Err(would_replace_watched());
        }
        Ok(watched.clone())
    }

    pub fn check_unwatched(&self, name: &str) -> Result<()> {
        if self.sources.iter().any(|source| source.is_called(name)) {
            return Err(would_replace_watched());
        }
        Ok(())
    }

    /// Waits for a first build if the call needs it.
    pub fn name_to_read(&self, asked: Option<&str>, work: &Work) -> Result<Option<String>> {
        let Some(name) = asked.or(self.default.as_deref()) else {
            return self
                .sources
                .first()
                .map(|source| source.snapshot(work))
                .transpose();
        };
        // A name that the store lacks may be that of a snapshot whose first build is under way.
        let is_any_unbuilt = self.sources.iter().any(|source| !source.has_snapshot());
        if is_any_unbuilt && self.store.catalog()?.named(name).is_none() {
            for source in &self.sources {
                // This only waits. If the name is still missing, opening it says so.
                let _ = source.snapshot(work);
            }
        }
        Ok(Some(name.to_owned()))
    }

    fn take(&self, name: Option<&str>) -> Result<Opened> {
        let catalog = self.store.catalog()?;
        let version = self.version_of(name, &catalog)?;
        let is_replaced = |opened: &mut Opened| {
            let is_pack = opened.snapshot.info().packed.is_some();
            !is_pack
                && catalog
                    .snapshots
                    .iter()
                    .all(|entry| entry.generation() != opened.version)
        };

        let mut idle = lock(&self.idle);
        // A replaced generation can be deleted only once it is closed.
        let replaced: Vec<_> = idle.extract_if(.., is_replaced).collect();
        let position = idle.iter().rposition(|opened| opened.version == version);
        let reused = position.map(|position| idle.remove(position));
        // Closing takes time, and must not hold the other calls up.
        drop(idle);
        drop(replaced);

        match reused {
            Some(opened) => Ok(opened),
            None => Ok(Opened {
                version,
                snapshot: snapshots::open(&self.store, name)?,
                last_used: Instant::now(),
            }),
        }
    }

    fn give_back(&self, mut opened: Opened) {
        opened.last_used = Instant::now();
        if opened.snapshot.loaded() > LOADED_OBJECTS {
            opened.snapshot.forget();
        }
        let mut idle = lock(&self.idle);
        idle.push(opened);
        let surplus = (idle.len() > READERS).then(|| idle.remove(0));
        drop(idle);
        drop(surplus);
    }

    fn version_of(&self, name: Option<&str>, catalog: &Catalog) -> Result<String> {
        let error = match catalog.find(name, self.store.folder()) {
            Ok(entry) => return Ok(entry.generation().to_owned()),
            Err(error) => error,
        };
        // What is not a snapshot's name may be a pack's file.
        let file = Path::new(name.unwrap_or_default());
        if name != self.default.as_deref()
            && let Err(refusal) = self.folders.check_read(file)
        {
            let looks_like_path = file.components().count() > 1;
            return Err(if looks_like_path {
                refusal
            } else {
                error.into()
            });
        }
        match file.metadata() {
            Ok(pack) if pack.is_file() && matches!(error, Error::NoSnapshot { .. }) => Ok(format!(
                "{file:?} {} {:?}",
                pack.len(),
                pack.modified().ok()
            )),
            _ => Err(error.into()),
        }
    }
}

fn would_replace_watched() -> Failure {
    Failure::new(
        Code::Refused,
        "that would replace a snapshot that the server keeps built from its --source; give \
         another name",
    )
}
