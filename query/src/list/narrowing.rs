//! Using the indexes to tell which objects a condition may hold in, so that others are not read.

use onecarta_indexer::model::name::{is_either, same};
use onecarta_indexer::model::{Kind, Type, standard};
use onecarta_indexer::resolve::{How, Metadata};
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::text::Field;
use rustc_hash::FxHashSet;

use super::condition::Condition;
use super::key::Key;
use crate::Result;
use crate::lookup::reach;

/// The ids of the objects in which a thing of the `listed` kind may meet the condition. `None` if
/// the indexes cannot tell.
pub fn possible_objects(
    snapshot: &Snapshot,
    condition: &Condition,
    listed: Option<Kind>,
) -> Result<Option<FxHashSet<u32>>> {
    if !condition.is_exact() {
        return Ok(None);
    }
    match condition.key {
        Key::Name | Key::Members(_) => with_name(
            snapshot,
            condition.value.rsplit('.').next().unwrap_or_default(),
        ),
        // A standard attribute's type is computed, and is no usage.
        Key::Type
            if listed.is_some_and(|kind| kind.is_field() && kind != Kind::StandardAttribute) =>
        {
            with_type(snapshot, condition)
        }
        _ => Ok(None),
    }
}

fn with_name(snapshot: &Snapshot, name: &str) -> Result<Option<FxHashSet<u32>>> {
    // The text index has only the members that files declare.
    let bare = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_standard = standard::ATTRIBUTES
        .iter()
        .any(|row| is_either(bare, row.russian, row.english))
        || standard::SECTIONS
            .iter()
            .any(|row| is_either(bare, row.russian, row.english));
    if is_standard
        || snapshot
            .names(Kind::CommonAttribute)
            .iter()
            .any(|common| same(common, name))
    {
        return Ok(None);
    }
    let index = snapshot.text()?;
    let mut ids = FxHashSet::default();
    let visit = |document| ids.extend(index.entry(document).map(|entry| entry.object));
    index
        .find(Field::Name, &Field::whole_name(name), visit)
        .map_err(|error| snapshot.damaged(error))?;
    Ok(Some(ids))
}

fn with_type(snapshot: &Snapshot, condition: &Condition) -> Result<Option<FxHashSet<u32>>> {
    // A bare word may be a type of the platform.
    let named = reach(snapshot, &condition.value, |_| false).ok();
    let Some(named) = named.filter(|_| condition.value.matches('.').count() == 1) else {
        return Ok(None);
    };
    let mut used = vec![named.found.id];
    for including in &condition.including {
        if let Type::Metadata { kind, name, .. } = including {
            used.append(&mut snapshot.ids(kind.tag(), name)?);
        }
    }
    let mut ids = FxHashSet::default();
    for id in used {
        ids.extend(
            snapshot
                .usages(id, How::Type)?
                .iter()
                .map(|usage| usage.object),
        );
    }
    Ok(Some(ids))
}
