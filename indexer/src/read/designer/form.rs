//! `Form.xml`.

use crate::model::{Element, ElementKind, Form, LayerId};
use crate::non_empty;
use crate::read::form_settings::{self, Settings};
use crate::read::xml::{Result, Tag, Xml};
use crate::read::{form_parts, interface, values};

pub fn form<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>, origin: LayerId) -> Result<Form> {
    let mut read = Form {
        root: Element {
            origin,
            line: xml.line(),
            ..Element::default()
        },
        ..Form::default()
    };
    let mut settings = Settings::new();
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Attributes" => {
                while let Some(attribute) = xml.find(&child, "Attribute")? {
                    read.attributes
                        .push(form_parts::attribute(xml, &attribute, origin)?);
                }
            }
            "Parameters" => {
                while let Some(parameter) = xml.child(&child)? {
                    read.parameters
                        .push(form_parts::attribute(xml, &parameter, origin)?);
                }
            }
            "Commands" => {
                while let Some(command) = xml.child(&child)? {
                    read.commands
                        .push(form_parts::command(xml, &command, origin)?);
                }
            }
            "CommandInterface" => read.hidden_commands = interface::hidden_commands(xml, &child)?,
            "BaseForm" => read.base = Some(Box::new(form(xml, &child, origin)?)),
            _ => element_part(xml, &child, &mut read.root, &mut settings)?,
        }
    }
    form_settings::finish(&mut read.root, settings.into_iter());
    Ok(read)
}

/// `settings` is one stack for the whole tree, to spare an allocation per element.
fn element<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    is_companion: bool,
    origin: LayerId,
    settings: &mut Settings,
) -> Result<Element> {
    let (name, id) = form_parts::identity(tag);
    let kind = ElementKind::from_tag(tag.name());
    let mut read = Element {
        kind,
        name,
        id,
        is_companion,
        origin,
        line: xml.line(),
        ..Element::default()
    };
    let first_setting = settings.len();
    while let Some(child) = xml.child(tag)? {
        element_part(xml, &child, &mut read, settings)?;
    }
    form_settings::finish(&mut read, settings.drain(first_setting..));
    Ok(read)
}

fn element_part<'a>(
    xml: &mut Xml<'a>,
    tag: &Tag<'a>,
    owner: &mut Element,
    settings: &mut Settings,
) -> Result<()> {
    match tag.name() {
        "ChildItems" => {
            while let Some(child) = xml.child(tag)? {
                owner
                    .children
                    .push(element(xml, &child, false, owner.origin, settings)?);
            }
        }
        "Title" => values::localized(xml, tag, &mut owner.title)?,
        "DataPath" => (owner.path, owner.is_stale) = form_settings::data_path(xml, tag)?,
        "CommandName" => owner.command = non_empty(xml.name(tag)?),
        "Events" => {
            while let Some(event) = xml.child(tag)? {
                owner
                    .handlers
                    .push(form_parts::handler(xml, &event, owner.origin)?);
            }
        }
        name if name == "ExtendedTooltip"
            || name == "ContextMenu"
            || tag.attribute("id").is_some() =>
        {
            owner
                .children
                .push(element(xml, tag, true, owner.origin, settings)?);
        }
        _ => form_settings::setting(xml, tag, settings)?,
    }
    Ok(())
}
