//! The verbs, for any part of a package.

use onecarta_indexer::model::{PackagePart, PackagePartKind};
use onecarta_query::Result;
use onecarta_query::package::{kind_named, position_of};

use super::file::{change, insert_in_order};
use super::properties::{own_type, set_all};
use crate::editing::Editing;
use crate::edits::placing::refuse_parent;
use crate::error::{invalid, refused};
use crate::request::Position;
use crate::settings::Setting;
use crate::subject::InnerPart;
use crate::xsd::is_xml_name;

/// The list that has the part, or is to have it.
struct Siblings<'p> {
    all: &'p mut Vec<PackagePart>,
    kind: PackagePartKind,
    name: &'p str,
}

impl<'p> Siblings<'p> {
    fn of(
        mut all: &'p mut Vec<PackagePart>,
        steps: &'p [(String, String)],
    ) -> Result<Siblings<'p>> {
        let Some(((word, name), around)) = steps.split_last() else {
            return Err(invalid("name a part of the package"));
        };
        for (word, name) in around {
            let position = position_of(all, kind_named(word)?, name)?;
            let holder = &mut all[position];
            all = match holder.kind {
                PackagePartKind::ObjectType => &mut holder.parts,
                PackagePartKind::Property => {
                    &mut own_type(holder, PackagePartKind::ObjectType)?.parts
                }
                kind => return Err(invalid(format!("a {} has no parts", kind.word()))),
            };
        }
        let kind = kind_named(word)?;
        if !around.is_empty() && kind != PackagePartKind::Property {
            return Err(invalid("only properties go inside a type or a property"));
        }
        Ok(Siblings { all, kind, name })
    }

    fn own_position(&self) -> Result<usize> {
        position_of(self.all, self.kind, self.name)
    }

    fn insert(&mut self, part: PackagePart, position: &Position) -> Result<()> {
        refuse_parent(position)?;
        match (&position.after, &position.before) {
            (Some(_), Some(_)) => return Err(invalid("give --after or --before, not both")),
            (Some(name), None) => self
                .all
                .insert(position_of(self.all, self.kind, name)? + 1, part),
            (None, Some(name)) => self
                .all
                .insert(position_of(self.all, self.kind, name)?, part),
            (None, None) => insert_in_order(self.all, part),
        }
        Ok(())
    }
}

pub fn add(
    editing: &mut Editing<'_>,
    part: &InnerPart<'_>,
    settings: &[Setting],
    position: &Position,
) -> Result<()> {
    change(editing, &part.holder, |package| {
        let namespace = package.namespace.clone();
        let mut siblings = Siblings::of(&mut package.parts, &part.steps)?;
        let (kind, name) = (siblings.kind, siblings.name);
        if kind != PackagePartKind::Import && !is_xml_name(name) {
            return Err(invalid(format!(
                "\"{name}\" cannot be a name in a package; use letters, digits, `_` and `-`"
            )));
        }
        if siblings.all.iter().any(|known| {
            known.name == name && (known.kind == kind || known.kind.is_type() && kind.is_type())
        }) {
            return Err(refused(format!(
                "{name} is there already; choose another name"
            )));
        }
        let mut new = PackagePart::new(kind, name);
        set_all(&mut new, &namespace, settings)?;
        siblings.insert(new, position)
    })
}

pub fn set(editing: &mut Editing<'_>, part: &InnerPart<'_>, settings: &[Setting]) -> Result<()> {
    change(editing, &part.holder, |package| {
        let siblings = Siblings::of(&mut package.parts, &part.steps)?;
        let position = siblings.own_position()?;
        set_all(&mut siblings.all[position], &package.namespace, settings)
    })
}

pub fn remove(editing: &mut Editing<'_>, part: &InnerPart<'_>) -> Result<()> {
    change(editing, &part.holder, |package| {
        let siblings = Siblings::of(&mut package.parts, &part.steps)?;
        let position = siblings.own_position()?;
        siblings.all.remove(position);
        Ok(())
    })
}

pub fn move_to(editing: &mut Editing<'_>, part: &InnerPart<'_>, position: &Position) -> Result<()> {
    change(editing, &part.holder, |package| {
        let mut siblings = Siblings::of(&mut package.parts, &part.steps)?;
        let from = siblings.own_position()?;
        let moved = siblings.all.remove(from);
        siblings.insert(moved, position)
    })
}
