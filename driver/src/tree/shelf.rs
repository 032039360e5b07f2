//! The folder of one account's stored trees. They outlive their session.

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shape::Summary;
pub(crate) use crate::session::Shelf;
use crate::shown::node::Shown;

pub const URI_START: &str = "onecarta://ui-tree/";
const ANSWER42_URI_START: &str = "answer42://ui-tree/";
const KIND: &str = "onecarta.ui_tree.snapshot";
const VERSION: u32 = 1;
const KEPT_TREES: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Receipt {
    pub resource_uri: String,
    pub snapshot_id: String,
    pub session_id: String,
    pub path: String,
    /// Seconds since 1970.
    pub saved_at: u64,
}

#[derive(Serialize, Deserialize)]
pub struct StoredTree {
    kind: String,
    version: u32,
    #[serde(flatten)]
    pub receipt: Receipt,
    pub rehearsal: bool,
    pub summary: Summary,
    /// With every key that was read. A flat result is the children of an empty root.
    pub payload: Shown,
}

/// Gives each node its addresses.
fn address(node: &mut Shown, above: &str, index_path: String) {
    let label = [&node.of, &node.name, &node.title]
        .into_iter()
        .filter(|part| !part.is_empty())
        .map(|part| part.replace('/', "\u{2215}"));
    node.path = [above, &label.collect::<Vec<_>>().join(" ")]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("/");
    for (at, child) in node.children.iter_mut().enumerate() {
        address(
            child,
            &node.path,
            format!("{}/{at}", index_path.trim_end_matches('/')),
        );
    }
    node.index_path = index_path;
}

impl Shelf {
    /// The oldest trees make room.
    pub(super) fn put(
        &self,
        mut nodes: Vec<Shown>,
        is_flat: bool,
        summary: &Summary,
        rehearsal: bool,
    ) -> Result<Receipt> {
        let id = uuid::Uuid::new_v4().simple().to_string();
        let file = self.folder.join(format!("{id}.json"));
        let label: String = self
            .session_id
            .chars()
            .map(|letter| {
                if letter.is_ascii_alphanumeric() || "-_".contains(letter) {
                    letter
                } else {
                    '_'
                }
            })
            .collect();
        let receipt = Receipt {
            resource_uri: format!("{URI_START}{label}/{id}"),
            snapshot_id: id,
            session_id: self.session_id.clone(),
            path: display_path(&file),
            saved_at: std::time::UNIX_EPOCH
                .elapsed()
                .map_or(0, |time| time.as_secs()),
        };
        let root = if is_flat { None } else { nodes.pop() };
        let payload = root.unwrap_or(Shown {
            children: nodes,
            ..Shown::default()
        });
        let tree = StoredTree {
            kind: KIND.to_owned(),
            version: VERSION,
            receipt,
            rehearsal,
            summary: summary.clone(),
            payload,
        };
        let write = || -> std::io::Result<()> {
            std::fs::create_dir_all(&self.folder)?;
            std::fs::write(&file, serde_json::to_vec(&tree)?)?;
            let mut all: Vec<_> = self
                .folder
                .read_dir()?
                .flatten()
                .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
                .collect();
            all.sort();
            for (_, old) in all.iter().rev().skip(KEPT_TREES) {
                let _ = std::fs::remove_file(old);
            }
            Ok(())
        };
        write().map_err(|error| {
            Failure::new(
                Code::Store,
                format!(
                    "cannot write {}: {error}; use delivery: inline",
                    file.display()
                ),
            )
        })?;
        Ok(tree.receipt)
    }

    /// The file's text, by the tree's URI or by its id.
    pub fn text(&self, uri: &str, id: &str) -> Result<String> {
        let in_uri = [URI_START, ANSWER42_URI_START]
            .iter()
            .find_map(|start| uri.strip_prefix(start)?.rsplit('/').next());
        let id = if uri.is_empty() {
            id
        } else {
            in_uri.unwrap_or_default()
        };
        if id.len() != 32 || !id.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give the resource_uri or the snapshot_id that ui_tree returned with delivery: \
                 resource",
            ));
        }
        let file = self
            .folder
            .join(format!("{}.json", id.to_ascii_lowercase()));
        std::fs::read_to_string(file).map_err(|error| {
            if error.kind() == std::io::ErrorKind::NotFound {
                let message =
                    format!("there is no stored tree {id}; the last {KEPT_TREES} are kept");
                return Failure::new(Code::NotFound, message);
            }
            Failure::of_file(
                &error,
                format!("the stored tree {id} cannot be read: {error}"),
            )
        })
    }

    pub(super) fn get(&self, uri: &str, id: &str) -> Result<StoredTree> {
        let unreadable = |cause: String| {
            Failure::new(
                Code::Store,
                format!("the stored tree cannot be read ({cause}); store it again with ui_tree"),
            )
        };
        let mut tree: StoredTree = serde_json::from_str(&self.text(uri, id)?)
            .map_err(|error| unreadable(error.to_string()))?;
        if tree.version > VERSION {
            return Err(unreadable("a later release wrote it".to_owned()));
        }
        address(&mut tree.payload, "", "/".to_owned());
        Ok(tree)
    }
}
