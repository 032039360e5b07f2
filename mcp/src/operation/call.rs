//! What every operation is given, whether a command or a tool has started it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use onecarta_indexer::Progress;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store, is_pack};
use onecarta_query::memory::{Notebook, Notes};
use onecarta_query::stale::Stale;
use onecarta_query::{Answer, Code, Failure, Result, has_all_code, snapshots};

use crate::console::ProgressDisplay;
use crate::state::{Group, State, Work};

#[derive(Clone)]
pub struct Call {
    /// The name of the snapshot that is asked for, or a pack's file.
    pub(crate) snapshot: Option<String>,
    pub(super) origin: Origin,
}

#[derive(Clone)]
pub(super) enum Origin {
    Command {
        store: Store,
        notebook: Notebook,
        sources: Vec<PathBuf>,
        verifies: bool,
        /// A snapshot that is built from `sources` gets the base's modules too.
        needs_code: bool,
    },
    Tool {
        state: Arc<State>,
        work: Arc<Work>,
        account: String,
    },
}

impl Call {
    pub fn store(&self) -> &Store {
        match &self.origin {
            Origin::Command { store, .. } => store,
            Origin::Tool { state, .. } => &state.library.store,
        }
    }

    pub fn notebook(&self) -> &Notebook {
        match &self.origin {
            Origin::Command { notebook, .. } => notebook,
            Origin::Tool { state, .. } => &state.notebook,
        }
    }

    /// The notes that an answer may carry. There are none if the server has their group disabled.
    pub fn notes(&self) -> Notes {
        match &self.origin {
            Origin::Tool { state, .. } if state.offer.is_disabled(Group::Memory) => {
                Notes::default()
            }
            _ => self.notebook().read(),
        }
    }

    /// Shows how far long work has got, and tells it when to stop.
    /// On the command line it is a bar, which goes when it is dropped.
    pub fn progress(&self) -> Arc<dyn Progress> {
        match &self.origin {
            Origin::Command { .. } => Arc::new(ProgressDisplay::new()),
            Origin::Tool { work, .. } => work.clone(),
        }
    }

    /// Reads the snapshot that the caller means. `read` must not ask for a snapshot again.
    pub fn read<T>(&self, read: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        match &self.origin {
            Origin::Command { .. } => read(&self.own_snapshot()?),
            Origin::Tool { state, work, .. } => {
                state.library.read(self.snapshot.as_deref(), work, read)
            }
        }
    }

    /// The snapshot that the caller means, to keep. It stays whole while the store moves on.
    pub fn own_snapshot(&self) -> Result<Snapshot> {
        let Origin::Command {
            store,
            sources,
            needs_code,
            ..
        } = &self.origin
        else {
            return self.read(|snapshot| Ok(snapshot.opener()()?));
        };
        let name = self.snapshot.as_deref();
        match &sources[..] {
            [] => snapshots::open(store, name),
            [source] => {
                let mut paths = store.paths_of(source, name)?;
                paths.code |= *needs_code;
                Ok(store.index(&paths, name, &*self.progress())?)
            }
            _ => Err(several_sources()),
        }
    }

    /// The same call, for an answer that needs module code. A command adds the code to a snapshot
    /// that lacks it, if the sources are at hand. A tool leaves that to the server's operator.
    pub fn with_code(&self) -> Result<Call> {
        let mut call = self.clone();
        let Origin::Command {
            store,
            sources,
            needs_code,
            ..
        } = &mut call.origin
        else {
            return Ok(call);
        };
        *needs_code = true;
        if sources.is_empty() {
            let snapshot = snapshots::open(store, self.snapshot.as_deref())?;
            if !has_all_code(&snapshot)
                && let Ok(provenance) = snapshot.provenance()
                && provenance.paths.locate().is_ok()
            {
                let paths = SourcePaths {
                    code: true,
                    ..provenance.paths
                };
                store.index(&paths, Some(snapshot.name()), &*self.progress())?;
            }
        }
        Ok(call)
    }

    /// Like `read`. The answer also says if the snapshot is known to be behind its sources.
    pub fn answer<T>(&self, ask: impl FnOnce(&Snapshot) -> Result<Answer<T>>) -> Result<Answer<T>> {
        self.answer_with(self.is_asked_to_verify(), ask)
    }

    /// Like `answer`, for one that misleads if it is stale. It always looks at the sources' files.
    pub fn verified_answer<T>(
        &self,
        ask: impl FnOnce(&Snapshot) -> Result<Answer<T>>,
    ) -> Result<Answer<T>> {
        self.answer_with(!self.has_source(), ask)
    }

