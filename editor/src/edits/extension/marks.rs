//! The marks by which a stub says what its extension controls, and what it has its own of.

use onecarta_query::Result;

use crate::editing::Editing;
use crate::locate::declaration;
use crate::subject::Declared;
use crate::write::{edt_tag_of, property_state};
use crate::xml::Tag;

/// The Configurator writes no marks before this format.
const FIRST_FORMAT_WITH_STATES: u32 = 19;

/// For a module, a form or another file that the extension now has. Does nothing unless the thing
/// is a stub.
pub fn mark_extended(editing: &mut Editing<'_>, thing: &Declared<'_>, tag: &str) -> Result<()> {
    if thing.is_stub() {
        mark_in_edt(editing, thing, tag, "Extended")?;
        mark_in_designer(editing, thing, tag, "Extended")?;
    }
    Ok(())
}

/// With an empty `state`, the mark goes.
pub(super) fn mark_in_edt(
    editing: &mut Editing<'_>,
    stub: &Declared<'_>,
    tag: &str,
    state: &str,
) -> Result<()> {
    let file = editing.descriptor(stub.layer(), &stub.address)?;
    let dialect = editing.dialect(&file)?;
    if !dialect.is_edt() {
        return Ok(());
    }
    let name = edt_tag_of(tag);
    editing.draft.edit(&file, |patch| {
        let Some(marks) =
            declaration(patch.root(), dialect.format, &stub.address)?.child("extension")
        else {
            return Ok(());
        };
        match marks.child(&name) {
            Some(old) if state.is_empty() => patch.remove(old),
            Some(old) => patch.set_text(old, state),
            None if state.is_empty() => {}
            None => patch.append(marks, &[Tag::leaf(name, state)]),
        }
        Ok(())
    })
}

/// With an empty `state`, the mark goes.
pub(super) fn mark_in_designer(
    editing: &mut Editing<'_>,
    stub: &Declared<'_>,
    tag: &str,
    state: &str,
) -> Result<()> {
    let file = editing.descriptor(stub.layer(), &stub.address)?;
    let dialect = editing.dialect(&file)?;
    if dialect.is_edt() || dialect.version.minor < FIRST_FORMAT_WITH_STATES {
        return Ok(());
    }
    editing.draft.edit(&file, |patch| {
        let Some(info) =
            declaration(patch.root(), dialect.format, &stub.address)?.child("InternalInfo")
        else {
            return Ok(());
        };
        match info.children().find(|one| one.text_of("Property") == tag) {
            Some(old) if state.is_empty() => patch.remove(old),
            None if !state.is_empty() => patch.append(info, &[property_state(tag, state)]),
            _ => {}
        }
        Ok(())
    })
}
