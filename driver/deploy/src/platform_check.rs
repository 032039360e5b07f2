//! `check --platform`: the Designer's own checks, as findings at a file and a line.

use onecarta_editor::Address;
use onecarta_indexer::model::ModuleKind;
use onecarta_indexer::model::name::{is_either, same};
use onecarta_indexer::store::Snapshot;
use onecarta_platform::{Exit, words};
use onecarta_query::check::{Report, Reported, report_of};
use onecarta_query::lookup::{Thing, reach};
use onecarta_query::{Answer, Code, Result};

use crate::artifacts::load_whole;
use crate::bases::Bases;
use crate::commands::Step;
use crate::context::Context;
use crate::inventory::Inventory;
use crate::layers::Layer;
use crate::ledger::Ledger;
use crate::reading::failure;
use crate::session::Session;

/// With no mode, the Designer checks no module and ends well.
const OF_MODULES: [&str; 5] = [
    "/CheckModules",
    "-ThinClient",
    "-WebClient",
    "-Server",
    "-ExternalConnection",
];
const OF_METADATA: [&str; 4] = [
    "/CheckConfig",
    "-ConfigLogIntegrity",
    "-IncorrectReferences",
    "-HandlersExistence",
];
const HAS_FINDINGS: i32 = 101;

/// On the named or the default base. Sources that have none are loaded into a scratch base.
pub fn check(
    context: Context<'_>,
    base: Option<&str>,
    baseline: &[String],
) -> Result<Answer<Report>> {
    let snapshot = context.snapshot(false)?;
    let layers = Layer::all_of(&snapshot)?;
    let mut notes = Vec::new();
    let found = match Bases::of(context.sources.store)?
        .choose_one(base, &context.sources.paths.main)
    {
        Err(failure) if base.is_none() && failure.code == Code::NotFound => {
            let mut session = Session::on_new_base(None, context.workplace)?;
            layers.iter().try_for_each(|layer| {
                load_whole(&mut session, &layer.location, layer.extension())
            })?;
            run_checks(&mut session, &snapshot, &layers)?
        }
        base => {
            let base = base?;
            let ledger = Ledger::of(context.sources.store, &base)?;
            for layer in &layers {
                let before = ledger.files(layer).read()?;
                let now = before
                    .as_ref()
                    .map(|before| Inventory::take(&layer.location.root, Some(before)))
                    .transpose()?;
                if !now
                    .zip(before)
                    .is_some_and(|(now, before)| now.since(&before).is_empty())
                {
                    notes.push(format!("{} is checked as {} has it, which may differ from the sources; run `onecarta deploy --no-apply` first", layer.name, base.name));
                }
            }
            let mut session = Session::open(&base, context.workplace)?;
            let found = run_checks(&mut session, &snapshot, &layers);
            session.finish(&ledger, "check", found)?.0
        }
    };
    report_of(&snapshot, found, notes, baseline)
}

fn run_checks(
    session: &mut Session<'_>,
    snapshot: &Snapshot,
    layers: &[Layer],
) -> Result<Vec<Reported>> {
    let mut all: Vec<Reported> = Vec::new();
    for layer in layers {
        let of_extension = layer
            .is_extension
            .then(|| words(["/CheckCanApplyConfigurationExtensions"]));
        for switches in [words(OF_MODULES), words(OF_METADATA)]
            .into_iter()
            .chain(of_extension)
        {
            let finished = session.run(
                Step::Designer {
                    switches: &switches,
                    changes_base: false,
                },
                layer.extension(),
            )?;
            let found = read_log(
                snapshot,
                layers,
                layer,
                &finished.log,
                finished.exit == Exit::Status(HAS_FINDINGS),
            );
            if finished.exit != Exit::Status(0)
                && (finished.exit != Exit::Status(HAS_FINDINGS) || found.is_empty())
            {
                return Err(failure(&finished));
            }
            found.into_iter().for_each(|one| add_once(&mut all, one));
        }
    }
    Ok(all)
}

