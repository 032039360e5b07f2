//! What stops a plan before the platform is started, and what data it would lose.

use std::collections::BTreeSet;

use onecarta_editor::Address;
use onecarta_indexer::Trial;
use onecarta_indexer::model::{Kind, SupportRule};
use onecarta_indexer::read::LaidFile;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;
use onecarta_query::check::{Finding, Severity, findings_in};
use onecarta_query::lookup::by_reference;

use super::git;
use super::layer::LayerPlan;
use super::list::{Load, is_support};
use crate::context::Context;
use crate::error::{refused, some_of};
use crate::ledger::Ledger;
use crate::shapes::{Shapes, losses, shapes_of};

/// Errors that the base has already stop nothing. With `is_forced`, new ones do not either. A whole
/// load is checked whole only if it `is_real`, since that takes long.
pub fn review(
    context: Context<'_>,
    snapshot: &Snapshot,
    ledger: &Ledger,
    plans: &mut [LayerPlan],
    is_forced: bool,
    is_real: bool,
) -> Result<()> {
    let earlier = at_revision(context, plans)?;
    let earlier = earlier.as_ref().map(Trial::current);
    for plan in plans.iter_mut().filter(|plan| plan.has_work()) {
        ensure_unlocked(snapshot, earlier, plan)?;
        let errors_in =
            |snapshot: &Snapshot, ids: Option<&BTreeSet<u32>>| -> Result<Vec<Finding>> {
                let mut findings = findings_in(snapshot, ids, context.sources.progress)?;
                findings.retain(|finding| {
                    finding.severity == Severity::Error && finding.origin == plan.layer.name
                });
                Ok(findings)
            };
        let errors = match &plan.delta {
            Some(_) => errors_in(snapshot, Some(&plan.ids_in(snapshot)?))?,
            None if plan.layer.is_extension => errors_in(
                snapshot,
                Some(&snapshot.ids_in(plan.layer.id)?.into_iter().collect()),
            )?,
            None if is_real => errors_in(snapshot, None)?,
            None => Vec::new(),
        };
        let mut known = plan.standing.known_errors.clone();
        if let Some(earlier) = earlier {
            known.extend(
                errors_in(earlier, Some(&plan.ids_in(earlier)?))?
                    .into_iter()
                    .map(|finding| finding.fingerprint),
            );
        }
        let new = errors
            .iter()
            .filter(|finding| !known.contains(&finding.fingerprint));
        let new: Vec<String> = new
            .map(|finding| format!("{}:{}: {}", finding.file, finding.line, finding.message))
            .collect();
        if !new.is_empty() {
            let message = format!(
                "`onecarta check` finds errors in what is loaded: {}",
                some_of(&new)
            );
            // A configuration that is loaded for the first time may have its vendor's errors.
            if !is_forced && (plan.delta.is_some() || plan.layer.is_extension && is_real) {
                return Err(refused(format!("{message}; mend them, or give --force")));
            }
            plan.notes.push(message);
        }
        plan.errors = errors
            .into_iter()
            .map(|finding| finding.fingerprint)
            .collect();
        weigh_losses(snapshot, earlier, ledger, plan)?;
    }
    Ok(())
}

/// Each with its release.
pub fn vendors_of(snapshot: &Snapshot) -> Result<BTreeSet<String>> {
    let mut all = BTreeSet::new();
    for uuid in snapshot
        .listings()?
        .iter()
        .filter_map(|listing| listing.uuid)
    {
        if let Some((_, Some(vendor))) = snapshot.support(uuid)? {
            all.insert(format!("{} {}", vendor.configuration, vendor.version));
        }
    }
    Ok(all)
}

/// The sources as they were in the commit that the plans count from.
fn at_revision<'a>(context: Context<'a>, plans: &[LayerPlan]) -> Result<Option<Trial<'a>>> {
    let mut files = Vec::new();
    for plan in plans {
        let (Some(commit), Some(delta)) = (&plan.commit, &plan.delta) else {
            continue;
        };
        // With no root file then, the layer could not be opened.
        if delta.added.contains(
            &Address::object(Kind::Configuration, "")
                .place(plan.layer.location.format)
                .descriptor(),
        ) {
            continue;
        }
        let paths: Vec<&String> = delta.paths().collect();
        for (path, content) in
            paths
                .iter()
                .zip(git::contents(&plan.layer.location.root, commit, &paths)?)
        {
            files.push((
                plan.layer.id,
                LaidFile {
                    path: (*path).clone(),
                    content: content.map(Into::into),
                },
            ));
        }
    }
    if files.is_empty() {
        return Ok(None);
    }
    files.sort_by_key(|(_, file)| file.content.is_some());
    let sources = context.sources;
    let paths = sources
        .store
        .paths_of(&sources.paths.main, sources.snapshot)?;
    let mut trial = sources
        .store
        .begin_trial(&paths, sources.snapshot, sources.progress)?;
    trial.lay_over(files, None, sources.progress)?;
    Ok(Some(trial))
}

