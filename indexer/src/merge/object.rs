//! Laying an extension's stub over an object.

use rustc_hash::FxHashSet;

use crate::model::name::same;
use crate::model::{
    Adoption, Completeness, Kind, Layer, LayerId, Node, Problem, ProblemKind, Property, Shape,
    Value,
};

pub(super) enum Conflict {
    /// An earlier layer declares the same name.
    Taken(LayerId),
    NotInBase,
}

pub(super) fn conflict_problem(
    conflict: Conflict,
    node: &Node,
    file: &str,
    subject: &str,
    layers: &[Layer],
) -> Problem {
    let what = format!("{} {}", node.kind_tag(), node.name);
    let kind = if matches!(conflict, Conflict::NotInBase) {
        ProblemKind::NotInBase
    } else {
        ProblemKind::NameTaken
    };
    let message = match conflict {
        Conflict::Taken(earlier) => {
            let earlier = layers
                .get(usize::from(earlier))
                .map_or("", |layer| &layer.name);
            format!(
                "{what} is already declared by {earlier}, so this one is left out; rename it or \
                 adopt it"
            )
        }
        Conflict::NotInBase => {
            format!(
                "{what} is adopted, but the base has none; check that the base is the right one, \
                 or update the extension"
            )
        }
    };
    Problem {
        layer: node.origin,
        file: file.to_owned(),
        line: node.line.max(1),
        message,
        subject: subject.to_owned(),
        kind,
    }
}

/// One object from its declarations, which come in layer order.
pub fn merge_object(
    declarations: Vec<Node>,
    layers: &[Layer],
    problems: &mut Vec<Problem>,
) -> Option<Node> {
    let mut declarations = declarations.into_iter();
    let mut object = declarations.next()?;
    show_added_types(&mut object);
    for stub in declarations {
        let subject = format!("{}.{}", object.kind_tag(), object.name);
        Merge { layers, problems }.adopt(&mut object, stub, "", &subject);
    }
    Some(object)
}

/// A stub with nothing under it still tells the types that it adds.
fn show_added_types(node: &mut Node) {
    if let Some(stub) = node
        .stub
        .as_ref()
        .filter(|stub| !stub.added_types.is_empty())
    {
        node.types.get_or_insert_default().unite(&stub.added_types);
    }
    for child in &mut node.children {
        show_added_types(child);
    }
}

struct Merge<'a> {
    layers: &'a [Layer],
    problems: &'a mut Vec<Problem>,
}

impl Merge<'_> {
    fn adopt(&mut self, target: &mut Node, stub: Node, outer_file: &str, subject: &str) {
        let file = stub.file.as_deref().unwrap_or(outer_file);
        let claims = stub.stub.unwrap_or_default();
        let is_root = target.kind == Kind::Configuration;
        target.adoptions.push(Adoption {
            layer: stub.origin,
            name: stub.name,
            uuid: stub.uuid,
        });
        target.type_ids.extend(stub.type_ids);
        target.has_unread_items |= stub.has_unread_items;
        if !is_root {
            target.synonym.overlay(stub.synonym);
        }
        if !target.is_whole() && target.types.is_none() {
            target.types = stub.types;
        }
        if !claims.added_types.is_empty() {
            target
                .types
                .get_or_insert_default()
                .unite(&claims.added_types);
        }
        for (property, value) in stub.properties {
            // The other properties of an extension's root describe the extension itself.
            if !is_root || property == Property::DefaultRoles {
                merge_property(target, property, value, claims.extended.contains(&property));
            }
        }
        for child in stub.children {
            self.member(target, child, file, subject);
        }
        target.children.sort_by_key(|child| child.kind);
    }

    fn member(&mut self, owner: &mut Node, mut member: Node, file: &str, subject: &str) {
        let base_uuid = member.stub.as_ref().and_then(|stub| stub.base_uuid);
        let of_kind = || {
            owner
                .children
                .iter()
                .enumerate()
                .filter(|(_, child)| child.kind == member.kind)
        };
        let by_uuid = of_kind().find(|(_, child)| base_uuid.is_some() && child.uuid == base_uuid);
        let earlier = by_uuid
            .or_else(|| of_kind().find(|(_, child)| same(&child.name, &member.name)))
            .map(|(at, _)| at);
        let own_file = member.file.clone().unwrap_or_else(|| file.to_owned());
        let is_standard = matches!(
            member.kind,
            Kind::StandardAttribute | Kind::StandardTabularSection
        );
        match earlier {
            // A stub repeats the standard attributes and predefined items that it needs, without
            // marking them.
            Some(_) if is_standard || member.kind == Kind::Predefined => {}
            Some(at) if member.is_whole() => {
                let conflict = Conflict::Taken(owner.children[at].origin);
                self.problems.push(conflict_problem(
                    conflict,
                    &member,
                    &own_file,
                    subject,
                    self.layers,
                ));
            }
            Some(at) => {
                let target = &mut owner.children[at];
                let subject = format!("{subject}.{}.{}", target.kind_tag(), target.name);
                self.adopt(target, member, file, &subject);
            }
            None if is_standard => {}
            None => {
                if owner.is_whole() && member.completeness == Completeness::Adopted {
                    self.problems.push(conflict_problem(
                        Conflict::NotInBase,
                        &member,
                        &own_file,
                        subject,
                        self.layers,
                    ));
                }
                show_added_types(&mut member);
                owner.children.push(Node {
                    file: Some(own_file),
                    ..member
                });
            }
        }
    }
}

fn merge_property(target: &mut Node, property: Property, value: Value, is_extended: bool) {
    let is_unknown = !target.is_whole() && target.properties.get(property).is_none();
    let is_default_form = property.tag().starts_with("Default") && property.tag().ends_with("Form");
    match value {
        Value::List(mut added) => {
            let known: FxHashSet<&String> = target.list(property).iter().collect();
            added.retain(|entry| !known.contains(entry));
            if !added.is_empty() {
                target.properties.add(property, Value::List(added));
            }
        }
        Value::Type(mut added) if !added.is_empty() => {
            added.unite(
                target
                    .properties
                    .types(property)
                    .unwrap_or(&Default::default()),
            );
            target.properties.set(property, Value::Type(added));
        }
        // Forms and presentations cannot be controlled, so a stub holds them only to replace them.
        _ if is_extended
            || is_unknown
            || (is_default_form || property.shape() == Shape::Text) && !value.is_blank() =>
        {
            target.properties.set(property, value);
        }
        _ => {}
    }
}
