//! A throwaway copy of the demo with the live extension, published by `ibsrv`.

use onecarta_query::Result;

use super::Launcher;
use super::infobase::Own;
use super::install::{Install, OLDEST};
use super::steps::Steps;
use crate::live::{EXTENSION, export};
use crate::session::Caller;

impl Launcher {
    /// Gives its address to `ask`, and then stops it. `None` if the platform has no `ibsrv`.
    pub(crate) fn with_published_demo<T>(&self, caller: &dyn Caller, ask: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let install = Install::choose(None, &["ibcmd"], Some(OLDEST))?;
        if !install.has("ibsrv") {
            return Ok(None);
        }
        let mut steps = Steps::new(self, install, caller)?;
        let (base, sources) = (steps.own_copy(Own::Demo, "demo")?, steps.workspace.folder.join("extension"));
        export(&self.demo_snapshot()?, &sources)?;
        steps.import(&sources, &base, Some(EXTENSION))?;
        ask(&steps.serve_extension(&base)?.url()).map(Some)
    }
}
