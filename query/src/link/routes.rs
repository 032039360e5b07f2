//! The ways to a thing through the sections of the command interface.

use onecarta_indexer::model::name::{as_title, pairs};
use onecarta_indexer::model::{Interface, Kind, Node, Property};
use onecarta_indexer::resolve::{How, Metadata, MetadataExt};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;
use crate::form::standard_name;
use crate::lookup::{Thing, by_reference};
use crate::view::{Access, Viewer};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Route {
    /// The titles to follow, from the section down; empty for the main section.
    pub sections: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subsystem: Option<String>,
    /// The panel group, by the platform's name or by its title.
    pub group: String,
    /// The command's title.
    pub title: String,
    pub url: String,
    /// Whether it is shown; a user can still find a hidden one in the panel's settings.
    pub visible: Access,
}

/// A command that a section can show.
struct Command<'s> {
    /// As interface files name it.
    stored: String,
    in_url: String,
    title: String,
    group: &'s str,
    is_shown_by_default: bool,
}

/// The whole command interface. It loads every object.
pub fn all_routes(snapshot: &onecarta_indexer::store::Snapshot) -> Result<Vec<Route>> {
    let mut all = Vec::new();
    for listing in snapshot.listings()? {
        all.extend(routes(
            Viewer(snapshot),
            &Thing::object(listing.id, snapshot.load(listing.id)?),
        )?);
    }
    Ok(all)
}

pub fn routes(viewer: Viewer<'_>, found: &Thing<'_>) -> Result<Vec<Route>> {
    let snapshot = viewer.0;
    let commands = commands(viewer, found);
    let mut routes = Vec::new();
    if commands.is_empty() {
        return Ok(routes);
    }
    let subsystems = snapshot
        .usages(found.id, How::Subsystem)?
        .into_iter()
        .filter(|usage| usage.member.is_empty());
    let mut sections: Vec<Thing<'_>> = snapshot
        .root()?
        .map(|(id, root)| Thing::object(id, root))
        .into_iter()
        .collect();
    for usage in subsystems {
        sections.extend(by_reference(snapshot, &usage.user)?);
    }
    for section in sections {
        let is_main = section.node.kind == Kind::Configuration;
        let chain: Vec<&Node> = pairs(section.reference()).skip(1).fold(
            vec![section.object],
            |mut chain, (_, name)| {
                chain.extend(chain[chain.len() - 1].child(Kind::Subsystem, name));
                chain
            },
        );
        if !is_main
            && !chain
                .iter()
                .all(|level| level.flag(Property::IncludeInCommandInterface))
        {
            continue;
        }
        let interfaces: Vec<(_, Interface)> = snapshot.bodies(section.id, section.node)?;
        for command in &commands {
            let layers = || interfaces.iter().rev().map(|(_, interface)| interface);
            let visible = layers()
                .flat_map(|layer| &layer.visibility)
                .find(|(known, _)| *known == command.stored)
                .map(|(_, access)| access);
            let group = layers()
                .flat_map(|layer| &layer.placement)
                .find(|(known, _)| *known == command.stored)
                .map_or(command.group, |(_, group)| group);
            // The main section has only the commands that its file adds.
            if visible.is_none() && (is_main || !command.is_shown_by_default) {
                continue;
            }
            routes.push(Route {
                sections: if is_main {
                    Vec::new()
                } else {
                    chain.iter().map(|level| viewer.title(level)).collect()
                },
                subsystem: (!is_main).then(|| section.node.full_name.clone()),
                group: snapshot
                    .node(group)
                    .map_or_else(|| group.to_owned(), |group| viewer.title(group)),
                title: command.title.clone(),
                url: format!(
                    "e1cib/navigationpoint/{}/{}",
                    if is_main {
                        "desktop"
                    } else {
                        &section.object.name
                    },
                    command.in_url
                ),
                visible: visible
                    .and_then(|access| viewer.access(access))
                    .unwrap_or(Access {
                        common: true,
                        roles: Default::default(),
                    }),
            });
        }
    }
    Ok(routes)
}

fn commands<'s>(viewer: Viewer<'_>, found: &Thing<'s>) -> Vec<Command<'s>> {
    let node = found.node;
    let script = viewer.0.script();
    let own = |found: &Thing<'s>| {
        let command = found.node;
        let group = command.word(Property::Group);
        let is_on_forms = viewer
            .0
            .node(group)
            .map_or(group, |group| group.word(Property::Category))
            .starts_with("Form");
        let is_in_sections = !is_on_forms
            && command
                .properties
                .types(Property::CommandParameterType)
                .is_none();
        is_in_sections.then(|| Command {
            stored: found.reference().to_owned(),
            in_url: command.full_name.clone(),
            title: viewer.title(command),
            group,
            is_shown_by_default: true,
        })
    };
    if matches!(node.kind, Kind::Command | Kind::CommonCommand) {
        return own(found).into_iter().collect();
    }
    let presented = |property| {
        node.properties
            .text(property)
            .and_then(|text| viewer.text(text))
            .unwrap_or_else(|| viewer.title(node))
    };
    let standard = |name, title, group| Command {
        stored: format!("{}.StandardCommand.{name}", found.reference()),
        in_url: format!(
            "{}.{}.{}",
            node.full_name,
            Kind::Command.word(script),
            standard_name(name, script)
        ),
        title,
        group,
        // Interface files list only deviations, and real ones switch these on and all others off.
        is_shown_by_default: name != "Create"
            && !(Kind::AccumulationRegister..=Kind::CalculationRegister).contains(&node.kind),
    };
    let mut commands = Vec::new();
    if node.kind.is_top_level() && node.flag(Property::UseStandardCommands) {
        commands.extend(match node.kind {
            Kind::Report => Some(standard("Open", viewer.title(node), "ActionsPanelReports")),
            Kind::DataProcessor | Kind::Constant => {
                Some(standard("Open", viewer.title(node), "ActionsPanelTools"))
            }
            Kind::CommonForm => Some(standard(
                "Open",
                viewer.title(node),
                "NavigationPanelOrdinary",
            )),
            _ => super::making::has_list(node).then(|| {
                standard(
                    "OpenList",
                    presented(Property::ListPresentation),
                    "NavigationPanelOrdinary",
                )
            }),
        });
        if super::making::can_create(node) {
            let title = format!(
                "{}: {}",
                presented(Property::ObjectPresentation),
                as_title(standard_name("Create", script)).to_lowercase()
            );
            commands.push(standard("Create", title, "ActionsPanelCreate"));
        }
    }
    commands.extend(
        node.children_of(Kind::Command)
            .filter_map(|command| own(&found.child(command))),
    );
    commands
}
