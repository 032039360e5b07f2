//! The folder of one piece of work, with the record of its processes. Whoever holds the folder's
//! lock owns them.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::machine::{Machine, open_lock, remove_folder};
use crate::process::Identity;
use crate::record::{FORMAT, KeptClient, Record, Role, WORKSPACES, workspace_folders};
use crate::shared_server;

const POLL: Duration = Duration::from_millis(50);

/// Dropping it stops its processes and deletes its folder.
pub struct Workspace {
    machine: Machine,
    pub folder: PathBuf,
    pub(crate) record: Record,
    /// Beside the folder, since Windows cannot delete a folder that holds an open file. `None` once
    /// it has been left.
    lock: Option<File>,
}

impl Workspace {
    /// Its name is random: a session's id never becomes a path.
    pub(crate) fn create(machine: &Machine) -> io::Result<Workspace> {
        let folder = machine
            .folder(WORKSPACES)?
            .join(&uuid::Uuid::new_v4().simple().to_string()[..12]);
        // The lock comes first, so that no sweep ever sees the folder without it.
        let lock = File::create(folder.with_extension("lock"))?;
        lock.lock()?;
        std::fs::create_dir(&folder)?;
        let record = Record {
            format: FORMAT,
            ..Record::default()
        };
        Ok(Workspace {
            machine: machine.clone(),
            folder,
            record,
            lock: Some(lock),
        })
    }

    /// `None` if its owner still runs, or if a later release has made it.
    fn take_over(machine: &Machine, folder: PathBuf) -> Option<Workspace> {
        let lock = open_lock(&folder.with_extension("lock")).ok()?;
        lock.try_lock().ok()?;
        let record = Record::read(&folder).unwrap_or_default();
        if record.format > FORMAT {
            return None;
        }
        Some(Workspace {
            machine: machine.clone(),
            folder,
            record,
            lock: Some(lock),
        })
    }

    /// Clears away what ended processes have left, and gives the kept clients of the machine's own
    /// scope.
    ///
    /// It spares a tool that is still changing a base, and for a while a client that a server of
    /// another scope may want.
    pub fn sweep(machine: &Machine) -> Vec<Workspace> {
        let now = std::time::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.as_secs());
        let mut ours = Vec::new();
        for folder in workspace_folders(machine) {
            // An orphan that is dropped stops its processes and removes its folder.
            let Some(mut orphan) = Workspace::take_over(machine, folder) else {
                continue;
            };
            if orphan.runs(Role::UninterruptibleTool) {
                // Without its lock, dropping it leaves its processes running.
                orphan.lock = None;
                continue;
            }
            let scope = match orphan.kept_client() {
                Some(kept) if orphan.runs(Role::TestClient) => kept.scope.clone(),
                _ => continue,
            };
            orphan.stop(|role| role != Role::Display && role != Role::TestClient);
            if machine.scope == Some(scope) {
                orphan.record.orphaned_at = None;
                ours.push(orphan);
                continue;
            }
            let orphaned_at = *orphan.record.orphaned_at.get_or_insert(now);
            if now.saturating_sub(orphaned_at) < machine.orphan_time.as_secs() {
                orphan.leave();
            }
        }
        ours
    }

    pub(crate) fn save(&self) -> io::Result<()> {
        self.record.save(&self.folder)
    }

    /// Writes a process down at once, so that it is cleared away even if this one dies.
    pub(crate) fn add(&mut self, role: Role, process: &Identity) -> io::Result<()> {
        self.record.processes.push((role, process.clone()));
        self.save()
    }

    pub fn kept_client(&self) -> Option<&KeptClient> {
        self.record.kept.as_ref()
    }

    /// Lets a later process of the client's scope take it over.
    pub fn keep_client(&mut self, kept: KeptClient) -> io::Result<()> {
        self.record.kept = Some(kept);
        self.save()
    }

    /// The latest process in this role.
    pub fn find(&self, role: Role) -> Option<Identity> {
        self.record
            .processes
            .iter()
            .rfind(|(known, _)| *known == role)
            .map(|(_, identity)| identity.clone())
    }

    fn runs(&self, role: Role) -> bool {
        self.find(role).is_some_and(|process| process.is_alive())
    }

    /// Stops the processes in the chosen roles. One that must not be interrupted is waited for.
    pub fn stop(&mut self, is_chosen: impl Fn(Role) -> bool) {
        self.record.processes.sort_by_key(|(role, _)| *role);
        for (role, process) in self
            .record
            .processes
            .extract_if(.., |(role, _)| is_chosen(*role))
        {
            while role == Role::UninterruptibleTool && process.is_alive() {
                std::thread::sleep(POLL);
            }
            process.stop();
        }
    }

    /// Gives it up as it is, for a later process. If that cannot be written down, it is cleared
    /// away after all.
    pub fn leave(mut self) {
        if self.save().is_ok() {
            self.lock = None;
        }
    }

    pub(crate) fn release_shared_server(&mut self) {
        shared_server::release(&self.machine, &self.folder, &mut self.record);
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let Some(lock) = self.lock.take() else { return };
        self.stop(|role| role != Role::Display);
        self.release_shared_server();
        self.stop(|role| role == Role::Display);
        remove_folder(&self.folder);
        drop(lock);
        let _ = std::fs::remove_file(self.folder.with_extension("lock"));
    }
}
