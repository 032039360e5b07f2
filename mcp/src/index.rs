//! The `index` command: one build, or one after every change.

use std::time::Instant;

use onecarta_indexer::Progress;
use onecarta_indexer::store::{Snapshot, Store, Watch, Work};
use onecarta_query::{Code, Failure, Result, stats};

use crate::arguments::Index;
use crate::infobase;
use crate::output::{Output, Status, say};
use crate::progress::ProgressDisplay;

pub fn run(store: &Store, index: &Index, snapshot: Option<&str>, output: Output) -> Result<Status> {
    let name = one_name(index.name.as_deref(), snapshot)?;
    name.map(onecarta_indexer::store::check_name).transpose()?;
    let (paths, base) = if index.infobase { infobase::dump(store, index)? } else { (index.paths(), None) };
    let index = &Index { path: paths.main.clone(), extensions: paths.extensions.clone(), ..index.clone() };
    let watch = index.watch.then(|| Watch::new(&paths, store));
    let started = Instant::now();
    let (snapshot, work) = build(store, index, name, &ProgressDisplay::new())?;
    base.iter().try_for_each(|base| infobase::remember(store, base, snapshot.name()))?;
    let status = report(&snapshot, work, started, output)?.or_findings(index.strict && !snapshot.problems()?.is_empty());
    remark_if_not_default(store, &snapshot, output)?;
    let Some(mut watch) = watch else { return Ok(status) };

    let name = snapshot.name().to_owned();
    drop(snapshot);
    let manner = watch.polls_because().map(|cause| format!(" by polling ({cause})")).unwrap_or_default();
    say(&format!("Watching the sources{manner}; press Ctrl+C to stop."));
    let mut last_failure = None;
    loop {
        watch.wait();
        let started = Instant::now();
        let updated = store.update(&paths, Some(&name), &ProgressDisplay::new()).map_err(Failure::from);
        let reported = updated.and_then(|(snapshot, work)| {
            if work == Work::None && last_failure.is_none() { Ok(Status::Done) } else { report(&snapshot, work, started, output) }
        });
        // Sources are often broken for a moment, as in a checkout. The snapshot before stays.
        if let Some(failure) = reported.as_ref().err().filter(|failure| last_failure.as_ref() != Some(&failure.message)) {
            output.failure(failure);
        }
        last_failure = reported.err().map(|failure| failure.message);
    }
}

pub fn build(store: &Store, index: &Index, name: Option<&str>, progress: &dyn Progress) -> Result<(Snapshot, Work)> {
    Ok(if index.full {
        (store.rebuild(&index.paths(), name, progress)?, Work::Full)
    } else {
        store.update(&index.paths(), name, progress)?
    })
}

pub fn one_name<'n>(name: Option<&'n str>, snapshot: Option<&'n str>) -> Result<Option<&'n str>> {
    if name.zip(snapshot).is_some_and(|(name, snapshot)| name != snapshot) {
        return Err(Failure::new(Code::InvalidArgument, "--name and --snapshot name different snapshots; give one of them"));
    }
    Ok(name.or(snapshot))
}

pub fn remark_if_not_default(store: &Store, snapshot: &Snapshot, output: Output) -> Result<()> {
    if store.catalog()?.default.is_some_and(|default| default != snapshot.name()) {
        let name = snapshot.name();
        output.remark(&format!(
            "It is not the default snapshot: add --snapshot {name:?}, or run `onecarta snapshots default {name:?}`."
        ));
    }
    Ok(())
}

fn report(snapshot: &Snapshot, work: Work, started: Instant, output: Output) -> Result<Status> {
    let status = output.answer(&stats::built(snapshot, work)?);
    let seconds = started.elapsed().as_secs_f64();
    output.remark(&match work {
        Work::None => format!("Up to date; checked in {seconds:.2} s."),
        Work::Update { files, objects } => {
            format!("Updated in {seconds:.2} s; files changed: {files}, objects written: {objects}.")
        }
        Work::Full => format!("Built in {seconds:.2} s."),
    });
    Ok(status)
}