/// A finding repeats for each mode, and may come from two checks.
fn add_once(all: &mut Vec<Reported>, new: Reported) {
    let place = |one: &Reported| {
        (
            one.layer,
            one.file.clone(),
            one.line,
            one.column,
            one.message.clone(),
        )
    };
    match all.iter_mut().find(|known| place(known) == place(&new)) {
        Some(known) => known.details.extend(
            new.details
                .into_iter()
                .filter(|mode| !known.details.contains(mode))
                .collect::<Vec<_>>(),
        ),
        None => all.push(new),
    }
}

/// With `has_findings`, a line that names nothing known is reported at the root, and so not lost.
fn read_log(
    snapshot: &Snapshot,
    layers: &[Layer],
    checked: &Layer,
    log: &[String],
    has_findings: bool,
) -> Vec<Reported> {
    let mut all: Vec<Reported> = Vec::new();
    for line in log {
        let mode = line.strip_suffix(')').and_then(|rest| {
            rest.rsplit_once("(Проверка: ")
                .or(rest.rsplit_once("(Check: "))
        });
        if line.contains("<<?>>") || mode.is_some() && !line.starts_with('{') {
            all.last_mut()
                .into_iter()
                .for_each(|last| last.details.extend(mode.map(|(_, mode)| mode.to_owned())));
        } else if let Some(found) = in_module(snapshot, layers, checked, line) {
            all.push(found);
        } else if has_findings {
            let (name, text) = line.split_once([':', ' ']).unwrap_or((line, ""));
            let thing = reach(snapshot, name, |_| false)
                .ok()
                .filter(|_| name.contains('.'))
                .map(|reached| reached.found);
            let message = if thing.is_some() { text.trim() } else { line };
            all.push(at_thing(checked, thing.as_ref(), message));
        }
    }
    all
}

fn at_thing(layer: &Layer, thing: Option<&Thing<'_>>, message: &str) -> Reported {
    let format = layer.location.format;
    let address = thing.map_or(
        Address::object(onecarta_indexer::model::Kind::Configuration, ""),
        |thing| Address::of(thing.object, thing.node),
    );
    Reported {
        name: thing.map_or(layer.name.clone(), |thing| thing.node.full_name.clone()),
        layer: layer.id,
        file: address.file_owner(format).place(format).descriptor(),
        line: thing
            .filter(|thing| thing.node.origin == layer.id)
            .map_or(1, |thing| thing.node.line),
        column: None,
        message: message.to_owned(),
        details: Vec::new(),
    }
}

/// `{[extension ]module(line,column)}: text`.
fn in_module(
    snapshot: &Snapshot,
    layers: &[Layer],
    checked: &Layer,
    text: &str,
) -> Option<Reported> {
    let (place, message) = text.strip_prefix('{')?.split_once(")}:")?;
    let (module, position) = place.rsplit_once('(')?;
    let (layer, module) = match module.split_once(' ') {
        Some((extension, module)) => (
            layers
                .iter()
                .find(|layer| same(&layer.name, extension))
                .unwrap_or(checked),
            module,
        ),
        None => (layers.first()?, module),
    };
    let (owner, word) = module.rsplit_once('.').unwrap_or(("", module));
    let thing = match owner {
        "" => snapshot
            .root()
            .ok()?
            .map(|(id, root)| Thing::object(id, root)),
        _ => reach(snapshot, owner, |_| false)
            .ok()
            .map(|reached| reached.found),
    };
    let Some(thing) = thing else {
        return Some(at_thing(layer, None, text));
    };
    let is_meant = |kind: &&ModuleKind| {
        kind.is_called(word)
            || **kind == ModuleKind::Module && is_either(word, "Форма", "Form")
            || **kind == ModuleKind::ManagedApplicationModule
                && same(word, "МодульУправляемогоПриложения")
    };
    let Some(kind) = ModuleKind::of(thing.node.kind).iter().find(is_meant) else {
        return Some(at_thing(layer, Some(&thing), text));
    };
    let (line, column) = position.split_once(',').unwrap_or((position, ""));
    Some(Reported {
        name: kind.full_name(
            thing.node,
            onecarta_indexer::resolve::Metadata::script(snapshot),
        ),
        file: Address::of(thing.object, thing.node)
            .place(layer.location.format)
            .module(thing.node.kind, *kind),
        line: line.parse().unwrap_or(1),
        column: column.parse().ok(),
        ..at_thing(layer, None, message.trim())
    })
}
