//! A metadata object, or any member of one.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::letters::same;
use super::{Facet, Kind, LayerId, Property, Shape, Text, TypeSet, Values};

/// How much of a node the sources tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Completeness {
    #[default]
    Whole,
    /// Listed, but its descriptor could not be read: only the name is known.
    Unread,
    /// Adopted by an extension: an absent property is the base's, not the default.
    Adopted,
}

/// What an extension says of a node that it adopts, besides controlled properties.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stub {
    pub base_uuid: Option<Uuid>,
    /// Properties whose value replaces the base's.
    pub extended: Vec<Property>,
    pub added_types: TypeSet,
}

/// An extension's copy of a merged node.
#[derive(Clone, Debug, PartialEq)]
pub struct Adoption {
    pub layer: LayerId,
    /// Differs from the node's name when the base renamed it later.
    pub name: String,
    pub uuid: Option<Uuid>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub uuid: Option<Uuid>,
    pub synonym: Text,
    /// `None` for a node that has no type, or whose type is not known.
    pub types: Option<TypeSet>,
    pub properties: Values<Property>,
    pub children: Vec<Node>,
    pub completeness: Completeness,
    pub stub: Option<Box<Stub>>,
    pub origin: LayerId,
    /// `None` when the node is in its parent's file.
    pub file: Option<String>,
    /// 0 for a computed node.
    pub line: u32,
    /// The root file's tag for a `Kind::Unknown`.
    pub unknown_kind: Option<String>,
    /// Ids by which other files may name the types that this object produces.
    pub type_ids: Vec<(Facet, Uuid)>,
    /// Its file of predefined items is there and could not be read, so it may have any.
    pub has_unread_items: bool,

    /// Set by the merge.
    #[serde(skip)]
    pub adoptions: Vec<Adoption>,
    /// In the configuration's script language; set when the object is completed.
    #[serde(skip)]
    pub full_name: String,
    /// A standard member's name in the other script language; set with `full_name`.
    #[serde(skip)]
    pub other_name: Option<String>,
}

impl Node {
    pub fn new(kind: Kind, name: impl Into<String>) -> Node {
        Node {
            kind,
            name: name.into(),
            ..Node::default()
        }
    }

    pub fn kind_tag(&self) -> &str {
        self.unknown_kind.as_deref().unwrap_or(self.kind.tag())
    }

    /// The full name without the top-level object's two parts; empty for that object itself.
    pub fn name_below_object(&self) -> &str {
        self.full_name.splitn(3, '.').nth(2).unwrap_or_default()
    }

    pub fn is_whole(&self) -> bool {
        self.completeness == Completeness::Whole
    }

    pub fn flag(&self, property: Property) -> bool {
        self.properties.flag(property).unwrap_or(false)
    }

    pub fn number(&self, property: Property) -> u32 {
        self.properties.number(property).unwrap_or(0)
    }

    /// The property's word, or the one that its absence means.
    pub fn word(&self, property: Property) -> &str {
        self.properties
            .word(property)
            .unwrap_or(match property.shape() {
                Shape::OneOf(absent) => absent,
                _ => "",
            })
    }

    pub fn list(&self, property: Property) -> &[String] {
        self.properties.list(property)
    }

    /// Whether `name` is this node's, in either script language or as an extension spells it.
    pub fn is_called(&self, name: &str) -> bool {
        same(&self.name, name)
            || self
                .other_name
                .as_deref()
                .is_some_and(|other| same(other, name))
            || self
                .adoptions
                .iter()
                .any(|adoption| same(&adoption.name, name))
    }

    pub fn has_uuid(&self, uuid: Uuid) -> bool {
        self.uuid == Some(uuid)
            || self
                .adoptions
                .iter()
                .any(|adoption| adoption.uuid == Some(uuid))
    }

    pub fn children_of(&self, kind: Kind) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    pub fn child(&self, kind: Kind, name: &str) -> Option<&Node> {
        self.children_of(kind).find(|child| child.is_called(name))
    }

    /// The fields of this node's own records. Ext-dimension flags belong to a standard section
    /// instead.
    pub fn fields(&self) -> impl Iterator<Item = &Node> {
        let is_chart = self.kind == Kind::ChartOfAccounts;
        self.children.iter().filter(move |child| {
            child.kind.is_field() && !(is_chart && child.kind == Kind::ExtDimensionAccountingFlag)
        })
    }

    pub fn sections(&self) -> impl Iterator<Item = &Node> {
        self.children.iter().filter(|child| child.kind.is_section())
    }

    /// The field or tabular section called `name`. Its own name wins over a standard one's
    /// translation.
    pub fn data_member(&self, name: &str) -> Option<&Node> {
        let members = || self.fields().chain(self.sections());
        members()
            .find(|member| member.name == name)
            .or_else(|| members().find(|member| member.is_called(name)))
    }

    /// This node and all below it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// Whether this is a separator that sessions use on its own, so that records do not expose it.
    pub fn is_hidden_separator(&self) -> bool {
        self.kind == Kind::CommonAttribute
            && self.word(Property::DataSeparation) == "Separate"
            && self.word(Property::SeparatedDataUse) == "Independently"
    }
}
