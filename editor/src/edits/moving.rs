//! `move`: another place among the siblings, or in another parent.

use onecarta_indexer::model::Kind;
use onecarta_query::Result;

use super::placing::move_among;
use super::{forms, inner, interface, predefined};
use crate::editing::Editing;
use crate::error::{invalid, refused};
use crate::locate::{class_of_owner, members, owner_declaration};
use crate::request::Position;
use crate::subject::Subject;

pub fn move_to(editing: &mut Editing<'_>, name: &str, position: &Position) -> Result<()> {
    match Subject::named(editing.snapshot, name)? {
        Subject::Metadata(thing) if thing.node.kind == Kind::Predefined => {
            editing.ensure_own(&thing, "moved")?;
            predefined::move_to(editing, &thing, position)
        }
        Subject::Metadata(thing) => {
            thing.ensure_declared()?;
            editing.ensure_own(&thing, "moved")?;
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
            )?;
            interface::follow_move(editing, &thing, position)
        }
        Subject::FormPart(part) => forms::move_to(editing, &part, position),
        Subject::Inner(part) => inner::move_to(editing, &part, position),
        Subject::Method(_) => Err(invalid(format!(
            "{name} is a method; give its text to `onecarta edit method` with --after or --before"
        ))),
    }
}
