//! `usages`: everything that uses an object, a member or a method.

use onecarta_indexer::code::method_member;
use onecarta_indexer::model::{Kind, Node, Property};
use onecarta_indexer::resolve::{How, Metadata};
use onecarta_indexer::store::Snapshot;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::bound::{OLD_SNAPSHOT, reference_gaps};
use crate::choice::choose;
use crate::code::InCode;
use crate::lookup::{by_reference, reach};
use crate::places::{Place, below, drop_repeats, users};
use crate::view::{Viewer, is_false};
use crate::{Answer, Code, Failure, Result};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Usages {
    pub name: String,
    /// How many usages there are, on all pages.
    pub total: usize,
    /// By `how`, then in the order of the root files.
    pub usages: Vec<Usage>,
    /// What was not searched.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Usage {
    /// The object, nested subsystem or form that uses it.
    pub name: String,
    pub how: &'static str,
    /// Its fields, elements, lists, templates, properties, events or methods that do so.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<String>,
    /// The members that are used, when the thing asked about is used through them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
    /// A subscription's event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    /// The method that a subscription calls.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handler: Option<String>,
    /// Where module code uses it.
    pub places: Vec<Place>,
    /// The rights that a role grants on the thing itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rights: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub denied: Vec<String>,
    /// The role grants every right that it does not deny.
    #[serde(skip_serializing_if = "is_false")]
    pub all_rights: bool,
    /// In a paged answer: how many names are left out of `via` and `members`, which alone would
    /// fill more than a page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_names: Option<usize>,
    /// The same for `places`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_places: Option<usize>,
}

pub fn usages(snapshot: &Snapshot, name: &str) -> Result<Answer<Usages>> {
    usages_by(snapshot, name, &[])
}

/// Only the usages in these ways, by their names. With none, all.
pub fn usages_by(snapshot: &Snapshot, name: &str, hows: &[String]) -> Result<Answer<Usages>> {
    Answer::of(snapshot, || {
        let hows = hows_named(hows)?;
        let reached = reach(snapshot, name, |node| node.kind.is_field()).and_then(|reached| {
            let message = format!(
                "what is inside a form is used only there; `onecarta form {}` shows it",
                reached.found.node.full_name
            );
            if reached.inside_form.is_empty() {
                Ok(reached.found)
            } else {
                Err(Failure::new(Code::InvalidArgument, message))
            }
        });
        let found = match reached {
            Ok(found) => found,
            Err(failure) => return of_method(snapshot, name, &hows, failure),
        };
        let node = found.node;
        // A common attribute is reached through an object that has it, and is an object of its own.
        let id = if node.kind == Kind::CommonAttribute {
            snapshot
                .ids(node.kind.tag(), &node.name)?
                .first()
                .copied()
                .unwrap_or(found.id)
        } else {
            found.id
        };
        let mut usages = Vec::new();
        for &how in &hows {
            let first = usages.len();
            usages.extend(grouped(
                snapshot,
                id,
                (node, node.name_below_object()),
                how,
            )?);
            if how == How::Subscription {
                for usage in &mut usages[first..] {
                    add_handler(snapshot, usage)?;
                }
            }
            if how == How::Role && has_rights(node.kind) {
                for role in &snapshot.info().full_roles {
                    match usages[first..].iter_mut().find(|usage| usage.name == *role) {
                        Some(usage) => usage.all_rights = true,
                        None => usages.push(Usage {
                            name: role.clone(),
                            how: how.name(),
                            all_rights: true,
                            ..Usage::default()
                        }),
                    }
                }
            }
        }
        Ok(Usages {
            name: node.full_name.clone(),
            total: usages.len(),
            usages,
            notes: notes(snapshot, &hows, code_gap(node.kind))?,
        })
    })
}

/// In the order of `How::ALL`.
fn hows_named(words: &[String]) -> Result<Vec<How>> {
    let names: Vec<_> = How::ALL.iter().map(|how| how.name()).collect();
    let mut hows = Vec::new();
    for word in words {
        hows.push(How::ALL[choose(word, &names, "a way to use a thing")?]);
    }
    hows.sort_unstable();
    hows.dedup();
    Ok(if hows.is_empty() {
        How::ALL.to_vec()
    } else {
        hows
    })
}

fn add_handler(snapshot: &Snapshot, usage: &mut Usage) -> Result<()> {
    if let Some(subscription) = by_reference(snapshot, &usage.name)? {
        let handler = subscription.node.word(Property::Handler);
        usage.event = Some(subscription.node.word(Property::Event).to_owned());
        usage.handler = Some(Viewer(snapshot).reference(handler));
    }
    Ok(())
}

