//! A section's command interface, in the tags of either format.

use super::values;
use super::xml::{Result, Tag, Xml};
use crate::model::{Access, Interface};

pub fn interface<'a>(xml: &mut Xml<'a>, root: &Tag<'a>) -> Result<Interface> {
    let mut read = Interface::default();
    while let Some(block) = xml.child(root)? {
        let is_visibility = block.name().eq_ignore_ascii_case("CommandsVisibility");
        if !is_visibility && !block.name().eq_ignore_ascii_case("CommandsPlacement") {
            continue;
        }
        while let Some(tag) = xml.child(&block)? {
            let Entry {
                commands,
                group,
                visibility,
            } = entry(xml, &tag)?;
            for command in commands {
                if is_visibility {
                    read.visibility.push((
                        command,
                        visibility.clone().unwrap_or(Access {
                            common: false,
                            roles: Vec::new(),
                        }),
                    ));
                } else {
                    read.placement.push((command, group.clone()));
                }
            }
        }
    }
    Ok(read)
}

#[derive(Default)]
struct Entry {
    commands: Vec<String>,
    group: String,
    visibility: Option<Access>,
}

fn entry<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Entry> {
    let mut read = Entry {
        commands: tag.attribute("name").into_iter().map(Into::into).collect(),
        ..Entry::default()
    };
    while let Some(child) = xml.child(tag)? {
        match child.name() {
            "Command" | "command" | "commands" => read.commands.push(xml.name(&child)?),
            "CommandGroup" | "group" => read.group = xml.name(&child)?,
            "Visibility" | "Visible" | "visible" | "userVisible" => {
                read.visibility = Some(values::access(xml, &child)?)
            }
            _ => {}
        }
    }
    Ok(read)
}

/// The global commands that a form's own command interface hides from everyone, sorted.
pub fn hidden_commands<'a>(xml: &mut Xml<'a>, tag: &Tag<'a>) -> Result<Vec<String>> {
    let mut hidden = Vec::new();
    while let Some(panel) = xml.child(tag)? {
        while let Some(item) = xml.child(&panel)? {
            let read = entry(xml, &item)?;
            if read.visibility.is_some_and(|access| {
                !access.common && access.roles.iter().all(|(_, is_visible)| !is_visible)
            }) {
                hidden.extend(read.commands);
            }
        }
    }
    hidden.sort();
    Ok(hidden)
}
