//! `rights`: which roles may do what with a thing, or all that one role may do.

mod answer;
mod role;

use onecarta_indexer::model::name::{fold, nearest, same};
use onecarta_indexer::model::{AccessRight, Kind, Node, ProblemKind, Script};
use onecarta_indexer::resolve::{How, Metadata};
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashSet;

pub use self::answer::{Condition, Grant, Grants};
use self::role::{Role, Subject};
use crate::lookup::{Thing, by_reference, reach};
use crate::view::Viewer;
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Copy, Debug, Default)]
pub struct RightsOptions<'a> {
    /// Only this right, in either language.
    pub right: Option<&'a str>,
    /// For a thing: only this role.
    pub role: Option<&'a str>,
}

pub fn rights(
    snapshot: &Snapshot,
    name: &str,
    options: RightsOptions<'_>,
) -> Result<Answer<Grants>> {
    Answer::of(snapshot, || {
        let reached = reach(snapshot, name, |node| node.kind.rights().next().is_some())?;
        let found = reached.found;
        let right = options
            .right
            .map(|word| right_named(word, found.node))
            .transpose()?;
        let mut notes = Vec::from_iter(unread_roles(snapshot)?);
        let rights = if found.node.kind != Kind::Role {
            if is_part_of_data(found.node) && options.role.is_none() {
                notes.push("a role with independent rights of child objects is listed only if it has some right on the object".to_owned());
            }
            on_thing(snapshot, &found, options.role, right)?
        } else if options.role.is_none() {
            of_role(snapshot, &found, right, &mut notes)?
        } else {
            let message = format!(
                "{} is a role already; name a thing, or leave the other role out",
                found.node.full_name
            );
            return Err(Failure::new(Code::InvalidArgument, message));
        };
        Ok(Grants {
            name: found.node.full_name.clone(),
            right: right.map(str::to_owned),
            total: rights.len(),
            rights,
            notes,
        })
    })
}

fn right_named(word: &str, node: &Node) -> Result<&'static str> {
    let mut possible: Vec<AccessRight> = node.kind.rights().collect();
    if possible.is_empty() {
        possible.extend(AccessRight::all());
    }
    let named = AccessRight::named(&word.replace([' ', '-', '_'], ""));
    if let Some(right) = named.filter(|right| possible.contains(right)) {
        return Ok(right.tag);
    }
    let spellings = possible
        .iter()
        .flat_map(|right| [(right.tag, right.tag), (right.russian, right.tag)]);
    let mut known = nearest(word, spellings);
    if known.is_empty() {
        known = possible.iter().map(|right| right.tag).collect();
    }
    let message = format!("{} has no right \"{word}\"", node.full_name);
    Err(Failure::new(Code::InvalidArgument, message)
        .suggesting(known.into_iter().map(str::to_owned).collect()))
}

fn on_thing(
    snapshot: &Snapshot,
    found: &Thing<'_>,
    only_role: Option<&str>,
    right: Option<&str>,
) -> Result<Vec<Grant>> {
    let holder = if is_part_of_data(found.node) {
        found.object
    } else {
        found.node
    };
    if found.node.kind.rights().next().is_none() || holder.kind.rights().next().is_none() {
        return Err(has_no_rights(found.node));
    }
    let reference = reference_in_roles(snapshot, found);
    let subject = Subject {
        kind: found.node.kind,
        reference: &reference,
    };
    let object: Vec<&str> = reference.split('.').take(2).collect();
    let object = object.join(".");
    let roles = match only_role {
        Some(name) => vec![role_named(snapshot, name)?],
        None => roles_that_may_grant(snapshot, &object, right)?,
    };
    let mut grants = Vec::new();
    for id in roles {
        let role = Role::load(snapshot, id, snapshot.load(id)?)?;
        let grant = role.grant(
            &role.entries(Some(&object)),
            subject,
            &found.node.full_name,
            right,
        );
        if !grant.granted.is_empty() {
            grants.push(grant);
        }
    }
    Ok(grants)
}

fn is_part_of_data(node: &Node) -> bool {
    (node.kind.is_field() || node.kind.is_section()) && node.kind != Kind::CommonAttribute
}

