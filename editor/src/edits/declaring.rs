//! Writing a new thing's declaration, and its line in its owner's list.

use onecarta_indexer::model::{Kind, LayerId};
use onecarta_query::Result;

use super::placing::Beside;
use crate::address::Address;
use crate::editing::{Editing, random_id};
use crate::error::refused;
use crate::locate::{class_of_owner, members, owner_declaration};
use crate::request::Position;
use crate::write::{Thing, Writer};
use crate::xml::Tag;

pub fn declare(
    editing: &mut Editing<'_>,
    layer: LayerId,
    address: &Address,
    thing: &Thing,
    position: &Position,
) -> Result<()> {
    let (Some(owner_class), Some(_)) = (class_of_owner(address), address.class()) else {
        return Err(refused(format!(
            "onecarta cannot write a {}; use the Configurator or EDT",
            address.kind().tag()
        )));
    };
    let listing = editing.owner_descriptor(layer, address)?;
    let dialect = editing.dialect(&listing)?;
    let writer = Writer {
        dialect: &dialect,
        ids: &random_id,
    };
    let tag = writer.member(owner_class, address, thing);
    editing.draft.edit(&listing, |patch| {
        let owner = owner_declaration(patch.root(), dialect.format, address)?;
        let siblings = members(owner, Some(owner_class), address.kind());
        // The order of subsystems and languages is what users see, so it is never by name.
        let may_be_sorted = address.owner().is_none()
            && !matches!(address.kind(), Kind::Subsystem | Kind::Language);
        let in_order = || Beside::in_order(address.name(), &siblings).filter(|_| may_be_sorted);
        match (
            Beside::asked(position, &siblings)?.or_else(in_order),
            owner.child("ChildObjects"),
        ) {
            (Some(beside), _) => beside.insert(patch, tag),
            (None, _) if dialect.is_edt() => {
                patch.insert_in_order(owner, &owner_class.edt_order(), &[tag])
            }
            (None, Some(list)) => {
                let order: Vec<_> = owner_class.children.iter().map(|kind| kind.tag()).collect();
                patch.insert_in_order(list, &order, &[tag]);
            }
            (None, None) => patch.append(owner, &[Tag::holding("ChildObjects", [tag])]),
        }
        Ok(())
    })?;
    if address.has_own_descriptor(dialect.format) {
        editing
            .draft
            .create(layer, writer.descriptor(address, thing))?;
    }
    Ok(())
}
