//! Registering and listing sources.

use onecarta_indexer::display_path;
use onecarta_indexer::read::{SourcePaths, sources_at};
use onecarta_query::Result;
use onecarta_query::store_file::StoreFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::arguments::{IgnoredSession, yes};
use super::registry::{Registry, Source, discover};
use crate::operation::{AsJson, Effect, Group, InputPath, Operation, SourcePath, ToolCall};
use crate::outcome::JsonList;
use crate::state::SourceRoot;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only("rag_source_add", Group::Rag, Effect::WritesStore, add),
        Operation::tool_only(
            "rag_sources_add_from_directory",
            Group::Rag,
            Effect::WritesStore,
            add_folder,
        ),
        Operation::tool_only(
            "rag_source_roots_list",
            Group::Rag,
            Effect::Reads,
            list_roots,
        ),
        Operation::tool_only("rag_sources_list", Group::Rag, Effect::Reads, list),
    ]
}

/// Register a source tree under a name; it is not indexed yet
#[derive(Deserialize, JsonSchema)]
struct SourceAdd {
    name: String,
    path: SourcePath,
    /// A label: base, extension, configuration or standalone. The files decide the role
    kind: Option<String>,
    /// A label: auto, edt or designer_xml. The files decide the format
    format: Option<String>,
    #[serde(flatten)]
    _session: IgnoredSession,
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

fn add(asked: SourceAdd, call: &ToolCall) -> Result<AsJson<Added>> {
    let path = asked.path.allowed(call)?;
    let mut detected = Vec::new();
    for (location, layer) in sources_at(path)? {
        detected.push(Source::found(layer.name.clone(), &location, &layer));
    }
    let main = detected
        .iter()
        .find(|source| source.kind == "base")
        .or(detected.first());
    let detected_format = main.map(|main| main.format.clone()).unwrap_or_default();
    let source = Source {
        id: 0,
        name: asked.name,
        path: display_path(&SourcePaths::of(path).canonical()?.main),
        kind: asked.kind.unwrap_or_else(|| "standalone".to_owned()),
        format: match asked.format {
            Some(format) if format != "auto" => format,
            _ => detected_format.clone(),
        },
    };
    let source = Registry::change(call.store(), |registry| Ok(registry.register(source)))?;
    Ok(AsJson(Added {
        source,
        repo_url: None,
        branch: None,
        commit_hash: None,
        detected_format,
        detected,
    }))
}

/// Register every source tree under a folder
#[derive(Deserialize, JsonSchema)]
struct AddFromDirectory {
    path: SourcePath,
    /// What their names start with
    #[serde(default)]
    prefix: String,
    #[serde(default = "yes")]
    recursive: bool,
    /// Look there again whenever sources are listed
    #[serde(default = "yes")]
    watch: bool,
    #[serde(flatten)]
    _session: IgnoredSession,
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

fn add_folder(asked: AddFromDirectory, call: &ToolCall) -> Result<AsJson<Discovered>> {
    let folder = SourcePaths::of(asked.path.allowed(call)?).canonical()?.main;
    let root = SourceRoot {
        path: display_path(&folder),
        prefix: asked.prefix,
        recursive: asked.recursive,
    };
    let discovered = discover(&root, call.state.rag.depth)?;
    let registered: Vec<_> = Registry::change(call.store(), |registry| {
        registry.roots.retain(|known| known.path != root.path);
        if asked.watch {
            registry.roots.push(root.clone());
        }
        Ok(discovered
            .iter()
            .map(|source| registry.register_found(source.clone()))
            .collect())
    })?;
    Ok(AsJson(Discovered {
        root: root.path,
        watch: asked.watch,
        discovered_count: discovered.len(),
        registered_count: registered.len(),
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
    _session: IgnoredSession,
}

fn list_roots(asked: RootsList, call: &ToolCall) -> Result<AsJson<Roots>> {
    let (_, roots) = load(asked.sync, call)?;
    Ok(AsJson(roots))
}

/// List the registered sources
#[derive(Deserialize, JsonSchema)]
struct SourcesList {
    #[serde(default = "yes")]
    sync: bool,
    #[serde(flatten)]
    _session: IgnoredSession,
}

fn list(asked: SourcesList, call: &ToolCall) -> Result<JsonList<Source>> {
    let (registry, _) = load(asked.sync, call)?;
    Ok(JsonList {
        result: registry.sources,
    })
}

#[derive(Serialize, JsonSchema)]
pub struct Roots {
    watch_roots: Vec<SourceRoot>,
    sync: Option<Synced>,
}

#[derive(Serialize, JsonSchema)]
struct Synced {
    registered_count: usize,
    errors: Vec<String>,
}

/// With `sync`, the new sources under the roots are registered first.
pub fn load(sync: bool, call: &ToolCall) -> Result<(Registry, Roots)> {
    let mut registry = Registry::load(call.store())?;
    let watch_roots = [&registry.roots[..], &call.state.rag.roots].concat();
    if !sync {
        return Ok((
            registry,
            Roots {
                watch_roots,
                sync: None,
            },
        ));
    }
    let mut new = Vec::new();
    let mut errors = Vec::new();
    for root in &watch_roots {
        match discover_if_allowed(root, call) {
            Ok(sources) => new.extend(sources),
            Err(failure) => errors.push(failure.message),
        }
    }
    new.retain(|source| registry.at_path(&source.path).is_none());
    let registered_count = new.len();
    if registered_count > 0 {
        registry = Registry::change(call.store(), |registry| {
            for source in new {
                registry.register_found(source);
            }
            Ok(registry.clone())
        })?;
    }
    Ok((
        registry,
        Roots {
            watch_roots,
            sync: Some(Synced {
                registered_count,
                errors,
            }),
        },
    ))
}

/// A server with other limits may have registered the root.
fn discover_if_allowed(root: &SourceRoot, call: &ToolCall) -> Result<Vec<Source>> {
    InputPath::new(&root.path).allowed(call)?;
    discover(root, call.state.rag.depth)
}
