//! `Predefined.xml`.

use crate::model::{Kind, LayerId, Node, Property, Value};
use crate::non_empty;
use crate::read::values;
use crate::read::xml::{Result, Tag, Xml};

/// Every item, folders first, each naming its parent.
pub fn items<'a>(xml: &mut Xml<'a>, root: &Tag<'a>, origin: LayerId) -> Result<Vec<Node>> {
    let mut items = Vec::new();
    level(xml, root, "", origin, &mut items)?;
    Ok(items)
}

fn level<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    parent: &str,
    origin: LayerId,
    items: &mut Vec<Node>,
) -> Result<()> {
    while let Some(entry) = xml.find(tag, "Item")? {
        let mut item = Node {
            kind: Kind::Predefined,
            uuid: entry.uuid("id"),
            origin,
            line: xml.line(),
            ..Node::default()
        };
        let mut below = Vec::new();
        while let Some(child) = xml.child(&entry)? {
            match child.name() {
                "Name" => item.name = xml.name(&child)?,
                "Type" => item.types = non_empty(values::types(xml, &child)?),
                "ChildItems" => level(xml, &child, &item.name, origin, &mut below)?,
                "AccountingFlags" => {
                    while let Some(flag) = xml.child(&child)? {
                        if xml.flag(&flag)? {
                            item.properties.add(
                                Property::AccountingFlags,
                                Value::List(vec![flag.owned_attribute("ref")]),
                            );
                        }
                    }
                }
                "ExtDimensionTypes" => {
                    while let Some(dimension) = xml.child(&child)? {
                        item.properties.add(
                            Property::ExtDimensions,
                            Value::List(vec![dimension.owned_attribute("name")]),
                        );
                    }
                }
                _ => values::property(xml, &child, &mut item)?,
            }
        }
        if !parent.is_empty() {
            item.properties
                .set(Property::Parent, Value::Word(parent.to_owned()));
        }
        items.push(item);
        items.append(&mut below);
    }
    Ok(())
}
