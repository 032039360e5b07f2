//! Objects and their members, as the editor's writers take them.

use onecarta_editor::Address;
use onecarta_editor::write::{Adoption, Dialect, Item, Literal, Thing, Value, Values};
use onecarta_indexer::model::Kind;
use uuid::Uuid;
use xxhash_rust::xxh3::xxh3_128;

use super::values::{text, types};
use crate::spec::{self, Body, Object, Predefined};

pub fn kind_of(object: &Object) -> Kind {
    Kind::from_tag(object.kind).unwrap_or_else(|| panic!("{} is not a kind", object.kind))
}

/// It follows from the thing's place, so that every format gets the same.
pub fn id(configuration: &str, address: &Address, purpose: &str) -> Uuid {
    let place = match address.owner() {
        Some(owner) if address.kind() == Kind::Predefined => {
            format!("{}/{}", owner.reference(), address.name())
        }
        _ => format!("{}/{purpose}", address.reference()),
    };
    let mut bytes = xxh3_128(format!("{configuration}/{place}").as_bytes()).to_be_bytes();
    // The version and the variant of a random uuid.
    bytes[6] = 0x40 | bytes[6] & 0x0f;
    bytes[8] = 0xa0 | bytes[8] & 0x0f;
    Uuid::from_bytes(bytes)
}

/// Its children are the object's own, in their order, and then its predefined items.
pub fn thing(dialect: &Dialect, address: &Address, object: &Object) -> Thing {
    let mut thing = Thing::new(address.kind(), &object.name, values(dialect, object));
    for member in &object.children {
        let member_address = address.child(kind_of(member), &member.name);
        thing
            .children
            .push(self::thing(dialect, &member_address, member));
    }
    thing.children.extend(object.predefined.iter().map(item));
    thing
        .help
        .extend(object.help.iter().map(|_| "ru".to_owned()));
    thing.adoption = object
        .adopted_from
        .as_deref()
        .map(|base| adoption(base, address, object));
    thing
}

fn values(dialect: &Dialect, object: &Object) -> Values {
    let mut values = Values::default();
    let is_root = object.kind == "Configuration";
    if is_root {
        let release = Value::word(dialect.version.platform());
        values.set("ConfigurationExtensionCompatibilityMode", release.clone());
        if object.adopted_from.is_none() {
            values.set("CompatibilityMode", release);
        }
    }
    if is_root || object.adopted_from.is_none() {
        values.set("Synonym", text(&object.title));
        values.set("Type", Value::Types(types(&object.types)));
    }
    // Only a common attribute's list says how it uses each object.
    let usage = if object.kind == "CommonAttribute" {
        "Use"
    } else {
        ""
    };
    for (tag, value) in &object.properties {
        let value = match value {
            spec::Value::Word(word) => Value::word(word),
            spec::Value::Text(all) => text(all),
            spec::Value::Types(all) => Value::Types(types(all)),
            spec::Value::References(all) => {
                Value::Items(all.iter().map(|one| Item::new(one, usage)).collect())
            }
        };
        values.set(tag, value);
    }
    values
}

fn adoption(base: &str, address: &Address, object: &Object) -> Adoption {
    let extended = match object.body {
        Body::Form(_) => vec!["Form"],
        _ => object.modules.iter().map(|(tag, _)| *tag).collect(),
    };
    Adoption {
        base_uuid: (address.kind() != Kind::Configuration).then(|| id(base, address, "")),
        extended,
        added_types: types(&object.types),
    }
}

fn item(predefined: &Predefined) -> Thing {
    let values = Values::default()
        .with(
            "Code",
            Value::Literal(Literal::String(predefined.code.clone())),
        )
        .with("Description", Value::word(&predefined.description))
        .with(
            "IsFolder",
            Value::word((!predefined.children.is_empty()).to_string()),
        );
    Thing {
        children: predefined.children.iter().map(item).collect(),
        ..Thing::new(Kind::Predefined, &predefined.name, values)
    }
}
