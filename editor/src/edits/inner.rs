//! Sends an edit of a template's or a package's content to the module that knows that content.

use onecarta_indexer::model::{Kind, Property};
use onecarta_indexer::read::Sidecar;
use onecarta_query::Result;

use super::changing::set_property;
use super::{package, schema};
use crate::address::Address;
use crate::editing::Editing;
use crate::request::Position;
use crate::settings::Setting;
use crate::subject::{Declared, InnerPart};
use crate::write::Value;
use crate::xsd::{self, Imported};

fn is_package(part: &InnerPart<'_>) -> bool {
    part.holder.node.kind == Kind::XDTOPackage
}

pub fn add<'s>(
    editing: &mut Editing<'s>,
    part: &InnerPart<'s>,
    settings: Vec<Setting>,
    position: &Position,
) -> Result<()> {
    if is_package(part) {
        package::add(editing, part, &settings, position)
    } else {
        schema::add(editing, part, settings, position)
    }
}

pub fn set<'s>(
    editing: &mut Editing<'s>,
    part: &InnerPart<'s>,
    settings: Vec<Setting>,
) -> Result<()> {
    if is_package(part) {
        package::set(editing, part, &settings)
    } else {
        schema::set(editing, part, settings)
    }
}

pub fn remove<'s>(editing: &mut Editing<'s>, part: &InnerPart<'s>) -> Result<()> {
    if is_package(part) {
        package::remove(editing, part)
    } else {
        schema::remove(editing, part)
    }
}

pub fn move_to<'s>(
    editing: &mut Editing<'s>,
    part: &InnerPart<'s>,
    position: &Position,
) -> Result<()> {
    if is_package(part) {
        package::move_to(editing, part, position)
    } else {
        schema::move_to(editing, part, position)
    }
}

/// What a template or a package is filled from.
pub enum Content {
    Query(Setting),
    Xsd(Imported),
}

fn take(kind: Kind, settings: &mut Vec<Setting>) -> Result<Option<Content>> {
    if kind.is_template() {
        return Ok(settings
            .extract_if(.., |one| one.is("Query"))
            .last()
            .map(Content::Query));
    }
    let given = settings
        .extract_if(.., |one| kind == Kind::XDTOPackage && one.is("Xsd"))
        .last();
    given
        .map(|setting| xsd::import(&setting.text).map(Content::Xsd))
        .transpose()
}

/// Takes it out of a new thing's settings, and puts in the property that follows from it.
pub fn take_content(kind: Kind, settings: &mut Vec<Setting>) -> Result<Option<Content>> {
    let content = take(kind, settings)?;
    let implied = match &content {
        Some(Content::Query(_)) => "TemplateType=DataCompositionSchema".to_owned(),
        Some(Content::Xsd(imported)) if settings.iter().all(|one| !one.is("Namespace")) => {
            format!("Namespace={}", imported.package.namespace)
        }
        _ => return Ok(content),
    };
    settings.append(&mut Setting::parse_all(&[implied])?);
    Ok(content)
}

/// For a thing that this edit has just added. A report's first schema becomes its main one.
pub fn fill<'s>(
    editing: &mut Editing<'s>,
    owner: &Declared<'s>,
    address: &Address,
    content: Option<Content>,
) -> Result<()> {
    let layer = owner.layer();
    match content {
        None => Ok(()),
        Some(Content::Xsd(imported)) => package::fill(editing, layer, address, imported),
        Some(Content::Query(query)) => {
            let file = editing.draft.require(
                layer,
                &address
                    .place(editing.draft.format(layer))
                    .sidecar(Sidecar::Schema),
            )?;
            schema::fill_from_query(editing, owner, &file, query)?;
            let main = Property::MainDataCompositionSchema;
            if owner.is_stub() || !owner.node.word(main).is_empty() {
                return Ok(());
            }
            set_property(editing, owner, main.tag(), Value::word(address.reference()))
        }
    }
}

/// Takes the settings that are about the content out of those of a thing that exists.
pub fn set_whole<'s>(
    editing: &mut Editing<'s>,
    thing: &Declared<'s>,
    settings: &mut Vec<Setting>,
) -> Result<()> {
    let namespace = settings
        .iter()
        .rfind(|one| one.is("Namespace"))
        .map(|one| one.text.trim().to_owned());
    match take(thing.node.kind, settings)? {
        Some(Content::Query(query)) => {
            schema::set_query(editing, &thing.in_layer(thing.node.origin), query)
        }
        Some(Content::Xsd(imported)) => package::merge(editing, thing, Some(imported), namespace),
        None if thing.node.kind == Kind::XDTOPackage && namespace.is_some() => {
            package::merge(editing, thing, None, namespace)
        }
        None => Ok(()),
    }
}
