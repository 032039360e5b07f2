//! `remove`: a thing, with its files and with what only registers it.

use std::ops::Range;

use onecarta_indexer::model::Kind;
use onecarta_query::Result;
use onecarta_query::form::merged_form;

use super::registrations::Registration;
use super::{forms, inner, method};
use crate::editing::{Editing, ensure_unlocked};
use crate::error::refused;
use crate::files::SourceFile;
use crate::locate::entry;
use crate::mentions::{FileMentions, Sought, search};
use crate::subject::{Declared, Subject};
use crate::xml::{Element, Patch};

pub fn remove(editing: &mut Editing<'_>, name: &str) -> Result<()> {
    match Subject::named(editing.snapshot, name)? {
        Subject::Metadata(thing) => remove_metadata(editing, &thing),
        Subject::FormPart(part) => forms::remove(editing, &part),
        Subject::Inner(part) => inner::remove(editing, &part),
        Subject::Method(method) => method::remove(editing, &method),
    }
}

fn remove_metadata(editing: &mut Editing<'_>, thing: &Declared<'_>) -> Result<()> {
    // From an extension that only adopts it, its stub is taken.
    let thing = &thing.in_layer(editing.target.unwrap_or(thing.layer()));
    let (address, name) = (&thing.address, &thing.node.full_name);
    if thing.is_stub()
        && thing
            .node
            .adoptions
            .iter()
            .all(|adoption| adoption.layer != thing.layer())
    {
        return Err(refused(format!(
            "{} does not have {name}, and cannot remove it from another layer",
            editing.snapshot.layer_name(thing.layer())
        )));
    }
    thing.ensure_declared()?;
    ensure_unlocked(editing.snapshot, thing)?;
    if address.kind() == Kind::Configuration || address.kind().is_external_file() {
        return Err(refused(format!(
            "{name} is the whole source; delete its folder yourself"
        )));
    }
    if let Some(adoption) = thing
        .node
        .adoptions
        .first()
        .filter(|_| !editing.is_forced && !thing.is_stub())
    {
        let extension = editing.snapshot.layer_name(adoption.layer);
        return Err(refused(format!(
            "the extension {extension} adopts {name}; take it out of the extension first, or give --force"
        )));
    }
    let layer = thing.layer();
    let format = editing.draft.format(layer);
    let own_files = editing.draft.files_of(layer, &address.place(format));
    if thing.is_stub()
        && !editing.is_forced
        && let Some(own) = own_work(editing, thing, &own_files)?
    {
        return Err(refused(format!(
            "the stub of {name} holds the extension's own {own}; remove that first, or give --force"
        )));
    }

    // Its own declaration goes first, so that what it says of itself is no use.
    let listing = if address.kind() == Kind::Predefined {
        editing.descriptor(layer, address)?
    } else {
        editing.owner_descriptor(layer, address)?
    };
    let is_emptied = editing.draft.edit(&listing, |patch| {
        let own = entry(patch.root(), format, address)?;
        if address.kind() == Kind::Predefined {
            return remove_item(patch, own);
        }
        patch.remove(own);
        Ok(false)
    })?;
    for file in own_files.iter().chain(is_emptied.then_some(&listing)) {
        editing.draft.put(file, None)?;
    }

    for found in search(editing, &Sought::thing(thing)?)? {
        // Code reaches the base's things without a stub.
        if thing.is_stub() && (found.file.layer != layer || found.is_module) {
            continue;
        }
        let uses = take_out_registrations(editing, &found)?;
        editing.note_uses(name, found.places(editing.snapshot, uses));
    }
    Ok(())
}

/// One thing that would be lost with the stub.
fn own_work(
    editing: &Editing<'_>,
    stub: &Declared<'_>,
    files: &[SourceFile],
) -> Result<Option<String>> {
    let layer = stub.layer();
    for node in stub
        .node
        .descendants()
        .filter(|node| node.kind != Kind::CommonAttribute)
    {
        if node.origin == layer {
            return Ok(Some(node.full_name.clone()));
        }
        let form = merged_form(editing.snapshot, stub.id, node)?.unwrap_or_default();
        if let Some(element) = form
            .elements()
            .find(|one| one.origin == layer || one.changed_by.contains(&layer))
        {
            return Ok(Some(format!("work on the element {}", element.name)));
        }
    }
    let is_content = |file: &&SourceFile| {
        [
            "Module.bsl",
            "Template.xml",
            "Template.dcs",
            "Rights.xml",
            ".rights",
        ]
        .iter()
        .any(|ending| file.path.ends_with(ending))
    };
    Ok(files.iter().find(is_content).map(|file| file.path.clone()))
}

/// True if the Configurator's file is left with no items. 1C drops such a file.
fn remove_item<'d>(patch: &mut Patch<'d>, item: Element<'d>) -> Result<bool> {
    if item
        .descendants()
        .any(|inner| inner.attribute("id").is_some())
    {
        return Err(refused(
            "the item has others inside it; remove or move them first",
        ));
    }
    match item.parent() {
        Some(list) if list.is("ChildItems") || list.is("predefined") => {
            patch.remove_with_empty_parent(item)
        }
        _ => patch.remove(item),
    }
    Ok(item
        .parent()
        .is_some_and(|list| list.is("PredefinedData") && list.children().count() == 1))
}

/// The result has the offsets of the uses, which stay.
fn take_out_registrations(editing: &mut Editing<'_>, found: &FileMentions) -> Result<Vec<usize>> {
    let (uses, harmless): (Vec<_>, Vec<_>) =
        found.mentions.certain.iter().partition(|one| one.is_use);
    let harmless = harmless.iter().map(|one| one.range.start).collect();
    editing
        .remarks
        .uncertain
        .extend(found.places(editing.snapshot, harmless));
    let uses: Vec<Range<usize>> = uses.iter().map(|one| one.range.clone()).collect();
    if found.is_module || uses.is_empty() {
        return Ok(uses.iter().map(|range| range.start).collect());
    }
    editing
        .draft
        .remember(&found.file, Some(found.bytes.clone()));
    editing.draft.edit(&found.file, |patch| {
        let mut left = Vec::new();
        for range in uses {
            match Registration::around(patch.element_at(range.start)) {
                Some(registration) => registration.take_out(patch),
                None => left.push(range.start),
            }
        }
        Ok(left)
    })
}
