//! What one role grants, with its defaults counted.

use std::borrow::Cow;

use onecarta_indexer::model::name::{fold, same};
use onecarta_indexer::model::{Kind, Node, Right, Rights};
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashMap;

use super::answer::{Condition, Grant};
use crate::Result;

pub struct Role {
    pub name: String,
    /// Its file in each layer. The first one's flags hold for what none of them lists.
    pub files: Vec<Rights>,
}

/// A thing that rights are on.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub kind: Kind,
    /// As a role's file names it.
    pub reference: &'a str,
}

/// The rights that a role's files list for each thing, by its folded reference.
pub struct Entries<'r>(FxHashMap<String, Vec<&'r Right>>);

impl Role {
    pub fn load(snapshot: &Snapshot, id: u32, node: &Node) -> Result<Role> {
        let files = snapshot.bodies::<Rights>(id, node)?;
        Ok(Role {
            name: node.full_name.clone(),
            files: files.into_iter().map(|(_, rights)| rights).collect(),
        })
    }

    pub fn grants_by_default(&self) -> bool {
        self.files
            .first()
            .is_some_and(|file| file.set_for_new_objects)
    }

    /// With `object`, only those of that top-level object and its members.
    pub fn entries(&self, object: Option<&str>) -> Entries<'_> {
        let is_wanted = |reference: &str| {
            object.is_none_or(|object| {
                reference
                    .get(..object.len())
                    .is_some_and(|start| same(start, object))
            })
        };
        let mut entries: FxHashMap<String, Vec<&Right>> = FxHashMap::default();
        for listed in self.files.iter().flat_map(|file| &file.objects) {
            if is_wanted(&listed.object) {
                entries
                    .entry(fold(&listed.object))
                    .or_default()
                    .extend(&listed.rights);
            }
        }
        Entries(entries)
    }

    /// `name` is the subject's in the answer. `only` leaves out every other right.
    pub fn grant(
        &self,
        entries: &Entries<'_>,
        subject: Subject<'_>,
        name: &str,
        only: Option<&str>,
    ) -> Grant {
        let listed = entries.of(subject.reference);
        let mut names: Vec<Cow<'static, str>> = subject
            .kind
            .rights()
            .map(|right| right.tag.into())
            .collect();
        for right in listed {
            if !names.iter().any(|known| *known == right.name) {
                names.push(right.name.clone().into());
            }
        }
        names.retain(|name| only.is_none_or(|only| same(only, name)));
        let mut grant = Grant {
            role: self.name.clone(),
            name: name.to_owned(),
            ..Grant::default()
        };
        for right in names {
            let is_listed = listed.iter().any(|entry| entry.name == right);
            if self.has(entries, subject, listed, &right) {
                grant.by_default |= !is_listed;
                add_conditions(&mut grant, listed, &right);
                grant.granted.push(right);
            } else if is_listed {
                grant.denied.push(right);
            }
        }
        grant
    }

    /// An extension can add a right, and cannot take one away.
    fn has(
        &self,
        entries: &Entries<'_>,
        subject: Subject<'_>,
        listed: &[&Right],
        right: &str,
    ) -> bool {
        let Some(flags) = self.files.first() else {
            return false;
        };
        let owner = subject.owner_of_field();
        let mut said = listed.iter().filter(|entry| entry.name == right).peekable();
        let has_own = match (said.peek(), owner) {
            (Some(_), _) => said.any(|entry| entry.is_granted),
            (None, Some(_)) => flags.set_for_attributes_by_default,
            (None, None) => flags.set_for_new_objects,
        };
        match owner {
            Some(owner) if has_own && !flags.independent_rights_of_child_objects => {
                self.has(entries, owner, entries.of(owner.reference), right)
            }
            _ => has_own,
        }
    }
}

impl<'r> Entries<'r> {
    fn of(&self, reference: &str) -> &[&'r Right] {
        self.0.get(&fold(reference)).map_or(&[], Vec::as_slice)
    }
}

impl<'a> Subject<'a> {
    /// `None` for a reference without a known kind.
    pub fn of(reference: &'a str) -> Option<Subject<'a>> {
        let kind = Kind::from_tag(reference.rsplit('.').nth(1)?)?;
        Some(Subject { kind, reference })
    }

    /// The table or the object that a field or a table is in.
    fn owner_of_field(self) -> Option<Subject<'a>> {
        if !self.kind.is_field() && !self.kind.is_section() {
            return None;
        }
        Subject::of(self.reference.rsplitn(3, '.').nth(2)?)
    }
}

/// Rights often share one long condition, which is then given once.
fn add_conditions(grant: &mut Grant, listed: &[&Right], right: &str) {
    let entries = listed
        .iter()
        .filter(|entry| entry.name == right && entry.is_granted);
    for restriction in entries.flat_map(|entry| &entry.restrictions) {
        let text = restriction.condition.trim();
        if text.is_empty() {
            continue;
        }
        if !grant.restricted.iter().any(|known| known == right) {
            grant.restricted.push(right.to_owned());
        }
        let mut known = grant.conditions.iter_mut();
        match known.find(|known| known.text == text && known.fields == restriction.fields) {
            Some(known) => known.rights.push(right.to_owned()),
            None => grant.conditions.push(Condition {
                rights: vec![right.to_owned()],
                fields: restriction.fields.clone(),
                text: text.to_owned(),
            }),
        }
    }
}
