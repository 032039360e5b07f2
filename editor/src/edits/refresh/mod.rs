//! `refresh`: carrying an extension over to an updated base.

mod lines;
mod methods;

use onecarta_indexer::model::name::same;
use onecarta_indexer::model::{Completeness, Kind, LayerId, ModuleKind, Schema};
use onecarta_query::Result;
use onecarta_query::lookup::Thing;

use super::extension::{refresh_controls, refresh_form, target_extension};
use crate::editing::Editing;
use crate::error::refused;
use crate::subject::Declared;

pub fn refresh(editing: &mut Editing<'_>) -> Result<()> {
    let layer = target_extension(editing)?;
    let snapshot = editing.snapshot;
    if layer == 0 {
        return Err(refused(
            "the snapshot has no base; index the base with --extension",
        ));
    }
    for id in snapshot.ids_in(layer)? {
        let object = Thing::object(id, snapshot.load(id)?);
        // A common attribute is among the fields of each object that has it.
        let is_own_member = |kind: Kind| kind != Kind::CommonAttribute || object.node.kind == kind;
        for node in object
            .node
            .descendants()
            .filter(|node| is_own_member(node.kind))
        {
            if node.origin == layer
                && node.completeness == Completeness::Adopted
                && node.kind != Kind::StandardAttribute
            {
                let conflict = format!(
                    "{}: the base no longer has it; remove it from the extension",
                    node.full_name
                );
                editing.remarks.conflicts.push(conflict);
            } else if node.origin == 0
                && node.is_whole()
                && node
                    .adoptions
                    .iter()
                    .any(|adoption| adoption.layer == layer)
            {
                refresh_stub(
                    editing,
                    layer,
                    &Declared::of(snapshot, &object.child(node))?,
                )?;
            }
        }
    }
    Ok(())
}

fn refresh_stub(editing: &mut Editing<'_>, layer: LayerId, thing: &Declared<'_>) -> Result<()> {
    let stub = thing.in_layer(layer);
    let (kind, name) = (thing.node.kind, &thing.node.full_name);
    if kind == Kind::Predefined || thing.ensure_declared().is_err() {
        return Ok(());
    }
    if kind != Kind::Configuration && !same(stub.address.name(), &thing.node.name) {
        let old = stub.address.name();
        editing.note(format!(
            "the extension knows {name} as {old}; 1C matches the two by uuid"
        ));
    }
    refresh_controls(editing, &stub)?;
    if kind.is_form() {
        refresh_form(editing, &stub)?;
    }
    let schemas = editing.snapshot.bodies::<Schema>(thing.id, thing.node)?;
    if schemas.iter().any(|(own, _)| *own == layer) {
        editing.note(format!("the extension's copy of {name} replaces the base's whole, and is not refreshed; compare the two"));
    }
    for module in ModuleKind::of(kind) {
        methods::refresh_module(editing, thing, &stub, *module)?;
    }
    Ok(())
}
