//! The command interface of a subsystem or of the main section, and the order of subsystems.

use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::same;
use onecarta_indexer::read::Sidecar;
use onecarta_query::Result;

use super::extension::mark_extended;
use crate::address::Address;
use crate::editing::Editing;
use crate::error::invalid;
use crate::request::Position;
use crate::settings::looks::access;
use crate::settings::{Names, Operator, Setting, entries};
use crate::subject::Declared;
use crate::tables::{word_among, words};
use crate::write::interface::{Interface, empty_file};

/// Each key, with the way to write it.
const KEYS: [(&str, &str); 5] = [
    (
        "CommandsVisibility",
        "CommandsVisibility.Catalog.X.StandardCommand.OpenList=false",
    ),
    (
        "CommandsPlacement",
        "CommandsPlacement.CommonCommand.X=NavigationPanelImportant",
    ),
    (
        "CommandsOrder",
        "CommandsOrder.NavigationPanelOrdinary=CommonCommand.X,Catalog.Y",
    ),
    ("SubsystemsVisibility", "SubsystemsVisibility.X=false"),
    ("SubsystemsOrder", "SubsystemsOrder=X,Y"),
];

/// Takes its keys out of the settings of a subsystem or of the root.
pub fn set(
    editing: &mut Editing<'_>,
    section: &Declared<'_>,
    settings: &mut Vec<Setting>,
) -> Result<()> {
    if !matches!(section.node.kind, Kind::Subsystem | Kind::Configuration) {
        return Ok(());
    }
    for (key, example) in KEYS {
        let own: Vec<Setting> = settings.extract_if(.., |setting| setting.is(key)).collect();
        for setting in own {
            if setting.operator != Operator::Set
                || setting.language.is_none() != (key == "SubsystemsOrder")
            {
                return Err(invalid(format!("write {key} as {example}")));
            }
            change(editing, section, key, |interface, names| {
                apply(interface, key, &setting, names)
            })?;
        }
    }
    Ok(())
}

fn change(
    editing: &mut Editing<'_>,
    section: &Declared<'_>,
    key: &str,
    how: impl FnOnce(&mut Interface<'_>, &mut Names<'_>) -> Result<()>,
) -> Result<()> {
    let layer = section.layer();
    let dialect = editing.dialect(&editing.descriptor(layer, &section.address)?)?;
    let is_main = section.node.kind == Kind::Configuration && key.starts_with("Commands");
    let (sidecar, mark) = if is_main {
        (Sidecar::MainInterface, "MainSectionCommandInterface")
    } else {
        (Sidecar::Interface, "CommandInterface")
    };
    let path = section.address.place(dialect.format).sidecar(sidecar);
    if editing.draft.find(layer, &path).is_none() {
        editing
            .draft
            .create(layer, empty_file(&dialect, path.clone()))?;
        mark_extended(editing, section, mark)?;
    }
    let mut names = Names {
        snapshot: Some(editing.snapshot),
        holder: &section.address,
        layer,
        key,
        expected: &mut editing.remarks.expected,
    };
    editing
        .draft
        .edit_tag(&editing.draft.require(layer, &path)?, |root| {
            how(
                &mut Interface {
                    dialect: &dialect,
                    root,
                },
                &mut names,
            )
        })
}

fn apply(
    interface: &mut Interface<'_>,
    key: &str,
    setting: &Setting,
    names: &mut Names<'_>,
) -> Result<()> {
    let (subject, text) = (
        setting.language.as_deref().unwrap_or_default(),
        setting.text.trim(),
    );
    match key {
        "CommandsVisibility" | "SubsystemsVisibility" => {
            let noun = key.trim_end_matches("sVisibility");
            let name = if noun == "Command" {
                command(subject, names)?
            } else {
                subsystem(subject, names)?
            };
            let access = (!text.is_empty())
                .then(|| access(text, names))
                .transpose()?;
            interface.set_visibility(noun, &name, access.as_deref());
        }
        "CommandsPlacement" => {
            let command = command(subject, names)?;
            let group = (!text.is_empty()).then(|| group(text, names)).transpose()?;
            let mut placed = interface.grouped(key);
            placed.retain(|(known, _)| *known != command);
            placed.extend(group.clone().map(|group| (command.clone(), group)));
            interface.set_grouped(key, &placed);
            // Its place in another group's order means nothing now.
            let mut ordered = interface.grouped("CommandsOrder");
            ordered.retain(|(known, old)| {
                *known != command || group.as_ref().is_none_or(|group| group == old)
            });
            interface.set_grouped("CommandsOrder", &ordered);
        }
        "CommandsOrder" => {
            let group = group(subject, names)?;
            let first = entries(text)
                .into_iter()
                .map(|one| command(one, names))
                .collect::<Result<Vec<_>>>()?;
            let mut all = interface.grouped(key);
            all.retain(|(known, own)| *own == group || !first.contains(known));
            let place = all
                .iter()
                .position(|(_, own)| *own == group)
                .unwrap_or(all.len());
            let old = all
                .extract_if(.., |(_, own)| *own == group)
                .map(|(command, _)| command)
                .collect();
            all.splice(
                place..place,
                led_by(first, old)
                    .into_iter()
                    .map(|command| (command, group.clone())),
            );
            interface.set_grouped(key, &all);
        }
        _ => {
            let first = entries(text)
                .into_iter()
                .map(|one| subsystem(one, names))
                .collect::<Result<Vec<_>>>()?;
            interface.set_subsystems(&led_by(first, interface.subsystems()));
        }
    }
    Ok(())
}

