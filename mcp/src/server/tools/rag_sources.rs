//! Answer42's tools for sources, snapshots and builds, with its parameters and result keys.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use onecarta_indexer::display_path;
use onecarta_indexer::model::name::same;
use onecarta_indexer::read::{SourcePaths, sources_at};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rag_registry::{Definition, Registry, Root, Source};
use crate::ledger;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};

pub const READ: (&str, Risk, Shared) = ("rag", Risk::Read, Shared::NOTHING);
const WRITE: (&str, Risk, Shared) = ("rag", Risk::Write, READ.2);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new::<_, Added, _>("rag_source_add", WRITE, source_add),
        Tool::new::<_, Discovered, _>("rag_sources_add_from_directory", WRITE, add_from_directory),
        Tool::new::<RootsList, Roots, _>("rag_source_roots_list", READ, |asked, call| {
            Ok(Reply::plain(&synced(asked.sync, call)?.1))
        }),
        Tool::new::<SourcesList, Listed<Source>, _>("rag_sources_list", READ, |asked, call| {
            Ok(listed(synced(asked.sync, call)?.0.sources))
        }),
        Tool::new::<_, Overview, _>("rag_available_configurations", READ, overview),
        Tool::new::<_, Created, _>("rag_snapshot_create", WRITE, snapshot_create),
        Tool::new::<SnapshotsList, Listed<Snapshot>, _>("rag_snapshots_list", READ, |_, call| {
            Ok(listed(snapshots(&ledger::load::<Registry>(&call.server.library.store)?, call)?))
        }),
        Tool::new::<_, Built, _>("rag_index_build", ("rag", Risk::Write, Shared { background: true, ..READ.2 }), index_build),
    ]
}

/// Answer42 wants a UI session here. It is accepted, and has no effect.
#[derive(Deserialize, JsonSchema)]
pub struct Session {
    #[serde(rename = "session_id")]
    _id: Option<String>,
}

pub fn yes() -> bool {
    true
}

#[derive(Serialize, JsonSchema)]
pub struct Listed<T> {
    result: Vec<T>,
}

pub fn listed<T: Serialize>(result: Vec<T>) -> Reply {
    Reply { text: Reply::plain(&result).text, ..Reply::plain(&Listed { result }) }
}

/// Register a source tree under a name; it is not indexed yet
#[derive(Deserialize, JsonSchema)]
struct SourceAdd {
    name: String,
    path: PathBuf,
    /// A label: base, extension, configuration or standalone. The files decide the role
    kind: Option<String>,
    /// A label: auto, edt or designer_xml. The files decide the format
    format: Option<String>,
    #[serde(flatten)]
    _session: Session,
}

#[derive(Serialize, JsonSchema)]
struct Added {
    #[serde(flatten)]
    source: Source,
    /// Always null: only a pack records a commit.
    repo_url: Option<String>,
    branch: Option<String>,
    commit_hash: Option<String>,
    detected_format: String,
    detected: Vec<Source>,
}

fn source_add(asked: SourceAdd, call: &Call) -> Result<Reply> {
    call.server.library.folders.check_sources(&SourcePaths::of(&asked.path))?;
    let detected: Vec<_> =
        sources_at(&asked.path)?.iter().map(|(location, layer)| Source::found(layer.name.clone(), location, layer)).collect();
    let main = detected.iter().find(|source| source.kind == "base").unwrap_or(&detected[0]);
    let source = Source {
        id: 0,
        name: asked.name,
        path: display_path(&SourcePaths::of(&asked.path).canonical()?.main),
        kind: asked.kind.unwrap_or_else(|| "standalone".to_owned()),
        format: asked.format.filter(|format| format != "auto").unwrap_or_else(|| main.format.clone()),
    };
    let source = ledger::change(&call.server.library.store, |registry: &mut Registry| Ok(registry.register(source)))?;
    Ok(Reply::plain(&Added {
        source,
        repo_url: None,
        branch: None,
        commit_hash: None,
        detected_format: main.format.clone(),
        detected,
    }))
}

/// Register every source tree under a folder
#[derive(Deserialize, JsonSchema)]
struct AddFromDirectory {
    path: PathBuf,
    /// What their names start with
    #[serde(default)]
    prefix: String,
    #[serde(default = "yes")]
    recursive: bool,
    /// Look there again whenever sources are listed
    #[serde(default = "yes")]
    watch: bool,
    #[serde(flatten)]
    _session: Session,
}

