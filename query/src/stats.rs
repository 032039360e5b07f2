//! `stats` and `snapshots`: what a snapshot and a store hold.

use std::collections::BTreeMap;

use onecarta_indexer::display_path;
use onecarta_indexer::model::{LayerRole, Purpose, Script};
use onecarta_indexer::resolve::Tally;
use onecarta_indexer::store::{Snapshot, Store};
use serde::Serialize;

use crate::view::{Problem, Viewer};
use crate::{Answer, Result};

#[derive(Debug, Serialize)]
pub struct Stats {
    /// The base first, then in the order in which they apply.
    pub layers: Vec<Layer>,
    pub script: Script,
    /// Language codes, the default one first.
    pub languages: Vec<String>,
    /// Those that the root files list. An adopted object counts once.
    pub objects: u32,
    pub kinds: BTreeMap<String, u32>,
    pub forms: u32,
    pub lists: Tally,
    /// Form elements that have a data path.
    pub paths: Tally,
    pub schemas: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub problems: Vec<Problem>,
}

#[derive(Debug, Serialize)]
pub struct Layer {
    pub name: String,
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<Purpose>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Base,
    Extension,
    External,
}

pub fn stats(snapshot: &Snapshot) -> Result<Answer<Stats>> {
    let info = snapshot.info();
    let layers = info.layers.iter().map(|layer| {
        let (role, purpose) = match layer.role {
            LayerRole::Base => (Role::Base, None),
            LayerRole::Extension(purpose) => (Role::Extension, Some(purpose)),
            LayerRole::External => (Role::External, None),
        };
        Layer { name: layer.name.clone(), role, purpose, version: layer.version.clone() }
    });
    Answer::of(snapshot, || {
        Ok(Stats {
            layers: layers.collect(),
            script: info.script,
            languages: info.languages.clone(),
            objects: info.counts.objects,
            kinds: snapshot.kind_counts()?.into_iter().collect(),
            forms: info.counts.forms,
            lists: info.counts.lists,
            paths: info.counts.paths,
            schemas: info.counts.schemas,
            notes: info.notes.clone(),
            problems: Viewer(snapshot).problems(|_| true)?,
        })
    })
}

#[derive(Debug, Serialize)]
pub struct Snapshots {
    /// The default one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    pub store: String,
    /// Oldest first.
    pub snapshots: Vec<SnapshotSummary>,
}

#[derive(Debug, Serialize)]
pub struct SnapshotSummary {
    pub name: String,
    pub default: bool,
    /// The path that it was built from, then those of `--extension`.
    pub paths: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
    /// Why it cannot be opened. It can still be dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

pub fn snapshots(store: &Store) -> Result<Snapshots> {
    let catalog = store.catalog()?;
    let snapshots = catalog.snapshots.iter().map(|entry| {
        let opened = store.open(Some(&entry.name));
        SnapshotSummary {
            name: entry.name.clone(),
            default: catalog.default.as_ref() == Some(&entry.name),
            paths: std::iter::once(&entry.paths.main).chain(&entry.paths.extensions).map(|path| display_path(path)).collect(),
            objects: opened.as_ref().ok().map(|snapshot| snapshot.info().counts.objects),
            bytes: opened.as_ref().ok().map(Snapshot::size),
            problem: opened.err().map(|error| error.to_string()),
        }
    });
    Ok(Snapshots { snapshots: snapshots.collect(), store: display_path(store.folder()), snapshot: catalog.default })
}
