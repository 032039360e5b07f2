//! A node of `ui_tree`: what the client reports of an object, and what the snapshot knows of it.

use onecarta_query::validate::{KnownElement, KnownForm};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::is_false;
use crate::seam::{Node, ObjectType};
use crate::session::{Screen, Target};

const LISTED_TYPES: usize = 8;
const LISTED_CHOICES: usize = 30;

/// What is absent has its usual value: visible, enabled, not read-only.
#[serde_with::apply(
    bool => #[serde(skip_serializing_if = "is_false")],
    String => #[serde(skip_serializing_if = "String::is_empty")],
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Shown {
    #[serde(rename = "type")]
    pub of: String,
    pub name: String,
    pub title: String,
    /// The Configurator's tag.
    pub kind: String,
    pub form_name: String,
    pub navigation_url: String,
    pub main: bool,
    pub home: bool,
    pub visible: Option<bool>,
    pub available: Option<bool>,
    pub enabled: Option<bool>,
    pub read_only: Option<bool>,
    /// Of a page.
    pub current: Option<bool>,
    pub current_page_name: String,
    pub pages: Vec<String>,
    pub data: Option<String>,
    pub data_path: String,
    pub rag_type: String,
    pub rag: Option<Box<Rag>>,
    pub metadata: Option<Box<Facts>>,
    /// The snapshot has its form and not it: code has added it, or the platform.
    pub added_by_code: bool,
    pub hidden_children_count: Option<usize>,
    /// In a stored tree: its children below the depth asked for, and its addresses.
    pub children_omitted_count: Option<usize>,
    /// The client would not give its title, or one of its children.
    pub incomplete: bool,
    pub path: String,
    pub index_path: String,
    pub children: Vec<Shown>,
}

#[serde_with::apply(
    bool => #[serde(skip_serializing_if = "is_false")],
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
)]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Facts {
    #[serde(rename = "type")]
    pub types: Vec<String>,
    /// How many more there are; metadata_form has them all.
    pub more_types: Option<usize>,
    pub binding: Option<String>,
    pub path: Option<String>,
    pub required: bool,
    /// As they are to be given.
    pub choices: Vec<String>,
    pub more_choices: Option<usize>,
    /// Of a button: its command, and what that does.
    pub target: Option<String>,
    pub writes: bool,
    pub runs_code: bool,
    pub origin: String,
}

/// The same under Answer42's keys.
#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Rag {
    pub object: String,
    pub form: String,
    pub element_type: String,
    pub data_path: Option<String>,
    pub attribute_type: String,
    pub source_path: Option<String>,
}

impl Facts {
    pub fn of(element: &KnownElement) -> Facts {
        let more = |count: usize, listed: usize| count.checked_sub(listed).filter(|&more| more > 0);
        let choices = element
            .choices
            .iter()
            .take(LISTED_CHOICES)
            .map(|choice| choice.title.clone().unwrap_or(choice.value.clone()));
        Facts {
            types: element
                .typing
                .types
                .iter()
                .take(LISTED_TYPES)
                .cloned()
                .collect(),
            more_types: more(element.typing.types.len(), LISTED_TYPES),
            binding: element.binding.clone(),
            path: element.path.clone(),
            required: element.required,
            choices: choices.collect(),
            more_choices: more(element.choices.len(), LISTED_CHOICES),
            target: element.action.target.clone(),
            writes: element.action.writes,
            runs_code: element.action.runs_code,
            origin: element.origin.clone(),
        }
    }
}

impl Shown {
    /// Without its children.
    pub(crate) fn of_node(node: &Node) -> Shown {
        // A bar or a menu has that flag, but it says nothing.
        let holds_values = !matches!(&*node.kind, "CommandBar" | "ButtonGroup" | "Popup");
        Shown {
            of: node.of.shown().to_owned(),
            name: node.name.clone(),
            title: node.title.clone(),
            kind: node.kind.clone(),
            form_name: node.form_name.clone(),
            navigation_url: node.url.clone(),
            main: node.main,
            home: node.home,
            visible: node.visible,
            available: node.enabled,
            enabled: node.enabled,
            read_only: if holds_values { node.read_only } else { None },
            current_page_name: node.page.clone().unwrap_or_default(),
            data: node.data.clone(),
            ..Shown::default()
        }
    }

    /// With all that is below it.
    pub(crate) fn of_tree(node: &Node) -> Shown {
        let mut shown = Shown {
            children: node.children.iter().map(Shown::of_tree).collect(),
            ..Shown::of_node(node)
        };
        shown.compact();
        shown
    }

    pub(crate) fn window(screen: &Screen) -> Shown {
        Shown {
            form_name: screen.form_name().to_owned(),
            ..Shown::of_node(&screen.window)
        }
    }

    pub(crate) fn of_target(target: &Target) -> Shown {
        let mut shown = Shown {
            available: Some(target.obstacle().is_none()),
            ..Shown::of_node(&target.node)
        };
        if let Some((form, at)) = &target.known {
            shown.enrich(form, Some(&form.elements[*at]));
        }
        shown.rag = None;
        shown.compact();
        shown
    }

    pub(super) fn enrich(&mut self, form: &KnownForm, element: Option<&KnownElement>) {
        // A generated form's names are only our guess.
        self.added_by_code = element.is_none() && !form.view.generated;
        let Some(element) = element.filter(|element| {
            element.path.is_some()
                || element.command.is_some()
                || element.origin != form.view.origin
        }) else {
            return;
        };
        let facts = Facts::of(element);
        self.rag_type = facts.types.join(", ")
            + if facts.more_types.is_some() {
                ", …"
            } else {
                ""
            };
        self.data_path = element.path.clone().unwrap_or_default();
        self.rag = element.path.is_some().then(|| {
            Box::new(Rag {
                object: form
                    .view
                    .name
                    .split('.')
                    .take(2)
                    .collect::<Vec<_>>()
                    .join("."),
                form: form.view.name.clone(),
                element_type: element.kind.clone(),
                data_path: element.path.clone(),
                attribute_type: self.rag_type.clone(),
                source_path: element.source.as_ref().map(|source| source.file.clone()),
            })
        });
        self.metadata = Some(Box::new(facts));
    }

    /// Drops the flags that have their usual value.
    pub(crate) fn compact(&mut self) {
        for flag in [&mut self.visible, &mut self.available, &mut self.enabled] {
            flag.take_if(|flag| *flag);
        }
        for flag in [&mut self.read_only, &mut self.current] {
            flag.take_if(|flag| !*flag);
        }
        self.data.take_if(|data| data.is_empty());
    }

    pub fn object_type(&self) -> ObjectType {
        ObjectType::ALL
            .iter()
            .copied()
            .find(|of| of.shown() == self.of)
            .unwrap_or_default()
    }

    /// This node and all below it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Shown> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    pub fn for_each(&mut self, change: &mut impl FnMut(&mut Shown)) {
        change(self);
        for child in &mut self.children {
            child.for_each(change);
        }
    }

    pub fn without_children(&self) -> Shown {
        Shown {
            children: Vec::new(),
            ..self.clone()
        }
    }
}
