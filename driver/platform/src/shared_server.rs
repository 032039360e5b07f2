//! The record of an `ibsrv` that several workspaces use. It needs its file base to itself, so all
//! processes must share it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::machine::{Machine, remove_folder};
use crate::process::Identity;
use crate::record::{Connection, Record, read_json, workspace_folders};

pub const SERVERS: &str = "servers";
pub const SERVER_FILE: &str = "server.json";
/// The name under which every `ibsrv` of ours offers its base.
pub const BASE_NAME: &str = "onecarta";

/// A running `ibsrv`, the platform's standalone server.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standalone {
    pub(crate) identity: Identity,
    pub(crate) port: u16,
    pub(crate) direct_port: u16,
    pub(crate) is_ready: bool,
}

impl Standalone {
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// For a client.
    pub fn web_connection(&self) -> Connection {
        Connection {
            server_port: Some(self.port),
            ..Connection::new("/WS", self.url())
        }
    }

    /// For the Designer, which cannot use HTTP.
    pub fn direct_connection(&self) -> Connection {
        Connection::new("/S", format!("127.0.0.1:{}/{BASE_NAME}", self.direct_port))
    }

    pub(crate) fn read(folder: &Path) -> Option<Standalone> {
        read_json(&folder.join(SERVER_FILE))
    }
}

/// Takes a workspace off the server's users, which are the workspaces whose record names it.
/// The last one stops the server and deletes its data, which grows to gigabytes.
pub fn release(machine: &Machine, workspace: &Path, record: &mut Record) {
    let Some(key) = record.shared.take() else {
        return;
    };
    // The key comes from a file, and becomes a path that is deleted.
    if key.is_empty() || !key.bytes().all(|letter| letter.is_ascii_hexdigit()) {
        return;
    }
    let guard = machine.lock_file(&key);
    if let Ok(guard) = &guard {
        let _ = guard.lock();
    }
    let _ = record.save(workspace);
    let is_user = |folder: &PathBuf| {
        Record::read(folder).is_some_and(|other| other.shared.as_ref() == Some(&key))
    };
    if workspace_folders(machine)
        .iter()
        .any(|folder| folder != workspace && is_user(folder))
    {
        return;
    }
    let folder = machine.home.join(SERVERS).join(&key);
    if let Some(server) = Standalone::read(&folder) {
        server.identity.stop();
    }
    remove_folder(&folder);
}
