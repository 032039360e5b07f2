//! Our own infobases, the manager's and the demo: each is built once for a release of the platform, and kept.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use onecarta_indexer::Silent;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_query::Result;

use super::process::Spec;
use super::steps::{Steps, path_word, unwritable, words};
use super::{Launcher, digest};
use crate::manager;

static DEMO: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../corpora/demo/designer/base");
pub const DEMO_SNAPSHOT: &str = "onecarta-demo";

#[derive(Clone, Copy)]
pub enum Own {
    Manager,
    Demo,
}

fn texts(folder: &Dir<'static>) -> String {
    folder.files().filter_map(|file| file.contents_utf8()).map(str::to_owned).chain(folder.dirs().map(texts)).collect()
}

impl Own {
    /// Changes with its sources.
    fn key(self) -> String {
        match self {
            Own::Manager => format!("manager-{}", digest(&manager::FILES.iter().map(|(_, text)| *text).collect::<String>())),
            Own::Demo => format!("demo-{}", digest(&texts(&DEMO))),
        }
    }

    fn write(self, folder: &Path) -> io::Result<()> {
        match self {
            Own::Manager => manager::write(folder),
            Own::Demo => std::fs::create_dir_all(folder).and_then(|()| DEMO.extract(folder)),
        }
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::create_dir_all(to)?;
    from.read_dir()?.try_for_each(|entry| {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { std::fs::copy(from, to).map(drop) }
    })
}

impl Launcher {
    /// In a store of its own, so that the user's gains nothing.
    pub fn demo_snapshot(&self) -> Result<Snapshot> {
        let folder = self.folder("cache").map_err(unwritable)?.join(Own::Demo.key());
        let (store, sources) = (Store::at(folder.join("store")), folder.join("sources"));
        let guard = self.lock_file(&Own::Demo.key()).map_err(unwritable)?;
        guard.lock().map_err(unwritable)?;
        store.open(Some(DEMO_SNAPSHOT)).or_else(|_| {
            Own::Demo.write(&sources).map_err(unwritable)?;
            Ok(store.rebuild(&SourcePaths::of(sources), Some(DEMO_SNAPSHOT), &Silent)?)
        })
    }
}

impl Steps<'_> {
    pub fn ibcmd(&mut self, name: &'static str, command: Vec<OsString>, base: &Path, rest: Vec<OsString>) -> Result<()> {
        // It may ask whether to end other sessions.
        let answer = self.fresh("answer.txt");
        std::fs::write(&answer, "3\n").map_err(unwritable)?;
        // Runs that share a data folder lock each other out, even on different bases.
        let places = vec![path_word("--db-path=", base), path_word("--data=", &self.workspace.folder.join("ibcmd-data"))];
        let spec = Spec { input: Some(answer), outlives: false, ..self.spec("ibcmd", [command, places, rest].concat(), "ibcmd") };
        Ok(self.run(name, &spec, None, self.launcher.timeouts.step)?)
    }

    pub fn create_base(&mut self, base: &Path) -> Result<()> {
        self.ibcmd("ibcmd infobase create", words(["infobase", "create"]), base, words(["--create-database"]))
    }

    /// Loads sources as the configuration or as an extension, and applies them.
    pub fn import(&mut self, sources: &Path, base: &Path, extension: Option<&str>) -> Result<()> {
        let named = extension.map(|name| words(["--extension", name])).unwrap_or_default();
        let (command, rest) = (words(["infobase", "config", "import"]), [named.clone(), vec![path_word("", sources)]].concat());
        self.ibcmd("ibcmd infobase config import", command, base, rest)?;
        // With --dynamic=force, ibcmd 8.5.4 crashes just after it has succeeded.
        let rest = [named, words(["--force", "--session-terminate=force"])].concat();
        self.ibcmd("ibcmd config apply", words(["config", "apply"]), base, rest)
    }

    /// The kept one, as it was built. It is made in the workspace, and so is whole or absent.
    fn built(&mut self, own: Own) -> Result<PathBuf> {
        let key = format!("{}-{}", own.key(), self.install.key());
        let (kept, _guard) = (self.launcher.folder("cache").map_err(unwritable)?.join(&key), self.lock(&key)?);
        if !kept.is_dir() {
            let (sources, base) = (self.workspace.folder.join(own.key()), self.workspace.folder.join(&key));
            own.write(&sources).map_err(unwritable)?;
            self.create_base(&base)?;
            self.import(&sources, &base, None)?;
            std::fs::rename(base, &kept).map_err(unwritable)?;
        }
        Ok(kept)
    }

    /// A copy that goes with the workspace.
    pub fn own_copy(&mut self, own: Own, name: &str) -> Result<PathBuf> {
        let (built, folder) = (self.built(own)?, self.workspace.folder.join(name));
        super::workspace::remove(&folder);
        copy(&built, &folder).map(|()| folder).map_err(unwritable)
    }

    /// The demo that sessions share, whose data stays.
    pub fn lasting_demo(&mut self) -> Result<PathBuf> {
        let key = format!("{}-{}", Own::Demo.key(), self.install.key());
        let (folder, _guard) =
            (self.launcher.folder("bases").map_err(unwritable)?.join(&key), self.lock(&format!("{key}-data"))?);
        if !folder.is_dir() {
            std::fs::rename(self.own_copy(Own::Demo, "demo")?, &folder).map_err(unwritable)?;
        }
        Ok(folder)
    }
}
