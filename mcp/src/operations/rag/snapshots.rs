//! Defining, listing and building snapshots.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use onecarta_indexer::display_path;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{self, check_name};
use onecarta_query::store_file::StoreFile;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::arguments::{IgnoredSession, given, yes};
use super::registry::{Definition, Registry, Source};
use super::sources::{self, Roots};
use crate::operation::{AsJson, Effect, Group, Operation, ToolCall};
use crate::outcome::JsonList;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only(
            "rag_available_configurations",
            Group::Rag,
            Effect::Reads,
            overview,
        ),
        Operation::tool_only(
            "rag_snapshot_create",
            Group::Rag,
            Effect::WritesStore,
            create,
        ),
        Operation::tool_only("rag_snapshots_list", Group::Rag, Effect::Reads, list),
        Operation::tool_only("rag_index_build", Group::Rag, Effect::WritesStore, build)
            .may_take_long(),
    ]
}

/// List sources and snapshots together
#[derive(Deserialize, JsonSchema)]
struct Available {
    #[serde(default = "yes")]
    sync: bool,
    #[serde(flatten)]
    _session: IgnoredSession,
}

#[derive(Serialize, JsonSchema)]
struct Overview {
    rag_enabled: bool,
    db_path: String,
    #[serde(flatten)]
    roots: Roots,
    configurations: Vec<Source>,
    extensions: Vec<Source>,
    other_sources: Vec<Source>,
    snapshots: Vec<Snapshot>,
    /// Always null: there is no hosted index.
    summary_backend: Option<String>,
    session_snapshot: Option<String>,
    diagnostics: Vec<String>,
}

fn overview(asked: Available, call: &ToolCall) -> Result<AsJson<Overview>> {
    let (registry, roots) = sources::load(asked.sync, call)?;
    let mut overview = Overview {
        rag_enabled: true,
        db_path: display_path(call.store().folder()),
        roots,
        configurations: Vec::new(),
        extensions: Vec::new(),
        other_sources: Vec::new(),
        snapshots: snapshots(&registry, call)?,
        summary_backend: None,
        session_snapshot: call.state.rag.bound(call.account()),
        diagnostics: Vec::new(),
    };
    for source in registry.sources {
        match source.kind.as_str() {
            "base" | "configuration" => overview.configurations.push(source),
            "extension" => overview.extensions.push(source),
            _ => overview.other_sources.push(source),
        }
    }
    for snapshot in &overview.snapshots {
        if !snapshot.built {
            overview.diagnostics.push(format!(
                "{} is not built; call rag_index_build",
                snapshot.name
            ));
        }
    }
    Ok(AsJson(overview))
}

/// Name a base with its extensions, and use it for later rag calls; rag_index_build then builds it
#[derive(Deserialize, JsonSchema)]
struct SnapshotCreate {
    name: String,
    /// Registered sources, by name
    base: Option<String>,
    #[serde(default)]
    extensions: Vec<String>,
    #[serde(default)]
    sources: Vec<String>,
    #[serde(flatten)]
    _session: IgnoredSession,
}

#[derive(Serialize, JsonSchema)]
struct Created {
    snapshot_id: usize,
    name: String,
    layers: Vec<Layer>,
}

#[derive(Serialize, JsonSchema)]
struct Layer {
    source: String,
    /// Null for a path that is not registered.
    source_id: Option<usize>,
    order: usize,
    role: &'static str,
    format: Option<String>,
}

fn layers(sources: &[String], registry: &Registry) -> Vec<Layer> {
    let mut layers = Vec::new();
    for (order, name) in sources.iter().enumerate() {
        let source = registry.source(name).ok();
        layers.push(Layer {
            source: name.clone(),
            source_id: source.map(|source| source.id),
            order,
            role: if order == 0 { "base" } else { "extension" },
            format: source.map(|source| source.format.clone()),
        });
    }
    layers
}

