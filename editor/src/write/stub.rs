//! How an adopted thing says what its extension controls and extends.

use onecarta_indexer::model::{Kind, Type};

use super::dialect::Dialect;
use super::thing::{Adoption, Thing};
use super::types::type_tags;
use crate::address::Address;
use crate::xml::Tag;

/// EDT's name for a property or a module.
pub fn edt_tag_of(tag: &str) -> String {
    let mut letters = tag.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(letters)
        .collect()
}

/// The Configurator's mark.
pub fn property_state(property: &str, state: &str) -> Tag {
    Tag::holding(
        "xr:PropertyState",
        [
            Tag::leaf("xr:Property", property),
            Tag::leaf("xr:State", state),
        ],
    )
}

/// A type of which the base must have `checked`, and to which the extension adds.
pub fn widened_type(dialect: &Dialect, checked: &[Type], added: &[Type]) -> Tag {
    if !dialect.is_edt() {
        let description = |name: &str, types| {
            Tag::holding(name, type_tags(dialect, types, true)).typed("v8:TypeDescription")
        };
        let both = [
            description("xr:CheckValue", checked),
            description("xr:ExtendValue", added),
        ];
        return Tag::holding("Type", both).typed("xr:ExtendedProperty");
    }
    let mut tags = type_tags(dialect, &[checked, added].concat(), true);
    for (position, tag) in tags
        .iter_mut()
        .filter(|tag| tag.name == "types")
        .enumerate()
    {
        let state = if position < checked.len() {
            "Checked"
        } else {
            "Extended"
        };
        *tag = Tag::holding(
            "types",
            [Tag::leaf("state", state), Tag::leaf("type", tag.own_text())],
        );
    }
    Tag::holding("typeExtension", tags)
}

fn edt_class(address: &Address) -> String {
    use Kind::*;
    let class = match (address.top().kind(), address.kind()) {
        (owner @ (AccountingRegister | Sequence), kind @ (Dimension | Resource)) => {
            return [owner.tag(), kind.tag()].concat();
        }
        (_, CommonAttribute) => "CommonAttribute",
        (_, Form | CommonForm) => "BasicForm",
        (_, Command | CommonCommand) => "BasicCommand",
        (_, Template | CommonTemplate) => "BasicTemplate",
        (
            _,
            FunctionalOptionsParameter | WSReference | EventSubscription | ScheduledJob | Column,
        ) => "MdObject",
        (_, kind) if kind.is_field() => "BasicFeature",
        (owner, kind) if owner == kind => kind.tag(),
        _ => "MdObject",
    };
    class.to_owned()
}

pub(super) fn edt_extension(
    dialect: &Dialect,
    address: &Address,
    thing: &Thing,
    adoption: &Adoption,
) -> Tag {
    let extension =
        Tag::new("extension").typed(&format!("mdclassExtension:{}Extension", edt_class(address)));
    if !thing.is_stub() {
        return extension.with(Tag::leaves("defaultLanguage=Checked"));
    }
    let is_controlled =
        |tag: &&str| *tag == "Type" || !thing.values.word(tag).is_empty() && *tag != "TemplateType";
    let controlled = thing.values.tags().filter(is_controlled);
    extension
        .with(Tag::leaves("extendedConfigurationObject=Checked"))
        .with(
            adoption
                .extended
                .iter()
                .map(|tag| Tag::leaf(edt_tag_of(tag), "Extended")),
        )
        .with(controlled.map(|tag| Tag::leaf(edt_tag_of(tag), "Checked")))
        .with(
            (!adoption.added_types.is_empty())
                .then(|| widened_type(dialect, &[], &adoption.added_types)),
        )
}
