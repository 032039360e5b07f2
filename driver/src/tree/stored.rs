//! The `ui_snapshots` tools: questions to a stored tree, and actions on its nodes.

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::shape::{Format, Keys, Summary, Written};
use super::shelf::StoredTree;
use crate::actions::buttons::{ClickButton, Pressed};
use crate::actions::fields::{FieldInfo, FieldName, Info};
use crate::actions::objects::{ActivateField, FieldActivated, FocusObject, Focused, Selector};
use crate::actions::{Found, contains, duration, number};
use crate::is_false;
use crate::session::{Action, Session, Shelf};
use crate::shown::node::Shown;

pub const GROUP: &str = "ui_snapshots";
const MAX_FOUND: usize = 500;
const MAX_DEPTH: usize = 10;

/// A question that needs no client.
pub trait Question: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &'static str;
    type Output: Serialize + JsonSchema;

    fn run(self, shelf: &Shelf) -> Result<Self::Output>;
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TreeName {
    pub resource_uri: String,
    pub snapshot_id: String,
}

/// With neither, the root.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Address {
    pub path: String,
    /// As in /0/3
    pub index_path: String,
}

#[derive(Serialize, JsonSchema)]
pub struct FromTree<T> {
    pub found: bool,
    #[serde(flatten)]
    pub result: Option<T>,
    #[serde(flatten)]
    pub tree: TreeName,
    #[serde(skip_serializing_if = "is_false")]
    pub rehearsal: bool,
}

impl TreeName {
    fn load(&self, shelf: &Shelf) -> Result<StoredTree> {
        shelf.get(&self.resource_uri, &self.snapshot_id)
    }
}

impl StoredTree {
    fn node(&self, address: &Address) -> Option<&Shown> {
        let index_path = format!("/{}", address.index_path.trim_matches('/'));
        let is_by_path = address.index_path.is_empty() && !address.path.is_empty();
        self.payload.descendants().find(|node| {
            if is_by_path {
                node.path == address.path.trim_matches('/')
            } else {
                node.index_path == index_path
            }
        })
    }

    fn answer<T>(&self, found: bool, result: Option<T>) -> FromTree<T> {
        let tree = TreeName {
            resource_uri: self.receipt.resource_uri.clone(),
            snapshot_id: self.receipt.snapshot_id.clone(),
        };
        FromTree {
            found,
            result,
            tree,
            rehearsal: self.rehearsal,
        }
    }
}

pub(super) fn navigation() -> String {
    "navigation".to_owned()
}

fn diagnostic() -> String {
    "diagnostic".to_owned()
}

/// Find nodes in a stored tree
#[derive(Deserialize, JsonSchema)]
pub struct ResourceSearch {
    #[serde(flatten)]
    pub tree: TreeName,
    #[serde(flatten)]
    pub filter: Selector,
    /// A part of its type, name, title, value or path
    #[serde(default)]
    pub text: String,
    #[serde(default = "navigation")]
    pub fields: String,
    #[serde(default = "number::<20>")]
    pub limit: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Matches {
    pub count: usize,
    /// Of those beyond `limit` too.
    pub total: usize,
    pub objects: Vec<Shown>,
    pub filter: Selector,
    pub summary: Summary,
}

impl Question for ResourceSearch {
    const NAME: &str = "ui_tree_resource_search";
    type Output = FromTree<Matches>;

