//! Types, properties and rights that name what does not exist.

use onecarta_indexer::model::name::{owner, pairs};
use onecarta_indexer::model::{
    Completeness, Facet, Form, Kind, LayerId, Node, Property, Rights, Shape, Type, TypeSet, Value,
};
use onecarta_indexer::resolve::Metadata;
use uuid::Uuid;

use super::{Checker, Rule, Severity, Spot};
use crate::Result;
use crate::lookup::Thing;

#[derive(PartialEq)]
enum Existence {
    Present,
    Absent,
    /// It would be in something that is known only in part, or it is no metadata name.
    Unknown,
}

impl Checker<'_> {
    fn existence(&self, reference: &str) -> Existence {
        let snapshot = self.viewer.0;
        let mut parts = pairs(reference).map(|(word, name)| (Kind::from_tag(word), name));
        let Some((Some(kind), name)) = parts
            .next()
            .filter(|(kind, _)| kind.is_some_and(Kind::is_top_level))
        else {
            return Existence::Unknown;
        };
        let mut parts = parts.peekable();
        if parts.peek().is_none() {
            // Loading it would take far longer, and damage shows when the object itself is checked.
            return if snapshot
                .ids(kind.tag(), name)
                .is_ok_and(|ids| ids.is_empty())
            {
                Existence::Absent
            } else {
                Existence::Present
            };
        }
        let Some(mut node) = snapshot.object(kind, name) else {
            return Existence::Absent;
        };
        for (kind, name) in parts {
            // Files name standard attributes that an object's properties have switched off.
            let Some(kind) = kind.filter(|kind| {
                !matches!(kind, Kind::StandardAttribute | Kind::StandardTabularSection)
            }) else {
                break;
            };
            match node.child(kind, name) {
                Some(child) => node = child,
                None if kind == Kind::Predefined && node.has_unread_items => {
                    return Existence::Unknown;
                }
                None if node.is_whole() => return Existence::Absent,
                None => return Existence::Unknown,
            }
        }
        if node.completeness == Completeness::Unread {
            Existence::Unknown
        } else {
            Existence::Present
        }
    }

    /// Whether the sources cannot tell if what a full name refers to exists.
    pub(super) fn is_unknown(&self, reference: &str) -> bool {
        owner(reference).is_some_and(|(kind, _)| kind.is_top_level())
            && self.existence(reference) == Existence::Unknown
    }

    fn reference(&mut self, spot: Spot<'_>, holder: &str, reference: &str) {
        if self.existence(reference) == Existence::Absent {
            let message = format!(
                "{holder} names {}, which does not exist",
                self.viewer.reference(reference)
            );
            self.report(Rule::DanglingReference, Severity::Error, spot, message)
                .cause = reference.to_owned();
        } else if Uuid::try_parse(reference).is_ok_and(|id| !id.is_nil()) {
            let message = format!("{holder} holds {reference}, an id in place of a name");
            self.report(Rule::DanglingReference, Severity::Warning, spot, message)
                .cause = reference.to_owned();
        }
    }

    fn types(&mut self, spot: Spot<'_>, holder: &str, types: &TypeSet) {
        for one in types.iter() {
            if let Type::Metadata { kind, name, facet } = one
                && let Some(object) = name.split('.').next().filter(|name| !name.is_empty() && kind.is_top_level())
                // An external file's own type goes by the name that it had when the form was saved.
                && !(kind.is_external_file() && *facet != Facet::Ref)
                && self.existence(&format!("{}.{object}", kind.tag())) == Existence::Absent
            {
                let message = format!(
                    "{holder} has the type {}, which does not exist",
                    one.display(self.viewer.0.script())
                );
                self.report(Rule::DanglingReference, Severity::Error, spot, message)
                    .cause = format!("{}.{object}", kind.tag());
            }
        }
    }

    /// The references in one layer's declaration of an object, down through its members.
    pub(super) fn declared_references(&mut self, node: &Node, name: &str, file: &str) {
        let file = node.file.as_deref().unwrap_or(file);
        let spot = Spot {
            name,
            layer: node.origin,
            file,
            line: node.line,
        };
        for types in node
            .types
            .iter()
            .chain(node.stub.iter().map(|stub| &stub.added_types))
        {
            self.types(spot, "it", types);
        }
        for (property, value) in node
            .properties
            .iter()
            .filter(|(property, _)| *property != Property::AutoRecord)
        {
            let holder = property.tag();
            match (property.shape(), value) {
                (Shape::Reference, Value::Word(reference)) => {
                    self.reference(spot, holder, reference)
                }
                (Shape::References, Value::List(references)) => {
                    for reference in references {
                        self.reference(spot, holder, reference);
                    }
                }
                (_, Value::Type(types)) => self.types(spot, holder, types),
                _ => {}
            }
        }
        for child in node.children.iter().filter(|child| child.line > 0) {
            self.declared_references(
                child,
                &format!(
                    "{name}.{}.{}",
                    child.kind.word(self.viewer.0.script()),
                    child.name
                ),
                file,
            );
        }
    }

    pub(super) fn form_references<'p>(
        &mut self,
        form: &Form,
        at: &dyn Fn(LayerId, u32) -> Spot<'p>,
    ) {
        for attribute in form
            .attributes
            .iter()
            .chain(&form.parameters)
            .flat_map(|attribute| attribute.all_columns().chain([attribute]))
        {
            let spot = at(attribute.origin, attribute.line);
            let holder = format!("the attribute {}", attribute.name);
            for types in [&attribute.types, &attribute.item_types] {
                self.types(spot, &holder, types);
            }
            for option in &attribute.options {
                self.reference(spot, &holder, option);
            }
        }
        for command in &form.commands {
            let spot = at(command.origin, command.line);
            let holder = format!("the command {}", command.name);
            for option in &command.options {
                self.reference(spot, &holder, option);
            }
        }
    }

    pub(super) fn rights(&mut self, role: &Thing<'_>) -> Result<()> {
        if !self.has_base {
            return Ok(());
        }
        for (layer, rights) in self.viewer.0.bodies::<Rights>(role.id, role.node)? {
            for object in &rights.objects {
                self.reference(
                    Spot {
                        layer,
                        file: &rights.file,
                        line: object.line,
                        ..Spot::of(role)
                    },
                    "a right",
                    &object.object,
                );
            }
        }
        Ok(())
    }
}