/// Those that are named come first, and the rest keep their order. With none, the order is dropped.
fn led_by(first: Vec<String>, rest: Vec<String>) -> Vec<String> {
    let mut all = Vec::new();
    for one in first.iter().chain(&rest).filter(|_| !first.is_empty()) {
        if !all.contains(one) {
            all.push(one.clone());
        }
    }
    all
}

/// An object's name stands for the command that opens it.
fn command(text: &str, names: &mut Names<'_>) -> Result<String> {
    let (owner, standard) = text
        .split_once(".StandardCommand.")
        .map_or((text, None), |(owner, word)| (owner, Some(word)));
    let reference = names.reference(owner, &[])?;
    let usual = match Address::parse(&reference).map(|address| address.kind()) {
        Some(Kind::Command | Kind::CommonCommand) if standard.is_none() => return Ok(reference),
        Some(Kind::Report | Kind::DataProcessor | Kind::CommonForm | Kind::Constant) => "Open",
        Some(kind) if kind.has_ref() || kind.is_register() || kind == Kind::DocumentJournal => {
            "OpenList"
        }
        _ => {
            return Err(invalid(format!(
                "{}: {text} is no command; name one, or an object that has a list",
                names.key
            )));
        }
    };
    match word_among("standard-commands", standard.unwrap_or(usual)) {
        Some(word) => Ok(format!("{reference}.StandardCommand.{word}")),
        None => Err(invalid(format!(
            "{text} is no standard command; they are {}",
            words("standard-commands").join(", ")
        ))),
    }
}

fn group(text: &str, names: &mut Names<'_>) -> Result<String> {
    match word_among("section-groups", text) {
        Some(word) => Ok(word.to_owned()),
        None if text.contains('.') => names.reference(text, &[Kind::CommandGroup]),
        None => Err(invalid(format!(
            "{text} is no group; write CommandGroup.X, or one of {}",
            words("section-groups").join(", ")
        ))),
    }
}

fn subsystem(text: &str, names: &mut Names<'_>) -> Result<String> {
    if text.contains('.') {
        return names.reference(text, &[Kind::Subsystem]);
    }
    let address = names.holder.child(Kind::Subsystem, text);
    Ok(names.expect(address)?.reference())
}

/// Where a section lists its subsystems in an order of its own, that is the one that users see.
pub fn follow_move(
    editing: &mut Editing<'_>,
    moved: &Declared<'_>,
    position: &Position,
) -> Result<()> {
    let owner = moved
        .address
        .owner()
        .unwrap_or(Address::object(Kind::Configuration, ""));
    let layer = moved.layer();
    let path = owner
        .place(editing.draft.format(layer))
        .sidecar(Sidecar::Interface);
    let Some(file) = editing
        .draft
        .find(layer, &path)
        .filter(|_| moved.node.kind == Kind::Subsystem)
    else {
        return Ok(());
    };
    let dialect = editing.dialect(&editing.descriptor(layer, &owner)?)?;
    editing.draft.edit_tag(&file, |root| {
        let mut interface = Interface {
            dialect: &dialect,
            root,
        };
        let mut order = interface.subsystems();
        let place_of = |order: &[String], name: &str| {
            order
                .iter()
                .position(|one| same(one, &moved.address.renamed(name.trim()).reference()))
        };
        let Some(from) = place_of(&order, moved.address.name()) else {
            return Ok(());
        };
        let own = order.remove(from);
        let to = match (&position.after, &position.before) {
            (Some(name), _) => place_of(&order, name).map(|at| at + 1),
            (_, Some(name)) => place_of(&order, name),
            _ => Some(order.len()),
        };
        order.insert(to.unwrap_or(from), own);
        interface.set_subsystems(&order);
        Ok(())
    })
}
