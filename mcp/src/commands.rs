//! Each command: arguments in, one library call, the answer out.

use std::io::Read;
use std::path::Path;

use clap::CommandFactory;
use onecarta_indexer::language::MAX_QUERY_BYTES;
use onecarta_indexer::store::{Snapshot, Store, is_pack};
use onecarta_query::memory::Notebook;
use onecarta_query::picture::{PictureFormat, picture};
use onecarta_query::{Answer, Code, Failure, Result, check, diff, export, pack, stale, stats};
use serde::Serialize;

use crate::arguments::{Arguments, Check, Command, Diff, FailOn, Pack, ReportFormat, SnapshotAction, Unpack};
use crate::live::{Installation, LiveAction};
use crate::lookups::{Form, Lookup, Query};
use crate::output::{Output, Status, say};
use crate::progress::ProgressDisplay;
use crate::render::Render;
use crate::{credentials, doctor, index, memory, reports, scenarios, server, setup, snapshots};

pub fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (store, name) = (store(arguments)?, arguments.snapshot.as_deref());
    let notebook = memory::notebook(arguments.memory.as_deref().map(Path::new), &store);
    let reading = || Reading::open(&store, &notebook, arguments, output);
    if let Some(file) = name.filter(|name| arguments.source.len() == 1 && is_pack(Path::new(name))) {
        return Err(Failure::new(
            Code::InvalidArgument,
            format!("{file} is a pack, which has no sources; leave out --source or --snapshot"),
        ));
    }
    match &arguments.command {
        Command::Serve(asked) => server::serve(store, notebook, &arguments.source, name, asked),
        Command::Setup(asked) => setup::run(asked, (&store, &notebook), &arguments.source, name, output),
        Command::Credentials(asked) => credentials::run(asked, output),
        Command::Doctor(asked) => doctor::run(asked, output),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "onecarta", &mut script);
            Ok(output.document(&String::from_utf8_lossy(&script)))
        }
        _ if arguments.source.len() > 1 => Err(Failure::new(
            Code::InvalidArgument,
            "only `serve` takes several --source; give one, or a folder with a base and its extensions",
        )),
        Command::Index(_) | Command::Snapshots { .. } | Command::Unpack(_) | Command::Diff(Diff { before: Some(_), .. })
            if !arguments.source.is_empty() =>
        {
            Err(Failure::new(
                Code::InvalidArgument,
                "--source is for the commands that read one snapshot; this one takes its path directly",
            ))
        }
        Command::Index(asked) => index::run(&store, asked, name, output),
        Command::Run(asked) => scenarios::run(asked, &store, &reading()?.snapshot, output),
        Command::Smoke(asked) => scenarios::smoke(asked, &store, &reading()?.snapshot, output),
        Command::Memory { action } => memory::run(action, &notebook, &|| Ok(reading()?.snapshot), output),
        Command::Live { action: LiveAction::Export { folder } } => {
            Ok(output.answer(&Installation::of(onecarta_driver::live::export(&reading()?.snapshot, folder)?)))
        }
        Command::Report { folder } => Ok(output.answer(&onecarta_driver::evidence::write_reports(folder)?)),
        Command::Search(asked) => reading()?.look_up(asked),
        Command::Show(asked) => reading()?.look_up(asked),
        Command::Form(asked) => reading()?.form(asked),
        Command::Fields(asked) => reading()?.look_up(asked),
        Command::Link(asked) => reading()?.look_up(asked),
        Command::Usages(asked) => reading()?.look_up(asked),
        Command::Query(asked) if asked.text == "-" => reading()?.look_up(&Query { text: standard_input()? }),
        Command::Query(asked) => reading()?.look_up(asked),
        Command::Stats(asked) => Reading { verifies: arguments.source.is_empty(), ..reading()? }.look_up(asked),
        Command::Snapshots { action } => {
            match action {
                Some(SnapshotAction::Default { name }) => store.set_default(name, &ProgressDisplay::new())?,
                Some(SnapshotAction::Drop { name }) => store.remove(name, &ProgressDisplay::new())?,
                Some(SnapshotAction::List) | None => {}
            }
            Ok(output.answer(&stats::snapshots(&store)?))
        }
        Command::Export => {
            let Reading { mut snapshot, verifies, .. } = reading()?;
            verifies.then(|| stale::stale(&snapshot)).flatten().inspect(|stale| say(&format!("Warning: {}.", stale.message)));
            let mut lines = output.lines();
            export::export(&mut snapshot, |record| lines.write(record))?;
            Ok(lines.finish())
        }
        Command::Check(asked) => Reading { verifies: arguments.source.is_empty(), ..reading()? }.check(asked),
        Command::Diff(Diff { before: Some(before), after: Some(after), code, .. }) => {
            let progress = ProgressDisplay::new();
            let (before, after) =
                (snapshots::compared(&store, before, *code, &progress)?, snapshots::compared(&store, after, *code, &progress)?);
            let answer = diff::diff(&before.snapshot, &after.snapshot, &progress)?;
            drop(progress);
            Ok(output.answer(&answer))
        }
        Command::Diff(Diff { extension, .. }) => {
            reading()?.print(|snapshot| diff::extension(snapshot, extension.as_deref().unwrap_or_default()), |_| false)
        }
        Command::Pack(Pack { file }) => {
            reading()?.print(|snapshot| pack::pack(snapshot, file, &ProgressDisplay::new()), |_| false)
        }
        Command::Unpack(Unpack { file, name: asked }) => {
            let snapshot = store.unpack(file, index::one_name(asked.as_deref(), name)?, &ProgressDisplay::new())?;
            let status = output.answer(&stats::stats(&snapshot)?);
            index::remark_if_not_default(&store, &snapshot, output).map(|()| status)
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

/// A command that reads one snapshot.
struct Reading {
    snapshot: Snapshot,
    notebook: Notebook,
    /// Whether the answer says if the sources have moved on.
    verifies: bool,
    output: Output,
}

impl Reading {
    fn open(store: &Store, notebook: &Notebook, arguments: &Arguments, output: Output) -> Result<Reading> {
        let name = arguments.snapshot.as_deref();
        let snapshot = match arguments.source.first() {
            Some(source) => store.refresh(source, name, &ProgressDisplay::new())?,
            None => snapshots::open(store, name)?,
        };
        Ok(Reading { snapshot, notebook: notebook.clone(), verifies: arguments.verify && arguments.source.is_empty(), output })
    }

    fn ask<T>(&self, ask: impl FnOnce(&Snapshot) -> Result<Answer<T>>) -> Result<Answer<T>> {
        match ask(&self.snapshot) {
            answer if !self.verifies => answer,
            Ok(answer) => Ok(answer.verified(&self.snapshot)),
            Err(failure) => Err(failure.verified(&self.snapshot)),
        }
    }

    fn print<T: Serialize>(
        &self,
        ask: impl FnOnce(&Snapshot) -> Result<Answer<T>>,
        has_findings: impl FnOnce(&T) -> bool,
    ) -> Result<Status>
    where
        Answer<T>: Render,
    {
        let answer = self.ask(ask)?;
        let status = self.output.answer(&answer).or_findings(has_findings(&answer.result));
        answer.stale.inspect(|stale| self.output.remark(&format!("Warning: {}.", stale.message)));
        Ok(status)
    }

    fn look_up<L: Lookup>(&self, asked: &L) -> Result<Status>
    where
        Answer<L::Found>: Render,
    {
        self.print(|snapshot| asked.run(snapshot, &|| self.notebook.read()), L::has_findings)
    }

    fn form(&self, asked: &Form) -> Result<Status> {
        let Some(file) = &asked.picture else { return self.look_up(asked) };
        let (format, answer) =
            (PictureFormat::of_file(file)?, self.ask(|snapshot| asked.run(snapshot, &|| self.notebook.read()))?);
        let unwritable =
            |error| Failure::new(Code::InvalidArgument, format!("cannot write {}: {error}; choose another file", file.display()));
        std::fs::write(file, picture(&answer.result, format, asked.all)?).map_err(unwritable)?;
        self.output.remark(&format!("Drew {} into {}.", answer.result.name, file.display()));
        // A person asked for the picture instead of the list; a program gets both.
        Ok(if self.output.json { self.output.answer(&answer) } else { Status::Done })
    }

    fn check(&self, asked: &Check) -> Result<Status> {
        if self.output.json && matches!(asked.format, Some(ReportFormat::Text | ReportFormat::Junit)) {
            return Err(Failure::new(
                Code::InvalidArgument,
                "--json goes with the formats json, sarif and gitlab; leave one of the flags out",
            ));
        }
        let baseline = asked.baseline.as_deref().map(reports::baseline).transpose()?.unwrap_or_default();
        let answer =
            self.ask(|snapshot| check::check_with_notes(snapshot, &self.notebook.read(), &baseline, &ProgressDisplay::new()))?;
        let report = &answer.result;
        let status = match asked.format {
            None => self.output.answer(&answer),
            Some(format @ (ReportFormat::Text | ReportFormat::Json)) => {
                Output { json: format == ReportFormat::Json }.answer(&answer)
            }
            Some(ReportFormat::Sarif) => self.output.document(&reports::sarif(report, asked.baseline.is_some())),
            Some(ReportFormat::Gitlab) => self.output.document(&reports::gitlab(report)),
            Some(ReportFormat::Junit) => self.output.document(&reports::junit(&answer)),
        };
        answer.stale.as_ref().inspect(|stale| self.output.remark(&format!("Warning: {}.", stale.message)));
        Ok(status.or_findings(match asked.fail_on {
            FailOn::Warning => report.errors + report.warnings > 0,
            FailOn::Error => report.errors > 0,
            FailOn::Never => false,
        }))
    }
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
