//! A new object or member, in no format.

use onecarta_indexer::model::{Kind, Type};
use uuid::Uuid;

use super::value::Values;
use crate::address::Address;

/// Gives a thing's own uuid for an empty purpose, and another for each other purpose.
pub type Ids<'a> = &'a dyn Fn(&Address, &str) -> Uuid;

#[derive(Clone, Debug, Default)]
pub struct Thing {
    pub kind: Kind,
    pub name: String,
    /// Those that are not given get their defaults, unless it is adopted.
    pub values: Values,
    /// Its members and predefined items. Of those with their own files, only the names count here.
    pub children: Vec<Thing>,
    /// Present in an extension, for its root and for what it takes from the base.
    pub adoption: Option<Adoption>,
    /// The languages in which it has a help page.
    pub help: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Adoption {
    /// `None` for a root.
    pub base_uuid: Option<Uuid>,
    /// What the extension has its own of: `Form`, or a module's tag.
    pub extended: Vec<&'static str>,
    pub added_types: Vec<Type>,
}

impl Thing {
    pub fn new(kind: Kind, name: &str, values: Values) -> Thing {
        Thing {
            kind,
            name: name.to_owned(),
            values,
            ..Thing::default()
        }
    }

    pub(super) fn children_of(&self, kind: Kind) -> impl Iterator<Item = &Thing> {
        self.children.iter().filter(move |child| child.kind == kind)
    }

    /// An adopted thing has only the properties that its extension controls.
    pub(super) fn is_stub(&self) -> bool {
        self.adoption.is_some() && self.kind != Kind::Configuration
    }
}
