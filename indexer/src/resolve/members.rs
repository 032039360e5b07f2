//! Dereferencing: the fields of a value, through every type that it may have.

use uuid::Uuid;

use super::column::is_absence;
use super::{Column, Metadata, MetadataExt, Typed, tables};
use crate::model::{Facet, Kind, Node, Type};

#[derive(Clone, Copy)]
pub enum Member<'n> {
    Named(&'n str),
    Uuid(Uuid),
}

/// Why a value has no such member.
pub enum Miss<'m> {
    /// None of these has it; there are none for a value that is no reference.
    Absent(Vec<&'m Node>),
    /// This type or object is not in the snapshot, or only in part.
    Unknown(String),
    Untyped,
}

/// The objects whose fields a value has.
struct Owners<'m> {
    nodes: Vec<&'m Node>,
    unknown: Option<String>,
}

fn owners<'m>(metadata: &'m dyn Metadata, value: &Typed<'m>) -> Owners<'m> {
    if let Some(section) = value.field.filter(|field| field.kind.is_section()) {
        return Owners {
            nodes: vec![section],
            unknown: None,
        };
    }
    let mut owners = Owners {
        nodes: Vec::new(),
        unknown: None,
    };
    let all_of = |kind: Kind| {
        metadata
            .names(kind)
            .into_iter()
            .filter_map(move |name| metadata.object(kind, &name))
    };
    for one in value
        .types
        .as_deref()
        .map(|types| metadata.expand(types))
        .unwrap_or_default()
        .iter()
    {
        match one {
            Type::Metadata {
                kind,
                facet: Facet::Ref,
                name,
            } if name.is_empty() => owners.nodes.extend(all_of(*kind)),
            Type::Platform(name) if name == "AnyRef" => {
                owners.nodes.extend(
                    Kind::ALL
                        .iter()
                        .copied()
                        .filter(|kind| kind.has_ref())
                        .flat_map(all_of),
                );
            }
            Type::Metadata { kind, facet, name } => match metadata.producer(*kind, name) {
                Some(owner) if *facet != Facet::Value => owners.nodes.push(owner),
                _ => owners.unknown = Some(one.display(metadata.script())),
            },
            Type::Id(_) => owners.unknown = Some(one.display(metadata.script())),
            _ => {}
        }
    }
    owners
}

/// The member of every type of `value` that has one, as one column.
pub fn member<'m>(
    metadata: &'m dyn Metadata,
    value: &Typed<'m>,
    wanted: Member<'_>,
) -> Result<Column<'m>, Miss<'m>> {
    let Owners { nodes, unknown } = owners(metadata, value);
    let unknown = unknown.or_else(|| {
        nodes
            .iter()
            .find(|owner| !owner.is_whole())
            .map(|owner| owner.full_name.clone())
    });
    let mut found: Vec<Column<'m>> = nodes
        .iter()
        .filter_map(|owner| member_of(metadata, owner, wanted))
        .collect();
    if found.len() == 1 && unknown.is_none() && !value.is_partial {
        return Ok(found.remove(0));
    }
    let Some(first) = found.first().cloned() else {
        let is_untyped = value.is_partial
            || nodes.is_empty()
                && value
                    .types
                    .as_ref()
                    .is_none_or(|types| types.iter().all(is_absence));
        return Err(unknown.map_or(
            if is_untyped {
                Miss::Untyped
            } else {
                Miss::Absent(nodes)
            },
            Miss::Unknown,
        ));
    };
    let mut united = Typed::union(found.into_iter().map(|column| column.value));
    united.is_partial |= value.is_partial || unknown.is_some() && nodes.len() > 1;
    Ok(Column {
        value: united,
        ..first
    })
}

/// `member` by a name, for a caller that needs no reason for a miss.
pub fn member_named<'m>(
    metadata: &'m dyn Metadata,
    value: &Typed<'m>,
    name: &str,
) -> Option<Column<'m>> {
    match &value.rows {
        Some(rows) => rows.column(name).cloned(),
        None => member(metadata, value, Member::Named(name)).ok(),
    }
}

pub(super) fn member_of<'m>(
    metadata: &'m dyn Metadata,
    owner: &'m Node,
    wanted: Member<'_>,
) -> Option<Column<'m>> {
    let declared = match wanted {
        Member::Named(name) => owner.data_member(name),
        Member::Uuid(uuid) => owner.children.iter().find(|child| child.has_uuid(uuid)),
    };
    match (declared, wanted) {
        (Some(declared), _) => Some(tables::column_of(metadata, owner, declared)),
        (None, Member::Named(name)) => tables::undeclared_columns(metadata, owner)
            .into_iter()
            .find(|column| column.is_called(name)),
        (None, Member::Uuid(_)) => None,
    }
}

/// The names that a miss could have meant.
pub fn names_in(owners: &[&Node]) -> Vec<String> {
    let mut names: Vec<_> = owners
        .iter()
        .flat_map(|owner| owner.fields().chain(owner.sections()))
        .map(|member| member.name.clone())
        .collect();
    names.sort();
    names.dedup();
    names
}
