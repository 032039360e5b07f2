//! From a name as a user types it to the thing that it names.

use onecarta_indexer::model::name::{nearest, owner, pairs, same};
use onecarta_indexer::model::{Completeness, Kind, Node, Problem};
use onecarta_indexer::resolve::Metadata;
use onecarta_indexer::store::{Listing, Snapshot};

use crate::form_role::FormRole;
use crate::{Code, Failure, Result};

/// A top-level object or a member, with the way to it.
#[derive(Clone)]
pub struct Thing<'s> {
    pub id: u32,
    pub object: &'s Node,
    pub node: &'s Node,
    /// The file that declares `node`.
    pub file: &'s str,
    /// The full name with English kind words, as problems give their subject.
    reference: String,
}

impl<'s> Thing<'s> {
    pub fn object(id: u32, object: &'s Node) -> Thing<'s> {
        let reference = format!("{}.{}", object.kind_tag(), object.name);
        Thing {
            id,
            object,
            node: object,
            file: object.file.as_deref().unwrap_or_default(),
            reference,
        }
    }

    pub fn child(&self, node: &'s Node) -> Thing<'s> {
        let reference = format!("{}.{}.{}", self.reference, node.kind_tag(), node.name);
        Thing {
            node,
            file: node.file.as_deref().unwrap_or(self.file),
            reference,
            ..*self
        }
    }

    /// This thing and all below it, parents first. A common attribute among an object's fields is
    /// left out.
    pub fn descendants(&self) -> impl Iterator<Item = Thing<'s>> + use<'s> {
        let mut pending = vec![self.clone()];
        std::iter::from_fn(move || {
            let found = pending.pop()?;
            let children = found
                .node
                .children
                .iter()
                .rev()
                .filter(|child| child.kind != Kind::CommonAttribute);
            pending.extend(children.map(|child| found.child(child)));
            Some(found)
        })
    }

    /// As files refer to it: with English kind words.
    pub fn reference(&self) -> &str {
        &self.reference
    }

    /// Whether `problem` is about this thing or something in it.
    pub fn is_affected_by(&self, problem: &Problem) -> bool {
        problem
            .subject
            .strip_prefix(&self.reference)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

/// Where a name's segments led, and those that are left when a form is reached.
pub struct Reached<'s, 'n> {
    pub found: Thing<'s>,
    pub inside_form: Vec<&'n str>,
}

pub fn segments(name: &str) -> Result<Vec<&str>> {
    let segments: Vec<_> = name.trim().split('.').map(str::trim).collect();
    if segments.contains(&"") {
        return Err(Failure::new(
            Code::InvalidArgument,
            format!(
                "\"{name}\" is not a name; write one like Справочник.Товары or Catalog.Products"
            ),
        ));
    }
    Ok(segments)
}

/// `prefer` settles a short name that fits several members.
pub fn reach<'s, 'n>(
    snapshot: &'s Snapshot,
    name: &'n str,
    prefer: fn(&Node) -> bool,
) -> Result<Reached<'s, 'n>> {
    let segments = segments(name)?;
    let (mut found, mut rest) = find_object(snapshot, &segments, prefer)?;
    while !rest.is_empty() && !found.node.kind.is_form() {
        if let Some(form) = default_form(snapshot, &found, rest[0])? {
            found = form;
            rest = &rest[1..];
            continue;
        }
        let (member, used) = find_member(snapshot, &found, rest, prefer)?;
        found = found.child(member);
        rest = &rest[used..];
    }
    Ok(Reached {
        found,
        inside_form: rest.to_vec(),
    })
}

/// The stored form that an alias such as `ФормаСписка` opens. `Форма` is also a kind word and a
/// usual name, so `form` deals with it.
fn default_form<'s>(
    snapshot: &'s Snapshot,
    owner: &Thing<'s>,
    alias: &str,
) -> Result<Option<Thing<'s>>> {
    match FormRole::named(owner.node, alias).filter(|role| *role != FormRole::Main) {
        Some(role) => by_reference(snapshot, owner.node.word(role.property())),
        None => Ok(None),
    }
}

/// What a full name with kind words refers to, if it exists.
pub fn by_reference<'s>(snapshot: &'s Snapshot, reference: &str) -> Result<Option<Thing<'s>>> {
    let Some((kind, name)) = owner(reference) else {
        return Ok(None);
    };
    let object = snapshot
        .find(kind.tag(), name)?
        .map(|(id, object)| Thing::object(id, object));
    Ok(object.and_then(|object| {
        pairs(reference)
            .skip(1)
            .try_fold(object, |found, (word, name)| {
                Some(found.child(found.node.child(Kind::from_word(word)?, name)?))
            })
    }))
}

