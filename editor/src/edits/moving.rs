//! `move`: another place among the siblings, or in another parent.

use onecarta_indexer::model::Kind;
use onecarta_query::Result;

use super::form_body::FormBody;
use super::placing::{Beside, find, refuse_parent};
use super::{elements, predefined};
use crate::editing::Editing;
use crate::error::{invalid, refused};
use crate::locate::{class_of_owner, form_attributes, members, owner_declaration};
use crate::request::Position;
use crate::subject::{PartKind, Subject};
use crate::xml::{Element, Patch};

pub fn move_to(editing: &mut Editing<'_>, name: &str, position: &Position) -> Result<()> {
    match Subject::named(editing.snapshot, name)? {
        Subject::Metadata(thing) if thing.node.kind == Kind::Predefined => {
            predefined::move_to(editing, &thing, position)
        }
        Subject::Metadata(thing) => {
            thing.ensure_declared()?;
            let address = &thing.address;
            if address.kind() == Kind::Configuration || address.kind().is_external_file() {
                return Err(refused(format!(
                    "{name} is in no list, so it cannot be moved"
                )));
            }
            let format = editing.draft.format(thing.layer());
            editing.draft.edit(
                &editing.owner_descriptor(thing.layer(), address)?,
                |patch| {
                    let owner = owner_declaration(patch.root(), format, address)?;
                    move_among(
                        patch,
                        &members(owner, class_of_owner(address), address.kind()),
                        address.name(),
                        position,
                    )
                },
            )
        }
        Subject::FormPart(part) if part.kind == PartKind::Element => {
            elements::move_to(editing, &part, position)
        }
        Subject::FormPart(part) => {
            let body = FormBody::open(editing, &part.form)?;
            editing.draft.edit(&body.file, |patch| {
                move_among(patch, &form_attributes(patch.root()), &part.name, position)
            })
        }
        Subject::Method(_) => Err(invalid(format!(
            "{name} is a method; give its text to `onecarta edit method` with --after or --before"
        ))),
    }
}

/// Without a sibling, it goes last.
fn move_among<'d>(
    patch: &mut Patch<'d>,
    siblings: &[Element<'d>],
    name: &str,
    position: &Position,
) -> Result<()> {
    refuse_parent(position)?;
    let own = find(siblings, name, "member")?;
    if let Some(beside) =
        Beside::asked(position, siblings)?.or(siblings.last().copied().map(Beside::After))
    {
        beside.move_here(patch, own);
    }
    Ok(())
}
