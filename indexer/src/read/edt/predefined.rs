//! The `predefined` block of a descriptor.

use crate::model::{Kind, LayerId, Node, Property, Value};
use crate::non_empty;
use crate::read::values;
use crate::read::xml::{Result, Tag, Xml};

/// Adds the item in `tag`, then the items below it, each naming its parent.
pub fn item<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    parent: &str,
    origin: LayerId,
    items: &mut Vec<Node>,
) -> Result<()> {
    let mut read = Node {
        kind: Kind::Predefined,
        uuid: tag.uuid("id"),
        origin,
        line: xml.line(),
        ..Node::default()
    };
    let mut below = Vec::new();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => read.name = xml.name(&child)?,
            "type" => read.types = non_empty(values::types(xml, &child)?),
            "content" | "childItems" => item(xml, &child, &read.name, origin, &mut below)?,
            "code" if xml.has_children(&child) => {
                if let Some(code) = xml.find(&child, "value")? {
                    let code = xml.string(&code)?;
                    if !code.is_empty() {
                        read.properties.set(Property::Code, Value::Word(code));
                    }
                }
            }
            "extDimensionTypes" => {
                if let Some(dimension) = xml.find(&child, "characteristicType")? {
                    read.properties.add(
                        Property::ExtDimensions,
                        Value::List(vec![xml.name(&dimension)?]),
                    );
                }
            }
            _ => values::property(xml, &child, &mut read)?,
        }
    }
    if !parent.is_empty() {
        read.properties
            .set(Property::Parent, Value::Word(parent.to_owned()));
    }
    items.push(read);
    items.append(&mut below);
    Ok(())
}
