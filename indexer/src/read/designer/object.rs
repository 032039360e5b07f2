//! A descriptor: `MetaDataObject/<Kind>/{InternalInfo, Properties, ChildObjects}`.

use crate::model::{Completeness, Kind, LayerId, Node, Property, Values};
use crate::read::descriptor::{Descriptor, Listed, note_type_id};
use crate::read::values;
use crate::read::xml::{Result, Tag, Xml};

pub fn descriptor<'a>(
    xml: &mut Xml<'a>,
    root: &Tag<'a>,
    kind: Kind,
    origin: LayerId,
) -> Result<Descriptor> {
    match xml.child(root)? {
        Some(tag) if root.name() == "MetaDataObject" && tag.name() == kind.tag() => {
            object(xml, &tag, kind, origin)
        }
        _ => Err(xml.fault(format!(
            "the file does not describe a {}; export it again",
            kind.tag()
        ))),
    }
}

fn object<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, kind: Kind, origin: LayerId) -> Result<Descriptor> {
    let mut read = Descriptor::new(kind, origin, xml.line());
    read.node.uuid = tag.uuid("uuid");
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "InternalInfo" => internal_info(xml, &child, &mut read.node)?,
            "Properties" => properties(xml, &child, &mut read.node)?,
            "ChildObjects" => children(xml, &child, &mut read)?,
            _ => {}
        }
    }
    read.named(xml)
}

fn internal_info<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, node: &mut Node) -> Result<()> {
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "GeneratedType" => {
                if let Some(id) = xml.find(&child, "TypeId")? {
                    let id = uuid::Uuid::try_parse(&xml.word(&id)?).ok();
                    note_type_id(node, &child.attribute("category").unwrap_or_default(), id);
                }
            }
            "PropertyState" => {
                if let [property, state] = &xml.names(&child)?[..]
                    && state == "Extended"
                    && let Some(property) = values::property_of(node, property)
                {
                    node.stub.get_or_insert_default().extended.push(property);
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn properties<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, node: &mut Node) -> Result<()> {
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Name" => node.name = xml.name(&child)?,
            "Synonym" => values::localized(xml, &child, &mut node.synonym)?,
            "ObjectBelonging" => {
                if xml.word(&child)? == "Adopted" {
                    node.completeness = Completeness::Adopted;
                }
            }
            "ExtendedConfigurationObject" => {
                node.stub.get_or_insert_default().base_uuid =
                    uuid::Uuid::try_parse(&xml.word(&child)?).ok();
            }
            "Type" if node.kind != Kind::StyleItem => {
                let (declared, added) = values::widened_types(xml, &child)?;
                let is_stated = node.is_whole() || !declared.is_empty();
                node.types = is_stated.then_some(declared);
                if !added.is_empty() {
                    node.stub.get_or_insert_default().added_types = added;
                }
            }
            "StandardAttributes" => standard_members(xml, &child, Kind::StandardAttribute, node)?,
            "StandardTabularSections" => {
                standard_members(xml, &child, Kind::StandardTabularSection, node)?
            }
            "Content" if node.kind == Kind::CommonAttribute => {
                while let Some(entry) = xml.child(&child)? {
                    values::content_entry(xml, &entry, node)?;
                }
            }
            _ => values::property(xml, &child, node)?,
        }
    }
    Ok(())
}

fn standard_members<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    kind: Kind,
    owner: &mut Node,
) -> Result<()> {
    while let Some(child) = xml.child(tag)? {
        let mut member = Node {
            origin: owner.origin,
            ..Node::new(kind, child.owned_attribute("name"))
        };
        properties(xml, &child, &mut member)?;
        owner.children.push(member);
    }
    Ok(())
}

fn children<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, owner: &mut Descriptor) -> Result<()> {
    while let Some(child) = xml.child(tag)? {
        if xml.has_children(&child) {
            let kind = Kind::from_tag(child.name());
            let mut member = object(xml, &child, kind.unwrap_or_default(), owner.node.origin)?.node;
            member.unknown_kind = kind.is_none().then(|| child.name().to_owned());
            owner.node.children.push(member);
        } else {
            let line = xml.line();
            owner
                .listed
                .push(Listed::new(child.name(), xml.name(&child)?, line));
        }
    }
    Ok(())
}

/// The `Content.xml` of an exchange plan, as properties.
pub fn plan_content<'a>(xml: &mut Xml<'a>, root: &Tag<'a>) -> Result<Values<Property>> {
    let mut plan = Node::new(Kind::ExchangePlan, "");
    while let Some(entry) = xml.child(root)? {
        if entry.name() == "Item" {
            values::content_entry(xml, &entry, &mut plan)?;
        }
    }
    Ok(plan.properties)
}
