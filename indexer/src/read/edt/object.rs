//! An `.mdo` descriptor.

use super::predefined;
use crate::model::{Completeness, Kind, LayerId, Node, Property, Shape, Text, TypeSet};
use crate::non_empty;
use crate::read::descriptor::{Descriptor, Listed, note_type_id};
use crate::read::values;
use crate::read::xml::{Result, Tag, Xml};

pub fn descriptor<'a>(
    xml: &mut Xml<'a>,
    root: &Tag<'a>,
    kind: Kind,
    origin: LayerId,
) -> Result<Descriptor> {
    if root.name() != kind.tag() {
        return Err(xml.fault(format!(
            "the file does not describe a {}; restore it",
            kind.tag()
        )));
    }
    object(xml, root, kind, origin)
}

/// The kind whose members a plural tag holds.
fn member_kind(tag: &str) -> Option<Kind> {
    match tag {
        "tableFields" => Some(Kind::Field),
        _ => Kind::ALL
            .iter()
            .copied()
            .find(|kind| kind.plural().eq_ignore_ascii_case(tag)),
    }
}

fn object<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, kind: Kind, origin: LayerId) -> Result<Descriptor> {
    let mut read = Descriptor::new(kind, origin, xml.line());
    let node = &mut read.node;
    node.uuid = tag.uuid("uuid");
    if let Some(base_uuid) = tag.uuid("extendedConfigurationObject") {
        node.stub.get_or_insert_default().base_uuid = Some(base_uuid);
    }
    let mut claims = Claims::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "name" => node.name = xml.name(&child)?,
            "synonym" => values::localized(xml, &child, &mut node.synonym)?,
            "minValue" | "maxValue" | "fullTextSearch" | "dataHistory" => {}
            "objectBelonging" => {
                if xml.word(&child)? == "Adopted" {
                    node.completeness = Completeness::Adopted;
                }
            }
            "extension" => claims = extension(xml, &child, node)?,
            "type" if kind != Kind::StyleItem => node.types = Some(values::types(xml, &child)?),
            "producedTypes" => {
                while let Some(produced) = xml.child(&child)? {
                    note_type_id(node, produced.name(), produced.uuid("typeId"));
                }
            }
            "standardAttributes" => node.children.push(standard_member(
                xml,
                &child,
                Kind::StandardAttribute,
                origin,
            )?),
            "standardTabularSections" => node.children.push(standard_member(
                xml,
                &child,
                Kind::StandardTabularSection,
                origin,
            )?),
            "predefined" if kind.has_predefined_items() => {
                while let Some(item) = xml.find(&child, "items")? {
                    predefined::item(xml, &item, "", origin, &mut node.children)?;
                }
            }
            "content" if matches!(kind, Kind::CommonAttribute | Kind::ExchangePlan) => {
                values::content_entry(xml, &child, node)?
            }
            name if child.attribute("uuid").is_some() => {
                let known = member_kind(name);
                let mut member = object(xml, &child, known.unwrap_or_default(), origin)?.node;
                member.unknown_kind = known.is_none().then(|| name.to_owned());
                node.children.push(member);
            }
            name if lists_children(kind)
                && values::property_of(node, name).is_none()
                && !xml.has_children(&child) =>
            {
                let line = xml.line();
                read.listed
                    .extend(listed(kind, name, &xml.word(&child)?, line));
            }
            _ => values::property(xml, &child, node)?,
        }
    }
    if node.completeness == Completeness::Adopted {
        claims.apply(node);
    } else {
        node.stub = None;
    }
    read.named(xml)
}

fn standard_member<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    kind: Kind,
    origin: LayerId,
) -> Result<Node> {
    Ok(Node {
        line: 0,
        ..object(xml, tag, kind, origin)?.node
    })
}

fn lists_children(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Configuration | Kind::Subsystem | Kind::ExternalDataSource | Kind::Cube
    )
}

