//! A throwaway copy of the demo with the live extension, published by `ibsrv`.

use onecarta_platform::HttpService;
use onecarta_platform::install::{Install, OLDEST};
use onecarta_query::Result;

use super::launcher::Launcher;
use super::own_bases::{OwnBase, import, own_copy};
use crate::live::{EXTENSION, ROOT_URL, SERVICE, export};
use crate::session::Caller;

impl Launcher {
    /// Gives its address to `ask`, and then stops it. `None` if the platform has no `ibsrv`.
    pub(crate) fn with_published_demo<T>(
        &self,
        caller: &dyn Caller,
        ask: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        let install = Install::choose(None, &["ibcmd"], Some(OLDEST))?;
        if !install.has("ibsrv") {
            return Ok(None);
        }
        let mut runner = self.runner(install, &caller)?;
        let base = own_copy(&mut runner, OwnBase::Demo, "demo")?;
        let sources = runner.workspace.folder.join("extension");
        export(&self.demo_snapshot()?, &sources)?;
        import(&mut runner, &sources, &base, Some(EXTENSION))?;
        let service = HttpService {
            name: SERVICE,
            extension_name: EXTENSION,
            root: ROOT_URL,
        };
        let server = runner.start_own_server(&base, Some(service))?;
        Ok(Some(ask(&server.url())?))
    }
}
