//! The sources that the server keeps built.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{self, Store, Watch};
use onecarta_indexer::{Error, Progress, display_path};
use onecarta_query::{Code, Failure, Result};

use super::lock;
use super::log::Log;
use super::options::LogLevel;
use super::work::Work;

/// Most clients give a call up after a minute.
const LONGEST_WAIT: Duration = Duration::from_secs(50);
const WAIT_STEP: Duration = Duration::from_millis(50);

pub struct Source {
    pub paths: SourcePaths,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Its snapshot, once there is one.
    name: Option<String>,
    /// The update under way.
    work: Option<Arc<Work>>,
    has_looked: bool,
    failure: Option<Failure>,
}

impl Source {
    /// Returns at once. `name` is the snapshot's, if it is to have a given one.
    pub fn watch(paths: SourcePaths, name: Option<String>, store: Store, log: Arc<Log>) -> Arc<Source> {
        let earlier =
            store.catalog().ok().and_then(|catalog| Some(catalog.built_from(&paths.main, name.as_deref())?.name.clone()));
        let source =
            Arc::new(Source { paths, state: Mutex::new(State { name: earlier, ..State::default() }), changed: Condvar::new() });
        let watched = source.clone();
        std::thread::spawn(move || {
            // Setting a watch on a large tree takes longer than finding that nothing has changed.
            watched.update(&store, name.as_deref(), &log);
            let mut watch = Watch::new(&watched.paths, &store);
            watch
                .polls_because()
                .inspect(|cause| log.say(LogLevel::Warning, &format!("Polling {}: {cause}", display_path(&watched.paths.main))));
            loop {
                watched.update(&store, name.as_deref(), &log);
                watch.wait();
            }
        });
        source
    }

    fn update(&self, store: &Store, name: Option<&str>, log: &Log) {
        let (work, started) = (Arc::new(Work::default()), Instant::now());
        lock(&self.state).work = Some(work.clone());
        let updated = catch_unwind(AssertUnwindSafe(|| Ok(store.update(&self.paths, name, &*work)?)))
            .unwrap_or_else(|_| Err(super::crashed()));
        let mut state = lock(&self.state);
        match &updated {
            Ok((snapshot, done)) => {
                if *done != store::Work::None {
                    log.say(
                        LogLevel::Info,
                        &format!(
                            "The snapshot {} is up to date, after {:.2} s.",
                            snapshot.name(),
                            started.elapsed().as_secs_f64()
                        ),
                    );
                }
                state.name = Some(snapshot.name().to_owned());
            }
            Err(failure) if state.failure.as_ref().is_none_or(|known| known.message != failure.message) => {
                log.say(LogLevel::Error, &format!("error: {failure}"))
            }
            Err(_) => {}
        }
        (state.work, state.has_looked, state.failure) = (None, true, updated.err());
        self.changed.notify_all();
    }

    pub fn is_called(&self, name: &str) -> bool {
        lock(&self.state).name.as_ref().is_some_and(|own| onecarta_indexer::model::name::same(own, name))
    }

    pub fn has_snapshot(&self) -> bool {
        lock(&self.state).name.is_some()
    }

    /// Its snapshot's name. Waits for a first build, and for the first look at the files; never for a later build.
    pub fn snapshot(&self, waiter: &Work) -> Result<String> {
        let (mut state, started) = (lock(&self.state), Instant::now());
        loop {
            let is_building = state.work.as_ref().is_some_and(|work| work.headway().is_some());
            match (&state.name, &state.failure) {
                (Some(name), _) if state.has_looked || is_building || started.elapsed() > LONGEST_WAIT => return Ok(name.clone()),
                (None, Some(failure)) => return Err(failure.clone()),
                _ if waiter.is_cancelled() => return Err(Error::Cancelled.into()),
                _ if started.elapsed() > LONGEST_WAIT => {
                    return Err(Failure::new(Code::Timeout, "the first snapshot is still being built; repeat the call shortly"));
                }
                _ => state.work.iter().for_each(|work| waiter.follow(work)),
            }
            state = self.changed.wait_timeout(state, WAIT_STEP).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Why the snapshot `name` is behind its sources, if it is this source's and is known to be.
    pub fn lag(&self, name: &str) -> Option<String> {
        let state = Some(lock(&self.state)).filter(|state| state.name.as_deref() == Some(name))?;
        let building = state.work.as_ref().and_then(|work| work.headway());
        let building =
            building.map(|_| "the sources have changed and an update is under way; this is the snapshot before it".to_owned());
        building.or_else(|| state.failure.as_ref().map(|failure| format!("the snapshot could not be updated: {failure}")))
    }
}
