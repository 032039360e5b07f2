//! The `index` group: each command as a `metadata_` tool, and the tools for their tasks.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::{Error, Progress, display_path};
use onecarta_query::paging::Page;
use onecarta_query::{Answer, Code, Failure, Result, check, diff, export, pack, stats};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::arguments::{Check, Diff, Index, Pack, Unpack};
use crate::lookups::{Fields, Form, Link, Lookup, Query, Search, Show, Stats, Usages};
use crate::render::Render;
use crate::server::tasks::TaskStatus;
use crate::server::tool::{Call, Object, Reply, Risk, Shared, Tool};
use crate::{reports, snapshots};

const GROUP: &str = "index";
const NOTHING: Shared = Shared::NOTHING;
const LOOKUP: Shared = Shared { snapshot: true, offset: true, ..NOTHING };
const REVIEW: (&str, Risk, Shared) = (GROUP, Risk::Read, Shared { background: true, ..LOOKUP });
const BUILD: (&str, Risk, Shared) = (GROUP, Risk::Write, Shared { background: true, ..NOTHING });
const SAVE: (&str, Risk, Shared) = (GROUP, Risk::Write, Shared { snapshot: true, background: true, ..NOTHING });

pub fn tools() -> Vec<Tool> {
    vec![
        lookup::<Search>(),
        lookup::<Show>(),
        lookup::<Form>(),
        lookup::<Fields>(),
        lookup::<Link>(),
        lookup::<Usages>(),
        lookup::<Query>(),
        Tool::new::<Stats, Page<stats::Stats>, _>("metadata_stats", (GROUP, Risk::Read, LOOKUP), |asked, call| {
            verified(call, |snapshot| asked.run(snapshot, &|| call.server.notes()))
        }),
        Tool::new::<Snapshots, stats::Snapshots, _>("metadata_snapshots", (GROUP, Risk::Read, NOTHING), |_, call| {
            Ok(Reply::new(&stats::snapshots(&call.server.library.store)?))
        }),
        Tool::new::<_, Page<check::Report>, _>("metadata_check", REVIEW, check),
        Tool::new::<_, Page<diff::Diff>, _>("metadata_diff", REVIEW, diff),
        Tool::new::<_, Page<stats::Stats>, _>("metadata_index", BUILD, index),
        Tool::new::<_, Page<pack::Packed>, _>("metadata_pack", SAVE, pack),
        Tool::new::<_, Page<stats::Stats>, _>("metadata_unpack", BUILD, unpack),
        Tool::new::<_, Exported, _>("metadata_export", SAVE, export),
        Tool::new::<StatusOf, TaskStatus, _>("task_status", (GROUP, Risk::Read, NOTHING), |asked, call| {
            Ok(Reply::new(&call.server.tasks.find(&asked.task_id, &call.client.account)?.status()))
        }),
        Tool::new::<ResultOf, Object, _>(
            "task_result",
            (GROUP, Risk::Read, Shared { offset: true, ..NOTHING }),
            |asked, call| call.server.tasks.find(&asked.task_id, &call.client.account)?.result(call.offset),
        ),
        Tool::new::<Cancel, TaskStatus, _>("task_cancel", (GROUP, Risk::Write, NOTHING), |asked, call| {
            Ok(Reply::new(&call.server.tasks.find(&asked.task_id, &call.client.account)?.cancel()))
        }),
    ]
}

fn lookup<L: Lookup + Send>() -> Tool
where
    Answer<L::Found>: Render,
{
    Tool::new::<L, Page<L::Found>, _>(format!("metadata_{}", L::NAME), (GROUP, Risk::Read, LOOKUP), |asked, call| {
        call.answer(|snapshot| asked.run(snapshot, &|| call.server.notes()))
    })
}

/// As on the command line, these answers say whether the sources have moved on.
fn verified<T>(call: &Call, read: impl FnOnce(&onecarta_indexer::store::Snapshot) -> Result<Answer<T>>) -> Result<Answer<T>> {
    call.answer(|snapshot| Ok(read(snapshot)?.verified(snapshot)))
}

/// List the snapshots
#[derive(Deserialize, JsonSchema)]
struct Snapshots {}

/// Write the whole model into a new JSON Lines file
#[derive(Deserialize, JsonSchema)]
struct Export {
    file: PathBuf,
}

