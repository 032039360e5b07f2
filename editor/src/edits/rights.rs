//! `grant` and `revoke`. A role's file has only what differs from the role's defaults.

use onecarta_indexer::model::name::{nearest, same};
use onecarta_indexer::model::{AccessRight, Kind};
use onecarta_indexer::read::Sidecar;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use uuid::Uuid;

use super::extension::{in_target, mark_extended};
use crate::address::Address;
use crate::editing::{Editing, Expected, ensure_unlocked};
use crate::error::{invalid, refused};
use crate::subject::Declared;
use crate::tables::rights::{PRESETS, rank, with_dependencies};
use crate::write::rights::{file, object, right};
use crate::xml::{Element, Patch};

pub fn grant(editing: &mut Editing<'_>, role: &str, name: &str, words: &[String]) -> Result<()> {
    let thing = subject(editing.snapshot, name)?;
    if words.is_empty() {
        return Err(invalid(
            "name a right, or one of the presets @view, @edit, @post and @all",
        ));
    }
    let kind = thing.node.kind;
    let asked = rights_named(kind, words, true)?;
    let all: Vec<&str> = asked
        .iter()
        .flat_map(|one| with_dependencies(kind, one))
        .collect();
    let changed = change(editing, role, &thing, &all, true)?;
    note_others(
        editing,
        &changed,
        &asked,
        "also granted, since the others depend on them",
    );
    Ok(())
}

/// With no `words`, all rights go.
pub fn revoke(editing: &mut Editing<'_>, role: &str, name: &str, words: &[String]) -> Result<()> {
    let thing = subject(editing.snapshot, name)?;
    let kind = thing.node.kind;
    let mut all: Vec<&str> = kind.rights().map(|one| one.tag).collect();
    let asked = if words.is_empty() {
        all.clone()
    } else {
        rights_named(kind, words, false)?
    };
    all.retain(|one| {
        with_dependencies(kind, one)
            .iter()
            .any(|needed| asked.contains(needed))
    });
    let changed = change(editing, role, &thing, &all, false)?;
    note_others(
        editing,
        &changed,
        &asked,
        "also revoked, since they depend on the others",
    );
    Ok(())
}

fn note_others(editing: &mut Editing<'_>, changed: &[&str], asked: &[&str], why: &str) {
    let others: Vec<&str> = changed
        .iter()
        .copied()
        .filter(|one| !asked.contains(one))
        .collect();
    if !others.is_empty() {
        editing.note(format!("{why}: {}", others.join(", ")));
    }
}

fn subject<'s>(snapshot: &'s Snapshot, name: &str) -> Result<Declared<'s>> {
    let thing = Declared::named(snapshot, name, |node| node.kind.rights().next().is_some())?;
    if thing.node.kind.rights().next().is_some() {
        return Ok(thing);
    }
    let parts = thing.node.descendants().filter(|part| {
        matches!(
            part.kind,
            Kind::Method | Kind::Operation | Kind::IntegrationServiceChannel
        )
    });
    let parts: Vec<String> = parts.map(|part| part.full_name.clone()).collect();
    let next = if parts.is_empty() {
        "it needs none"
    } else {
        "give them on each of its methods"
    };
    Err(refused(format!(
        "1C has no rights on {}, and does not load a role that lists any; {next}",
        thing.node.full_name
    ))
    .suggesting(parts))
}

/// To revoke a preset is to revoke what it adds to the one before it. `@all` is all either way.
fn rights_named(kind: Kind, words: &[String], is_granted: bool) -> Result<Vec<&'static str>> {
    let possible: Vec<&'static str> = kind.rights().map(|one| one.tag).collect();
    let mut rights = Vec::new();
    for word in words
        .iter()
        .flat_map(|words| words.split(','))
        .map(str::trim)
        .filter(|word| !word.is_empty())
    {
        if let Some(position) = PRESETS
            .iter()
            .position(|(name, _)| name.eq_ignore_ascii_case(word))
        {
            let presets = &PRESETS[if is_granted { 0 } else { position }..=position];
            let meant = possible.iter().filter(|one| {
                presets
                    .iter()
                    .any(|(_, tags)| tags.split(' ').any(|tag| tag == **one))
            });
            rights.extend(meant);
            continue;
        }
        match AccessRight::named(word).filter(|one| possible.contains(&one.tag)) {
            Some(one) => rights.push(one.tag),
            None => {
                let message = format!(
                    "a {} has no right {word}; it has {}",
                    kind.tag(),
                    possible.join(", ")
                );
                return Err(invalid(message).suggesting(nearest(
                    word,
                    possible.iter().map(|tag| (tag, (*tag).to_owned())),
                )));
            }
        }
    }
    if rights.is_empty() {
        return Err(invalid(format!(
            "that preset has no right of a {}; it has {}",
            kind.tag(),
            possible.join(", ")
        )));
    }
    Ok(rights)
}

