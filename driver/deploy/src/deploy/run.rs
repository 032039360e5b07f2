//! Planning for every base first, and then delivering to each.

use std::collections::BTreeSet;
use std::path::Path;

use onecarta_indexer::store::Snapshot;
use onecarta_query::{Result, has_all_code};

use super::delivery::{Delivery, export_folder, platform_format};
use super::outcome::{BaseOutcome, DeployOptions, Deployed, LayerOutcome};
use crate::bases::{Base, Bases};
use crate::commands::Step;
use crate::context::Context;
use crate::edt::{Conversion, likely_export, project_of};
use crate::error::{invalid, refused, some_of};
use crate::layers::Layer;
use crate::ledger::Ledger;
use crate::plan::{LayerPlan, Load, Scope, review, things_named};
use crate::session::{Session, route_to};

/// A base that fails does not stop the others. With one base, a refusal is the result itself.
pub fn deploy(context: Context<'_>, options: &DeployOptions) -> Result<Deployed> {
    let bases =
        Bases::of(context.sources.store)?.choose(&options.bases, &context.sources.paths.main)?;
    let mut deployed = Deployed {
        dry_run: options.dry_run,
        ..Deployed::default()
    };
    for base in &bases {
        let mut outcome = BaseOutcome {
            base: base.name.clone(),
            ..BaseOutcome::default()
        };
        match to_base(context, base, options, &mut deployed, &mut outcome) {
            Err(failure) if bases.len() == 1 => return Err(failure),
            result => {
                outcome.error = outcome
                    .error
                    .or(result.err().map(|failure| failure.message))
            }
        }
        deployed.bases.push(outcome);
    }
    for list in [
        &mut deployed.files,
        &mut deployed.data_loss,
        &mut deployed.notes,
    ] {
        let mut seen = BTreeSet::new();
        list.retain(|one| seen.insert(one.clone()));
    }
    Ok(deployed)
}

fn to_base(
    context: Context<'_>,
    base: &Base,
    options: &DeployOptions,
    deployed: &mut Deployed,
    outcome: &mut BaseOutcome,
) -> Result<()> {
    let ledger = Ledger::of(context.sources.store, base)?;
    // The turn is taken first, since the deploy before this one changes what there is to send.
    let session = (!options.dry_run)
        .then(|| Session::open(base, context.workplace))
        .transpose()?;
    let snapshot = context.snapshot(false)?;
    let mut layers = Layer::all_of(&snapshot)?;
    let strays = ledger.names_beside(&layers)?;
    if let Some(name) = &options.layer {
        layers = vec![only_layer(&snapshot, name, &options.scope)?];
    }
    let (snapshot, plans) = plan(context, snapshot, layers, &ledger, options)?;
    for plan in &plans {
        describe(plan, deployed, outcome);
    }
    for name in strays {
        deployed.notes.push(format!("{name} was deployed to {}, and the sources no longer have it; it stays there until you delete it in the Designer", base.name));
    }
    if options.replace && !plans.is_empty() {
        deployed
            .notes
            .push("the data of what only the base has is not in `data_loss`".to_owned());
    }
    let losses: Vec<String> = plans
        .iter()
        .flat_map(|plan| &plan.losses)
        .map(|loss| format!("{} {}", loss.name, loss.cause))
        .collect();
    if !losses.is_empty() && !options.allow_data_loss && !options.no_apply {
        let message = format!(
            "applying would delete data: {}; give --allow-data-loss to accept that",
            some_of(&losses)
        );
        if session.is_some() {
            return Err(refused(message));
        }
        deployed.notes.push(message);
    }
    let Some(mut session) = session else {
        return show_commands(context, base, &plans, options, deployed);
    };

    let mut result = Ok(());
    for (plan, layer) in plans.into_iter().zip(&mut outcome.layers) {
        let delivery = Delivery {
            snapshot: &snapshot,
            session: &mut session,
            ledger: &ledger,
            options,
            notes: &mut deployed.notes,
        };
        result = delivery.run(plan, layer);
        if result.is_err() {
            break;
        }
    }
    outcome.loaded = outcome.layers.iter().all(|layer| layer.loaded);
    outcome.applied = outcome.layers.iter().all(|layer| layer.applied);
    if !session.log.is_empty() {
        outcome.log = Some(ledger.keep_log("deploy", &session.log)?);
    }
    match result {
        Err(failure)
            if failure.code == onecarta_query::Code::Refused
                && outcome.layers.iter().all(|layer| !layer.loaded) =>
        {
            Err(failure)
        }
        result => {
            outcome.error = result.err().map(|failure| failure.message);
            Ok(())
        }
    }
}