#[derive(Serialize, JsonSchema)]
struct Exported {
    snapshot: String,
    file: String,
    records: usize,
}

/// Tell how far a task is; background: true starts one
#[derive(Deserialize, JsonSchema)]
struct StatusOf {
    task_id: String,
}

/// Give a finished task's result
#[derive(Deserialize, JsonSchema)]
struct ResultOf {
    task_id: String,
}

/// Ask a task to stop; it is cancelled once it has
#[derive(Deserialize, JsonSchema)]
struct Cancel {
    task_id: String,
}

fn check(asked: Check, call: &Call) -> Result<Answer<check::Report>> {
    let read = |file: &Path| call.server.library.folders.check_read(file).and_then(|()| reports::baseline(file));
    let baseline = asked.baseline.as_deref().map(read).transpose()?.unwrap_or_default();
    verified(call, |snapshot| check::check_with_notes(snapshot, &call.server.notes(), &baseline, &*call.work))
}

fn diff(asked: Diff, call: &Call) -> Result<Answer<diff::Diff>> {
    let library = &call.server.library;
    let side = |name: &str| {
        if library.store.catalog()?.named(name).is_none() {
            library.folders.check_sources(&SourcePaths::of(name))?;
        }
        snapshots::compared(&library.store, name, asked.code, &*call.work)
    };
    match (&asked.before, &asked.after, &asked.extension) {
        (Some(before), Some(after), None) => diff::diff(&side(before)?.snapshot, &side(after)?.snapshot, &*call.work),
        (None, None, Some(extension)) => call.answer(|snapshot| diff::extension(snapshot, extension)),
        _ => Err(Failure::new(Code::InvalidArgument, "give either `before` and `after`, or `extension`")),
    }
}

fn index(asked: Index, call: &Call) -> Result<Answer<stats::Stats>> {
    let library = &call.server.library;
    let SourcePaths { main, extensions, code } = library.paths_to_build(&asked.paths(), asked.name.as_deref())?;
    let asked = Index { path: main, extensions, code, ..asked };
    let (snapshot, work) = crate::index::build(&library.store, &asked, asked.name.as_deref(), &*call.work)?;
    stats::built(&snapshot, work)
}

fn pack(asked: Pack, call: &Call) -> Result<Answer<pack::Packed>> {
    call.server.library.folders.check_write(&asked.file)?;
    call.answer(|snapshot| pack::pack(snapshot, &asked.file, &*call.work))
}

fn unpack(asked: Unpack, call: &Call) -> Result<Answer<stats::Stats>> {
    let library = &call.server.library;
    library.folders.check_read(&asked.file)?;
    library.check_unwatched(asked.name.as_deref())?;
    stats::stats(&library.store.unpack(&asked.file, asked.name.as_deref(), &*call.work)?)
}

fn export(Export { file }: Export, call: &Call) -> Result<Reply> {
    call.server.library.folders.check_write(&file)?;
    let unwritable = |error: std::io::Error| {
        Failure::new(Code::InvalidArgument, format!("cannot write {}: {error}; give a new file", file.display()))
    };
    let mut snapshot = call.read(|snapshot| Ok(snapshot.opener()()?))?;
    let mut out = BufWriter::new(std::fs::File::create_new(&file).map_err(unwritable)?);
    let (mut records, mut written) = (0, Ok(()));
    call.work.begin("Exporting", snapshot.info().counts.objects as usize);
    let exported = export::export(&mut snapshot, |record| {
        records += 1;
        call.work.advance(usize::from(record.description.object.is_none()));
        written = serde_json::to_writer(&mut out, record).map_err(std::io::Error::from).and_then(|()| out.write_all(b"\n"));
        if written.is_ok() && !call.work.is_cancelled() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let is_wanted = if call.work.is_cancelled() { Err(Error::Cancelled.into()) } else { Ok(()) };
    let whole = exported.and(is_wanted).and(written.and_then(|()| out.flush()).map_err(unwritable));
    drop(out);
    whole.inspect_err(|_| _ = std::fs::remove_file(&file))?;
    Ok(Reply::plain(&Exported { snapshot: snapshot.name().to_owned(), file: display_path(&file), records }))
}
