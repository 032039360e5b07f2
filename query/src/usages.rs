//! `usages`: everything that uses an object, a member or a method.

use onecarta_indexer::model::name::strip_prefix;
use onecarta_indexer::model::{Kind, LayerRole, ModuleKind, Node, ProblemKind};
use onecarta_indexer::resolve::How;
use onecarta_indexer::store::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;

use crate::code::{InCode, Located};
use crate::lookup::reach;
use crate::view::is_false;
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
}

pub fn usages(snapshot: &Snapshot, name: &str) -> Result<Answer<Usages>> {
    Answer::of(snapshot, || {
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
            Err(failure) => return of_method(snapshot, &InCode::find(snapshot, name, failure)?),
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
        for &how in How::ALL {
            let first = usages.len();
            usages.extend(grouped(
                snapshot,
                id,
                (node, node.name_below_object()),
                how,
            )?);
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
            notes: notes(snapshot, code_gap(node.kind))?,
        })
    })
}

/// Only a method of a common module or of a manager is called by a name that says whose it is.
fn of_method(snapshot: &Snapshot, found: &InCode<'_>) -> Result<Usages> {
    let node = found.owner.node;
    let is_traceable = |located: &Located<'_>| {
        node.kind == Kind::CommonModule || located.module.kind == ModuleKind::ManagerModule
    };
    let Some(located) = found.method().filter(is_traceable) else {
        let message = "calls are traced only to the methods of common modules and of manager \
                       modules; name one of those";
        return Err(Failure::new(Code::InvalidArgument, message));
    };
    let called = format!("{}()", located.method.name);
    let usages = [How::Property, How::Code]
        .into_iter()
        .map(|how| grouped(snapshot, found.owner.id, (node, &called), how));
    let usages: Vec<Usage> = usages
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .collect();
    let gap = "module code was not searched for calls from its own module, through a variable or \
               by a name in a string";
    Ok(Usages {
        name: found
            .modules
            .full_name(located.module, &located.method.name),
        total: usages.len(),
        usages,
        notes: notes(snapshot, Some(gap))?,
    })
}

/// Modules are scanned only for full names, and code mostly names these things in other ways.
fn code_gap(kind: Kind) -> Option<&'static str> {
    if kind.is_field() || kind.is_section() {
        Some(
            "module code was not searched for it: code names it through a variable or a query's \
             alias, and only full names are found",
        )
    } else if matches!(
        kind,
        Kind::FunctionalOption | Kind::FunctionalOptionsParameter | Kind::Role | Kind::Subsystem
    ) || kind.is_template()
    {
        Some(
            "module code was not searched for it: code names it in a string, and only full names \
             are found",
        )
    } else {
        None
    }
}

fn notes(snapshot: &Snapshot, code_gap: Option<&str>) -> Result<Vec<String>> {
    let info = snapshot.info();
    let mut notes = Vec::new();
    if !info.has_base_code
        && info
            .layers
            .iter()
            .any(|layer| layer.role == LayerRole::Base)
    {
        notes.push(
            "the base's modules were not searched; `onecarta index --code` adds them".to_owned(),
        );
    }
    notes.extend(code_gap.map(str::to_owned));
    let unread = snapshot
        .problems()?
        .iter()
        .filter(|problem| problem.kind == ProblemKind::File)
        .count();
    if unread > 0 {
        notes.push(format!(
            "files that could not be read in full were not searched: {unread}; `onecarta stats` \
             lists them"
        ));
    }
    Ok(notes)
}

fn has_rights(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Configuration
            | Catalog
            | Document
            | ChartOfCharacteristicTypes
            | ChartOfAccounts
            | ChartOfCalculationTypes
            | ExchangePlan
            | BusinessProcess
            | Task
            | InformationRegister
            | AccumulationRegister
            | AccountingRegister
            | CalculationRegister
            | DocumentJournal
            | Sequence
            | Constant
            | FilterCriterion
            | ExternalDataSource
            | Report
            | DataProcessor
            | Subsystem
            | CommonAttribute
            | CommonForm
            | CommonCommand
            | Command
            | SessionParameter
            | WebService
            | HTTPService
    )
}

/// One entry for each object or form that uses the thing.
fn grouped(
    snapshot: &Snapshot,
    id: u32,
    (node, asked): (&Node, &str),
    how: How,
) -> Result<Vec<Usage>> {
    let mut all: Vec<Usage> = Vec::new();
    let mut positions = FxHashMap::default();
    for usage in snapshot.usages(id, how)? {
        let member = strip_prefix(&usage.member, asked).and_then(|rest| {
            if rest.is_empty() || asked.is_empty() {
                Some(rest)
            } else {
                rest.strip_prefix('.')
            }
        });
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
        let mut seen = FxHashSet::default();
        names.retain(|name| seen.insert(name.clone()));
    }
    Ok(all)
}
