//! Each layer's declaration of an object: what it refers to, and whether the base still is as an
//! extension requires.

use onecarta_indexer::model::{Completeness, Kind, Node, Property, Shape, Type, TypeSet, Value};
use onecarta_indexer::resolve::{Metadata, MetadataExt};

use super::{Checker, Rule, Severity, Spot};
use crate::Result;
use crate::lookup::Thing;

impl Checker<'_> {
    pub(super) fn declarations(&mut self, found: &Thing<'_>) -> Result<()> {
        if !self.has_base {
            return Ok(());
        }
        for (at, declared) in self.viewer.0.declarations(found.id)?.iter().enumerate() {
            self.declared_references(declared, &found.node.full_name, "");
            // An extension's root describes the extension itself.
            if at > 0 && declared.kind != Kind::Configuration {
                self.controlled(
                    declared,
                    &self.viewer.0.object_up_to(found.id, declared.origin - 1)?,
                    "",
                );
            }
        }
        Ok(())
    }

    fn controlled(&mut self, stub: &Node, base: &Node, file: &str) {
        if stub.completeness != Completeness::Adopted || !base.is_whole() {
            return;
        }
        let file = stub.file.as_deref().unwrap_or(file);
        let spot = Spot {
            name: &base.full_name,
            layer: stub.origin,
            file,
            line: stub.line,
        };
        let claims = stub.stub.as_deref();
        let differs = |checker: &mut Self, what: &str, expected: String, actual: String| {
            let message = format!(
                "{} requires {what} to be {expected}, and the base has {actual}",
                checker.viewer.origin(stub.origin)
            );
            checker.report(Rule::ControlledProperty, Severity::Error, spot, message);
        };
        for (property, expected) in stub.properties.iter() {
            let actual = base
                .properties
                .get(property)
                .cloned()
                .or_else(|| property.absent_value())
                .unwrap_or(Value::Word(String::new()));
            if is_controllable(property)
                && !claims.is_some_and(|claims| claims.extended.contains(&property))
                && !self.is_same(expected, &actual)
            {
                differs(
                    self,
                    property.tag(),
                    self.text(expected),
                    self.text(&actual),
                );
            }
        }
        if let (Some(expected), Some(actual)) = (&stub.types, &base.types)
            && !expected.iter().all(|one| self.is_among(one, actual))
        {
            let names = |types: &TypeSet| self.viewer.type_names(types).join(", ");
            let expected = names(expected);
            let actual = names(actual);
            differs(self, "the type", expected, actual);
        }
        for member in &stub.children {
            let base_uuid = member.stub.as_ref().and_then(|stub| stub.base_uuid);
            let by_uuid = base
                .children_of(member.kind)
                .find(|known| base_uuid.is_some() && known.uuid == base_uuid);
            by_uuid
                .or_else(|| base.child(member.kind, &member.name))
                .inspect(|known| self.controlled(member, known, file));
        }
    }

    fn is_same(&self, expected: &Value, actual: &Value) -> bool {
        let node = |value: &Value| {
            if let Value::Word(reference) = value {
                self.viewer.0.node(reference).map(std::ptr::from_ref)
            } else {
                None
            }
        };
        expected == actual || node(expected).is_some() && node(expected) == node(actual)
    }

    /// A stub has only the types whose objects the extension adopts, and may have `ЛюбаяСсылка` for
    /// the rest.
    fn is_among(&self, expected: &Type, actual: &TypeSet) -> bool {
        let snapshot = self.viewer.0;
        let is_same = |known: &Type| match (expected, known) {
            (
                Type::Metadata { kind, facet, name },
                Type::Metadata {
                    kind: known_kind,
                    facet: known_facet,
                    name: known_name,
                },
            ) => {
                (kind, facet) == (known_kind, known_facet)
                    && (name.is_empty()
                        || known_name.is_empty()
                        || snapshot
                            .object(*kind, name)
                            .map_or(name == known_name, |object| object.is_called(known_name)))
            }
            _ => expected == known,
        };
        matches!(expected, Type::Id(_))
            || *expected == Type::platform("AnyRef")
            || actual
                .iter()
                .chain(snapshot.expand(actual).iter())
                .any(is_same)
    }

    fn text(&self, value: &Value) -> String {
        match value {
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Word(word) if !word.is_empty() => self.viewer.reference(word),
            _ => "none".to_owned(),
        }
    }
}

/// Texts, lists and forms are in a stub to replace the base's or to add to them.
fn is_controllable(property: Property) -> bool {
    let is_form = property.tag().ends_with("Form");
    matches!(
        property.shape(),
        Shape::Flag | Shape::Number | Shape::OneOf(_) | Shape::Reference | Shape::Plain
    ) && !is_form
        && !Property::FIELD_VALUES.contains(&property)
        && !matches!(
            property,
            Property::Comment | Property::MainDataCompositionSchema | Property::Mask
        )
}
