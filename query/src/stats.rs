//! `stats` and `snapshots`: what a snapshot and a store hold.

use std::collections::BTreeMap;

use onecarta_indexer::display_path;
use onecarta_indexer::model::{LayerRole, Purpose, Script};
use onecarta_indexer::resolve::Tally;
use onecarta_indexer::store::{Manifest, Snapshot, Store, Work};
use schemars::JsonSchema;
use serde::Serialize;

use crate::view::{Problem, Viewer, is_false};
use crate::{Answer, Result};

#[derive(Clone, Debug, Serialize, JsonSchema)]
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
    /// Whether the base's modules are indexed. Those of extensions always are.
    pub code: bool,
    pub modules: u32,
    pub methods: u32,
    /// For a snapshot that came from a pack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_hash: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub problems: Vec<Problem>,
    /// On all pages.
    pub problem_count: usize,
    /// From `index`: what it had to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<Build>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    Unchanged,
    Incremental,
    Full,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Layer {
    pub name: String,
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<Purpose>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// In a pack: the Git commit of its sources.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commit: Option<String>,
    /// Its files differed from that commit.
    #[serde(skip_serializing_if = "is_false")]
    pub modified: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Base,
    Extension,
    External,
}

pub(crate) fn layers(snapshot: &Snapshot, manifest: Option<&Manifest>) -> Vec<Layer> {
    let layers = snapshot
        .info()
        .layers
        .iter()
        .enumerate()
        .map(|(at, layer)| {
            let (role, purpose) = match layer.role {
                LayerRole::Base => (Role::Base, None),
                LayerRole::Extension(purpose) => (Role::Extension, Some(purpose)),
                LayerRole::External => (Role::External, None),
            };
            let source = manifest
                .and_then(|manifest| manifest.sources.get(at))
                .cloned()
                .unwrap_or_default();
            Layer {
                name: layer.name.clone(),
                role,
                purpose,
                version: layer.version.clone(),
                commit: source.commit,
                modified: source.is_modified,
            }
        });
    layers.collect()
}

pub fn stats(snapshot: &Snapshot) -> Result<Answer<Stats>> {
    let info = snapshot.info();
    Answer::of(snapshot, || {
        Ok(Stats {
            layers: layers(snapshot, info.packed.as_ref()),
            script: info.script,
            languages: info.languages.clone(),
            objects: info.counts.objects,
            kinds: snapshot.kind_counts()?.into_iter().collect(),
            forms: info.counts.forms,
            lists: info.counts.lists,
            paths: info.counts.paths,
            schemas: info.counts.schemas,
            code: info.has_base_code,
            modules: info.counts.modules,
            methods: info.counts.methods,
            content_hash: info
                .packed
                .as_ref()
                .map(|manifest| manifest.content_hash.clone()),
            notes: info.notes.clone(),
            problems: Viewer(snapshot).problems(|_| true)?,
            problem_count: snapshot.problems()?.len(),
            build: None,
        })
    })
}

pub fn built(snapshot: &Snapshot, work: Work) -> Result<Answer<Stats>> {
    let mut answer = stats(snapshot)?;
    answer.result.build = Some(match work {
        Work::None => Build::Unchanged,
        Work::Update { .. } => Build::Incremental,
        Work::Full => Build::Full,
    });
    Ok(answer)
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Snapshots {
    /// The default one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    pub store: String,
    /// Oldest first.
    pub snapshots: Vec<SnapshotSummary>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SnapshotSummary {
    pub name: String,
    pub default: bool,
    /// The path that it was built from, then those of `--extension`. None if it came from a pack.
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
            paths: if entry.is_unpacked() {
                Vec::new()
            } else {
                std::iter::once(&entry.paths.main)
                    .chain(&entry.paths.extensions)
                    .map(|path| display_path(path))
                    .collect()
            },
            objects: opened
                .as_ref()
                .ok()
                .map(|snapshot| snapshot.info().counts.objects),
            bytes: opened.as_ref().ok().map(Snapshot::size),
            problem: opened.err().map(|error| error.to_string()),
        }
    });
    Ok(Snapshots {
        snapshots: snapshots.collect(),
        store: display_path(store.folder()),
        snapshot: catalog.default,
    })
}
