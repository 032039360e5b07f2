//! What a configuration stores in its database, and what of that a change would lose.

use std::collections::BTreeMap;

use onecarta_indexer::model::{DateParts, Kind, LayerId, Node, Property, Type};
use onecarta_indexer::resolve::{Metadata, MetadataExt};
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// By the uuid of each top-level object, as renames do not change that.
pub type Shapes = BTreeMap<Uuid, Vec<Stored>>;

/// A table, a field, an enumeration's value, or a document's records in one register.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
    /// The ids from its object down to it.
    key: String,
    name: String,
    /// An object stands here by its uuid.
    types: Vec<Type>,
}

pub struct Loss {
    pub name: String,
    pub cause: &'static str,
}

/// Each can hold the records of those before it.
const PERIODS: [&str; 6] = [
    "Year",
    "Quarter",
    "Month",
    "Day",
    "Second",
    "RecorderPosition",
];

fn holds_data(kind: Kind) -> bool {
    kind.has_ref() && kind != Kind::Table
        || kind.is_register()
        || matches!(
            kind,
            Kind::Constant | Kind::Sequence | Kind::CommonAttribute | Kind::DefinedType
        )
}

/// What one layer gives the objects with these ids.
pub fn shapes_of(
    snapshot: &Snapshot,
    layer: LayerId,
    ids: impl IntoIterator<Item = u32>,
) -> Result<Shapes> {
    let mut shapes = Shapes::new();
    for id in ids {
        let merged = snapshot.load(id)?;
        let Some(uuid) = merged.uuid.filter(|_| holds_data(merged.kind)) else {
            continue;
        };
        let all = shapes.entry(uuid).or_default();
        if merged.adoptions.is_empty() {
            collect(snapshot, layer, merged, "", all);
            continue;
        }
        let object = snapshot.object_up_to(id, layer)?;
        collect(snapshot, layer, &object, "", all);
        if object.origin < layer {
            add_extended_types(&snapshot.object_up_to(id, layer - 1)?, &object, all);
        }
    }
    Ok(shapes)
}

/// The types that an extension adds to what it has adopted. `below` is the thing without it.
fn add_extended_types(below: &Node, node: &Node, all: &mut Vec<Stored>) {
    let had = |one: &&Type| {
        below
            .types
            .iter()
            .flat_map(|types| types.iter())
            .any(|old| old == *one)
    };
    for added in node
        .types
        .iter()
        .flat_map(|types| types.iter())
        .filter(|one| !had(one))
    {
        let word = if let Type::Metadata { name, .. } = added {
            name.to_string()
        } else {
            format!("{added:?}")
        };
        let key = format!("{}/{word}/", node.uuid.unwrap_or_default());
        all.push(Stored {
            key,
            name: format!("{}: the type {word}", node.full_name),
            types: Vec::new(),
        });
    }
    for child in node.children.iter().filter(|child| child.uuid.is_some()) {
        if let Some(same) = below.children.iter().find(|other| other.uuid == child.uuid) {
            add_extended_types(same, child, all);
        }
    }
}

fn collect(snapshot: &Snapshot, layer: LayerId, node: &Node, owner: &str, all: &mut Vec<Stored>) {
    let id = node.uuid.map_or(node.name.clone(), |uuid| uuid.to_string());
    let key = format!("{owner}/{id}");
    let by_uuid = |one: &Type| match one {
        Type::Metadata { kind, name, .. } => snapshot
            .object(*kind, name)
            .and_then(|object| object.uuid)
            .map_or(one.clone(), Type::Id),
        _ => one.clone(),
    };
    if node.origin == layer {
        // A defined type is judged once, by itself, and not in each field that has it.
        let types = node
            .types
            .iter()
            .flat_map(|types| types.iter())
            .map(by_uuid)
            .collect();
        all.push(Stored {
            key: key.clone(),
            name: node.full_name.clone(),
            types,
        });
        let periodicity = node.word(Property::InformationRegisterPeriodicity);
        if let Some(finest) = PERIODS.iter().position(|period| *period == periodicity) {
            let types = PERIODS[..=finest]
                .iter()
                .map(|period| Type::Platform((*period).into()))
                .collect();
            all.push(Stored {
                key: format!("{key}/period"),
                name: format!("{}: its period", node.full_name),
                types,
            });
        }
        for register in node
            .list(Property::RegisterRecords)
            .iter()
            .filter_map(|reference| snapshot.node(reference))
        {
            let key = format!("{key}/{}", register.uuid.unwrap_or_default());
            all.push(Stored {
                key,
                name: format!("{}: the records of {}", register.full_name, node.full_name),
                types: Vec::new(),
            });
        }
    }
    for child in &node.children {
        let is_stored = child.kind.is_field()
            || child.kind.is_section()
            || matches!(child.kind, Kind::EnumValue | Kind::CommonAttribute);
        // It follows the documents, which are judged by themselves.
        let is_derived = child.kind == Kind::StandardAttribute && child.is_called("Recorder");
        if is_stored && !is_derived {
            collect(snapshot, layer, child, &key, all);
        }
    }
}

/// Of the objects that `after` has. One that is gone has an empty list there.
pub fn losses(before: &Shapes, after: &Shapes) -> Vec<Loss> {
    let mut losses = Vec::new();
    for (uuid, now) in after {
        let mut gone: Option<&str> = None;
        for old in before.get(uuid).into_iter().flatten() {
            if gone.is_some_and(|owner| old.key.starts_with(owner)) {
                continue;
            }
            match now.iter().find(|new| new.key == old.key) {
                None => {
                    gone = Some(&old.key);
                    losses.push(Loss {
                        name: old.name.clone(),
                        cause: "is removed",
                    });
                }
                Some(new)
                    if !new.types.is_empty()
                        && !old
                            .types
                            .iter()
                            .all(|one| new.types.iter().any(|wide| holds(wide, one))) =>
                {
                    losses.push(Loss {
                        name: new.name.clone(),
                        cause: "gets a type that cannot hold all that the old one could",
                    });
                }
                Some(_) => {}
            }
        }
    }
    losses.sort_by(|left, right| left.name.cmp(&right.name));
    losses
}

fn holds(wide: &Type, one: &Type) -> bool {
    match (wide, one) {
        (Type::String { length: new, .. }, Type::String { length: old, .. }) => {
            *new == 0 || (1..=*new).contains(old)
        }
        (
            Type::Number {
                digits,
                fraction,
                non_negative,
            },
            Type::Number {
                digits: old_digits,
                fraction: old_fraction,
                non_negative: was_so,
            },
        ) => {
            let keeps_whole_part =
                digits.saturating_sub(*fraction) >= old_digits.saturating_sub(*old_fraction);
            (*digits == 0 || keeps_whole_part && fraction >= old_fraction)
                && (*was_so || !non_negative)
        }
        (Type::Date(DateParts::DateTime), Type::Date(_)) => true,
        (Type::Platform(name), Type::Id(_)) => name == "AnyRef",
        _ => wide == one,
    }
}

/// Forgets the objects that `is_gone` accepts by their full names.
pub fn forget(shapes: &mut Shapes, is_gone: impl Fn(&str) -> bool) {
    shapes.retain(|_, parts| !parts.first().is_some_and(|object| is_gone(&object.name)));
}
