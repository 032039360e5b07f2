//! Whether the planned sources are worse than those on disk.

use std::collections::BTreeSet;

use onecarta_indexer::model::name::{fold, owner};
use onecarta_indexer::model::{Kind, LayerRole};
use onecarta_indexer::store::Snapshot;
use onecarta_indexer::{Progress, Trial};
use onecarta_query::check::{Finding, Severity, findings_in};
use onecarta_query::{Failure, Result};
use rustc_hash::FxHashMap;

use super::limits::breaches;
use super::package_limits;
use crate::editing::{Expected, Remarks};
use crate::error::{invalid, refused};
use crate::subject::Declared;

/// The causes that a refusal spells out.
const MOST_CAUSES: usize = 5;

/// Drops what exists by now. What is there, but in a layer out of reach, is refused.
pub fn settle_expected(snapshot: &Snapshot, expected: &mut Vec<Expected>) -> Result<()> {
    for one in std::mem::take(expected) {
        let Some(found) = Declared::at(snapshot, &one.address)? else {
            expected.push(one);
            continue;
        };
        let node = if matches!(found.node.kind, Kind::StandardAttribute | Kind::Predefined)
            && found.node.origin == found.object.origin
        {
            found.object
        } else {
            found.node
        };
        let is_within_reach = node.origin == one.layer
            || node
                .adoptions
                .iter()
                .any(|adoption| adoption.layer == one.layer);
        let layer = &snapshot.info().layers[usize::from(one.layer)];
        match layer.role {
            _ if is_within_reach => {}
            LayerRole::External => {}
            LayerRole::Base => {
                let extension = snapshot.layer_name(node.origin);
                return Err(refused(format!(
                    "{} names {}, which is in {extension}; the base cannot use it",
                    one.key, node.full_name
                )));
            }
            LayerRole::Extension(_) => {
                return Err(refused(format!(
                    "{} names {}, which {} does not have; adopt it there first",
                    one.key, node.full_name, layer.name
                )));
            }
        }
    }
    Ok(())
}

pub fn never_added(snapshot: &Snapshot, Expected { address, key, .. }: &Expected) -> Failure {
    let reference = address.reference();
    let suggestions = Declared::named(snapshot, &reference, |_| false)
        .err()
        .map(|failure| failure.suggestions);
    invalid(format!("{key} names {reference}, which does not exist"))
        .suggesting(suggestions.unwrap_or_default())
}

/// Those of `after` that `before` lacks. A renamed thing's old and new names count as one.
fn newcomers<T>(
    before: &[T],
    mut after: Vec<T>,
    renames: &[(String, String)],
    text: impl Fn(&T) -> String,
) -> Vec<T> {
    let mut names: Vec<String> = renames
        .iter()
        .flat_map(|(old, new)| [fold(old), fold(new)])
        .collect();
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let key = |one: &T| {
        names
            .iter()
            .fold(fold(&text(one)), |text, name| text.replace(name, "*"))
    };
    let mut known: FxHashMap<String, usize> = FxHashMap::default();
    for one in before {
        *known.entry(key(one)).or_default() += 1;
    }
    after.retain(|one| match known.get_mut(&key(one)) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    });
    after
}

/// Without `suspects`, all objects are checked.
pub fn new_findings(
    trial: &Trial<'_>,
    suspects: Option<&BTreeSet<u32>>,
    remarks: &Remarks,
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let after = findings_in(trial.current(), suspects, progress)?;
    if after.is_empty() {
        return Ok(after);
    }
    let earlier = earlier_ids(trial, suspects, &after)?;
    let before = findings_in(trial.before(), earlier.as_ref(), progress)?;
    let text = |one: &Finding| {
        format!(
            "{} {} {} {}",
            one.rule.id(),
            one.severity.name(),
            one.name,
            one.message
        )
    };
    Ok(newcomers(&before, after, &remarks.renames, text))
}

/// The objects that may have had these findings before: their own, and those that are gone.
fn earlier_ids(
    trial: &Trial<'_>,
    suspects: Option<&BTreeSet<u32>>,
    findings: &[Finding],
) -> Result<Option<BTreeSet<u32>>> {
    let Some(suspects) = suspects else {
        return Ok(None);
    };
    let mut ids = BTreeSet::new();
    for finding in findings {
        let Some((kind, name)) = owner(&finding.name) else {
            return Ok(Some(suspects.clone()));
        };
        ids.extend(trial.before().find(kind.tag(), name)?.map(|(id, _)| id));
    }
    for &id in trial.changed_objects().into_iter().flatten() {
        if trial.current().name_of(id)? != trial.before().name_of(id)? {
            ids.insert(id);
        }
    }
    Ok(Some(ids))
}

pub fn new_breaches(trial: &Trial<'_>, remarks: &Remarks) -> Result<Vec<String>> {
    let of = |snapshot: &Snapshot| -> Result<Vec<String>> {
        let ids: BTreeSet<u32> = match trial.changed_objects() {
            Some(ids) => ids.clone(),
            None => snapshot.listings()?.iter().map(|one| one.id).collect(),
        };
        let mut all = Vec::new();
        let mut has_package = false;
        for id in ids {
            if snapshot.name_of(id)?.is_some() {
                all.append(&mut breaches(snapshot, id)?);
            }
            for side in [trial.before(), trial.current()] {
                has_package |=
                    side.name_of(id)?.is_some() && side.load(id)?.kind == Kind::XDTOPackage;
            }
        }
        if has_package {
            all.append(&mut package_limits::breaches(snapshot)?);
        }
        Ok(all)
    };
    let after = of(trial.current())?;
    if after.is_empty() {
        return Ok(after);
    }
    Ok(newcomers(
        &of(trial.before())?,
        after,
        &remarks.renames,
        String::clone,
    ))
}

pub fn ensure_harmless(remarks: &Remarks, breaches: &[String], findings: &[Finding]) -> Result<()> {
    if !breaches.is_empty() {
        return Err(refused(format!(
            "1C would refuse these sources: {}",
            listed(breaches)
        )));
    }
    let harmful = findings
        .iter()
        .filter(|one| one.severity == Severity::Error || remarks.refuses_warnings);
    let causes: Vec<String> = harmful
        .map(|one| format!("{}:{}: {}", one.file, one.line, one.message))
        .collect();
    if causes.is_empty() {
        return Ok(());
    }
    Err(refused(format!(
        "the edit would break something: {}; mend that in the same `edit apply`, or give --force",
        listed(&causes)
    )))
}

pub fn listed(causes: &[String]) -> String {
    let shown = causes[..causes.len().min(MOST_CAUSES)].join("; ");
    match causes.len().saturating_sub(MOST_CAUSES) {
        0 => shown,
        more => format!("{shown}; and {more} more"),
    }
}
