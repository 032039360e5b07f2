//! What can be asked of a listed thing: in a condition, or as a column.

use onecarta_indexer::model::name::{is_either, nearest, same};
use onecarta_indexer::model::{Kind, Layer, Node, Property, Shape};

use super::spelling::in_english;
use crate::view::{PropertyValue, Wording};
use crate::{Code, Failure, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Name,
    Title,
    Type,
    Origin,
    /// The names of its members of this kind, in its tables too. `Field` stands for any field.
    Members(Kind),
    /// By its tag, which is another property for each kind.
    Property(&'static str),
}

/// What turns a node's keys into text.
#[derive(Clone, Copy)]
pub struct Reader<'s> {
    pub wording: Wording<'s>,
    pub layers: &'s [Layer],
}

impl Key {
    /// `kinds` are those that may be listed.
    pub fn named(word: &str, kinds: &[Kind]) -> Result<Key> {
        let word = word.trim();
        for (russian, english, key) in [
            ("Имя", "Name", Key::Name),
            ("Синоним", "Synonym", Key::Title),
            ("Заголовок", "Title", Key::Title),
            ("Тип", "Type", Key::Type),
            ("Происхождение", "Origin", Key::Origin),
        ] {
            if is_either(word, russian, english) {
                return Ok(key);
            }
        }
        let properties = kinds.iter().flat_map(|kind| kind.properties());
        let mut tags: Vec<_> = properties.map(Property::tag).collect();
        tags.sort_unstable();
        tags.dedup();
        let english = in_english(word).unwrap_or(word);
        if let Some(tag) = tags.iter().find(|tag| same(tag, english)) {
            return Ok(Key::Property(tag));
        }
        if let Some(kind) = Kind::from_word(word).filter(|kind| !kind.is_top_level()) {
            return Ok(Key::Members(kind));
        }
        tags.extend(["Name", "Synonym", "Type", "Origin", "Field"]);
        let near = nearest(word, tags.iter().map(|tag| (tag, *tag)));
        let known = if near.is_empty() { tags } else { near };
        let message = format!("\"{word}\" is not a property or a kind of member of what is listed");
        Err(Failure::new(Code::InvalidArgument, message)
            .suggesting(known.into_iter().map(str::to_owned).collect()))
    }

    /// Whether its values are types.
    pub fn is_typed(self) -> bool {
        matches!(
            self,
            Key::Type | Key::Property("Source" | "CommandParameterType")
        )
    }

    /// Whether its values may name objects, for one of these kinds.
    pub fn names_objects(self, kinds: &[Kind]) -> bool {
        let mut properties = kinds.iter().flat_map(|kind| kind.properties());
        self.is_typed()
            || properties.any(|property| {
                self == Key::Property(property.tag())
                    && matches!(property.shape(), Shape::Reference | Shape::References)
            })
    }

    pub fn tag(self) -> &'static str {
        match self {
            Key::Name => "Name",
            Key::Title => "Synonym",
            Key::Type => "Type",
            Key::Origin => "Origin",
            Key::Members(kind) => kind.tag(),
            Key::Property(tag) => tag,
        }
    }

    /// `None` if the node has no such value.
    pub fn value(self, node: &Node, reader: Reader<'_>) -> Option<PropertyValue> {
        let list = |names: Vec<String>| (!names.is_empty()).then_some(PropertyValue::List(names));
        match self {
            Key::Name => Some(PropertyValue::Text(node.name.clone())),
            Key::Title => Some(PropertyValue::Text(reader.wording.title(node))),
            Key::Type => list(reader.wording.type_names(node.types.as_ref()?)),
            Key::Origin => {
                let layer = reader.layers.get(usize::from(node.origin))?;
                Some(PropertyValue::Text(layer.name.clone()))
            }
            Key::Members(kind) => list(member_paths(node, kind, |_| true)),
            Key::Property(tag) => reader.wording.property(node, property_of(node, tag)?, true),
        }
    }
}

pub fn property_of(node: &Node, tag: &str) -> Option<Property> {
    node.kind
        .properties()
        .find(|property| property.tag() == tag)
}

/// The members of a kind that `keep` accepts, as `Склад` or `Товары.Склад`.
pub fn member_paths(node: &Node, kind: Kind, keep: impl Fn(&Node) -> bool) -> Vec<String> {
    let is_kept = |member: &&Node| {
        (member.kind == kind || kind == Kind::Field && member.kind.is_field()) && keep(member)
    };
    let mut paths = Vec::new();
    for member in node.children.iter().filter(is_kept) {
        paths.push(member.name.clone());
    }
    for table in node.sections() {
        for member in table.children.iter().filter(is_kept) {
            paths.push(format!("{}.{}", table.name, member.name));
        }
    }
    paths
}