fn listed(owner: Kind, tag: &str, reference: &str, line: u32) -> Option<Listed> {
    if let Some(kind) = member_kind(tag) {
        // The name comes last: `Catalog.X`, `ExternalDataSource.S.Table.T`, or a bare nested
        // subsystem.
        let name = if owner == Kind::Configuration {
            reference
                .split_once('.')
                .map_or(reference, |(_, name)| name)
        } else {
            reference.rsplit('.').next()?
        };
        return Some(Listed::new(kind.tag(), name.to_owned(), line));
    }
    // A kind newer than our table shows as `<someKinds>SomeKind.X</someKinds>`.
    let (word, name) = reference.split_once('.')?;
    let start = word.get(..word.len().min(4))?;
    let is_new_kind = owner == Kind::Configuration
        && Kind::from_tag(word).is_none()
        && word.starts_with(|letter: char| letter.is_ascii_uppercase())
        && tag.get(..start.len())?.eq_ignore_ascii_case(start);
    is_new_kind.then(|| Listed::new(word, name.to_owned(), line))
}

/// What the `extension` block of an adopted node vouches for. Its other values are strays.
#[derive(Default)]
struct Claims {
    controlled: Vec<Property>,
    extended: Vec<Property>,
    has_synonym: bool,
    controls_type: bool,
    extends_type: bool,
    checked_types: TypeSet,
    added_types: TypeSet,
}

impl Claims {
    fn apply(mut self, node: &mut Node) {
        let is_root = node.kind == Kind::Configuration;
        node.properties.retain(|property, value| {
            let is_claimed =
                self.controlled.contains(&property) || self.extended.contains(&property);
            // These exist only when someone wrote them, so they are never strays.
            let is_authored = matches!(
                property,
                Property::Comment
                    | Property::LanguageCode
                    | Property::FormType
                    | Property::TemplateType
            ) || matches!(property.shape(), Shape::References | Shape::Type)
                && property != Property::InputByString;
            is_claimed || (is_root || is_authored) && !value.is_blank()
        });
        for &property in self.controlled.iter().chain(&self.extended) {
            if let (None, Some(absent)) = (node.properties.get(property), property.absent_value()) {
                node.properties.set(property, absent);
            }
        }
        if !is_root && !self.has_synonym {
            node.synonym = Text::default();
        }
        let written = node.types.take().unwrap_or_default();
        if self.extends_type {
            self.added_types.unite(&written);
        } else if self.controls_type {
            self.checked_types.unite(&written);
        }
        node.types = non_empty(self.checked_types);
        if !self.extended.is_empty() || !self.added_types.is_empty() {
            let stub = node.stub.get_or_insert_default();
            stub.extended = self.extended;
            stub.added_types = self.added_types;
        }
    }
}

fn extension<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, node: &Node) -> Result<Claims> {
    let mut claims = Claims::default();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "typeExtension" => {
                (claims.checked_types, claims.added_types) = type_extension(xml, &child)?
            }
            "synonym" => claims.has_synonym = true,
            "type" => {
                claims.extends_type = xml.word(&child)? == "Extended";
                claims.controls_type = !claims.extends_type;
            }
            name => {
                if let Some(property) = values::property_of(node, name) {
                    let list = if xml.word(&child)? == "Extended" {
                        &mut claims.extended
                    } else {
                        &mut claims.controlled
                    };
                    list.push(property);
                }
            }
        }
    }
    Ok(claims)
}

/// The checked and the added types.
fn type_extension<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<(TypeSet, TypeSet)> {
    let mut checked = Vec::new();
    let mut added = Vec::new();
    let mut qualifiers = values::AllQualifiers::default();
    while let Some(entry) = xml.child(tag)? {
        if entry.name() != "types" {
            qualifiers.read(xml, &entry)?;
            continue;
        }
        let mut is_added = false;
        let mut named = None;
        while let Some(part) = xml.child(&entry)? {
            match part.name() {
                "state" => is_added = xml.word(&part)? == "Extended",
                "type" => named = Some(values::named_type(&xml.word(&part)?)),
                _ => qualifiers.read(xml, &part)?,
            }
        }
        if is_added { &mut added } else { &mut checked }.extend(named);
    }
    Ok((qualifiers.apply(checked), qualifiers.apply(added)))
}
