//! The usages that module code makes, each with its places.

use onecarta_indexer::code::{MemberUses, Use};
use onecarta_indexer::model::Node;
use onecarta_indexer::model::name::strip_prefix;
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use crate::Result;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Place {
    /// Relative to the root of `origin`.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// Absent in a module's own statements.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    pub access: Access,
    pub origin: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    Read,
    Write,
    Call,
}

impl Access {
    pub fn name(self) -> &'static str {
        ["read", "write", "call"][self as usize]
    }
}

/// All that one object, form or command does with the thing.
#[derive(Default)]
pub(crate) struct User {
    pub name: String,
    pub methods: Vec<String>,
    pub members: Vec<String>,
    pub places: Vec<Place>,
}

/// `asked` is the node's name below its object, or a method's.
pub(crate) fn users(snapshot: &Snapshot, id: u32, node: &Node, asked: &str) -> Result<Vec<User>> {
    let is_method = asked.ends_with(')');
    let has_parts =
        asked.is_empty() || !node.children.is_empty() || !is_method && !node.kind.is_field();
    let mut all = if has_parts && !is_method {
        snapshot.code_uses(id)?
    } else {
        snapshot.code_uses_of(id, asked)?
    };
    all.retain(|uses| below(&uses.member, asked).is_some());
    let mut users: Vec<User> = Vec::new();
    for in_module in all.chunk_by(|left, right| left.module_id() == right.module_id()) {
        let heading = snapshot.module_heading(in_module[0].module_id())?;
        let mut found: Vec<(&MemberUses, _)> = Vec::new();
        for uses in in_module {
            // An object whose code names its own fields does not use itself.
            if below(&uses.member, asked) == Some("") || heading.owner != node.full_name {
                let is_meant = |how| how != Use::Possible && (is_method || how != Use::OwnCall);
                found.extend(
                    uses.places
                        .iter()
                        .filter(|place| is_meant(place.how))
                        .map(|place| (uses, place)),
                );
            }
        }
        if found.is_empty() {
            continue;
        }
        found.sort_by_key(|(_, place)| (place.line, place.column));
        if users.last().is_none_or(|last| last.name != heading.owner) {
            users.push(User {
                name: heading.owner.clone(),
                ..User::default()
            });
        }
        let Some(user) = users.last_mut() else {
            continue;
        };
        for (uses, place) in found {
            user.methods.extend(heading.name_in_owner(place.method));
            user.members.extend(
                below(&uses.member, asked)
                    .filter(|rest| !rest.is_empty())
                    .map(str::to_owned),
            );
            let method = place
                .method
                .and_then(|position| heading.methods.get(position as usize));
            user.places.push(Place {
                file: heading.file.clone(),
                line: place.line,
                column: place.column,
                method: method.map(|method| method.name.clone()),
                access: access(place.how, &uses.member),
                origin: snapshot.layer_name(heading.layer).to_owned(),
            });
        }
    }
    for user in &mut users {
        drop_repeats(&mut user.methods);
        drop_repeats(&mut user.members);
    }
    Ok(users)
}

fn access(how: Use, member: &str) -> Access {
    match how {
        Use::Write => Access::Write,
        _ if member.ends_with(')') => Access::Call,
        _ => Access::Read,
    }
}

/// What is left of a member's name after that of the thing that it is in.
pub(crate) fn below<'m>(member: &'m str, whole: &str) -> Option<&'m str> {
    let rest = strip_prefix(member, whole)?;
    if rest.is_empty() || whole.is_empty() {
        Some(rest)
    } else {
        rest.strip_prefix('.')
    }
}

pub(crate) fn drop_repeats(names: &mut Vec<String>) {
    let mut seen = FxHashSet::default();
    names.retain(|name| seen.insert(name.clone()));
}
