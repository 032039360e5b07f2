//! A full build: descriptors, then the merge, then each object's bodies, read, resolved and stored in one go.
//!
//! Only descriptors are ever in memory together. Forms, which are most of the bytes, pass through one at a time.

mod bodies;
mod objects;
mod progress;

use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

pub use progress::{Progress, Silent, Stage};
use rayon::prelude::*;

use self::bodies::{Bodies, Findings};
use self::objects::Objects;
use crate::read::{Stack, nanos};
use crate::resolve::{How, Metadata, Usage};
use crate::store::{DatabaseWriter, Generation, Info, Provenance, encode};
use crate::text::TextWriter;
use crate::{Error, Result};

/// Objects go to the writers in batches, since each hand-over wakes a thread or takes a lock.
const BATCH: usize = 8;

pub(crate) fn build(mut stack: Stack, generation: &Generation, progress: &dyn Progress) -> Result<()> {
    let built = nanos(SystemTime::now());
    let Objects { world, declared, languages, log } = Objects::read(&mut stack, progress);
    fail::fail_point!("build::objects-read");

    let text_folder = generation.text();
    let database = Mutex::new(DatabaseWriter::create(&generation.database())?);
    let text = TextWriter::new(declared.len()).map_err(Error::write(&text_folder))?;
    progress.start(Stage::Bodies, declared.len());
    let batches = declared.par_chunks(BATCH).with_max_len(1).map(|batch| {
        let mut bodies = Bodies::new(&stack.sources, &world, &languages);
        let rows: Vec<_> = batch.iter().map(|declared| bodies.read(declared)).collect();
        text.add(bodies.documents).map_err(Error::write(&text_folder))?;
        let database = database.lock().unwrap_or_else(PoisonError::into_inner);
        rows.iter().try_for_each(|row| database.add(row))?;
        progress.advance(batch.len());
        Ok(bodies.findings)
    });
    let mut findings = Findings { log, ..Findings::default() };
    batches.collect::<Result<Vec<_>>>()?.into_iter().for_each(|batch| findings.append(batch));
    fail::fail_point!("build::bodies-written");

    progress.start(Stage::Writing, 0);
    let Findings { mut log, counts, type_ids, usages, full_roles } = findings;
    log.problems.sort();
    let info = Info {
        generation: generation.id().to_owned(),
        layers: stack.sources.iter().map(|source| source.layer.clone()).collect(),
        script: world.script,
        languages,
        counts,
        notes: std::mem::take(&mut stack.notes),
        type_ids: type_ids.into_iter().filter_map(|id| Some((id, world.type_by_id(id)?))).collect(),
        full_roles,
    };
    let mut sources: Vec<_> = stack.locations().into_iter().map(|location| (location, Vec::new())).collect();
    for (layer, stamp) in log.stamps {
        sources[usize::from(layer)].1.push(stamp);
    }
    let provenance = Provenance { built, sources, version: env!("CARGO_PKG_VERSION").to_owned() };

    // Freeing the model takes as long as a sync, and nothing waits for it.
    rayon::spawn(move || drop((world, declared)));
    let database = database.into_inner().unwrap_or_else(PoisonError::into_inner);
    std::thread::scope(|threads| {
        let text = threads.spawn(|| text.finish(generation.id()).and_then(|index| TextWriter::save(&index, &text_folder)));
        database.finish(&info, &log.problems, &usage_rows(usages))?;
        provenance.save(&generation.provenance())?;
        text.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map_err(Error::write(&text_folder))
    })?;
    generation.sync();
    Ok(())
}

/// One row for each object and way of using it, so that an answer reads only the ways that it needs.
fn usage_rows(usages: Vec<(u32, How, Usage)>) -> Vec<(u32, How, Vec<u8>)> {
    let mut order: Vec<_> = usages.iter().map(|(object, how, usage)| (*object, *how, usage)).collect();
    // Stable: within a row, usages stay in the order of their users.
    order.par_sort_by_key(|&(object, how, _)| (object, how));
    let row =
        |same: &[(u32, How, &Usage)]| (same[0].0, same[0].1, encode(&same.iter().map(|(.., usage)| usage).collect::<Vec<_>>()));
    let rows = order.par_chunk_by(|left, right| (left.0, left.1) == (right.0, right.1)).map(row).collect();
    rayon::spawn(move || drop(usages));
    rows
}
