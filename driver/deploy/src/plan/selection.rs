//! The files of named things, and the other changes that those cannot be loaded without.

use std::collections::BTreeSet;

use onecarta_editor::Address;
use onecarta_indexer::model::Kind;
use onecarta_indexer::model::name::same;
use onecarta_indexer::read::Format;
use onecarta_indexer::resolve::How;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::lookup::reach;

use super::list::is_support;
use crate::inventory::{Delta, Inventory};
use crate::layers::Layer;

fn root() -> Address {
    Address::object(Kind::Configuration, "")
}

/// Those of the names that the layer has, each as the thing whose files hold it.
pub fn things_named(snapshot: &Snapshot, layer: &Layer, names: &[String]) -> Result<Vec<Address>> {
    let mut things = Vec::new();
    for name in names {
        // A module's name stands for its owner.
        let found = match reach(snapshot, name, |_| false) {
            Ok(reached) => reached.found,
            Err(failure) => {
                onecarta_query::code_name::CodeName::find(snapshot, name)
                    .map_err(|_| failure)?
                    .owner
            }
        };
        let node = found.node;
        let is_here = node.origin == layer.id
            || node
                .adoptions
                .iter()
                .any(|adoption| adoption.layer == layer.id);
        let address = Address::of(found.object, node);
        things.extend(match node.kind {
            _ if !is_here => None,
            Kind::Configuration => Some(root()),
            _ => Some(address.file_owner(layer.location.format)).map(|owner| {
                if owner.kind() == Kind::Configuration {
                    root()
                } else {
                    owner
                }
            }),
        });
    }
    Ok(things)
}

/// All of their files, changed or not. `known` tells which are new, and which are gone.
pub fn files_of_things(
    format: Format,
    things: &[Address],
    now: &Inventory,
    known: Option<&Delta>,
) -> Delta {
    let objects: Vec<Address> = things.iter().map(Address::top).collect();
    let is_of_one = |path: &str| {
        // Most paths are ruled out by the name after their kind, which is much faster.
        let name = path.split(['/', '.']).nth(1).unwrap_or_default();
        if !objects
            .iter()
            .any(|object| object.kind() == Kind::Configuration || same(object.name(), name))
        {
            return false;
        }
        let owner = Address::of_file(format, path);
        things.iter().any(|thing| owner.is_within(thing))
    };
    let mut delta = known.cloned().unwrap_or_default();
    delta.retain(is_of_one);
    let unchanged = now
        .paths()
        .filter(|path| is_of_one(path) && !is_support(format, path));
    delta.changed = BTreeSet::from_iter(unchanged.chain(&delta.changed).cloned())
        .into_iter()
        .collect();
    delta
}

/// Adds the changed objects that `things` use, until none is left. The result names them.
pub fn add_needed(
    snapshot: &Snapshot,
    format: Format,
    things: &mut Vec<Address>,
    known: &Delta,
) -> Result<Vec<String>> {
    let objects = |paths: &mut dyn Iterator<Item = &String>| -> Vec<Address> {
        let mut all: Vec<Address> = Vec::new();
        for object in paths.map(|path| Address::of_file(format, path).top()) {
            all.extend((!all.contains(&object)).then_some(object));
        }
        all
    };
    let is_descriptor = |path: &&String| {
        **path
            == Address::of_file(format, path)
                .file_owner(format)
                .place(format)
                .descriptor()
    };
    let is_top =
        |path: &&String| is_descriptor(path) && Address::of_file(format, path).owner().is_none();
    let changed = objects(&mut known.paths());
    let reshaped = objects(&mut known.paths().filter(is_descriptor));
    let new = objects(&mut known.added.iter().filter(is_top));
    let has_removal = known.removed.iter().any(|path| is_top(&path));

    let mut added = Vec::new();
    loop {
        let has = |object: &Address| things.contains(object);
        let has_part_of = |object: &Address| things.iter().any(|thing| thing.is_within(object));
        let mut needed = Vec::new();
        for object in changed.iter().filter(|object| !has(object)) {
            let is_needed = if *object == root() {
                new.iter().any(has_part_of)
            } else {
                // The root lists every new object. What it no longer lists must be used by nothing.
                has(&root()) && (has_removal || new.contains(object))
                    || reshaped.contains(object) && has_part_of(object)
                    || !has_part_of(object) && is_used_by(snapshot, object, things)?
            };
            needed.extend(is_needed.then(|| object.clone()));
        }
        if needed.is_empty() {
            return Ok(added);
        }
        added.extend(
            needed
                .iter()
                .map(|object| object.reference().trim_end_matches('.').to_owned()),
        );
        things.append(&mut needed);
    }
}

fn is_used_by(snapshot: &Snapshot, object: &Address, things: &[Address]) -> Result<bool> {
    let Some((id, _)) = snapshot.find(object.kind().tag(), object.name())? else {
        return Ok(false);
    };
    for how in How::ALL {
        for usage in snapshot.usages(id, *how)? {
            let user = Address::parse(&usage.user).map(|user| {
                if user.kind() == Kind::Configuration {
                    root()
                } else {
                    user.top()
                }
            });
            if things.iter().any(|thing| Some(thing.top()) == user) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
