//! What the caller gives every operation.

use std::path::Path;

use onecarta_editor::Sources;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Snapshot;
use onecarta_platform::Observer;
use onecarta_platform::credentials::Credentials;
use onecarta_query::Result;

/// What it takes to run the platform.
#[derive(Clone, Copy)]
pub struct Workplace<'a> {
    pub observer: &'a dyn Observer,
    pub credentials: Option<&'a Credentials>,
    /// Refuses a file base or a repository's folder that may not be opened.
    pub may_touch: &'a dyn Fn(&Path) -> Result<()>,
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub sources: &'a Sources<'a>,
    pub workplace: Workplace<'a>,
}

impl Context<'_> {
    /// It is brought up to date first.
    pub(crate) fn snapshot(&self, needs_code: bool) -> Result<Snapshot> {
        let Sources {
            store,
            paths,
            snapshot,
            progress,
            ..
        } = self.sources;
        let has_code = store
            .paths_of(&paths.main, *snapshot)
            .is_ok_and(|known| known.code);
        let paths = SourcePaths {
            code: paths.code || has_code || needs_code,
            ..paths.clone()
        };
        Ok(store.index(&paths, *snapshot, *progress)?)
    }
}
