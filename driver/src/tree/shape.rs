//! Which keys and which groups a tree keeps, and the formats that it is written in.

use std::collections::BTreeMap;
use std::fmt::Write;

use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::seam::ObjectType;
use crate::shown::node::Shown;

const MINIMAL: &str = "type name title";
const NAVIGATION: &str = "kind visible available enabled read_only current";
const DIAGNOSTIC: &str = "form_name navigation_url data_path current_page_name pages \
                          hidden_children_count rag_type rag metadata";
/// Answer42's other keys, each with the one of ours that says the same.
const SYNONYMS: &[(&str, &str)] = &[
    ("current_visible", "visible"),
    ("current_available", "available"),
    ("current_read_only", "read_only"),
    ("current_page", "current_page_name"),
    ("selected", "current"),
    ("text", "data"),
    ("value", "data"),
    ("presentation", "data"),
    ("children", "type"),
];

/// The keys that nodes keep, besides those that make the structure.
#[derive(Clone, Debug)]
pub struct Keys(Vec<&'static str>);

impl Keys {
    /// A preset's name, or keys with commas between them. `auto` is the preset `usual`.
    pub fn parse(text: &str, usual: &str) -> Result<Keys> {
        let of =
            |parts: &[&'static str]| Keys(parts.iter().flat_map(|part| part.split(' ')).collect());
        let all = of(&[MINIMAL, NAVIGATION, "main home", DIAGNOSTIC, "data"]);
        Ok(match text.trim() {
            "" | "auto" => return Keys::parse(usual, "navigation"),
            "minimal" => of(&[MINIMAL]),
            "navigation" => of(&[MINIMAL, NAVIGATION, "main home"]),
            "diagnostic" => of(&[MINIMAL, NAVIGATION, "main home", DIAGNOSTIC]),
            "data" => of(&[MINIMAL, NAVIGATION, DIAGNOSTIC, "data"]),
            "full" => all,
            list => {
                let known = |key: &str| {
                    all.0.iter().copied().find(|own| *own == key).or(SYNONYMS
                        .iter()
                        .find(|(other, _)| *other == key)
                        .map(|(_, own)| *own))
                };
                let wrong = |key: &str| {
                    let message = format!(
                        "argument `fields`: there is no {key}; give minimal, navigation, \
                         diagnostic, data or full, or some of {}",
                        all.0.join(", ")
                    );
                    Failure::new(Code::InvalidArgument, message)
                };
                Keys(
                    list.split(',')
                        .map(str::trim)
                        .filter(|key| !key.is_empty())
                        .map(|key| known(key).ok_or_else(|| wrong(key)))
                        .collect::<Result<_>>()?,
                )
            }
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains(&key)
    }

    pub fn with(mut self, keys: &[&'static str]) -> Keys {
        self.0.extend(keys);
        self
    }

    pub fn apply(&self, root: &mut Shown) {
        root.for_each(&mut |node| {
            macro_rules! keep {
                ($($key:ident)*) => { $(if !self.has(stringify!($key)) { node.$key = Default::default() })* };
            }
            keep!(name title kind form_name navigation_url main home visible available enabled read_only current current_page_name);
            keep!(pages data data_path rag_type rag metadata hidden_children_count);
            if !self.has("type") {
                node.of.clear();
            }
        });
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GroupMode {
    #[default]
    Include,
    Flatten,
    FlattenLayout,
    Exclude,
    ExcludeEmpty,
    PagesOnly,
}

impl GroupMode {
    pub fn apply(self, parent: &mut Shown) {
        for mut node in std::mem::take(&mut parent.children) {
            self.apply(&mut node);
            let is_paged = matches!(&*node.kind, "Page" | "Pages");
            // The Configurator makes a title of a group's name, and its default names start with
            // the word for one.
            let is_untitled = node.title.is_empty()
                || ["Группа", "Group"]
                    .iter()
                    .any(|word| node.title.starts_with(word));
            match self {
                _ if node.object_type() != ObjectType::Group => parent.children.push(node),
                GroupMode::Exclude => {}
                GroupMode::ExcludeEmpty
                    if node.children.is_empty() && node.hidden_children_count.is_none() => {}
                GroupMode::Flatten => parent.children.append(&mut node.children),
                GroupMode::FlattenLayout if is_untitled && !is_paged => {
                    parent.children.append(&mut node.children)
                }
                GroupMode::PagesOnly if !is_paged => parent.children.append(&mut node.children),
                _ => parent.children.push(node),
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Json,
    Outline,
    #[serde(alias = "yml")]
    Yaml,
}

/// A tree as text.
#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Written {
    pub format: Format,
    pub text: Option<String>,
    pub yaml: Option<String>,
}

impl Format {
    /// JSON is not text here, so it gives an outline.
    pub fn write(self, nodes: &[Shown]) -> Result<Written> {
        if self != Format::Yaml {
            let mut text = String::new();
            for node in nodes {
                outline(node, 0, &mut text);
            }
            return Ok(Written {
                format: Format::Outline,
                text: Some(text),
                yaml: None,
            });
        }
        let yaml = if let [only] = nodes {
            serde_saphyr::to_string(only)
        } else {
            serde_saphyr::to_string(&nodes)
        };
        Ok(Written {
            format: self,
            text: None,
            yaml: Some(yaml.map_err(|error| Failure::new(Code::Internal, error.to_string()))?),
        })
    }
}

fn outline(node: &Shown, depth: usize, text: &mut String) {
    let one_line = |text: &str| text.replace(['\r', '\n'], " ");
    let head = [
        &node.of,
        if node.name.is_empty() {
            &node.form_name
        } else {
            &node.name
        },
    ]
    .map(String::as_str)
    .join(" ");
    _ = write!(text, "{}- {}", "  ".repeat(depth), head.trim());
    if !node.title.is_empty() {
        _ = write!(text, " — {}", one_line(&node.title));
    }
    let facts = node.metadata.as_deref();
    let states = [
        (node.visible, "visible"),
        (node.available, "available"),
        (node.read_only, "read_only"),
        (node.current, "current"),
    ];
    let marks = [
        (facts.is_some_and(|facts| facts.required), "required"),
        (facts.is_some_and(|facts| facts.writes), "writes"),
        (node.added_by_code, "added_by_code"),
        (node.incomplete, "incomplete"),
    ];
    let states = states.into_iter().filter_map(|(flag, word)| {
        Some(if flag? {
            word.to_owned()
        } else {
            format!("not_{word}")
        })
    });
    let flags: Vec<String> = states
        .chain(
            marks
                .into_iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, word)| word.to_owned()),
        )
        .collect();
    if !flags.is_empty() {
        _ = write!(text, " [{}]", flags.join(", "));
    }
    let choices = facts
        .map(|facts| facts.choices.join(" | "))
        .unwrap_or_default();
    let omitted = node
        .hidden_children_count
        .or(node.children_omitted_count)
        .map(|count| count.to_string())
        .unwrap_or_default();
    for (key, value) in [
        ("type", &node.rag_type),
        ("choices", &choices),
        ("omitted", &omitted),
        ("at", &node.index_path),
    ]
    .into_iter()
    .filter(|(_, value)| !value.is_empty())
    {
        _ = write!(text, " {key}={}", one_line(value));
    }
    if let Some(data) = &node.data {
        _ = write!(text, " data={data:?}");
    }
    text.push('\n');
    for child in &node.children {
        outline(child, depth + 1, text);
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Summary {
    pub include_hidden: bool,
    pub nodes_count: usize,
    /// Depth is never limited, so a tree is always whole.
    pub truncated: bool,
    pub truncated_nodes_count: usize,
    /// Left out, being invisible or on an inactive page.
    pub hidden_children_count: usize,
    /// Present, and invisible.
    pub hidden_nodes_count: usize,
    pub flat_objects_count: usize,
    pub types_count: TypesCount,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TypesCount {
    pub by_family: BTreeMap<String, usize>,
    pub by_type: BTreeMap<String, usize>,
}

impl Summary {
    pub fn of(nodes: &[Shown], is_flat: bool, include_hidden: bool) -> Summary {
        let mut summary = Summary {
            include_hidden,
            flat_objects_count: if is_flat { nodes.len() } else { 0 },
            ..Summary::default()
        };
        for node in nodes.iter().flat_map(Shown::descendants) {
            summary.nodes_count += 1;
            summary.hidden_children_count += node.hidden_children_count.unwrap_or(0);
            summary.hidden_nodes_count += usize::from(node.visible == Some(false));
            let family = match node.object_type() {
                ObjectType::Other => "unknown".to_owned(),
                ObjectType::Application | ObjectType::Addition => "other".to_owned(),
                of => format!("{}s", of.noun()),
            };
            *summary.types_count.by_family.entry(family).or_default() += 1;
            *summary
                .types_count
                .by_type
                .entry(node.of.clone())
                .or_default() += 1;
        }
        summary
    }
}

/// The larger of its words and marks, and a quarter of its letters.
pub fn estimated_tokens(text: &str) -> usize {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let words = text
        .split(|letter| !is_word(letter))
        .filter(|word| !word.is_empty())
        .count();
    (words
        + text
            .chars()
            .filter(|&letter| !is_word(letter) && !letter.is_whitespace())
            .count())
    .max(text.chars().count() / 4)
}
