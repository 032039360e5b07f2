//! Running the platform's programs for a call.

use std::path::Path;

use onecarta_debugger::Sources;
use onecarta_deploy::Workplace;
use onecarta_driver::session::Caller;
use onecarta_indexer::Progress;
use onecarta_platform::Observer;
use onecarta_platform::credentials::Credentials;
use onecarta_query::Result;

use super::call::{Call, Origin};
use crate::console::interruptible;
use crate::state::Work;

struct Watching<'a>(&'a Work);

impl Observer for Watching<'_> {
    fn is_cancelled(&self) -> bool {
        Progress::is_cancelled(self.0)
    }

    fn waiting(&self, what: &str) {
        self.0.begin(what, 0);
    }
}

impl Call {
    /// The snapshot that the caller means, brought up to date.
    pub(crate) fn sources_to_debug(&self) -> Result<Sources> {
        let (paths, name) = self.sources_to_edit()?;
        let snapshot = self
            .store()
            .index(&paths, name.as_deref(), &*self.progress())?;
        Ok(Sources {
            store: self.store().clone(),
            snapshot: snapshot.name().to_owned(),
        })
    }

    /// Gives `run` the caller's logins and limits. Ctrl+C or a cancelled call reaches the programs.
    pub(crate) fn with_platform<T>(
        &self,
        run: impl FnOnce(Workplace<'_>) -> Result<T>,
    ) -> Result<T> {
        match &self.origin {
            Origin::Command { .. } => interruptible(|terminal| {
                let caller: &dyn Caller = &*terminal;
                run(Workplace {
                    observer: &caller,
                    credentials: Some(&Credentials::of_user()),
                    may_touch: &|_| Ok(()),
                })
            }),
            Origin::Tool {
                state,
                work,
                account,
            } => {
                // The server does not end in the middle of the work.
                let _claim = state.sessions.claim_without_session(work)?;
                run(Workplace {
                    observer: &Watching(work),
                    credentials: state.sessions.credentials(account).as_ref(),
                    may_touch: &|folder: &Path| state.library.folders.check_write(folder),
                })
            }
        }
    }
}