    fn answer_with<T>(
        &self,
        verifies: bool,
        ask: impl FnOnce(&Snapshot) -> Result<Answer<T>>,
    ) -> Result<Answer<T>> {
        self.read(|snapshot| {
            // Asked first, since an update may end while the old snapshot is being read.
            let stale_reason = self
                .server()
                .and_then(|state| state.library.stale_reason(snapshot.name()));
            match (ask(snapshot), stale_reason) {
                (Ok(answer), Some(message)) => {
                    let stale = Stale {
                        message,
                        changed: 0,
                        files: Vec::new(),
                    };
                    Ok(Answer {
                        stale: Some(stale),
                        ..answer
                    })
                }
                (Err(failure), Some(stale_reason)) => {
                    let message = format!("{}; note that {stale_reason}", failure.message);
                    Err(Failure { message, ..failure })
                }
                (Ok(answer), None) if verifies => Ok(answer.verified(snapshot)),
                (Err(failure), None) if verifies => Err(failure.verified(snapshot)),
                (answer, None) => answer,
            }
        })
    }

    /// The sources of the snapshot that the caller means, and its name if it has one yet.
    pub fn sources_to_edit(&self) -> Result<(SourcePaths, Option<String>)> {
        let name = match &self.origin {
            Origin::Command { store, sources, .. } => match &sources[..] {
                [] => self.snapshot.clone(),
                [source] => {
                    let paths = store.paths_of(source, self.snapshot.as_deref())?;
                    return Ok((paths, self.snapshot.clone()));
                }
                _ => return Err(several_sources()),
            },
            Origin::Tool { state, work, .. } => {
                state.library.name_to_read(self.snapshot.as_deref(), work)?
            }
        };
        let catalog = self.store().catalog()?;
        let entry = match catalog.find(name.as_deref(), self.store().folder()) {
            Ok(entry) if !entry.is_unpacked() => entry,
            Err(error) if !name.is_some_and(|file| is_pack(Path::new(&file))) => {
                return Err(error.into());
            }
            _ => {
                let message =
                    "a pack has no sources to edit; index the sources, and edit that snapshot";
                return Err(Failure::new(Code::Refused, message));
            }
        };
        if let Some(state) = self.server() {
            state.library.folders.check_sources(&entry.paths)?;
        }
        Ok((entry.paths.clone(), Some(entry.name.clone())))
    }

    /// Refuses the root of a source that is outside the server's folders.
    pub fn check_editable(&self, root: &Path) -> Result<()> {
        match self.server() {
            Some(state) => state.editable.check(root),
            None => Ok(()),
        }
    }

    pub fn is_tool(&self) -> bool {
        self.server().is_some()
    }

    /// What may be built as `name`. A snapshot that the server watches keeps its own sources.
    pub fn paths_to_build(&self, asked: SourcePaths, name: Option<&str>) -> Result<SourcePaths> {
        match self.server() {
            Some(state) => state.library.paths_to_build(&asked, name),
            None => Ok(asked),
        }
    }

    /// Refuses the name of a snapshot that the server keeps built.
    pub fn check_replaceable(&self, name: Option<&str>) -> Result<()> {
        match (self.server(), name) {
            (Some(state), Some(name)) => state.library.check_unwatched(name),
            _ => Ok(()),
        }
    }

    /// The name for a new snapshot. On the command line, `--snapshot` may give it too.
    pub fn new_snapshot_name<'a>(&'a self, name: Option<&'a str>) -> Result<Option<&'a str>> {
        match (name, self.snapshot.as_deref()) {
            (Some(name), Some(other)) if name != other => {
                let message = "--name and --snapshot name different snapshots; give one of them";
                Err(Failure::new(Code::InvalidArgument, message))
            }
            (name, other) => Ok(name.or(other)),
        }
    }

    /// For a command that is given its sources as an argument.
    pub(crate) fn refuse_source_flag(&self) -> Result<()> {
        let Origin::Command { sources, .. } = &self.origin else {
            return Ok(());
        };
        match sources.len() {
            0 => Ok(()),
            1 => Err(Failure::new(
                Code::InvalidArgument,
                "--source is for the commands that read one snapshot; this one takes its path \
                 directly",
            )),
            _ => Err(several_sources()),
        }
    }

    pub(super) fn refuse_pack_with_source(&self) -> Result<()> {
        if let Origin::Command { sources, .. } = &self.origin
            && let Some(file) = &self.snapshot
            && sources.len() == 1
            && is_pack(Path::new(file))
        {
            let message =
                format!("{file} is a pack, which has no sources; leave out --source or --snapshot");
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        Ok(())
    }

    /// With `--source` the snapshot has just been refreshed, so there is nothing to verify.
    pub(crate) fn is_asked_to_verify(&self) -> bool {
        matches!(self.origin, Origin::Command { verifies: true, .. }) && !self.has_source()
    }

    fn has_source(&self) -> bool {
        matches!(&self.origin, Origin::Command { sources, .. } if !sources.is_empty())
    }

    pub(super) fn server(&self) -> Option<&State> {
        match &self.origin {
            Origin::Command { .. } => None,
            Origin::Tool { state, .. } => Some(state),
        }
    }
}

fn several_sources() -> Failure {
    Failure::new(
        Code::InvalidArgument,
        "only `serve` takes several --source; give one, or a folder with a base and its extensions",
    )
}
