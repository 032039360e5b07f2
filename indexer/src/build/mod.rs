//! A build: entries, objects, links, then each object's bodies, read, resolved and stored in one
//! go.
//!
//! A full build is an update from nothing, so the two cannot drift apart. Only descriptors are ever
//! in memory together. Forms and modules, which are most of the bytes, pass through one object at a
//! time.

mod binding;
mod bodies;
mod entries;
mod exports;
mod ledger;
mod linking;
mod modules;
mod objects;
mod pass;
mod places;
mod previous;
mod sink;
mod supply;

use std::collections::BTreeSet;

use self::bodies::Context;
use self::exports::AllExports;
pub(crate) use self::ledger::Ledger;
use self::linking::{Linked, link};
use self::objects::Objects;
use self::pass::{Done, Pass};
use self::previous::Stored;
pub(crate) use self::previous::{Previous, RenamedObject};
use self::sink::Sink;
use crate::Result;
use crate::codec::write_file;
use crate::model::{Kind, Layer, LayerRole, Problem, ProblemKind};
use crate::progress::{Progress, Stage, go_on};
use crate::read::{Stack, Stamp};
use crate::resolve::{Metadata, World};
use crate::store::{Generation, Info, Provenance};

/// Every update copies the patch and indexes its text again, so a large one is given up for a full
/// build.
fn most_patched(objects: usize) -> usize {
    (objects / 10).max(256)
}

/// The ids of the objects that a build has dealt with. Both sets hold those that it removed.
#[derive(Default)]
pub(crate) struct Touched {
    pub written: BTreeSet<u32>,
    pub resolved: BTreeSet<u32>,
}

/// `None` if `previous` is too far from the sources to start from.
pub(crate) fn build(
    stack: &Stack,
    mut previous: Previous,
    generation: &Generation,
    progress: &dyn Progress,
) -> Result<Option<Touched>> {
    let layers: Vec<Layer> = stack
        .sources
        .iter()
        .map(|source| source.layer.clone())
        .collect();
    let slots = entries::list(&stack.sources, &previous);
    let stored = previous.stored.take();
    let mut patched = std::mem::take(&mut previous.ledger.patched);
    let stored = stored.as_ref();
    let room = most_patched(slots.len()).saturating_sub(patched.len());
    let is_restacked = |stored: &Stored| {
        stored
            .info
            .layers
            .iter()
            .map(|layer| layer.role)
            .ne(layers.iter().map(|layer| layer.role))
    };
    if stored.is_some_and(|stored| {
        is_restacked(stored) || slots.iter().filter(|slot| slot.kept.is_none()).count() > room
    }) {
        return Ok(None);
    }
    let mut objects = Objects::assemble(slots, &layers, &mut previous, progress)?;
    let directory = objects.directory();
    let Linked {
        objects: completed,
        links,
        script,
        languages,
    } = link(&mut objects, &directory, stored);
    if stored.is_some_and(|stored| {
        (stored.info.script, &stored.info.languages) != (script, &languages)
            || links.iter().flatten().count() > room
    }) {
        return Ok(None);
    }
    fail::fail_point!("build::objects-read");
    if let Some(renamed) = &previous.renamed {
        objects.count_as_unchanged(&links, renamed);
    }

    let ids: Vec<u32> = objects.records.iter().map(|record| record.id).collect();
    let load = |position: u32| {
        stored
            .map(|stored| stored.or_note_fault(load(stored, ids[position as usize])))
            .unwrap_or_default()
    };
    let world = World {
        directory: &directory,
        objects: completed,
        load: &load,
        script,
        language: languages.first().cloned().unwrap_or_default(),
    };
    let exports = AllExports::new(stack, &world, &objects, stored);
    let facts = exports.facts.clone();
    let earlier_facts = stored.and_then(|stored| stored.info.code.as_ref());
    if earlier_facts
        .is_some_and(|earlier| earlier.is_ordinary_application != facts.is_ordinary_application)
    {
        return Ok(None);
    }
    let sink = match stored {
        Some(stored) => stored
            .read(|snapshot| Sink::patch(generation, snapshot.generation(), &objects.removed))?,
        None => Sink::whole(generation, ids.len())?,
    };
    let pass = Pass {
        context: Context {
            stack,
            world: &world,
            exports: &exports,
            languages: &languages,
            ids: &ids,
        },
        objects: &objects,
        links: &links,
        renamed: previous.renamed.as_ref(),
        stored,
        sink: &sink,
    };
    let results = pass.run(progress)?;
    let exports = exports.into_loaded();
    stored.map(Stored::check).transpose()?;
    fail::fail_point!("build::bodies-written");

    progress.start(Stage::Writing, 0);
    let mut sources: Vec<_> = stack
        .sources
        .iter()
        .map(|source| (source.location.clone(), Vec::new()))
        .collect();
    for ((_, stamps), old) in sources.iter_mut().zip(std::mem::take(&mut previous.stamps)) {
        stamps.extend(old.into_iter().filter_map(|stamp| {
            Some(Stamp {
                entry: *objects.kept.get(&stamp.entry)?,
                ..stamp
            })
        }));
    }
    let mut usages =
        Vec::with_capacity(results.iter().map(|done| done.resolved.usages.len()).sum());
    let mut places = Vec::new();
    let mut touched = Touched::default();
    touched.written.extend(&objects.removed);
    touched.resolved.extend(&objects.removed);
    for Done {
        position,
        is_written,
        mut resolved,
    } in results
    {
        let record = &mut objects.records[position];
        objects
            .stamps
            .extend(resolved.log.stamps.into_iter().map(|(layer, stamp)| {
                (
                    layer,
                    Stamp {
                        entry: record.entries[0],
                        ..stamp
                    },
                )
            }));
        record.problems.append(&mut resolved.log.problems);
        record.outcome = resolved.outcome;
        usages.append(&mut resolved.usages);
        places.append(&mut resolved.places);
        touched.resolved.insert(record.id);
        if is_written {
            touched.written.insert(record.id);
        }
    }
    for (layer, stamp) in std::mem::take(&mut objects.stamps) {
        sources[usize::from(layer)].1.push(stamp);
    }

    let mut info = Info {
        generation: generation.id().to_owned(),
        layers,
        script,
        languages: languages.clone(),
        code: Some(facts),
        ..summary(stack, &objects, &world)
    };
    if let Some(stored) = stored {
        patched.extend(&touched.written);
        patched.sort_unstable();
        patched.dedup();
        info.patch_over(&stored.info, &ids, patched.clone());
    }
    let problems = problems(&mut objects, &info.layers);
    let ledger = Ledger {
        entries: objects.entries,
        objects: objects.records,
        next_id: objects.next_id,
        patched,
    };
    let provenance = Provenance::new(stack, sources);
    // Freeing the model takes as long as a sync, and nothing waits for it.
    let unneeded = (world.objects, objects.fresh, links, exports);
    rayon::spawn(move || drop(unneeded));
    sink.finish(&info, &problems, usages, places, || {
        // The ledger first: it is read only beside a provenance.
        write_file(&generation.ledger(), &ledger)
            .and_then(|()| write_file(&generation.provenance(), &provenance))
    })?;
    rayon::spawn(move || drop((ledger, provenance)));
    Ok(Some(touched))
}