    fn run(self, shelf: &Shelf) -> Result<Self::Output> {
        let keys = Keys::parse(&self.fields, "navigation")?;
        let tree = self.tree.load(shelf)?;
        let fits = |node: &&Shown| {
            let texts = [
                &node.of,
                &node.name,
                &node.title,
                &node.data_path,
                &node.rag_type,
                &node.form_name,
            ]
            .into_iter()
            .chain(&node.data);
            self.filter.fits(
                &node.name,
                &node.title,
                &[&node.of, node.object_type().english(), &node.kind],
            ) && !node.of.is_empty()
                && texts.into_iter().any(|text| contains(text, &self.text))
        };
        let found = || tree.payload.descendants().filter(fits);
        let mut objects: Vec<_> = found()
            .take(self.limit.clamp(1, MAX_FOUND))
            .map(Shown::without_children)
            .collect();
        for node in &mut objects {
            keys.apply(node);
        }
        let matches = Matches {
            count: objects.len(),
            total: found().count(),
            objects,
            filter: self.filter.clone(),
            summary: tree.summary.clone(),
        };
        Ok(tree.answer(matches.count > 0, Some(matches)))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Part {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<Shown>,
    #[serde(flatten)]
    pub written: Option<Written>,
    #[serde(flatten)]
    pub address: Address,
}

fn cut(node: &mut Shown, depth: usize) {
    if depth == 0 {
        let omitted = std::mem::take(&mut node.children).len();
        node.children_omitted_count = (omitted > 0).then_some(omitted);
    }
    for child in &mut node.children {
        // It repeats all the labels above it.
        child.path.clear();
        cut(child, depth - 1);
    }
}

fn part(
    tree: &StoredTree,
    address: &Address,
    keys: &Keys,
    depth: usize,
    format: Format,
) -> Result<FromTree<Part>> {
    let Some(mut node) = tree.node(address).cloned() else {
        return Ok(tree.answer(false, None));
    };
    let address = Address {
        path: std::mem::take(&mut node.path),
        index_path: node.index_path.clone(),
    };
    cut(&mut node, depth);
    keys.apply(&mut node);
    let written = (format != Format::Json)
        .then(|| format.write(std::slice::from_ref(&node)))
        .transpose()?;
    Ok(tree.answer(
        true,
        Some(Part {
            node: written.is_none().then_some(node),
            written,
            address,
        }),
    ))
}

/// Give one node of a stored tree, with all that is in it
#[derive(Deserialize, JsonSchema)]
pub struct ResourceGetNode {
    #[serde(flatten)]
    pub tree: TreeName,
    #[serde(flatten)]
    pub address: Address,
    #[serde(default = "diagnostic")]
    pub fields: String,
}

impl Question for ResourceGetNode {
    const NAME: &str = "ui_tree_resource_get_node";
    type Output = FromTree<Part>;

    fn run(self, shelf: &Shelf) -> Result<Self::Output> {
        part(
            &self.tree.load(shelf)?,
            &self.address,
            &Keys::parse(&self.fields, "diagnostic")?,
            usize::MAX,
            Format::Json,
        )
    }
}

/// Give one node of a stored tree, down to a depth
#[derive(Deserialize, JsonSchema)]
pub struct ResourceChildren {
    #[serde(flatten)]
    pub tree: TreeName,
    #[serde(flatten)]
    pub address: Address,
    /// Up to 10
    #[serde(default = "number::<1>")]
    pub depth: usize,
    #[serde(default = "navigation")]
    pub fields: String,
    #[serde(default)]
    pub format: Format,
}

impl Question for ResourceChildren {
    const NAME: &str = "ui_tree_resource_children";
    type Output = FromTree<Part>;

    fn run(self, shelf: &Shelf) -> Result<Self::Output> {
        part(
            &self.tree.load(shelf)?,
            &self.address,
            &Keys::parse(&self.fields, "navigation")?,
            self.depth.min(MAX_DEPTH),
            self.format,
        )
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NodeAction {
    #[default]
    Focus,
    ClickButton,
    ActivateField,
    FieldValueText,
    FieldInfo,
}

/// Act on the live element that a stored tree's node names
#[derive(Deserialize, JsonSchema)]
pub struct ResourceAction {
    #[serde(flatten)]
    pub tree: TreeName,
    #[serde(flatten)]
    pub address: Address,
    #[serde(default)]
    pub action: NodeAction,
    #[serde(default = "duration::<120>")]
    pub watchdog_timeout: u64,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Acted {
    Focused(Focused),
    Pressed(Box<Pressed>),
    Activated(FieldActivated),
    Info(Box<Found<Info>>),
    Text {
        found: bool,
        value_text: Option<String>,
    },
    Missing {
        found: bool,
        reason: &'static str,
    },
}

impl Action for ResourceAction {
    const NAME: &str = "ui_tree_resource_action";
    const GROUP: &str = GROUP;
    const ACTS: bool = true;
    type Output = Acted;

    fn run(self, session: &mut Session) -> Result<Acted> {
        let no_shelf = || Failure::new(Code::Store, "this session has no folder for trees");
        let tree = self
            .tree
            .load(session.settings.shelf.as_ref().ok_or_else(no_shelf)?)?;
        let Some(node) = tree
            .node(&self.address)
            .filter(|node| !node.name.is_empty())
        else {
            return Ok(Acted::Missing {
                found: false,
                reason: "node_not_found",
            });
        };
        // Another form may well have an element of the same name.
        let is_above = |form: &&Shown| {
            !form.form_name.is_empty()
                && node
                    .index_path
                    .starts_with(&format!("{}/", form.index_path.trim_end_matches('/')))
        };
        let screen = session.look()?;
        if let Some(form) = tree
            .payload
            .descendants()
            .find(is_above)
            .filter(|form| form.form_name != screen.form_name() && !screen.window.home)
        {
            let message = format!(
                "the tree is of {}, which is no longer the active form; take a new one with \
                 ui_tree",
                form.form_name
            );
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        let url = &tree.payload.navigation_url;
        if !url.is_empty() && *url != screen.window.url {
            let message = format!(
                "the tree is of the window at {url}, which is no longer the active one; take a \
                 new one with ui_tree"
            );
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        let name = node.name.clone();
        let field = FieldName {
            field_name: node.name.clone(),
            search_by_title: false,
        };
        Ok(match self.action {
            NodeAction::Focus => Acted::Focused(
                FocusObject {
                    selector: Selector {
                        name,
                        ..Selector::default()
                    },
                }
                .run(session)?,
            ),
            NodeAction::ClickButton => Acted::Pressed(Box::new(
                ClickButton {
                    name,
                    search_by_title: false,
                    watchdog_timeout: self.watchdog_timeout,
                }
                .run(session)?,
            )),
            NodeAction::ActivateField => Acted::Activated(ActivateField { field }.run(session)?),
            NodeAction::FieldInfo => Acted::Info(Box::new(FieldInfo { field }.run(session)?)),
            NodeAction::FieldValueText => {
                let info = FieldInfo { field }.run(session)?;
                Acted::Text {
                    found: info.found,
                    value_text: info.result.and_then(|info| info.data_text),
                }
            }
        })
    }
}
