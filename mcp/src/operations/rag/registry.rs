//! What Answer42's tools need and a store does not have: sources by name, and snapshots that are
//! defined before they are built.

use std::path::Path;

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Layer, LayerRole};
use onecarta_indexer::read::{Format, Location, sources_at};
use onecarta_indexer::{Error, display_path};
use onecarta_query::store_file::StoreFile;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::state::SourceRoot;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Registry {
    pub sources: Vec<Source>,
    pub roots: Vec<SourceRoot>,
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
        let format = if location.format == Format::Edt {
            "edt"
        } else {
            "designer_xml"
        };
        Source {
            id: 0,
            name,
            path: display_path(&location.root),
            kind: kind.to_owned(),
            format: format.to_owned(),
        }
    }
}

/// The sources up to `depth` folders below the root.
pub fn discover(root: &SourceRoot, depth: usize) -> Result<Vec<Source>> {
    let top = Path::new(&root.path).canonicalize().unwrap_or_default();
    let depth = if root.recursive { depth } else { 1 };
    let all = match sources_at(Path::new(&root.path)) {
        Err(Error::NoSource { .. }) => Vec::new(),
        found => found?,
    };
    let mut near = Vec::new();
    for (location, layer) in &all {
        // An EDT project's root is its `src`, one folder further down.
        let most = depth + usize::from(location.format == Format::Edt);
        if location
            .root
            .strip_prefix(&top)
            .is_ok_and(|below| below.components().count() <= most)
        {
            near.push(Source::found(
                root.prefix.clone() + &layer.name,
                location,
                layer,
            ));
        }
    }
    Ok(near)
}

impl StoreFile for Registry {
    const NAME: &str = "rag.json";
    const FORMAT: u32 = 1;
}

impl Registry {
    pub fn source(&self, name: &str) -> Result<&Source> {
        self.sources
            .iter()
            .find(|source| same(&source.name, name))
            .ok_or_else(|| {
                Failure::new(
                    Code::NotFound,
                    format!("there is no source {name}; rag_source_add registers one"),
                )
                .suggesting(
                    self.sources
                        .iter()
                        .map(|source| source.name.clone())
                        .collect(),
                )
            })
    }

    /// Replaces the source of that name, if there is one.
    pub fn register(&mut self, mut source: Source) -> Source {
        if let Some(position) = self
            .sources
            .iter()
            .position(|known| same(&known.name, &source.name))
        {
            source.id = position + 1;
            self.sources[position] = source.clone();
        } else {
            source.id = self.sources.len() + 1;
            self.sources.push(source.clone());
        }
        source
    }

    /// A source that was found keeps the name that it has, and never takes another's.
    pub fn register_found(&mut self, mut found: Source) -> Source {
        if let Some(known) = self.at_path(&found.path) {
            return known.clone();
        }
        let plain_name = found.name.clone();
        let mut number = 1;
        while self.source(&found.name).is_ok() {
            number += 1;
            found.name = format!("{plain_name}-{number}");
        }
        self.register(found)
    }

    pub fn at_path(&self, path: &str) -> Option<&Source> {
        self.sources.iter().find(|known| known.path == path)
    }

    pub fn definition(&self, name: &str) -> Option<&Definition> {
        self.snapshots.iter().find(|known| same(&known.name, name))
    }

    /// Replaces the definition of that name, if there is one. Gives its id.
    pub fn define(&mut self, definition: Definition) -> usize {
        if let Some(position) = self
            .snapshots
            .iter()
            .position(|known| same(&known.name, &definition.name))
        {
            self.snapshots[position] = definition;
            return position + 1;
        }
        self.snapshots.push(definition);
        self.snapshots.len()
    }
}
