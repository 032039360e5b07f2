//! What the server keeps for Answer42's `rag_` tools.

use std::collections::HashMap;
use std::sync::Mutex;

use onecarta_indexer::display_path;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::options::{ServeOptions, is_variable_off};
use super::threads::lock;

pub struct Rag {
    /// From the server's flags.
    pub roots: Vec<SourceRoot>,
    /// How many folders below a root a source may be.
    pub depth: usize,
    /// For each account, the snapshot that it last defined or built.
    bound: Mutex<HashMap<String, String>>,
}

/// A folder in which sources are looked for.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SourceRoot {
    pub path: String,
    pub prefix: String,
    pub recursive: bool,
}

impl Rag {
    pub fn new(options: &ServeOptions) -> Rag {
        let recursive =
            !options.rag_source_no_recursive && !is_variable_off("ONEC_MCP_RAG_SOURCE_RECURSIVE");
        let mut folders = options.rag_source_dir.clone();
        for list in std::env::var("ONEC_MCP_RAG_SOURCE_DIRS")
            .unwrap_or_default()
            .split(';')
        {
            folders.extend(std::env::split_paths(list).filter(|path| !path.as_os_str().is_empty()));
        }
        let mut roots = Vec::new();
        for folder in folders {
            let prefix = options.rag_source_prefix.clone();
            roots.push(SourceRoot {
                path: display_path(&folder),
                prefix,
                recursive,
            });
        }
        Rag {
            roots,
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
