//! Two stored trees compared. Nodes are paired by what they are, so one that is inserted disturbs
//! no other.

use onecarta_query::Result;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shape::Keys;
use super::stored::{Question, navigation};
use crate::actions::number;
use crate::is_false;
use crate::session::Shelf;
use crate::shown::node::Shown;

/// Compare two stored trees
#[derive(Deserialize, JsonSchema)]
pub struct UiTreeDiff {
    #[serde(default)]
    pub before_resource_uri: String,
    #[serde(default)]
    pub after_resource_uri: String,
    #[serde(default)]
    pub before_snapshot_id: String,
    #[serde(default)]
    pub after_snapshot_id: String,
    /// The keys to compare; data has the values
    #[serde(default = "navigation")]
    pub fields: String,
    #[serde(default = "number::<50>")]
    pub limit: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct TreeDiff {
    pub counts: Counts,
    pub added: Vec<Shown>,
    pub removed: Vec<Shown>,
    pub changed: Vec<Change>,
    pub limit: usize,
    pub before_resource_uri: String,
    pub after_resource_uri: String,
    pub before_snapshot_id: String,
    pub after_snapshot_id: String,
    #[serde(skip_serializing_if = "is_false")]
    pub rehearsal: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Counts {
    pub before: usize,
    pub after: usize,
    pub added: usize,
    pub removed: usize,
    pub changed: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Change {
    /// In the later tree.
    pub index_path: String,
    pub before: Shown,
    pub after: Shown,
    /// It is in another parent.
    #[serde(skip_serializing_if = "is_false")]
    pub moved: bool,
}

/// Its form, its type, its name, and how many such came before it.
type Identity<'t> = (&'t str, &'t str, &'t str, usize);

/// Each node with its identity and its parent's name.
fn identified(root: &Shown) -> Vec<(Identity<'_>, &str, &Shown)> {
    let mut pending = vec![(root, "", "")];
    let mut all = Vec::new();
    let mut seen = FxHashMap::default();
    while let Some((node, form, parent)) = pending.pop() {
        let form = if node.form_name.is_empty() {
            form
        } else {
            &node.form_name
        };
        let count: &mut usize = seen.entry((form, &node.of, &node.name)).or_default();
        if !node.of.is_empty() {
            all.push(((form, &*node.of, &*node.name, *count), parent, node));
        }
        *count += 1;
        pending.extend(
            node.children
                .iter()
                .rev()
                .map(|child| (child, form, &*node.name)),
        );
    }
    all
}

impl Question for UiTreeDiff {
    const NAME: &str = "ui_tree_diff";
    type Output = TreeDiff;

    fn run(self, shelf: &Shelf) -> Result<TreeDiff> {
        let keys = Keys::parse(&self.fields, "navigation")?;
        let before = shelf.get(&self.before_resource_uri, &self.before_snapshot_id)?;
        let after = shelf.get(&self.after_resource_uri, &self.after_snapshot_id)?;
        let plain = |node: &Shown| {
            let mut node = Shown {
                path: String::new(),
                index_path: String::new(),
                ..node.without_children()
            };
            node.compact();
            keys.apply(&mut node);
            node
        };
        let addressed = |node: &Shown| Shown {
            index_path: node.index_path.clone(),
            ..plain(node)
        };
        let old = identified(&before.payload);
        let new = identified(&after.payload);
        let mut unpaired: FxHashMap<_, _> = old
            .iter()
            .map(|(identity, parent, node)| (*identity, (*parent, *node)))
            .collect();
        let mut added = Vec::new();
        let mut changed = Vec::new();
        for (identity, parent, node) in &new {
            match unpaired.remove(identity) {
                None => added.push(addressed(node)),
                Some((old_parent, was)) if old_parent != *parent || plain(was) != plain(node) => {
                    changed.push(Change {
                        index_path: node.index_path.clone(),
                        before: plain(was),
                        after: plain(node),
                        moved: old_parent != *parent,
                    });
                }
                Some(_) => {}
            }
        }
        let mut removed: Vec<_> = old
            .iter()
            .filter(|(identity, ..)| unpaired.contains_key(identity))
            .map(|(.., node)| addressed(node))
            .collect();
        let counts = Counts {
            before: old.len(),
            after: new.len(),
            added: added.len(),
            removed: removed.len(),
            changed: changed.len(),
        };
        for nodes in [&mut added, &mut removed] {
            nodes.truncate(self.limit);
        }
        changed.truncate(self.limit);
        Ok(TreeDiff {
            counts,
            added,
            removed,
            changed,
            limit: self.limit,
            rehearsal: before.rehearsal || after.rehearsal,
            before_resource_uri: before.receipt.resource_uri,
            after_resource_uri: after.receipt.resource_uri,
            before_snapshot_id: before.receipt.snapshot_id,
            after_snapshot_id: after.receipt.snapshot_id,
        })
    }
}