#[derive(Serialize, JsonSchema)]
struct Discovered {
    root: String,
    watch: bool,
    discovered_count: usize,
    registered_count: usize,
    discovered: Vec<Source>,
    registered: Vec<Source>,
}

fn add_from_directory(asked: AddFromDirectory, call: &Call) -> Result<Reply> {
    let paths = SourcePaths::of(&asked.path);
    call.server.library.folders.check_sources(&paths)?;
    let root = Root { path: display_path(&paths.canonical()?.main), prefix: asked.prefix, recursive: asked.recursive };
    let discovered = root.discover(call.server.rag.depth)?;
    let registered: Vec<_> = ledger::change(&call.server.library.store, |registry: &mut Registry| {
        registry.roots.retain(|known| known.path != root.path);
        registry.roots.extend(asked.watch.then(|| root.clone()));
        Ok(discovered.iter().map(|source| registry.register_found(source.clone())).collect())
    })?;
    let (discovered_count, registered_count) = (discovered.len(), registered.len());
    Ok(Reply::plain(&Discovered {
        root: root.path,
        watch: asked.watch,
        discovered_count,
        registered_count,
        discovered,
        registered,
    }))
}

/// List the folders that are searched for sources
#[derive(Deserialize, JsonSchema)]
struct RootsList {
    #[serde(default = "yes")]
    sync: bool,
    #[serde(flatten)]
    _session: Session,
}

/// List the registered sources
#[derive(Deserialize, JsonSchema)]
struct SourcesList {
    #[serde(default = "yes")]
    sync: bool,
    #[serde(flatten)]
    _session: Session,
}

#[derive(Serialize, JsonSchema)]
struct Roots {
    watch_roots: Vec<Root>,
    sync: Option<Synced>,
}

#[derive(Serialize, JsonSchema)]
struct Synced {
    registered_count: usize,
    errors: Vec<String>,
}

fn synced(sync: bool, call: &Call) -> Result<(Registry, Roots)> {
    let (library, rag) = (&call.server.library, &call.server.rag);
    let mut registry = ledger::load::<Registry>(&library.store)?;
    let watch_roots: Vec<Root> = registry.roots.iter().chain(&rag.roots).cloned().collect();
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    for root in watch_roots.iter().filter(|_| sync) {
        match library.folders.check_read(Path::new(&root.path)).and_then(|()| root.discover(rag.depth)) {
            Ok(sources) => {
                found.extend(sources.into_iter().filter(|source| registry.sources.iter().all(|known| known.path != source.path)))
            }
            Err(failure) => errors.push(failure.message),
        }
    }
    let registered_count = found.len();
    if registered_count > 0 {
        registry = ledger::change(&library.store, |registry: &mut Registry| {
            found.into_iter().for_each(|source| _ = registry.register_found(source));
            Ok(registry.clone())
        })?;
    }
    Ok((registry, Roots { watch_roots, sync: sync.then_some(Synced { registered_count, errors }) }))
}

/// List sources and snapshots together
#[derive(Deserialize, JsonSchema)]
struct Available {
    #[serde(default = "yes")]
    sync: bool,
    #[serde(flatten)]
    _session: Session,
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

fn overview(asked: Available, call: &Call) -> Result<Reply> {
    let (registry, roots) = synced(asked.sync, call)?;
    let snapshots = snapshots(&registry, call)?;
    let (configurations, rest): (Vec<_>, Vec<_>) =
        registry.sources.into_iter().partition(|source| ["base", "configuration"].contains(&&*source.kind));
    let (extensions, other_sources) = rest.into_iter().partition(|source| source.kind == "extension");
    Ok(Reply::plain(&Overview {
        rag_enabled: true,
        db_path: display_path(call.server.library.store.folder()),
        roots,
        configurations,
        extensions,
        other_sources,
        diagnostics: snapshots
            .iter()
            .filter(|one| !one.built)
            .map(|one| format!("{} is not built; call rag_index_build", one.name))
            .collect(),
        snapshots,
        summary_backend: None,
        session_snapshot: call.server.rag.bound(&call.client.account),
    }))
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
    _session: Session,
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
    let layer = |(order, name): (usize, &String)| {
        let source = registry.source(name).ok();
        let role = if order == 0 { "base" } else { "extension" };
        Layer {
            source: name.clone(),
            source_id: source.map(|source| source.id),
            order,
            role,
            format: source.map(|source| source.format.clone()),
        }
    };
    sources.iter().enumerate().map(layer).collect()
}

fn snapshot_create(asked: SnapshotCreate, call: &Call) -> Result<Reply> {
    onecarta_indexer::store::check_name(&asked.name)?;
    let created = ledger::change(&call.server.library.store, |registry: &mut Registry| {
        let named = asked.base.iter().chain(&asked.extensions).chain(&asked.sources).filter(|name| !name.is_empty());
        let sources = named.map(|name| Ok(registry.source(name)?.name.clone())).collect::<Result<Vec<_>>>()?;
        if sources.is_empty() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give `base`, `extensions` or `sources`; rag_sources_list has their names",
            ));
        }
        let at = registry.snapshots.iter().position(|known| same(&known.name, &asked.name)).unwrap_or(registry.snapshots.len());
        let (layers, created) = (layers(&sources, registry), SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()));
        registry
            .snapshots
            .splice(at..(at + 1).min(registry.snapshots.len()), [Definition { name: asked.name.clone(), created, sources }]);
        Ok(Created { snapshot_id: at + 1, name: asked.name.clone(), layers })
    })?;
    call.server.rag.bind(&call.client.account, &created.name);
    Ok(Reply::plain(&created))
}

