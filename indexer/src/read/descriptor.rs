//! What both formats' descriptor readers produce.

use super::xml::{Result, Xml};
use crate::model::{Facet, Kind, LayerId, Node};

/// A child that a descriptor only names: it has a file of its own.
#[derive(Clone, Debug)]
pub struct Listed {
    pub kind: Kind,
    /// The tag of a kind that is not in our table.
    pub unknown_kind: Option<String>,
    pub name: String,
    pub line: u32,
}

impl Listed {
    pub(super) fn new(tag: &str, name: String, line: u32) -> Listed {
        let kind = Kind::from_tag(tag);
        Listed {
            kind: kind.unwrap_or_default(),
            unknown_kind: kind.is_none().then(|| tag.to_owned()),
            name,
            line,
        }
    }
}

pub struct Descriptor {
    pub node: Node,
    pub listed: Vec<Listed>,
}

impl Descriptor {
    pub fn new(kind: Kind, origin: LayerId, line: u32) -> Descriptor {
        Descriptor {
            node: Node {
                kind,
                origin,
                line,
                ..Node::default()
            },
            listed: Vec::new(),
        }
    }

    pub fn named(self, xml: &Xml<'_>) -> Result<Descriptor> {
        if self.node.name.is_empty() {
            let mut fault = xml.fault(format!(
                "this {} has no name; restore the file or export it again",
                self.node.kind.tag()
            ));
            fault.line = self.node.line;
            return Err(fault);
        }
        Ok(self)
    }
}

/// Notes the id of a type that `node` produces, if values can have that type.
pub fn note_type_id(node: &mut Node, category: &str, id: Option<uuid::Uuid>) {
    let facet = match category {
        "Ref" | "refType" => Facet::Ref,
        "Object" | "objectType" => Facet::Object,
        "DefinedType" | "Characteristic" | "containerType" => Facet::Value,
        _ => return,
    };
    if node.kind.is_top_level() {
        node.type_ids.extend(id.map(|id| (facet, id)));
    }
}