fn only_layer(snapshot: &Snapshot, name: &str, scope: &Scope) -> Result<Layer> {
    let layer = Layer::named(snapshot, Some(name))?;
    if let Scope::Named(things) = scope {
        for thing in things {
            if things_named(snapshot, &layer, std::slice::from_ref(thing))?.is_empty() {
                return Err(invalid(format!(
                    "{thing} is not in {}; leave out --in, or name its layer",
                    layer.name
                )));
            }
        }
    }
    Ok(layer)
}

/// Those of the layers that have work, each extension after its base.
fn plan(
    context: Context<'_>,
    mut snapshot: Snapshot,
    layers: Vec<Layer>,
    ledger: &Ledger,
    options: &DeployOptions,
) -> Result<(Snapshot, Vec<LayerPlan>)> {
    let mut plans = Vec::new();
    for layer in layers {
        plans.push(LayerPlan::of(
            &snapshot,
            ledger,
            layer,
            &options.scope,
            !options.dry_run,
        )?);
    }
    plans.retain(|plan| {
        plan.load != Load::Nothing || plan.standing.is_unapplied && !options.no_apply
    });
    // The platform compiles nothing when it loads or applies, so this check is the only one.
    let has_module = plans
        .iter()
        .flat_map(LayerPlan::touched)
        .any(|path| path.ends_with(".bsl"));
    let is_first = plans.iter().any(|plan| plan.delta.is_none()) && !options.dry_run;
    if (has_module || is_first) && !has_all_code(&snapshot) {
        snapshot = context.snapshot(true)?;
    }
    review(
        context,
        &snapshot,
        ledger,
        &mut plans,
        options.force,
        !options.dry_run,
    )?;
    Ok((snapshot, plans))
}

fn files_of(plan: &LayerPlan) -> Vec<String> {
    let own: Vec<&String> = match &plan.load {
        Load::Nothing => Vec::new(),
        Load::Files(files) => files.iter().collect(),
        Load::Whole(_) => plan.now.paths().collect(),
    };
    let as_loaded = |path: &String| {
        if plan.layer.is_edt() {
            likely_export(path)
        } else {
            path.clone()
        }
    };
    own.into_iter()
        .map(as_loaded)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

fn describe(plan: &LayerPlan, deployed: &mut Deployed, outcome: &mut BaseOutcome) {
    let name = &plan.layer.name;
    let mut files = files_of(plan);
    outcome.layers.push(LayerOutcome {
        origin: name.clone(),
        whole: plan.is_whole(),
        files: files.len(),
        ..LayerOutcome::default()
    });
    deployed.files.append(&mut files);
    deployed
        .data_loss
        .extend(plan.losses.iter().map(|loss| loss.name.clone()));
    if let Load::Whole(reason) = &plan.load {
        deployed
            .notes
            .push(format!("{name} is loaded whole: {reason}"));
    }
    if plan.layer.is_edt() && plan.load != Load::Nothing {
        deployed.notes.push(format!("{name} is an EDT project: its export decides the exact files, and those listed are their likely names"));
    }
    deployed
        .notes
        .extend(plan.notes.iter().map(|note| format!("{name}: {note}")));
}

fn show_commands(
    context: Context<'_>,
    base: &Base,
    plans: &[LayerPlan],
    options: &DeployOptions,
    deployed: &mut Deployed,
) -> Result<()> {
    let (route, _) = route_to(base, context.workplace)?;
    let work = Path::new("<work>");
    let versions = work.join("versions");
    for plan in plans {
        let (layer, files) = (&plan.layer, files_of(plan));
        let exported = export_folder(work, layer);
        let folder = if layer.is_edt() {
            &exported
        } else {
            &layer.location.root
        };
        let load = Step::Load {
            folder,
            format: platform_format(layer),
            files: (!plan.is_whole()).then_some(&files[..]),
        };
        let mut steps = Vec::new();
        if plan.load != Load::Nothing {
            let export = Conversion {
                command: "export",
                project: project_of(&layer.location.root),
                files: &exported,
            };
            deployed
                .commands
                .extend(layer.is_edt().then(|| export.shown(work)));
            steps.extend([
                (Step::Versions(&versions), plan.name_in_base()),
                (load, plan.name_in_base()),
                (Step::Versions(&versions), layer.extension()),
            ]);
        }
        steps.extend(
            (!options.no_apply).then_some((Step::Apply(options.consent()), layer.extension())),
        );
        for (step, extension) in steps {
            deployed
                .commands
                .push(route.fitting(step).shown(step, extension, work)?);
        }
    }
    Ok(())
}
