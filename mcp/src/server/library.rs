//! The snapshots that calls read. Each call gets one whole generation, and the next call sees a newer one.

use std::path::Path;
use std::sync::{Arc, Mutex};

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_indexer::{Error, Progress};
use onecarta_query::stale::Stale;
use onecarta_query::{Answer, Code, Failure, Result};

use super::folders::Folders;
use super::lock;
use super::seats::Seats;
use super::sources::Source;
use super::work::Work;

/// The snapshots that calls read at one time, and that stay open for the next calls.
pub const READERS: usize = 6;
/// The objects that each may keep loaded.
const LOADED_OBJECTS: usize = 6000;

pub struct Library {
    pub store: Store,
    pub folders: Folders,
    /// The operator's choice for calls that name none. Else the first source's, else the store's default.
    pub default: Option<String>,
    pub sources: Vec<Arc<Source>>,
    /// Each with the version of what it was opened from, the last used last.
    pub idle: Mutex<Vec<(String, Snapshot)>>,
    pub seats: Seats,
}

impl Library {
    pub fn read<T>(&self, asked: Option<&str>, work: &Work, read: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        let name = match (asked, self.sources.first()) {
            (None, Some(source)) if self.default.is_none() => Some(source.snapshot(work)?),
            _ => asked.map(str::to_owned).or_else(|| self.default.clone()),
        };
        self.await_first_builds(name.as_deref(), work)?;
        let _seat = self.seats.take();
        if work.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        let (version, mut snapshot) = self.take(name.as_deref())?;
        let result = read(&snapshot);
        if snapshot.loaded() > LOADED_OBJECTS {
            snapshot.forget();
        }
        let mut idle = lock(&self.idle);
        idle.push((version, snapshot));
        let surplus = (idle.len() > READERS).then(|| idle.remove(0));
        drop(idle);
        drop(surplus);
        result
    }

    /// Like `read`; the answer says if a watched source is ahead of it.
    pub fn answer<T>(
        &self,
        asked: Option<&str>,
        work: &Work,
        read: impl FnOnce(&Snapshot) -> Result<Answer<T>>,
    ) -> Result<Answer<T>> {
        self.read(asked, work, |snapshot| {
            let lag = self.sources.iter().find_map(|source| source.lag(snapshot.name()));
            match (read(snapshot), lag) {
                (Ok(answer), Some(message)) => {
                    Ok(Answer { stale: Some(Stale { message, changed: 0, files: Vec::new() }), ..answer })
                }
                (Err(failure), Some(lag)) => Err(Failure { message: format!("{}; note that {lag}", failure.message), ..failure }),
                (answer, None) => answer,
            }
        })
    }

    /// What a tool may build as `name`. A watched source's snapshot keeps the sources and the flags that the operator gave.
    pub fn paths_to_build(&self, asked: &SourcePaths, name: Option<&str>) -> Result<SourcePaths> {
        self.folders.check_sources(asked)?;
        let asked = asked.canonical()?;
        let is_replaced = |source: &&Arc<Source>| name.map_or(source.paths.main == asked.main, |name| source.is_called(name));
        let Some(Source { paths, .. }) = self.sources.iter().find(is_replaced).map(Arc::as_ref) else { return Ok(asked) };
        let adds = asked.code && !paths.code || asked.extensions.iter().any(|extension| !paths.extensions.contains(extension));
        if adds || paths.main != asked.main { Err(watched()) } else { Ok(paths.clone()) }
    }

    pub fn check_unwatched(&self, name: Option<&str>) -> Result<()> {
        if name.is_some_and(|name| self.sources.iter().any(|source| source.is_called(name))) { Err(watched()) } else { Ok(()) }
    }

    /// A name that the store lacks may be that of a snapshot that is being built for the first time.
    fn await_first_builds(&self, name: Option<&str>, work: &Work) -> Result<()> {
        let Some(name) = name else { return Ok(()) };
        let is_any_unnamed = self.sources.iter().any(|source| !source.has_snapshot());
        if is_any_unnamed && self.store.catalog()?.named(name).is_none() {
            self.sources.iter().for_each(|source| drop(source.snapshot(work)));
        }
        Ok(())
    }

    fn take(&self, name: Option<&str>) -> Result<(String, Snapshot)> {
        let catalog = self.store.catalog()?;
        let (entry, file) = (catalog.find(name, self.store.folder()), Path::new(name.unwrap_or_default()));
        let is_readable = || name == self.default.as_deref() || self.folders.check_read(file).is_ok();
        let version = match entry {
            Ok(entry) => entry.generation().to_owned(),
            Err(Error::NoSnapshot { .. }) if is_readable() && file.is_file() => {
                format!("{file:?} {:?}", file.metadata().map(|file| (file.len(), file.modified().ok())).ok())
            }
            Err(error) if file.components().count() > 1 && !is_readable() => {
                return self.folders.check_read(file).and(Err(error.into()));
            }
            Err(error) => return Err(error.into()),
        };
        let mut idle = lock(&self.idle);
        // A replaced generation can be deleted only once it is closed.
        let is_current = |snapshot: &Snapshot, known: &str| {
            snapshot.info().packed.is_some() || catalog.snapshots.iter().any(|entry| entry.generation() == known)
        };
        let replaced: Vec<_> = idle.extract_if(.., |(known, snapshot)| !is_current(snapshot, known)).collect();
        let found = idle.iter().rposition(|(known, _)| *known == version).map(|at| idle.remove(at));
        drop(idle);
        drop(replaced);
        found.map_or_else(|| Ok((version, crate::snapshots::open(&self.store, name)?)), Ok)
    }
}

fn watched() -> Failure {
    Failure::new(Code::Refused, "that would replace a snapshot that the server keeps built from its --source; give another name")
}