/// The result has the rights that were not so before.
fn change(
    editing: &mut Editing<'_>,
    role: &str,
    thing: &Declared<'_>,
    rights: &[&'static str],
    is_granted: bool,
) -> Result<Vec<&'static str>> {
    let snapshot = editing.snapshot;
    let role = Declared::named(snapshot, role, |node| node.kind == Kind::Role)?;
    if role.node.kind != Kind::Role {
        return Err(invalid(format!(
            "{} is not a role; name the role first, then the thing",
            role.node.full_name
        )));
    }
    let role = in_target(editing, &role)?;
    if !role.is_stub() {
        role.ensure_whole()?;
    }
    ensure_unlocked(snapshot, &role)?;
    let layer = role.layer();
    let dialect = editing.dialect(&editing.descriptor(layer, &role.address)?)?;
    let path = role.address.place(dialect.format).sidecar(Sidecar::Rights);
    if editing.draft.find(layer, &path).is_none() {
        if !is_granted && !is_field(thing) {
            return Ok(Vec::new());
        }
        editing
            .draft
            .create(layer, file(&dialect, &role.address, false, Vec::new()))?;
        mark_extended(editing, &role, "Rights")?;
    }
    let mut reference = thing.address.reference();
    if thing.node.kind == Kind::Configuration {
        reference = Address::object(Kind::Configuration, snapshot.layer_name(layer)).reference();
    } else if is_granted {
        editing.remarks.expected.push(Expected {
            address: thing.address.clone(),
            layer,
            key: "the role".to_owned(),
        });
    }

    let mut rights = rights.to_vec();
    rights.sort_by_key(|one| rank(one));
    rights.dedup();
    editing
        .draft
        .edit(&editing.draft.require(layer, &path)?, |patch| {
            let root = patch.root();
            let flag = if is_field(thing) {
                "setForAttributesByDefault"
            } else {
                "setForNewObjects"
            };
            let by_default = root.text_of(flag) == "true";
            let blocks: Vec<_> = root.children_called("object").collect();
            if let Some(block) = blocks
                .iter()
                .find(|block| same(&block.text_of("name"), &reference))
            {
                return Ok(change_block(patch, *block, &rights, is_granted, by_default));
            }
            if is_granted == by_default {
                return Ok(Vec::new());
            }
            let new = [object(
                &reference,
                rights.iter().map(|one| right(one, is_granted)),
            )];
            let own = sorting_id(snapshot, &thing.address);
            let is_earlier = |block: &Element<'_>| {
                Address::parse(&block.text_of("name"))
                    .and_then(|listed| sorting_id(snapshot, &listed))
                    <= own
            };
            match blocks
                .get(blocks.partition_point(is_earlier))
                .copied()
                .or(root.child("restrictionTemplate"))
            {
                Some(next) => patch.insert_before(next, &new),
                None => patch.append(root, &new),
            }
            Ok(rights)
        })
}

fn is_field(thing: &Declared<'_>) -> bool {
    thing.node.kind.is_field() || thing.node.kind.is_section()
}

/// 1C sorts a role's blocks by uuid. A standard attribute has none, and follows its owner.
fn sorting_id(snapshot: &Snapshot, address: &Address) -> Option<Uuid> {
    let mut around = std::iter::successors(Some(address.clone()), Address::owner);
    around.find_map(|one| Declared::at(snapshot, &one).ok()??.node.uuid)
}

fn change_block<'d>(
    patch: &mut Patch<'d>,
    block: Element<'d>,
    rights: &[&'static str],
    is_granted: bool,
    by_default: bool,
) -> Vec<&'static str> {
    let listed: Vec<_> = block.children_called("right").collect();
    let mut changed = Vec::new();
    let mut left = listed.len();
    for &name in rights {
        let entry = listed
            .iter()
            .copied()
            .find(|one| one.text_of("name") == name);
        if entry.map_or(by_default, |entry| entry.text_of("value") == "true") == is_granted {
            continue;
        }
        changed.push(name);
        match (entry, entry.and_then(|entry| entry.child("value"))) {
            // A condition stays with a revoked right, so that granting it again opens no more rows.
            (Some(entry), _)
                if is_granted == by_default && entry.child("restrictionByCondition").is_none() =>
            {
                patch.remove(entry);
                left -= 1;
            }
            (Some(_), Some(value)) => patch.set_text(value, &is_granted.to_string()),
            (Some(entry), None) => patch.replace(entry, &[right(name, is_granted)]),
            (None, _) => {
                match listed
                    .iter()
                    .find(|one| rank(&one.text_of("name")) > rank(name))
                {
                    Some(next) => patch.insert_before(*next, &[right(name, is_granted)]),
                    None => patch.append(block, &[right(name, is_granted)]),
                }
                left += 1;
            }
        }
    }
    if left == 0 && !changed.is_empty() {
        patch.remove(block);
    }
    changed
}
