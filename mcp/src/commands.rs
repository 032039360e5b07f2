//! Each command: arguments in, one library call, the answer out.

use std::io::Read;
use std::time::Instant;

use onecarta_indexer::language::MAX_QUERY_BYTES;
use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_query::form::FormOptions;
use onecarta_query::link::Linked;
use onecarta_query::picture::{PictureFormat, picture};
use onecarta_query::search::SearchOptions;
use onecarta_query::{Code, Failure, Result, export, fields, form, link, query, search, show, stats, usages};

use crate::arguments::{Arguments, Command, Form, Index, SnapshotAction};
use crate::output::{Output, Status};
use crate::progress::ProgressDisplay;

pub fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let store = store(arguments)?;
    let snapshot = || open(&store, arguments);
    match &arguments.command {
        Command::Index(_) | Command::Snapshots { .. } if arguments.source.is_some() => Err(Failure::new(
            Code::InvalidArgument,
            "--source is for the commands that read a snapshot; `index` takes its path directly",
        )),
        Command::Index(index) => build(&store, index, arguments.snapshot.as_deref(), output),
        Command::Search(search) => {
            let options = SearchOptions { kind: search.kind.as_deref(), limit: search.limit };
            let answer = search::search(&snapshot()?, &search.query.join(" "), options)?;
            Ok(output.answer(&answer).or_findings(answer.result.hits.is_empty()))
        }
        Command::Show(show) => Ok(output.answer(&show::show(&snapshot()?, &show.name)?)),
        Command::Form(form) => describe_form(&snapshot()?, form, output),
        Command::Fields(asked) => Ok(output.answer(&fields::fields(&snapshot()?, &asked.name, asked.list.as_deref())?)),
        Command::Link(asked) => {
            let answer = link::link(&snapshot()?, &asked.name, asked.uuid.as_deref())?;
            Ok(output
                .answer(&answer)
                .or_findings(matches!(&answer.result, Linked::To(to) if to.links.is_empty() && to.routes.is_empty())))
        }
        Command::Usages(asked) => {
            let answer = usages::usages(&snapshot()?, &asked.name)?;
            Ok(output.answer(&answer).or_findings(answer.result.usages.is_empty()))
        }
        Command::Query(asked) => {
            let answer = query::query(&snapshot()?, &if asked.text == "-" { standard_input()? } else { asked.text.clone() })?;
            Ok(output.answer(&answer).or_findings(!answer.result.problems.is_empty()))
        }
        Command::Stats => Ok(output.answer(&stats::stats(&snapshot()?)?)),
        Command::Snapshots { action } => {
            match action {
                Some(SnapshotAction::Default { name }) => store.set_default(name, &ProgressDisplay::new())?,
                Some(SnapshotAction::Drop { name }) => store.remove(name, &ProgressDisplay::new())?,
                Some(SnapshotAction::List) | None => {}
            }
            Ok(output.answer(&stats::snapshots(&store)?))
        }
        Command::Export => {
            let mut snapshot = snapshot()?;
            let mut lines = output.lines();
            export::export(&mut snapshot, |record| lines.write(record))?;
            Ok(lines.finish())
        }
    }
}

fn store(arguments: &Arguments) -> Result<Store> {
    // An empty variable is how shells unset one.
    if let Some(folder) = arguments.store.as_ref().filter(|folder| !folder.is_empty()) {
        return Ok(Store::at(folder));
    }
    let here = std::env::current_dir()
        .map_err(|error| Failure::new(Code::Store, format!("cannot tell the current folder: {error}; give --store")))?;
    Ok(Store::nearest(&here))
}

fn open(store: &Store, arguments: &Arguments) -> Result<Snapshot> {
    let name = arguments.snapshot.as_deref();
    Ok(match &arguments.source {
        Some(source) => store.refresh(source, name, &ProgressDisplay::new())?,
        None => store.open(name)?,
    })
}

fn build(store: &Store, index: &Index, snapshot: Option<&str>, output: Output) -> Result<Status> {
    if index.name.as_deref().zip(snapshot).is_some_and(|(name, snapshot)| name != snapshot) {
        return Err(Failure::new(Code::InvalidArgument, "--name and --snapshot name different snapshots; give one of them"));
    }
    let started = Instant::now();
    let paths = SourcePaths { main: index.path.clone(), extensions: index.extensions.clone() };
    let snapshot = store.index(&paths, index.name.as_deref().or(snapshot), &ProgressDisplay::new())?;
    let answer = stats::stats(&snapshot)?;
    let status = output.answer(&answer).or_findings(index.strict && !answer.result.problems.is_empty());
    output.remark(&format!("Built in {:.2} s.", started.elapsed().as_secs_f64()));
    if store.catalog()?.default.is_some_and(|default| default != snapshot.name()) {
        output.remark(&format!(
            "It is not the default snapshot: add --snapshot {0:?}, or run `onecarta snapshots default {0:?}`.",
            snapshot.name()
        ));
    }
    Ok(status)
}

fn describe_form(snapshot: &Snapshot, asked: &Form, output: Output) -> Result<Status> {
    let format = asked.picture.as_deref().map(PictureFormat::of_file).transpose()?;
    let answer = form::form(snapshot, &asked.name, FormOptions { element: asked.element.as_deref(), all: asked.all })?;
    let Some((file, format)) = asked.picture.as_ref().zip(format) else { return Ok(output.answer(&answer)) };
    let unwritable =
        |error| Failure::new(Code::InvalidArgument, format!("cannot write {}: {error}; choose another file", file.display()));
    std::fs::write(file, picture(&answer.result, format, asked.all)?).map_err(unwritable)?;
    output.remark(&format!("Drew {} into {}.", answer.result.name, file.display()));
    // A person asked for the picture instead of the list; a program gets both.
    Ok(if output.json { output.answer(&answer) } else { Status::Done })
}

fn standard_input() -> Result<String> {
    let unreadable =
        |cause: String| Failure::new(Code::InvalidArgument, format!("cannot read the query from standard input: {cause}"));
    let mut bytes = Vec::new();
    std::io::stdin().take(MAX_QUERY_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(error.to_string()))?;
    if bytes.len() > MAX_QUERY_BYTES {
        return Err(unreadable(format!("it is longer than the limit of {} MiB", MAX_QUERY_BYTES >> 20)));
    }
    String::from_utf8(bytes).map_err(|_| unreadable("it is not in UTF-8; save it as UTF-8".to_owned()))
}
