//! Writing the stub of one thing, and those of its owners.

use onecarta_indexer::model::{Kind, LayerId, LayerRole, Property};
use onecarta_indexer::read::Format;
use onecarta_query::Result;

use super::controls::{control_standard, stub_values};
use super::forms::{adopt_form_part, copy_form};
use crate::address::Address;
use crate::editing::{Editing, random_id};
use crate::edits::declaring::declare;
use crate::error::{invalid, refused};
use crate::locate::{declaration, entry, properties};
use crate::request::Position;
use crate::subject::{Declared, Subject};
use crate::write::{Adoption, Thing, predefined};
use crate::xml::Tag;

/// The extension that `--in` names, for an edit that makes no sense without one.
pub fn target_extension(editing: &Editing<'_>) -> Result<LayerId> {
    match editing.target {
        Some(layer) if is_extension(editing, layer) => Ok(layer),
        _ => Err(invalid(
            "name an extension with --in; `onecarta edit new extension` makes one",
        )),
    }
}

pub(super) fn is_extension(editing: &Editing<'_>, layer: LayerId) -> bool {
    matches!(
        editing.snapshot.info().layers[usize::from(layer)].role,
        LayerRole::Extension(_)
    )
}

pub fn adopt_named(editing: &mut Editing<'_>, name: &str) -> Result<()> {
    let layer = target_extension(editing)?;
    match Subject::named(editing.snapshot, name)? {
        Subject::Metadata(thing) => adopt(editing, layer, &thing).map(drop),
        Subject::FormPart(part) => {
            let form = adopt(editing, layer, &part.form)?;
            adopt_form_part(editing, &form, part.kind, &part.name)
        }
        Subject::Inner(part) => adopt(editing, layer, &part.holder).map(drop),
        Subject::Method(_) => Err(invalid(format!(
            "{name} is a method; use `onecarta edit intercept`"
        ))),
    }
}

/// The thing in the layer that `--in` names, adopted if need be. Without `--in`, the thing itself.
pub fn in_target<'s>(editing: &mut Editing<'_>, thing: &Declared<'s>) -> Result<Declared<'s>> {
    match editing.target {
        Some(layer) if layer != thing.layer() && is_extension(editing, layer) => {
            adopt(editing, layer, thing)
        }
        _ => editing.ensure_own(thing, "changed").map(|()| thing.clone()),
    }
}

/// What the extension has already stays as it is.
pub fn adopt<'s>(
    editing: &mut Editing<'_>,
    layer: LayerId,
    thing: &Declared<'s>,
) -> Result<Declared<'s>> {
    let stub = thing.in_layer(layer);
    let (kind, name) = (thing.node.kind, &thing.node.full_name);
    if !stub.is_stub() || kind == Kind::Configuration {
        return Ok(stub);
    }
    if thing.node.origin != 0 {
        let other = editing.snapshot.layer_name(thing.node.origin);
        return Err(refused(format!(
            "{name} belongs to {other}, and an extension adopts only from the base; edit it there"
        )));
    }
    if let Some(owner) = Address::of(thing.object, thing.node).owner()
        && let Some(owner) = Declared::at(editing.snapshot, &owner)?
    {
        let owner = adopt(editing, layer, &owner)?;
        if kind == Kind::StandardAttribute && !owner.node.kind.is_section() {
            control_standard(editing, &owner, thing.address.name())?;
        }
    }
    if thing.ensure_declared().is_err() {
        return Ok(stub);
    }
    if !is_listed(editing, &stub)? {
        thing.ensure_whole()?;
        if kind == Kind::Predefined {
            adopt_item(editing, thing, &stub)?;
        } else {
            write_stub(editing, thing, &stub)?;
        }
        editing.remarks.adopted.push(name.clone());
    }
    if kind.is_form() {
        copy_form(editing, &stub)?;
    }
    Ok(stub)
}

/// It asks the files, since the snapshot lacks what this very edit has adopted.
fn is_listed(editing: &mut Editing<'_>, stub: &Declared<'_>) -> Result<bool> {
    let (layer, address) = (stub.layer(), &stub.address);
    let listing = match editing.descriptor(layer, address) {
        Ok(file) if address.kind() == Kind::Predefined => file,
        Err(_) if address.kind() == Kind::Predefined => return Ok(false),
        _ => editing.owner_descriptor(layer, address)?,
    };
    let format = editing.draft.format(layer);
    editing.draft.inspect(&listing, |document| {
        Ok(entry(document.root(), format, address).is_ok())
    })
}

fn write_stub(editing: &mut Editing<'_>, thing: &Declared<'_>, stub: &Declared<'_>) -> Result<()> {
    if thing.node.word(Property::FormType) == "Ordinary" {
        return Err(refused(format!(
            "{} is an ordinary form, and 1C extends only managed ones",
            thing.node.full_name
        )));
    }
    let values = stub_values(editing, &thing.in_layer(0))?;
    let new = Thing {
        adoption: Some(Adoption {
            base_uuid: thing.node.uuid,
            ..Adoption::default()
        }),
        ..Thing::new(thing.node.kind, stub.address.name(), values)
    };
    declare(
        editing,
        stub.layer(),
        &stub.address,
        &new,
        &Position::default(),
    )
}

fn adopt_item(editing: &mut Editing<'_>, item: &Declared<'_>, stub: &Declared<'_>) -> Result<()> {
    let layer = stub.layer();
    if !can_adopt_items(editing, layer) {
        return Err(refused(format!(
            "onecarta does not know how EDT writes an adopted predefined item; adopt {} in EDT",
            item.node.full_name
        )));
    }
    let base = editing.descriptor(0, &item.address)?;
    let format = editing.draft.format(0);
    let mut tag = editing.draft.inspect(&base, |document| {
        Ok(declaration(document.root(), format, &item.address)?.to_tag())
    })?;
    tag.set_attribute("id", random_id(&stub.address, ""));
    tag.children_mut()
        .retain(|child| ["Name", "Code", "Description", "IsFolder"].contains(&&*child.name));
    let tag = tag.with(Tag::leaves("ExtensionState=AdoptedCheck"));
    if let Ok(file) = editing.descriptor(layer, &stub.address) {
        return editing.draft.edit(&file, |patch| {
            patch.append(patch.root(), &[tag]);
            Ok(())
        });
    }
    let dialect = editing.dialect(&editing.owner_descriptor(layer, &stub.address)?)?;
    let file = predefined::file_of_tags(&dialect, &stub.address.top(), vec![tag]);
    file.map_or(Ok(()), |file| editing.draft.create(layer, file))
}

pub(super) fn can_adopt_items(editing: &Editing<'_>, layer: LayerId) -> bool {
    [0, layer]
        .iter()
        .all(|layer| editing.draft.format(*layer) != Format::Edt)
}

pub fn name_prefix(editing: &mut Editing<'_>, layer: LayerId) -> Result<String> {
    let root = Address::object(Kind::Configuration, "");
    let format = editing.draft.format(layer);
    editing
        .draft
        .inspect(&editing.descriptor(layer, &root)?, |document| {
            let all = properties(declaration(document.root(), format, &root)?);
            Ok(all.text_of("NamePrefix") + &all.text_of("namePrefix"))
        })
}