/// A role's file names a standard attribute in English, and a common attribute as an object.
fn reference_in_roles(snapshot: &Snapshot, found: &Thing<'_>) -> String {
    if found.node.kind == Kind::CommonAttribute {
        return format!("{}.{}", found.node.kind.tag(), found.node.name);
    }
    let mut parts = Vec::new();
    let mut node = found.object;
    let mut below = found.node.name_below_object().split('.').skip(1).step_by(2);
    let mut kinds = found.reference().split('.').step_by(2).skip(1);
    loop {
        let english = node
            .other_name
            .as_deref()
            .filter(|_| snapshot.script() == Script::Russian);
        let mut name = english.unwrap_or(&node.name).to_owned();
        // The debit and the credit side of an entry share their rights.
        if found.object.kind == Kind::AccountingRegister && node.kind == Kind::StandardAttribute {
            name = name.replace("Dr", "").replace("Cr", "");
        }
        parts.extend([node.kind_tag().to_owned(), name]);
        let kind = kinds.next().and_then(Kind::from_tag);
        match kind
            .zip(below.next())
            .and_then(|(kind, name)| node.child(kind, name))
        {
            Some(member) => node = member,
            None => return parts.join("."),
        }
    }
}

fn has_no_rights(node: &Node) -> Failure {
    let members = node
        .descendants()
        .filter(|member| member.kind.rights().next().is_some() && !is_part_of_data(member));
    let members: Vec<_> = members
        .take(10)
        .map(|member| member.full_name.clone())
        .collect();
    let next_step = if members.is_empty() {
        "name the object that it serves, or a role"
    } else {
        "name a member of it"
    };
    let message = format!("roles grant no rights on {}; {next_step}", node.full_name);
    Failure::new(Code::InvalidArgument, message).suggesting(members)
}

fn role_named(snapshot: &Snapshot, name: &str) -> Result<u32> {
    let full_name = if name.contains('.') {
        name.to_owned()
    } else {
        format!("Role.{name}")
    };
    let found = reach(snapshot, &full_name, |_| false)?.found;
    if found.node.kind != Kind::Role {
        let message = format!(
            "{} is not a role; `onecarta list Role` lists them",
            found.node.full_name
        );
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    Ok(found.id)
}

/// Those that grant by default, and those whose files grant something in `object`.
fn roles_that_may_grant(
    snapshot: &Snapshot,
    object: &str,
    right: Option<&str>,
) -> Result<Vec<u32>> {
    let mut ids = Vec::new();
    if let Some(object) = by_reference(snapshot, object)? {
        for usage in snapshot.usages(object.id, How::Role)? {
            let mut granted = usage.rights.iter().filter(|(_, is_granted)| *is_granted);
            if granted.any(|(name, _)| right.is_none_or(|right| same(right, name))) {
                ids.push(usage.object);
            }
        }
    }
    for name in &snapshot.info().full_roles {
        ids.extend(by_reference(snapshot, name)?.map(|role| role.id));
    }
    ids.sort_by_key(|&id| snapshot.info().order_of(id));
    ids.dedup();
    Ok(ids)
}

fn of_role(
    snapshot: &Snapshot,
    found: &Thing<'_>,
    right: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Vec<Grant>> {
    let role = Role::load(snapshot, found.id, found.node)?;
    let mut references = Vec::new();
    if role.grants_by_default() {
        for listing in snapshot.listings()? {
            if Kind::from_tag(&listing.kind_tag).is_some_and(|kind| kind.rights().next().is_some())
            {
                references.push([&listing.kind_tag, ".", &listing.name].concat());
            }
        }
        notes.push("it also grants every right on the members that are not listed here".to_owned());
    }
    let mut seen: FxHashSet<String> = references.iter().map(|reference| fold(reference)).collect();
    for listed in role.files.iter().flat_map(|file| &file.objects) {
        if seen.insert(fold(&listed.object)) {
            references.push(listed.object.clone());
        }
    }
    let entries = role.entries(None);
    let mut grants = Vec::new();
    for reference in &references {
        let subject = Subject::of(reference).unwrap_or(Subject {
            kind: Kind::Unknown,
            reference,
        });
        let grant = role.grant(
            &entries,
            subject,
            &Viewer(snapshot).reference(reference),
            right,
        );
        // Asked for one right, the list is of where the role has it.
        if !grant.granted.is_empty() || right.is_none() && !grant.denied.is_empty() {
            grants.push(grant);
        }
    }
    Ok(grants)
}

fn unread_roles(snapshot: &Snapshot) -> Result<Option<String>> {
    let mut names = Vec::new();
    for problem in snapshot.problems()? {
        if problem.kind == ProblemKind::File && problem.subject.starts_with("Role.") {
            names.push(Viewer(snapshot).reference(&problem.subject));
        }
    }
    names.dedup();
    Ok(names.first().map(|first| {
        format!(
            "roles whose files could not be read may grant more: {}, such as {first}",
            names.len()
        )
    }))
}
