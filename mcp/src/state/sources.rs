//! The sources that the server keeps built.

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use onecarta_indexer::model::name::same;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{self, Store, Watch};
use onecarta_indexer::{Error, Progress, display_path};
use onecarta_query::{Code, Failure, Result};

use super::log::Log;
use super::options::LogLevel;
use super::threads::{catch_panic, lock};
use super::work::Work;

/// Most clients give a call up after a minute.
const LONGEST_WAIT: Duration = Duration::from_secs(50);
const WAIT_STEP: Duration = Duration::from_millis(50);

pub struct Source {
    pub paths: SourcePaths,
    state: Mutex<BuildState>,
    changed: Condvar,
}

#[derive(Default)]
struct BuildState {
    /// Its snapshot's, once there is one.
    name: Option<String>,
    /// The update under way.
    work: Option<Arc<Work>>,
    /// The files have been compared with the snapshot at least once.
    has_looked: bool,
    failure: Option<Failure>,
}

impl BuildState {
    /// An update that only looks at the files starts no stage.
    fn is_building(&self) -> bool {
        self.work
            .as_ref()
            .is_some_and(|work| work.progress().is_some())
    }
}

impl Source {
    /// Returns at once. `name` is the snapshot's, if it is to have a given one.
    pub fn watch(
        paths: SourcePaths,
        name: Option<String>,
        store: Store,
        log: Arc<Log>,
    ) -> Arc<Source> {
        let mut state = BuildState::default();
        if let Ok(catalog) = store.catalog()
            && let Some(earlier) = catalog.built_from(&paths.main, name.as_deref())
        {
            state.name = Some(earlier.name.clone());
        }
        let source = Arc::new(Source {
            paths,
            state: Mutex::new(state),
            changed: Condvar::new(),
        });
        let watched = source.clone();
        std::thread::spawn(move || watched.keep_built(&store, name.as_deref(), &log));
        source
    }

    fn keep_built(&self, store: &Store, name: Option<&str>, log: &Log) -> ! {
        // Setting a watch on a large tree takes longer than finding that nothing has changed.
        self.update(store, name, None, log);
        let mut saved = None;
        let mut watched = self.current_paths(store);
        let mut watch = Watch::new(&watched, store);
        if let Some(cause) = watch.polls_because() {
            let folder = display_path(&self.paths.main);
            log.say(LogLevel::Warning, &format!("Polling {folder}: {cause}"));
        }
        loop {
            let paths = self.current_paths(store);
            if paths.extensions != watched.extensions {
                watch = Watch::new(&paths, store);
                watched = paths;
                saved = None;
            }
            self.update(store, name, saved.as_deref(), log);
            // After a failure, the files that caused it are still to be read.
            saved = watch
                .wait_for_files()
                .filter(|_| lock(&self.state).failure.is_none());
        }
    }

    /// Those that it was started with, and what edits have added to its snapshot since: new
    /// extensions, and the base's code.
    pub fn current_paths(&self, store: &Store) -> SourcePaths {
        let mut paths = self.paths.clone();
        let state = lock(&self.state);
        let name = state.name.clone().filter(|_| state.has_looked);
        drop(state);
        if let (Some(name), Ok(catalog)) = (name, store.catalog())
            && let Some(entry) = catalog
                .named(&name)
                .filter(|entry| entry.paths.main == paths.main)
        {
            let added = entry
                .paths
                .extensions
                .iter()
                .filter(|one| !self.paths.extensions.contains(one) && one.exists());
            paths.extensions.extend(added.cloned());
            paths.code |= entry.paths.code;
        }
        paths
    }

    fn update(&self, store: &Store, name: Option<&str>, saved: Option<&[PathBuf]>, log: &Log) {
        let started = Instant::now();
        let work = Arc::new(Work::default());
        lock(&self.state).work = Some(work.clone());
        let updated = catch_panic(|| {
            Ok(store.update_saved(&self.current_paths(store), name, saved, &*work)?)
        });

        let mut state = lock(&self.state);
        match updated {
            Ok((snapshot, done)) => {
                let name = snapshot.name();
                if done != store::Work::None {
                    let seconds = started.elapsed().as_secs_f64();
                    let line = format!("The snapshot {name} is up to date, after {seconds:.2} s.");
                    log.say(LogLevel::Info, &line);
                }
                state.name = Some(name.to_owned());
                state.failure = None;
            }
            Err(failure) => {
                if state
                    .failure
                    .as_ref()
                    .is_none_or(|known| known.message != failure.message)
                {
                    log.say(LogLevel::Error, &format!("error: {failure}"));
                }
                state.failure = Some(failure);
            }
        }
        state.work = None;
        state.has_looked = true;
        self.changed.notify_all();
    }

    pub fn is_called(&self, name: &str) -> bool {
        lock(&self.state)
            .name
            .as_ref()
            .is_some_and(|own| same(own, name))
    }

    pub fn has_snapshot(&self) -> bool {
        lock(&self.state).name.is_some()
    }

    /// Its snapshot's name. Waits for a first build and for the first look at the files,
    /// but never for a later build.
    pub fn snapshot(&self, waiter: &Work) -> Result<String> {
        let started = Instant::now();
        let mut state = lock(&self.state);
        loop {
            let is_overdue = started.elapsed() > LONGEST_WAIT;
            match (&state.name, &state.failure) {
                (Some(name), _) if state.has_looked || state.is_building() || is_overdue => {
                    return Ok(name.clone());
                }
                (None, Some(failure)) => return Err(failure.clone()),
                _ => {}
            }
            if waiter.is_cancelled() {
                return Err(Error::Cancelled.into());
            }
            if is_overdue {
                let message = "the first snapshot is still being built; repeat the call shortly";
                return Err(Failure::new(Code::Timeout, message));
            }
            if let Some(work) = &state.work {
                waiter.follow(work);
            }
            let waited = self.changed.wait_timeout(state, WAIT_STEP);
            (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Why the snapshot `name` is behind its sources, if it is this source's and is known to be.
    pub fn stale_reason(&self, name: &str) -> Option<String> {
        let state = lock(&self.state);
        if state.name.as_deref() != Some(name) {
            return None;
        }
        if state.is_building() {
            let cause = "the sources have changed and an update is under way; this is the \
                         snapshot before it";
            return Some(cause.to_owned());
        }
        let failure = state.failure.as_ref()?;
        Some(format!("the snapshot could not be updated: {failure}"))
    }
}
