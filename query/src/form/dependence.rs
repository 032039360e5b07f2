//! The functional options and roles that decide whether a user gets an element.

use std::collections::hash_map::Entry;

use onecarta_indexer::model::name::owner;
use onecarta_indexer::model::{Access, Facet, Kind, Node, Type};
use onecarta_indexer::resolve::{How, Target, Usage};
use rustc_hash::FxHashMap;

use super::command;
use crate::Result;
use crate::view::Viewer;

#[derive(Default)]
pub struct Dependence {
    pub options: Vec<String>,
    pub roles: Vec<String>,
}

/// Keeps the usages that it has read: a form's elements mostly ask about one object.
pub struct Dependences<'s> {
    viewer: Viewer<'s>,
    usages: FxHashMap<(u32, How), Vec<Usage>>,
}

impl<'s> Dependences<'s> {
    pub fn new(viewer: Viewer<'s>) -> Dependences<'s> {
        Dependences {
            viewer,
            usages: FxHashMap::default(),
        }
    }

    pub fn of(
        &mut self,
        visibility: Option<&Access>,
        target: Option<&Target<'_>>,
        command: Option<&command::Target<'_>>,
    ) -> Result<Dependence> {
        let mut found = Dependence::default();
        let mut accesses: Vec<&Access> = visibility.into_iter().collect();
        if let Some(target) = target {
            for attribute in [target.root].into_iter().chain(target.attribute) {
                found
                    .options
                    .extend(self.viewer.references(&attribute.options));
                accesses.extend([&attribute.view, &attribute.edit]);
            }
            for field in target.passed.iter().copied().chain(target.value.field) {
                self.add_of(field, &mut found)?;
            }
            // A field goes when the only object that it can refer to does.
            if let Some(
                [
                    Type::Metadata {
                        kind,
                        facet: Facet::Ref,
                        name,
                    },
                ],
            ) = target
                .value
                .types
                .as_deref()
                .map(|types| types.iter().as_slice())
            {
                found
                    .options
                    .extend(self.users(*kind, name, "", How::Option)?);
            }
        }
        match command {
            Some(command::Target::Form(command)) => {
                found
                    .options
                    .extend(self.viewer.references(&command.options));
                accesses.push(&command.access);
            }
            Some(
                command::Target::Metadata(node) | command::Target::OfObject { object: node, .. },
            ) => {
                self.add_of(node, &mut found)?;
            }
            _ => {}
        }
        found.roles.extend(
            accesses
                .iter()
                .flat_map(|access| &access.roles)
                .map(|(role, _)| self.viewer.reference(role)),
        );
        for names in [&mut found.options, &mut found.roles] {
            names.sort();
            names.dedup();
        }
        Ok(found)
    }

    /// The options and roles that name the node. A command also goes with its object.
    fn add_of(&mut self, node: &Node, found: &mut Dependence) -> Result<()> {
        let Some((kind, name)) = owner(&node.full_name) else {
            return Ok(());
        };
        let member = node.name_below_object();
        found
            .options
            .extend(self.users(kind, name, member, How::Option)?);
        if node.kind == Kind::Command {
            found
                .options
                .extend(self.users(kind, name, "", How::Option)?);
        }
        found
            .roles
            .extend(self.users(kind, name, member, How::Role)?);
        Ok(())
    }

    fn users(&mut self, kind: Kind, name: &str, member: &str, how: How) -> Result<Vec<String>> {
        let Some(&id) = self.viewer.0.ids(kind.tag(), name)?.first() else {
            return Ok(Vec::new());
        };
        let usages = match self.usages.entry((id, how)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.viewer.0.usages(id, how)?),
        };
        Ok(usages
            .iter()
            .filter(|usage| usage.member == member)
            .map(|usage| usage.user.clone())
            .collect())
    }
}