/// Accepts the first word of a type's name too, since types are what answers are full of.
fn top_level_kind(word: &str) -> Option<Kind> {
    let without_suffix = || {
        ["Ссылка", "Объект", "Ref", "Object"]
            .iter()
            .find_map(|suffix| {
                let (stem, tail) = word.split_at_checked(word.len().checked_sub(suffix.len())?)?;
                same(tail, suffix).then(|| Kind::from_word(stem))?
            })
    };
    Kind::from_word(word)
        .or_else(without_suffix)
        .filter(|kind| kind.is_top_level() || *kind == Kind::Configuration)
}

fn find_object<'s, 'p, 'n>(
    snapshot: &'s Snapshot,
    segments: &'p [&'n str],
    prefer: fn(&Node) -> bool,
) -> Result<(Thing<'s>, &'p [&'n str])> {
    let kind = top_level_kind(segments[0]);
    if let [word, name, rest @ ..] = segments
        && let Some((id, object)) = snapshot.find(kind.map_or(word, |kind| kind.tag()), name)?
    {
        return Ok((Thing::object(id, object), rest));
    }
    let listings = snapshot.listings()?;
    let is_root = |listing: &Listing| {
        kind == Some(Kind::Configuration) && listing.kind_tag == Kind::Configuration.tag()
    };
    let is_bare = kind.is_none() || segments.len() == 1;
    let named = listings
        .iter()
        .filter(|listing| is_bare && (same(&listing.name, segments[0]) || is_root(listing)));
    let mut objects = named
        .map(|listing| Ok(Thing::object(listing.id, snapshot.load(listing.id)?)))
        .collect::<Result<Vec<_>>>()?;
    if objects.iter().filter(|found| prefer(found.node)).count() == 1 {
        objects.retain(|found| prefer(found.node));
    }
    match objects.len() {
        0 => Err(no_object(
            snapshot,
            &listings,
            if segments.len() > 1 { kind } else { None },
            segments,
        )?),
        1 => Ok((objects.remove(0), &segments[1..])),
        _ => Err(ambiguous(
            segments[0],
            objects.iter().map(|found| found.node),
        )),
    }
}

fn no_object(
    snapshot: &Snapshot,
    listings: &[Listing],
    kind: Option<Kind>,
    segments: &[&str],
) -> Result<Failure> {
    let full_name = |listing: &Listing| {
        let word = Kind::from_tag(&listing.kind_tag)
            .map_or(&*listing.kind_tag, |kind| kind.word(snapshot.script()));
        format!("{word}.{}", listing.name)
    };
    let near = |wanted: &str, keep: &dyn Fn(&Listing) -> bool| -> Vec<String> {
        nearest(
            wanted,
            listings
                .iter()
                .filter(|listing| keep(listing))
                .map(|listing| (&listing.name, listing)),
        )
        .into_iter()
        .map(full_name)
        .collect()
    };
    // With two segments and no kind, it is the kind word that is misspelt.
    let wanted = *segments.get(1).unwrap_or(&segments[0]);
    let mut suggestions: Vec<_> = listings
        .iter()
        .filter(|listing| same(&listing.name, wanted))
        .map(full_name)
        .collect();
    if kind.is_none_or(|kind| kind == Kind::Subsystem) {
        for listing in listings
            .iter()
            .filter(|listing| listing.kind_tag == Kind::Subsystem.tag())
        {
            let nested = snapshot
                .load(listing.id)?
                .descendants()
                .skip(1)
                .filter(|nested| same(&nested.name, wanted));
            suggestions.extend(nested.map(|nested| nested.full_name.clone()));
        }
    }
    let mut alike = near(wanted, &|listing| {
        kind.is_none_or(|kind| kind.tag() == listing.kind_tag)
    });
    if alike.is_empty() {
        alike = near(if kind.is_none() { segments[0] } else { wanted }, &|_| true);
    }
    // `Справочник.Склад` more likely means `Справочник.Склады` than the subsystem `Склад`.
    let is_like_kind = |name: &&String| {
        owner(name).is_some_and(|(other, _)| {
            kind.is_none_or(|kind| kind == other || kind.has_ref() && other.has_ref())
        })
    };
    alike.retain(|name| !suggestions.contains(name));
    let after_likely = suggestions.iter().take_while(is_like_kind).count();
    suggestions.splice(after_likely..after_likely, alike);
    let message = format!(
        "there is no {}; `onecarta search` finds things by their words",
        segments[..2.min(segments.len())].join(".")
    );
    Ok(Failure::new(Code::NotFound, message).suggesting(suggestions))
}

/// The member that `rest` starts with, and how many segments name it.
fn find_member<'s>(
    snapshot: &Snapshot,
    owner: &Thing<'s>,
    rest: &[&str],
    prefer: fn(&Node) -> bool,
) -> Result<(&'s Node, usize)> {
    let kind = if rest.len() > 1 {
        Kind::from_word(rest[0])
    } else {
        None
    };
    // Users call every field an attribute, and every section a tabular section.
    let is_loosely = |member: &&Node| {
        kind == Some(Kind::Attribute) && member.kind.is_field()
            || kind == Some(Kind::TabularSection) && member.kind.is_section()
    };
    let by_kind = kind.and_then(|kind| {
        owner.node.child(kind, rest[1]).or_else(|| {
            owner
                .node
                .children
                .iter()
                .filter(is_loosely)
                .find(|member| member.is_called(rest[1]))
        })
    });
    if let Some(member) = by_kind {
        return Ok((member, 2));
    }
    let mut named: Vec<&Node> = owner
        .node
        .children
        .iter()
        .filter(|member| member.is_called(rest[0]))
        .collect();
    if named.iter().any(|member| prefer(member)) {
        named.retain(|member| prefer(member));
    }
    match named[..] {
        // `Форма.Нет` asks for a missing form, even when another is called `Форма`.
        [member] if kind != Some(member.kind) => Ok((member, 1)),
        [_, _, ..] => Err(ambiguous(rest[0], named.into_iter())),
        _ => Err(no_member(
            snapshot,
            owner,
            kind,
            rest[usize::from(kind.is_some())],
        )?),
    }
}