fn load(stored: &Stored, id: u32) -> Result<crate::model::Node> {
    stored
        .read(|snapshot| snapshot.stored(id))?
        .completed(&stored.info, u16::MAX)
        .map_err(|cause| stored.damaged(cause))
}

/// What is summed up over all objects.
fn summary(stack: &Stack, objects: &Objects, world: &World<'_>) -> Info {
    let mut info = Info {
        notes: stack.notes.clone(),
        has_base_code: stack.reads_base_code,
        has_field_values: true,
        has_schedules: true,
        has_packages: true,
        left_out: stack.left_out.clone(),
        ..Info::default()
    };
    let mut type_ids = BTreeSet::new();
    for outcome in objects.records.iter().map(|record| &record.outcome) {
        info.counts.add(outcome.counts);
        info.full_roles.extend(outcome.full_role.clone());
        type_ids.extend(outcome.type_ids.iter().copied());
    }
    info.type_ids = type_ids
        .into_iter()
        .filter_map(|id| Some((id, world.type_by_id(id)?)))
        .collect();
    info
}

fn problems(objects: &mut Objects, layers: &[Layer]) -> Vec<Problem> {
    let mut problems = std::mem::take(&mut objects.problems);
    problems.extend(
        objects
            .entries
            .iter()
            .flat_map(|entry| &entry.problems)
            .cloned(),
    );
    problems.extend(
        objects
            .records
            .iter()
            .flat_map(|record| &record.problems)
            .cloned(),
    );
    let root = objects
        .entries
        .first()
        .map(|entry| &entry.heading)
        .filter(|root| root.kind == Kind::Configuration);
    problems.extend(
        root.filter(|_| matches!(layers[0].role, LayerRole::Extension(_)))
            .map(|root| Problem {
                layer: 0,
                file: root.file.clone(),
                line: root.line,
                message: "this is an extension and its base was not given, so what it adopts is \
                          known only in part; run `onecarta index BASE --extension PATH`"
                    .to_owned(),
                subject: format!("{}.{}", Kind::Configuration.tag(), root.name),
                kind: ProblemKind::NoBase,
            }),
    );
    problems.sort();
    problems
}