fn create(asked: SnapshotCreate, call: &ToolCall) -> Result<AsJson<Created>> {
    check_name(&asked.name)?;
    let created = Registry::change(call.store(), |registry| {
        let mut sources = Vec::new();
        for name in asked
            .base
            .iter()
            .chain(&asked.extensions)
            .chain(&asked.sources)
        {
            if !name.is_empty() {
                sources.push(registry.source(name)?.name.clone());
            }
        }
        if sources.is_empty() {
            let message =
                "give `base`, `extensions` or `sources`; rag_sources_list has their names";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        let layers = layers(&sources, registry);
        let created = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let snapshot_id = registry.define(Definition {
            name: asked.name.clone(),
            created,
            sources,
        });
        Ok(Created {
            snapshot_id,
            name: asked.name.clone(),
            layers,
        })
    })?;
    call.state.rag.bind(call.account(), &created.name);
    Ok(AsJson(created))
}

/// List the snapshots, built or only defined
#[derive(Deserialize, JsonSchema)]
struct SnapshotsList {
    #[serde(flatten)]
    _session: IgnoredSession,
}

#[derive(Serialize, JsonSchema)]
struct Snapshot {
    id: usize,
    name: String,
    /// In seconds since 1970; null for one that was made without these tools.
    created_at: Option<u64>,
    layers: Vec<Layer>,
    built: bool,
}

fn list(_: SnapshotsList, call: &ToolCall) -> Result<JsonList<Snapshot>> {
    Ok(JsonList {
        result: snapshots(&Registry::load(call.store())?, call)?,
    })
}

/// The defined snapshots, and then the store's other ones.
fn snapshots(registry: &Registry, call: &ToolCall) -> Result<Vec<Snapshot>> {
    let catalog = call.store().catalog()?;
    let mut all = Vec::new();
    for defined in &registry.snapshots {
        all.push(Snapshot {
            id: all.len() + 1,
            name: defined.name.clone(),
            created_at: Some(defined.created),
            layers: layers(&defined.sources, registry),
            built: catalog.named(&defined.name).is_some(),
        });
    }
    for entry in &catalog.snapshots {
        if registry.definition(&entry.name).is_some() {
            continue;
        }
        let mut paths = Vec::new();
        if !entry.is_unpacked() {
            paths.push(display_path(&entry.paths.main));
            paths.extend(entry.paths.extensions.iter().map(|path| display_path(path)));
        }
        all.push(Snapshot {
            id: all.len() + 1,
            name: entry.name.clone(),
            created_at: None,
            layers: layers(&paths, registry),
            built: true,
        });
    }
    Ok(all)
}

/// Build or update a snapshot, or one source as a snapshot of its name
#[derive(Deserialize, JsonSchema)]
struct IndexBuild {
    snapshot: Option<String>,
    source: Option<String>,
    #[serde(flatten)]
    _session: IgnoredSession,
}

#[derive(Serialize, JsonSchema)]
pub struct Built {
    snapshot: String,
    db_path: String,
    sources: usize,
    objects: u32,
    attributes: u32,
    table_parts: u32,
    forms: u32,
    form_elements: u32,
    data_composition_fields: u32,
    help_pages: u32,
    chunks: u32,
    problems: usize,
}

fn build(asked: IndexBuild, call: &ToolCall) -> Result<AsJson<Built>> {
    let (name, paths) = what_to_build(asked, call)?;
    let paths = call.paths_to_build(paths, Some(&name))?;
    let snapshot = call.store().index(&paths, Some(&name), &*call.progress())?;
    call.state.rag.bind(call.account(), snapshot.name());
    Built::of(&snapshot, call).map(AsJson)
}

/// With neither argument it is the current snapshot, or else the only source.
fn what_to_build(asked: IndexBuild, call: &ToolCall) -> Result<(String, SourcePaths)> {
    let registry = Registry::load(call.store())?;
    let catalog = call.store().catalog()?;
    let mut snapshot = given(asked.snapshot);
    let mut source = given(asked.source);
    if snapshot.is_none() && source.is_none() {
        snapshot = call
            .state
            .rag
            .bound(call.account())
            .or(catalog.default.clone());
        if let [only] = &registry.sources[..] {
            source = Some(only.name.clone());
        }
    }
    if let Some(name) = snapshot {
        let paths = match registry.definition(&name) {
            Some(defined) => paths_of(&defined.sources, &registry)?,
            None => catalog
                .find(Some(&name), call.store().folder())?
                .paths
                .clone(),
        };
        return Ok((name, paths));
    }
    let Some(source) = source else {
        let message = "give `snapshot` or `source`; rag_available_configurations lists them";
        return Err(Failure::new(Code::InvalidArgument, message));
    };
    let paths = SourcePaths::of(&registry.source(&source)?.path);
    Ok((source, paths))
}

fn paths_of(sources: &[String], registry: &Registry) -> Result<SourcePaths> {
    let mut paths = Vec::new();
    for name in sources {
        paths.push(PathBuf::from(&registry.source(name)?.path));
    }
    let mut paths = paths.into_iter();
    Ok(SourcePaths {
        main: paths.next().unwrap_or_default(),
        extensions: paths.collect(),
        code: false,
    })
}

impl Built {
    pub fn of(snapshot: &store::Snapshot, call: &ToolCall) -> Result<Built> {
        let counts = snapshot.info().counts;
        Ok(Built {
            snapshot: snapshot.name().to_owned(),
            db_path: display_path(call.store().folder()),
            sources: snapshot.info().layers.len(),
            objects: counts.objects,
            attributes: counts.fields,
            table_parts: counts.sections,
            forms: counts.forms,
            form_elements: counts.elements,
            data_composition_fields: counts.schema_fields,
            help_pages: counts.help_pages,
            chunks: snapshot.text()?.count(),
            problems: snapshot.problems()?.len(),
        })
    }
}