/// List the snapshots, built or only defined
#[derive(Deserialize, JsonSchema)]
struct SnapshotsList {
    #[serde(flatten)]
    _session: Session,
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

fn snapshots(registry: &Registry, call: &Call) -> Result<Vec<Snapshot>> {
    let catalog = call.server.library.store.catalog()?;
    let defined = registry.snapshots.iter().map(|one| (&one.name, Some(one.created), one.sources.clone()));
    let others = catalog.snapshots.iter().filter(|entry| registry.snapshots.iter().all(|one| !same(&one.name, &entry.name))).map(
        |entry| {
            let paths = std::iter::once(&entry.paths.main).chain(&entry.paths.extensions).filter(|_| !entry.is_unpacked());
            (&entry.name, None, paths.map(|path| display_path(path)).collect())
        },
    );
    let snapshot = |(id, (name, created_at, sources)): (usize, (&String, _, Vec<String>))| Snapshot {
        id,
        name: name.clone(),
        created_at,
        layers: layers(&sources, registry),
        built: catalog.named(name).is_some(),
    };
    Ok((1..).zip(defined.chain(others)).map(snapshot).collect())
}

/// Build or update a snapshot, or one source as a snapshot of its name
#[derive(Deserialize, JsonSchema)]
struct IndexBuild {
    snapshot: Option<String>,
    source: Option<String>,
    #[serde(flatten)]
    _session: Session,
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

fn index_build(asked: IndexBuild, call: &Call) -> Result<Reply> {
    let (library, registry) = (&call.server.library, ledger::load::<Registry>(&call.server.library.store)?);
    let paths_of = |names: &[String]| {
        let mut paths =
            names.iter().map(|name| Ok(PathBuf::from(&registry.source(name)?.path))).collect::<Result<Vec<_>>>()?.into_iter();
        Ok::<_, Failure>(SourcePaths { main: paths.next().unwrap_or_default(), extensions: paths.collect(), code: false })
    };
    let (catalog, given) = (library.store.catalog()?, |name: Option<String>| name.filter(|name| !name.is_empty()));
    let (snapshot, source) = (given(asked.snapshot), given(asked.source));
    let current = || call.server.rag.bound(&call.client.account).or_else(|| catalog.default.clone());
    let only_source = || Some(registry.sources.first().filter(|_| registry.sources.len() == 1)?.name.clone());
    let (name, paths) = match (snapshot.or_else(|| current().filter(|_| source.is_none())), source.or_else(only_source)) {
        (Some(name), _) => match registry.snapshots.iter().find(|defined| same(&defined.name, &name)) {
            Some(defined) => (name, paths_of(&defined.sources)?),
            None => (name.clone(), catalog.find(Some(&name), library.store.folder())?.paths.clone()),
        },
        (None, Some(source)) => (source.clone(), paths_of(&[source])?),
        (None, None) => {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give `snapshot` or `source`; rag_available_configurations lists them",
            ));
        }
    };
    let paths = library.paths_to_build(&paths, Some(&name))?;
    let snapshot = library.store.index(&paths, Some(&name), &*call.work)?;
    call.server.rag.bind(&call.client.account, snapshot.name());
    Ok(Reply::plain(&Built::of(&snapshot, call)?))
}

impl Built {
    pub fn of(snapshot: &onecarta_indexer::store::Snapshot, call: &Call) -> Result<Built> {
        let counts = snapshot.info().counts;
        Ok(Built {
            snapshot: snapshot.name().to_owned(),
            db_path: display_path(call.server.library.store.folder()),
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