/// `failure` says why the name is nothing in the metadata.
fn of_method(snapshot: &Snapshot, name: &str, hows: &[How], failure: Failure) -> Result<Usages> {
    // What is inside a form may be a method of its module.
    let as_missing = Failure::new(Code::NotFound, failure.message.clone());
    let found = match failure.code {
        Code::InvalidArgument => InCode::find(snapshot, name, as_missing).map_err(|_| failure)?,
        _ => InCode::find(snapshot, name, failure)?,
    };
    let node = found.owner.node;
    let Some(located) = found.method() else {
        let message = "a module is used through its methods; name one of them";
        return Err(Failure::new(Code::InvalidArgument, message));
    };
    let called = method_member(
        node,
        located.module.kind,
        &located.method.name,
        snapshot.script(),
    );
    let mut usages = Vec::new();
    for &how in hows
        .iter()
        .filter(|how| matches!(how, How::Property | How::Code))
    {
        usages.append(&mut grouped(
            snapshot,
            found.owner.id,
            (node, &called),
            how,
        )?);
    }
    let gap = "`onecarta calls` also lists its handlers, and calls through values of unknown type";
    Ok(Usages {
        name: found
            .modules
            .full_name(located.module, &located.method.name),
        total: usages.len(),
        usages,
        notes: notes(snapshot, hows, Some(gap))?,
    })
}

fn code_gap(kind: Kind) -> Option<&'static str> {
    (kind.is_field() || kind.is_section()).then_some(
        "code that reaches it through a value of unknown type is not listed; `onecarta grep` finds \
         its name anywhere",
    )
}

fn notes(snapshot: &Snapshot, hows: &[How], code_gap: Option<&str>) -> Result<Vec<String>> {
    if !hows.contains(&How::Code) {
        return Ok(Viewer(snapshot).unread_metadata()?.into_iter().collect());
    }
    let mut notes = reference_gaps(snapshot)?;
    if snapshot.info().code.is_none() {
        notes.push(format!(
            "only full names in code are listed, without places: {OLD_SNAPSHOT}"
        ));
    } else if snapshot.info().counts.modules > 0 {
        notes.extend(code_gap.map(str::to_owned));
    }
    Ok(notes)
}

/// A field follows another of a role's flags, and a service's rights are those on its operations.
fn has_rights(kind: Kind) -> bool {
    let is_field = kind != Kind::CommonAttribute && (kind.is_field() || kind.is_section());
    matches!(kind, Kind::WebService | Kind::HTTPService)
        || !is_field && kind.rights().next().is_some()
}

/// One entry for each object or form that uses the thing.
fn grouped(
    snapshot: &Snapshot,
    id: u32,
    (node, asked): (&Node, &str),
    how: How,
) -> Result<Vec<Usage>> {
    if how == How::Code && snapshot.info().code.is_some() {
        let usages = users(snapshot, id, node, asked)?
            .into_iter()
            .map(|user| Usage {
                name: user.name,
                how: how.name(),
                via: user.methods,
                members: user.members,
                places: user.places,
                ..Usage::default()
            });
        return Ok(usages.collect());
    }
    let mut all: Vec<Usage> = Vec::new();
    let mut positions = FxHashMap::default();
    for usage in snapshot.usages(id, how)? {
        let member = below(&usage.member, asked);
        // An object that names its own default form, say, does not use itself.
        let Some(member) =
            member.filter(|member| member.is_empty() || usage.user != node.full_name)
        else {
            continue;
        };
        let at = *positions.entry(usage.user.clone()).or_insert_with(|| {
            all.push(Usage {
                name: usage.user.clone(),
                how: how.name(),
                ..Usage::default()
            });
            all.len() - 1
        });
        let entry = &mut all[at];
        if member.is_empty() {
            for (right, is_granted) in usage.rights {
                if is_granted {
                    entry.rights.push(right);
                } else {
                    entry.denied.push(right);
                }
            }
        } else {
            entry.members.push(member.to_owned());
        }
        entry.via.extend(
            usage
                .via
                .split(',')
                .filter(|via| !via.is_empty())
                .map(str::to_owned),
        );
    }
    for names in all.iter_mut().flat_map(|usage| {
        [
            &mut usage.via,
            &mut usage.members,
            &mut usage.rights,
            &mut usage.denied,
        ]
    }) {
        drop_repeats(names);
    }
    Ok(all)
}