fn no_member(
    snapshot: &Snapshot,
    owner: &Thing<'_>,
    kind: Option<Kind>,
    name: &str,
) -> Result<Failure> {
    let full_name = &owner.node.full_name;
    let message = match owner.node.completeness {
        Completeness::Whole => {
            format!("{full_name} has no {name}; `onecarta show {full_name}` lists what it has")
        }
        Completeness::Adopted => {
            format!(
                "{full_name} is known only as an extension adopts it, without {name}; index it \
                 with its base"
            )
        }
        Completeness::Unread => {
            let problem = snapshot
                .problems()?
                .iter()
                .find(|problem| owner.is_affected_by(problem));
            let cause = problem
                .map(|problem| format!(": {}:{}: {}", problem.file, problem.line, problem.message));
            format!(
                "{full_name} could not be read, so it is not known whether it has {name}{}",
                cause.unwrap_or_default()
            )
        }
    };
    let members = || owner.node.children.iter();
    let mut suggestions = nearest(
        name,
        members().map(|member| (&member.name, member.full_name.clone())),
    );
    if suggestions.is_empty() {
        suggestions = members()
            .filter(|member| Some(member.kind) == kind)
            .take(10)
            .map(|member| member.full_name.clone())
            .collect();
    }
    Ok(Failure::new(Code::NotFound, message).suggesting(suggestions))
}

fn ambiguous<'s>(name: &str, candidates: impl Iterator<Item = &'s Node>) -> Failure {
    Failure::new(
        Code::Ambiguous,
        format!("several things are called {name}; give one's full name"),
    )
    .suggesting(candidates.map(|node| node.full_name.clone()).collect())
}
