//! A session's folder, with the record of its processes. Whoever holds the folder's lock owns them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::display::Display;
use super::process::Identity;
use super::{Launcher, standalone};

/// Not `sessions`: Answer42 keeps its own there, and may be given the same data folder.
const FOLDER: &str = "workspaces";
const RECORD: &str = "record.json";
const FORMAT: u32 = 1;

/// In the order in which they are stopped. A shared server goes between the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Tool,
    TestClient,
    Manager,
    ManagerServer,
    Display,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    format: u32,
    pub processes: Vec<(Role, Identity)>,
    /// The key of the `ibsrv` that it uses with others.
    pub shared: Option<String>,
    pub kept: Option<Kept>,
    /// When it was first seen without an owner, in seconds since 1970.
    orphaned_at: Option<u64>,
}

/// What a later server needs to take a running client over. It holds no login.
#[derive(Clone, Serialize, Deserialize)]
pub struct Kept {
    pub scope: String,
    pub label: Label,
    pub platform: PathBuf,
    pub connection: super::Connection,
    pub client_port: u16,
    pub displays: [Display; 2],
}

/// What the server knows a session by.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub account: String,
    pub session_id: String,
    pub base_url: String,
    pub snapshot: Option<String>,
    pub idle_timeout_seconds: f64,
}

pub struct Workspace {
    launcher: Launcher,
    pub folder: PathBuf,
    pub record: Record,
    /// Beside the folder, since Windows cannot delete a folder that holds an open file.
    lock: Option<File>,
}

pub fn read_record(folder: &Path) -> Option<Record> {
    serde_json::from_slice(&std::fs::read(folder.join(RECORD)).ok()?).ok()
}

/// In one step, so that a crash leaves the old file or the new.
pub fn write_json(file: &Path, content: &impl Serialize) -> io::Result<()> {
    let draft = file.with_extension("draft");
    std::fs::write(&draft, serde_json::to_vec(content)?).and_then(|()| std::fs::rename(draft, file))
}

/// On Windows a process's files stay open for a moment after it has ended.
pub fn remove(folder: &Path) {
    for _ in 0..if cfg!(windows) { 50 } else { 2 } {
        match std::fs::remove_dir_all(folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => std::thread::sleep(Duration::from_millis(100)),
            _ => return,
        }
    }
}

impl Workspace {
    /// Its name is random: a session's id never becomes a path.
    pub fn create(launcher: &Launcher) -> io::Result<Workspace> {
        let folder = launcher.folder(FOLDER)?.join(&uuid::Uuid::new_v4().simple().to_string()[..12]);
        // The lock comes first, so that no sweep ever sees the folder without it.
        let lock = File::create(folder.with_extension("lock"))?;
        lock.lock()?;
        std::fs::create_dir(&folder)?;
        Ok(Workspace {
            launcher: launcher.clone(),
            folder,
            record: Record { format: FORMAT, ..Record::default() },
            lock: Some(lock),
        })
    }

    pub fn folders(launcher: &Launcher) -> impl Iterator<Item = PathBuf> + use<> {
        launcher
            .home
            .join(FOLDER)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .filter(|path| path.is_dir())
    }

    /// Those whose server has ended. Dropping one clears it away.
    fn orphans(launcher: &Launcher) -> impl Iterator<Item = Workspace> {
        Workspace::folders(launcher).filter_map(|folder| {
            let lock = File::options().write(true).create(true).truncate(false).open(folder.with_extension("lock")).ok()?;
            lock.try_lock().ok()?;
            // A later release knows better what its record holds.
            let record = Some(read_record(&folder).unwrap_or_default()).filter(|record| record.format <= FORMAT)?;
            Some(Workspace { launcher: launcher.clone(), folder, record, lock: Some(lock) })
        })
    }

    /// Clears away what ended servers have left, but for a running client that a server of its scope may still want.
    /// Gives those of the launcher's own scope.
    pub fn sweep(launcher: &Launcher) -> Vec<Workspace> {
        let now = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
        let keep = |mut orphan: Workspace| {
            let scope = orphan
                .record
                .kept
                .as_ref()
                .filter(|_| orphan.find(Role::TestClient).is_some_and(|client| client.is_alive()))?
                .scope
                .clone();
            orphan.stop(|role| role < Role::Display && role != Role::TestClient);
            if launcher.scope.as_ref() == Some(&scope) {
                orphan.record.orphaned_at = None;
                return Some(orphan);
            }
            if now.saturating_sub(*orphan.record.orphaned_at.get_or_insert(now)) < launcher.orphan_time.as_secs() {
                orphan.leave();
            }
            None
        };
        Workspace::orphans(launcher).filter_map(keep).collect()
    }

    pub fn save(&self) -> io::Result<()> {
        write_json(&self.folder.join(RECORD), &self.record)
    }

    pub fn find(&self, role: Role) -> Option<Identity> {
        self.record.processes.iter().rfind(|(known, _)| *known == role).map(|(_, identity)| identity.clone())
    }

    pub fn stop(&mut self, is_due: impl Fn(Role) -> bool) {
        self.record.processes.sort_by_key(|(role, _)| *role);
        self.record.processes.extract_if(.., |(role, _)| is_due(*role)).for_each(|(_, identity)| identity.stop());
    }

    /// Gives it up as it is, for a later server. If that cannot be written down, it is cleared away after all.
    pub fn leave(mut self) {
        if self.save().is_ok() {
            self.lock = None;
        }
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let Some(lock) = self.lock.take() else { return };
        self.stop(|role| role < Role::Display);
        standalone::release(self.launcher.clone(), self);
        self.stop(|_| true);
        remove(&self.folder);
        drop(lock);
        let _ = std::fs::remove_file(self.folder.with_extension("lock"));
    }
}
