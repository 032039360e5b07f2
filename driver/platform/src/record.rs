//! What is written down of a workspace, so that another process can clear it away or take it over.

use std::io;
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::Replacement;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::display::Display;
use crate::machine::Machine;
use crate::process::Identity;

/// Not `sessions`: Answer42 keeps its own there, and may be given the same data folder.
pub const WORKSPACES: &str = "workspaces";
const FILE: &str = "record.json";
/// A release leaves the workspaces of a later format alone.
pub const FORMAT: u32 = 1;

/// What a process is for, in the order in which they are stopped. A shared server is stopped before
/// the displays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It changes a base, and is waited for, never stopped.
    UninterruptibleTool,
    Tool,
    TestClient,
    Manager,
    /// An `ibsrv` that only this workspace uses.
    #[serde(rename = "manager_server")]
    OwnServer,
    Display,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub format: u32,
    pub processes: Vec<(Role, Identity)>,
    /// The key of the `ibsrv` that it uses with others.
    pub shared: Option<String>,
    pub kept: Option<KeptClient>,
    /// When it was first seen without an owner, in seconds since 1970.
    pub orphaned_at: Option<u64>,
}

/// What a later server needs to take a running client over. It holds no login.
#[derive(Clone, Serialize, Deserialize)]
pub struct KeptClient {
    pub scope: String,
    pub label: Label,
    pub platform: PathBuf,
    pub connection: Connection,
    pub client_port: u16,
    /// The manager's and the client's.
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

/// How a program reaches its base.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Connection {
    /// `/WS`, `/S` or `/F`.
    pub switch: String,
    pub value: String,
    pub server_port: Option<u16>,
    /// `ibsrv` could not lock the file base, so the client opens it directly.
    pub is_fallback: bool,
}

impl Connection {
    pub fn new(switch: &str, value: String) -> Connection {
        Connection {
            switch: switch.to_owned(),
            value,
            ..Connection::default()
        }
    }
}

impl Record {
    pub fn read(workspace: &Path) -> Option<Record> {
        read_json(&workspace.join(FILE))
    }

    pub fn save(&self, workspace: &Path) -> io::Result<()> {
        write_json(&workspace.join(FILE), self)
    }
}

/// The folders of all workspaces on the machine, whoever owns them.
pub fn workspace_folders(machine: &Machine) -> Vec<PathBuf> {
    let Ok(entries) = machine.home.join(WORKSPACES).read_dir() else {
        return Vec::new();
    };
    entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect()
}

pub fn read_json<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_slice(&std::fs::read(file).ok()?).ok()
}

/// It need not be synced, since a power cut also ends the processes that it tells of.
pub fn write_json(file: &Path, content: &impl Serialize) -> io::Result<()> {
    Replacement::of(file)
        .disposable()
        .write(&serde_json::to_vec(content)?)
}
