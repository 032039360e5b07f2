//! Our own infobases, the manager's and the demo: each is built once for a release of the platform,
//! and kept.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_platform::install::Install;
use onecarta_platform::{
    Ibcmd, Interruption, Runner, digest, path_argument, remove_folder, unwritable, words,
};
use onecarta_query::Result;

use super::launcher::Launcher;
use crate::manager;
use crate::session::Caller;

static DEMO: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../corpora/demo/designer/base");
pub const DEMO_SNAPSHOT: &str = "onecarta-demo";

#[derive(Clone, Copy)]
pub enum OwnBase {
    Manager,
    Demo,
}

fn texts(folder: &Dir<'static>) -> String {
    folder
        .files()
        .filter_map(|file| file.contents_utf8())
        .map(str::to_owned)
        .chain(folder.dirs().map(texts))
        .collect()
}

impl OwnBase {
    /// Changes with its sources.
    fn key(self) -> String {
        match self {
            OwnBase::Manager => format!(
                "manager-{}",
                digest(
                    &manager::FILES
                        .iter()
                        .map(|(_, text)| *text)
                        .collect::<String>()
                )
            ),
            OwnBase::Demo => format!("demo-{}", digest(&texts(&DEMO))),
        }
    }

    fn write(self, folder: &Path) -> io::Result<()> {
        match self {
            OwnBase::Manager => manager::write(folder),
            OwnBase::Demo => std::fs::create_dir_all(folder).and_then(|()| DEMO.extract(folder)),
        }
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy)?;
        } else {
            std::fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}

impl Launcher {
    /// Gives `work` a folder that goes afterwards, with the demo's sources in its `base`.
    pub(crate) fn with_demo_sources<T>(
        &self,
        caller: &dyn Caller,
        work: impl FnOnce(&Path) -> Result<T>,
    ) -> Result<T> {
        let runner = self.runner(Install::choose(None, &["ibcmd"], None)?, &caller)?;
        let folder = runner.workspace.folder.canonicalize().map_err(unwritable)?;
        OwnBase::Demo
            .write(&folder.join("base"))
            .map_err(unwritable)?;
        work(&folder)
    }

    /// In a store of its own, so that the user's gains nothing.
    pub fn demo_snapshot(&self) -> Result<Snapshot> {
        let machine = self.machine();
        let folder = machine
            .folder("cache")
            .map_err(unwritable)?
            .join(OwnBase::Demo.key());
        let store = Store::at(folder.join("store"));
        let guard = machine
            .lock_file(&OwnBase::Demo.key())
            .map_err(unwritable)?;
        guard.lock().map_err(unwritable)?;
        if let Ok(snapshot) = store.open(Some(DEMO_SNAPSHOT)) {
            return Ok(snapshot);
        }
        let sources = folder.join("sources");
        OwnBase::Demo.write(&sources).map_err(unwritable)?;
        Ok(store.rebuild(&SourcePaths::of(sources), Some(DEMO_SNAPSHOT), &Silent)?)
    }
}

/// For a base inside the workspace. It goes with the workspace, so `ibcmd` may be stopped at any
/// time.
pub fn ibcmd(
    runner: &mut Runner<'_>,
    command: &[&str],
    base: &Path,
    switches: Vec<OsString>,
) -> Result<()> {
    let interruption = Interruption::After(runner.machine.step_limit);
    Ok(runner
        .ibcmd(Ibcmd {
            command,
            base,
            switches,
            answers: &[],
            interruption,
        })?
        .check()?)
}

pub fn create_base(runner: &mut Runner<'_>, base: &Path) -> Result<()> {
    ibcmd(
        runner,
        &["infobase", "create"],
        base,
        words(["--create-database"]),
    )
}

/// Loads sources into a base inside the workspace, as its configuration or as an extension, and
/// applies them.
pub fn import(
    runner: &mut Runner<'_>,
    sources: &Path,
    base: &Path,
    extension: Option<&str>,
) -> Result<()> {
    let layer = extension
        .map(|name| words(["--extension", name]))
        .unwrap_or_default();
    ibcmd(
        runner,
        &["infobase", "config", "import"],
        base,
        [layer.clone(), vec![path_argument("", sources)]].concat(),
    )?;
    // Such a base has no data and no sessions to lose. With --dynamic=force, ibcmd 8.5.4 crashes
    // just after it has succeeded.
    ibcmd(
        runner,
        &["config", "apply"],
        base,
        [layer, words(["--force", "--session-terminate=force"])].concat(),
    )
}

/// The kept one, as it was built. It is made in the workspace, and so is whole or absent.
fn built(runner: &mut Runner<'_>, own: OwnBase) -> Result<PathBuf> {
    let key = format!("{}-{}", own.key(), runner.install.key());
    let kept = runner
        .machine
        .folder("cache")
        .map_err(unwritable)?
        .join(&key);
    let _guard = runner.lock(&key)?;
    if !kept.is_dir() {
        let sources = runner.workspace.folder.join(own.key());
        let base = runner.workspace.folder.join(&key);
        own.write(&sources).map_err(unwritable)?;
        create_base(runner, &base)?;
        import(runner, &sources, &base, None)?;
        std::fs::rename(base, &kept).map_err(unwritable)?;
    }
    Ok(kept)
}

/// A copy that goes with the workspace.
pub fn own_copy(runner: &mut Runner<'_>, own: OwnBase, name: &str) -> Result<PathBuf> {
    let built = built(runner, own)?;
    let folder = runner.workspace.folder.join(name);
    remove_folder(&folder);
    copy_folder(&built, &folder).map_err(unwritable)?;
    Ok(folder)
}

/// The demo that sessions share, whose data stays.
pub fn lasting_demo(runner: &mut Runner<'_>) -> Result<PathBuf> {
    let key = format!("{}-{}", OwnBase::Demo.key(), runner.install.key());
    let folder = runner
        .machine
        .folder("bases")
        .map_err(unwritable)?
        .join(&key);
    let _guard = runner.lock(&format!("{key}-data"))?;
    if !folder.is_dir() {
        std::fs::rename(own_copy(runner, OwnBase::Demo, "demo")?, &folder).map_err(unwritable)?;
    }
    Ok(folder)
}
