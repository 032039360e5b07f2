//! `ui_tree`: the active window's elements, matched to the snapshot.

mod diff;
mod shape;
mod shelf;
pub mod stored;

use std::time::Instant;

use onecarta_indexer::model::name::{nearest, same};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::diff::{TreeDiff, UiTreeDiff};
use self::shape::{Format, GroupMode, Keys, Summary, Written, estimated_tokens};
pub use self::shelf::URI_START;
use crate::actions::objects::Selector;
use crate::seam::ObjectType;
pub use crate::session::Shelf;
use crate::session::{Action, Session};
pub use crate::shown::node::{Facts, Shown};
use crate::shown::read::{Reading, read};

const MAX_PREVIEW_NODES: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Profile {
    #[default]
    Navigation,
    Diagnostic,
    Data,
    Full,
    NoCommandPanels,
    CommandPanels,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Panels {
    #[default]
    Auto,
    #[serde(alias = "full", alias = "with", alias = "all")]
    Include,
    #[serde(alias = "without", alias = "none", alias = "off", alias = "no")]
    Exclude,
    Only,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    #[default]
    Auto,
    Inline,
    Resource,
}

/// Yes, no, or as the profile has it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "true, false or \"auto\"")]
pub enum Switch {
    Flag(bool),
    Word(String),
}

impl Switch {
    fn value(&self) -> Result<Option<bool>> {
        match self {
            Switch::Flag(flag) => Ok(Some(*flag)),
            Switch::Word(word) => match &*word.trim().to_lowercase() {
                "" | "auto" | "default" | "profile" => Ok(None),
                "true" | "1" | "yes" | "on" | "enable" | "enabled" => Ok(Some(true)),
                "false" | "0" | "no" | "off" | "disable" | "disabled" | "none" => Ok(Some(false)),
                _ => Err(Failure::new(
                    Code::InvalidArgument,
                    "argument `include_rag_types`: give true, false or \"auto\"",
                )),
            },
        }
    }
}

/// Give the active window's elements; with name, title or type, only those that fit, as a flat list
///
/// Use it before you act on a form; narrow a large one. Example: `{"parent_name": "ГруппаШапка"}`
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct UiTree {
    /// diagnostic adds command bars and the snapshot's types; data adds the values too
    pub profile: Profile,
    /// Add each element's type, binding and choices from the snapshot
    pub include_rag_types: Switch,
    pub include_hidden: bool,
    pub include_data: bool,
    pub include_command_panels: Option<bool>,
    pub command_panels: Panels,
    pub compact: Option<bool>,
    /// Only what is in this element
    pub parent_name: String,
    #[serde(flatten)]
    pub filter: Selector,
    /// minimal, navigation, diagnostic, data, full, or keys with commas between them
    pub fields: String,
    pub group_mode: GroupMode,
    /// outline takes the fewest tokens
    pub format: Format,
    /// Another snapshot than the session's
    pub rag_snapshot: String,
    /// resource stores the tree for the ui_snapshots tools; auto does so with a very large one
    pub delivery: Delivery,
    pub preview_max_nodes: usize,
    pub include_timings: bool,
}

impl Default for UiTree {
    fn default() -> UiTree {
        UiTree {
            profile: Profile::default(),
            include_rag_types: Switch::Word("auto".to_owned()),
            include_hidden: false,
            include_data: false,
            include_command_panels: None,
            command_panels: Panels::default(),
            compact: None,
            parent_name: String::new(),
            filter: Selector::default(),
            fields: "auto".to_owned(),
            group_mode: GroupMode::default(),
            format: Format::default(),
            rag_snapshot: String::new(),
            delivery: Delivery::default(),
            preview_max_nodes: 40,
            include_timings: false,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Tree {
    #[serde(flatten)]
    pub body: Body,
    #[serde(flatten)]
    pub about: Option<About>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Body {
    Nested(Box<Shown>),
    Flat {
        found: bool,
        count: usize,
        objects: Vec<Shown>,
        filter: Selector,
        flat: bool,
        method: &'static str,
        command_panels: Panels,
    },
    Written(Written),
    Stored(Box<Stored>),
    Missing {
        found: bool,
        reason: &'static str,
        suggestions: Vec<String>,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct About {
    pub profile: Profile,
    pub fields: String,
    pub tree_summary: Summary,
    pub metrics: Metrics,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rag_diagnostic: Option<RagDiagnostic>,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Default, Serialize, JsonSchema)]
pub struct Metrics {
    pub nodes_serialized: usize,
    pub nodes_visited: usize,
    pub objects_count: usize,
    pub json_bytes: usize,
    pub estimated_tokens: usize,
    pub bridge_ms: Option<u64>,
    pub format_ms: Option<u64>,
}

/// Present if types were asked for, and there are none to give.
#[derive(Serialize, JsonSchema)]
pub struct RagDiagnostic {
    pub rag_enabled: bool,
    pub diagnostics: [&'static str; 1],
}

#[derive(Serialize, JsonSchema)]
pub struct Stored {
    pub delivery: Delivery,
    pub delivery_requested: Delivery,
    pub delivery_reason: &'static str,
    pub auto_threshold_tokens: usize,
    #[serde(flatten)]
    pub receipt: shelf::Receipt,
    pub summary: Summary,
    pub json_bytes: usize,
    pub preview: Preview,
    pub usage: &'static str,
}

#[derive(Serialize, JsonSchema)]
pub struct Preview {
    #[serde(flatten)]
    pub written: Written,
    pub nodes_count: usize,
    pub truncated: bool,
}

/// The first so many nodes, in document order.
fn first_nodes(nodes: &[Shown], left: &mut usize) -> Vec<Shown> {
    let take = |node: &Shown| {
        *left = left.checked_sub(1)?;
        Some(Shown {
            children: first_nodes(&node.children, left),
            ..node.without_children()
        })
    };
    nodes.iter().map_while(take).collect()
}

impl UiTree {
    fn panels(&self) -> Panels {
        match (
            self.command_panels,
            self.include_command_panels,
            self.profile,
        ) {
            (Panels::Auto, Some(true), _)
            | (Panels::Auto, None, Profile::Diagnostic | Profile::Data | Profile::Full) => {
                Panels::Include
            }
            (Panels::Auto, None, Profile::CommandPanels) => Panels::Only,
            // A search for a button would else find none.
            (Panels::Auto, None, Profile::Navigation)
                if !self.filter.is_empty() || !self.parent_name.is_empty() =>
            {
                Panels::Include
            }
            (Panels::Auto, ..) => Panels::Exclude,
            (panels, ..) => panels,
        }
    }

    fn preset(&self) -> &'static str {
        match self.profile {
            Profile::Diagnostic => "diagnostic",
            Profile::Data => "data",
            Profile::Full => "full",
            _ => "navigation",
        }
    }

    /// The nodes of a flat result; `None` for a nested one.
    fn flat(&self, root: &Shown) -> Option<Vec<Shown>> {
        let fits = |node: &&Shown| {
            self.filter.fits(
                &node.name,
                &node.title,
                &[&node.of, node.object_type().english(), &node.kind],
            )
        };
        let nodes: Vec<&Shown> = match self.panels() {
            Panels::Only => {
                let bars = root.descendants().filter(|node| node.kind == "CommandBar");
                let mut seen = rustc_hash::FxHashSet::default();
                bars.flat_map(Shown::descendants)
                    .filter(|node| seen.insert((&node.of, &node.name, &node.title)))
                    .collect()
            }
            _ if self.filter.is_empty() => return None,
            _ => root.descendants().collect(),
        };
        Some(
            nodes
                .into_iter()
                .filter(fits)
                .map(Shown::without_children)
                .collect(),
        )
    }
}

impl Action for UiTree {
    const NAME: &str = "ui_tree";
    type Output = Tree;

    fn run(self, session: &mut Session) -> Result<Tree> {
        let keys = Keys::parse(&self.fields, self.preset())?;
        let asked_types = self.include_rag_types.value()?;
        let is_detailed = self.preset() != "navigation";
        let reading = Reading {
            hidden: self.include_hidden,
            data: self.include_data
                || matches!(self.profile, Profile::Data | Profile::Full)
                || keys.has("data"),
            bars: self.panels() != Panels::Exclude,
            types: asked_types
                .unwrap_or(is_detailed || keys.has("rag_type") || keys.has("metadata")),
        };
        let keys = keys
            .with(if asked_types == Some(true) {
                &["rag_type", "metadata"]
            } else {
                &[]
            })
            .with(if self.include_data { &["data"] } else { &[] });
        let mut other = Some(&self.rag_snapshot)
            .filter(|name| !name.is_empty())
            .map(|name| session.turn.caller.knowledge(name))
            .transpose()?;

        let started = Instant::now();
        let screen = session.look()?;
        let mut root = read(session, &screen, reading, other.as_mut())?;
        let read_time = started.elapsed();
        let nodes_visited = root.descendants().count();
        let knowledge = other.as_mut().unwrap_or(&mut session.knowledge);
        let is_unknown = reading.types
            && screen.form_name().contains('.')
            && knowledge.form(screen.form_name())?.is_none();
        let rag_enabled = knowledge.snapshot().is_some();
        let rag_diagnostic = is_unknown.then_some(RagDiagnostic {
            rag_enabled,
            diagnostics: [if rag_enabled {
                "form_not_in_snapshot"
            } else {
                "snapshot_not_specified"
            }],
        });
        if !self.parent_name.is_empty() {
            let Some(parent) = root
                .descendants()
                .find(|node| same(&node.name, &self.parent_name))
            else {
                let containers = root.descendants().filter(|node| {
                    matches!(node.object_type(), ObjectType::Group | ObjectType::Table)
                });
                let suggestions = nearest(
                    &self.parent_name,
                    containers.map(|node| (&node.name, node.name.clone())),
                );
                return Ok(Tree {
                    body: Body::Missing {
                        found: false,
                        reason: "parent_not_found",
                        suggestions,
                    },
                    about: None,
                });
            };
            root = parent.clone();
        }

        let flat = self.flat(&root);
        let is_flat = flat.is_some();
        self.group_mode.apply(&mut root);
        let mut whole = flat.unwrap_or(vec![root]);
        let summary = Summary::of(&whole, is_flat, self.include_hidden);
        if self
            .compact
            .unwrap_or(session.settings.is_compact && self.profile != Profile::Full)
        {
            for node in &mut whole {
                node.for_each(&mut Shown::compact);
            }
        }
        let mut nodes = whole.clone();
        for node in &mut nodes {
            keys.apply(node);
        }
        let body = match self.format {
            Format::Json if is_flat => {
                let objects = nodes.clone();
                let filter = self.filter.clone();
                Body::Flat {
                    found: !objects.is_empty(),
                    count: objects.len(),
                    objects,
                    filter,
                    flat: true,
                    method: "walk",
                    command_panels: self.panels(),
                }
            }
            Format::Json => Body::Nested(Box::new(nodes[0].clone())),
            format => Body::Written(format.write(&nodes)?),
        };
        let json = serde_json::to_string(&body).unwrap_or_default();
        let timing =
            |time: std::time::Duration| self.include_timings.then_some(time.as_millis() as u64);
        let metrics = Metrics {
            nodes_serialized: summary.nodes_count,
            nodes_visited,
            objects_count: summary.flat_objects_count,
            json_bytes: json.len(),
            estimated_tokens: estimated_tokens(&json),
            bridge_ms: timing(read_time),
            format_ms: timing(started.elapsed() - read_time),
        };

        let most_tokens = session.settings.most_tree_tokens;
        let is_stored = self.delivery == Delivery::Resource
            || self.delivery == Delivery::Auto && metrics.estimated_tokens > most_tokens;
        let shelf = if is_stored {
            session.settings.shelf.as_ref()
        } else {
            None
        };
        let body = match shelf {
            None if self.delivery == Delivery::Resource => {
                return Err(Failure::new(
                    Code::Store,
                    "this session has no folder for trees",
                ));
            }
            None => body,
            Some(shelf) => {
                let nodes_count = self
                    .preview_max_nodes
                    .clamp(1, MAX_PREVIEW_NODES)
                    .min(summary.nodes_count);
                let written = self
                    .format
                    .write(&first_nodes(&nodes, &mut { nodes_count }))?;
                Body::Stored(Box::new(Stored {
                    delivery: Delivery::Resource,
                    delivery_requested: self.delivery,
                    delivery_reason: if self.delivery == Delivery::Resource {
                        "explicit_resource"
                    } else {
                        "auto_threshold_exceeded"
                    },
                    auto_threshold_tokens: most_tokens,
                    receipt: shelf.put(whole, is_flat, &summary, session.is_rehearsal())?,
                    preview: Preview {
                        written,
                        nodes_count,
                        truncated: nodes_count < summary.nodes_count,
                    },
                    summary: summary.clone(),
                    json_bytes: json.len(),
                    usage: "read it with ui_tree_resource_search, ui_tree_resource_children and \
                            ui_tree_diff, or as a resource",
                }))
            }
        };
        let fields = if matches!(self.fields.trim(), "" | "auto") {
            self.preset().to_owned()
        } else {
            self.fields
        };
        Ok(Tree {
            body,
            about: Some(About {
                profile: self.profile,
                fields,
                tree_summary: summary,
                metrics,
                rag_diagnostic,
            }),
        })
    }
}
