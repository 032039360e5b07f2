//! What Answer42's tools need and a store does not have: sources by name, and snapshots that are defined before they are built.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use onecarta_indexer::display_path;
use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Layer, LayerRole};
use onecarta_indexer::read::{Format, Location, sources_at};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ledger;
use crate::server::lock;
use crate::server::options::{Serve, is_variable_off};

pub struct Rag {
    /// From the server's flags.
    pub roots: Vec<Root>,
    pub depth: usize,
    /// For each account, the snapshot that it last defined or built.
    bound: Mutex<HashMap<String, String>>,
}

impl Rag {
    pub fn new(options: &Serve) -> Rag {
        let recursive = !options.rag_source_no_recursive && !is_variable_off("ONEC_MCP_RAG_SOURCE_RECURSIVE");
        let listed = std::env::var("ONEC_MCP_RAG_SOURCE_DIRS").unwrap_or_default();
        let listed = listed.split(';').flat_map(std::env::split_paths).filter(|path| !path.as_os_str().is_empty());
        let root = |path: PathBuf| Root { path: display_path(&path), prefix: options.rag_source_prefix.clone(), recursive };
        Rag {
            roots: options.rag_source_dir.iter().cloned().chain(listed).map(root).collect(),
            depth: options.rag_source_max_depth,
            bound: Mutex::default(),
        }
    }

    pub fn bind(&self, account: &str, snapshot: &str) {
        lock(&self.bound).insert(account.to_owned(), snapshot.to_owned());
    }

    pub fn bound(&self, account: &str) -> Option<String> {
        lock(&self.bound).get(account).cloned()
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Registry {
    pub sources: Vec<Source>,
    pub roots: Vec<Root>,
    pub snapshots: Vec<Definition>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    pub id: usize,
    pub name: String,
    pub path: String,
    pub kind: String,
    pub format: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Root {
    pub path: String,
    pub prefix: String,
    pub recursive: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    pub name: String,
    /// In seconds since 1970.
    pub created: u64,
    /// The sources' names, the main one first.
    pub sources: Vec<String>,
}

impl Source {
    /// Not yet registered, so without an id.
    pub fn found(name: String, location: &Location, layer: &Layer) -> Source {
        let kind = match layer.role {
            LayerRole::Base => "base",
            LayerRole::Extension(_) => "extension",
            LayerRole::External => "standalone",
        };
        let format = if location.format == Format::Edt { "edt" } else { "designer_xml" };
        Source { id: 0, name, path: display_path(&location.root), kind: kind.to_owned(), format: format.to_owned() }
    }
}

impl Root {
    pub fn discover(&self, depth: usize) -> Result<Vec<Source>> {
        let top = Path::new(&self.path).canonicalize().unwrap_or_default();
        // An EDT project's root is its `src`, one folder further down.
        let is_near = |location: &Location| {
            let most = if self.recursive { depth } else { 1 } + usize::from(location.format == Format::Edt);
            location.root.strip_prefix(&top).is_ok_and(|below| below.components().count() <= most)
        };
        let found = match sources_at(Path::new(&self.path)) {
            Err(onecarta_indexer::Error::NoSource { .. }) => Vec::new(),
            found => found?,
        };
        Ok(found
            .iter()
            .filter(|(location, _)| is_near(location))
            .map(|(location, layer)| Source::found(self.prefix.clone() + &layer.name, location, layer))
            .collect())
    }
}

impl ledger::Ledger for Registry {
    const FILE: &str = "rag.json";
    const FORMAT: u32 = 1;
}

impl Registry {
    pub fn source(&self, name: &str) -> Result<&Source> {
        self.sources.iter().find(|source| same(&source.name, name)).ok_or_else(|| {
            Failure::new(Code::NotFound, format!("there is no source {name}; rag_source_add registers one"))
                .suggesting(self.sources.iter().map(|source| source.name.clone()).collect())
        })
    }

    /// Replaces the source of that name, if there is one.
    pub fn register(&mut self, source: Source) -> Source {
        let at = self.sources.iter().position(|known| same(&known.name, &source.name)).unwrap_or(self.sources.len());
        let source = Source { id: at + 1, ..source };
        self.sources.splice(at..(at + 1).min(self.sources.len()), [source.clone()]);
        source
    }

    /// A source that was found keeps the name that it has, and never takes another's.
    pub fn register_found(&mut self, mut found: Source) -> Source {
        if let Some(known) = self.sources.iter().find(|known| known.path == found.path) {
            return known.clone();
        }
        let mut names = std::iter::once(found.name.clone()).chain((2..).map(|number| format!("{}-{number}", found.name)));
        found.name = names.find(|name| self.source(name).is_err()).unwrap_or_default();
        self.register(found)
    }
}
