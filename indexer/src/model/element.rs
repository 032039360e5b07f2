//! The element tree of a managed form.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::element_kind::ElementKind;
use super::{Access, Choice, LayerId, Setting, Text, Value, Values};

/// When an extension's handler runs, relative to the base's.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum CallType {
    Before,
    After,
    Override,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Handler {
    /// Empty for a command's action.
    pub event: String,
    pub procedure: String,
    pub call: Option<CallType>,
    pub origin: LayerId,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Element {
    pub kind: ElementKind,
    pub name: String,
    pub id: i32,
    /// A menu, bar, tooltip or addition that the platform attaches to its parent.
    pub is_companion: bool,
    pub title: Text,
    /// The data path, without `~`.
    pub path: Option<String>,
    /// Whether the platform marked the path with `~`, as one that it could not resolve.
    pub is_stale: bool,
    pub command: Option<String>,
    /// Only those that differ from their default.
    pub settings: Values<Setting>,
    pub handlers: Vec<Handler>,
    /// Companions first, in the Configurator's order.
    pub children: Vec<Element>,
    pub origin: LayerId,
    pub line: u32,
    /// Added by the platform at run time, and so in no file.
    #[serde(skip)]
    pub is_generated: bool,
    /// In a merged form, the extensions that move it or change its properties.
    #[serde(skip)]
    pub changed_by: Vec<LayerId>,
}

impl Element {
    pub fn flag(&self, setting: Setting) -> bool {
        self.settings
            .flag(setting)
            .unwrap_or_else(|| setting.default_for(&self.kind) == Some("true"))
    }

    pub fn word(&self, setting: Setting) -> &str {
        self.settings
            .word(setting)
            .or_else(|| setting.default_for(&self.kind))
            .unwrap_or("")
    }

    pub fn user_visible(&self) -> Option<&Access> {
        if let Value::Access(access) = self.settings.get(Setting::UserVisible)? {
            Some(access)
        } else {
            None
        }
    }

    pub fn choices(&self) -> &[Choice] {
        if let Some(Value::Choices(choices)) = self.settings.get(Setting::ChoiceList) {
            choices
        } else {
            &[]
        }
    }

    /// A companion that adds nothing to its parent: no title, handler or real element in it.
    pub fn is_empty_companion(&self) -> bool {
        self.is_companion
            && self.title.is_empty()
            && self.handlers.is_empty()
            && self.children.iter().all(Element::is_empty_companion)
    }

    /// Everything below this element, in document order, each with its parent.
    pub fn descendants(&self) -> impl Iterator<Item = (&Element, &Element)> {
        let mut pending: Vec<_> = self
            .children
            .iter()
            .rev()
            .map(|child| (child, self))
            .collect();
        std::iter::from_fn(move || {
            let (element, parent) = pending.pop()?;
            pending.extend(element.children.iter().rev().map(|child| (child, element)));
            Some((element, parent))
        })
    }
}