/// The Designer may load a change to a locked object, and the vendor's next update then drops it.
fn ensure_unlocked(
    snapshot: &Snapshot,
    earlier: Option<&Snapshot>,
    plan: &LayerPlan,
) -> Result<()> {
    let format = plan.layer.location.format;
    if plan.layer.is_extension {
        return Ok(());
    }
    // A vendor's update changes locked objects by right.
    if plan.touched().iter().any(|path| is_support(format, path)) {
        let before = plan
            .standing
            .vendors
            .clone()
            .or(earlier.map(vendors_of).transpose()?);
        if before != Some(vendors_of(snapshot)?) {
            return Ok(());
        }
    }
    let mut locked = BTreeSet::new();
    for path in plan
        .touched()
        .into_iter()
        .filter(|path| !is_support(format, path))
    {
        let owner = Address::of_file(format, path);
        let node = match owner.kind() {
            Kind::Configuration => snapshot.root()?.map(|(_, root)| root),
            _ => by_reference(snapshot, &owner.reference())?.map(|thing| thing.node),
        };
        if let Some((node, uuid)) = node.and_then(|node| Some((node, node.uuid?)))
            && let Some((SupportRule::Locked, _)) = snapshot.support(uuid)?
        {
            locked.insert(&node.full_name);
        }
    }
    if locked.is_empty() {
        return Ok(());
    }
    Err(refused(format!(
        "the vendor locks {}; move the change into an extension, or allow it with `onecarta edit set NAME Support=editable`",
        some_of(&Vec::from_iter(locked))
    )))
}

/// The ids of the objects whose tables the plan may change. A common attribute can be in any.
fn reshaped(snapshot: &Snapshot, plan: &LayerPlan) -> Result<BTreeSet<u32>> {
    if plan
        .objects()
        .iter()
        .any(|object| object.kind() == Kind::CommonAttribute)
    {
        return Ok(snapshot.ids_in(plan.layer.id)?.into_iter().collect());
    }
    plan.ids_in(snapshot)
}

fn weigh_losses(
    snapshot: &Snapshot,
    earlier: Option<&Snapshot>,
    ledger: &Ledger,
    plan: &mut LayerPlan,
) -> Result<()> {
    let layer = plan.layer.id;
    let is_of_metadata = |path: &&String| !path.ends_with(".bsl");
    if !plan.is_whole() && !plan.touched().iter().any(is_of_metadata) && !plan.standing.is_unapplied
    {
        return Ok(());
    }
    let before = match (ledger.shapes(&plan.layer).read()?, earlier) {
        (Some(applied), _) => applied,
        (None, Some(earlier)) => shapes_of(earlier, layer, reshaped(earlier, plan)?)?,
        (None, None) => {
            let note = "what the base stores is not known here, so only the platform can tell whether data would be lost";
            plan.notes
                .extend(plan.delta.is_some().then(|| note.to_owned()));
            return Ok(());
        }
    };
    plan.shapes = shapes_of(snapshot, layer, reshaped(snapshot, plan)?)?;
    if plan.load != Load::Nothing
        && plan
            .objects()
            .iter()
            .any(|object| object.kind() == Kind::Configuration)
    {
        let ids = BTreeSet::from_iter(snapshot.ids_in(layer)?);
        let present: BTreeSet<_> = snapshot
            .listings()?
            .iter()
            .filter(|one| ids.contains(&one.id))
            .filter_map(|one| one.uuid)
            .collect();
        plan.shapes.extend(
            before
                .keys()
                .filter(|uuid| !present.contains(uuid))
                .map(|uuid| (*uuid, Vec::new())),
        );
    }
    let mut after: Shapes = plan.standing.loaded_shapes.clone();
    after.extend(plan.shapes.clone());
    plan.losses = losses(&before, &after);
    Ok(())
}
