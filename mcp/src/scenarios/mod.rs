//! The `run` and `smoke` commands.

mod results;
mod stage;

use std::path::{Path, PathBuf};

use clap::Args;
use onecarta_driver::evidence::Keeping;
use onecarta_driver::rehearsal::Seed;
use onecarta_driver::scenario::{self, Scenario};
use onecarta_indexer::display_path;
use onecarta_indexer::store::{Snapshot, Store};
use onecarta_query::diff::{Diff, diff};
use onecarta_query::{Code, Failure, Result};

use self::results::{Case, Results};
use crate::output::{Output, Status, say};
use crate::progress::ProgressDisplay;

/// Replay scenarios in a rehearsal or on a base, or only check them against the snapshot
#[derive(Args)]
pub struct Run {
    /// Files, or folders of .yaml files
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,

    /// Run nothing: find the steps that the snapshot shows to be broken
    #[arg(long, conflicts_with_all = ["base", "seed", "output"])]
    check: bool,

    #[command(flatten)]
    options: Options,
}

/// Open and close each list, object form and report
#[derive(Args)]
pub struct Smoke {
    /// Only the objects of this subsystem
    #[arg(long, value_name = "NAME")]
    subsystem: Option<String>,

    /// Write the scenario to this new file instead of running it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
struct Options {
    /// A base's address or saved title, or "" for the demo [default: a rehearsal]
    #[arg(long, value_name = "BASE")]
    base: Option<String>,

    /// A rehearsal's data, for a scenario that names none
    #[arg(long, value_name = "FILE", conflicts_with = "base")]
    seed: Option<PathBuf>,

    /// Only what touches a difference from this snapshot, pack or source folder
    #[arg(long, value_name = "SNAPSHOT")]
    changed_since: Option<String>,

    /// The folder of the evidence report; if it holds anything, a new one inside it [default: build/recordings/run]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Write JUnit XML here [default: junit.xml beside the evidence]
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

fn wrong(message: String) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_yaml = |file: &Path| {
        file.extension().is_some_and(|extension| ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
    };
    let entries =
        walkdir::WalkDir::new(path).sort_by_file_name().into_iter().map(|entry| entry.map(walkdir::DirEntry::into_path));
    let mut files = entries
        .collect::<std::result::Result<Vec<_>, _>>()
        .map_err(|error| wrong(format!("cannot list {}: {error}", path.display())))?;
    files.retain(|file| is_yaml(file) && file.is_file());
    if files.is_empty() { Err(wrong(format!("{} has no .yaml file; give a scenario", path.display()))) } else { Ok(files) }
}

impl Options {
    fn changes(&self, store: &Store, snapshot: &Snapshot) -> Result<Option<Diff>> {
        let (progress, Some(earlier)) = (ProgressDisplay::new(), &self.changed_since) else { return Ok(None) };
        let earlier = crate::snapshots::compared(store, earlier, snapshot.info().has_base_code, &progress)?;
        let changes = diff(&earlier.snapshot, snapshot, &progress)?.result;
        drop(progress);
        if !(earlier.snapshot.info().has_base_code && snapshot.info().has_base_code) {
            say("Warning: a change in the base's modules selects nothing; index both sides with --code.");
        }
        Ok(Some(changes))
    }

    /// Only an earlier report is ever replaced.
    fn check_junit(&self) -> Result<()> {
        let is_other = |file: &&PathBuf| {
            std::fs::read(file).is_ok_and(|bytes| !bytes.is_empty() && !String::from_utf8_lossy(&bytes).contains("<testsuite"))
        };
        let refusal = |file: &PathBuf| wrong(format!("{} is not a JUnit report; give another --junit", file.display()));
        self.junit.iter().find(is_other).map_or(Ok(()), |file| Err(refusal(file)))
    }

    fn report(&self, results: &Results, folder: Option<PathBuf>, output: Output) -> Result<Status> {
        if let Some(file) = self.junit.clone().or(folder.map(|folder| folder.join("junit.xml"))) {
            let written = std::fs::create_dir_all(file.with_file_name("")).and_then(|()| std::fs::write(&file, results.junit()));
            written.map_err(|error| wrong(format!("cannot write {}: {error}; give another --junit", file.display())))?;
        }
        Ok(output.answer(results).or_findings(results.failed > 0))
    }
}

pub fn run(asked: &Run, store: &Store, snapshot: &Snapshot, output: Output) -> Result<Status> {
    asked.options.check_junit()?;
    let files = asked.scenarios.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?.concat();
    let scenarios = files.iter().map(|file| Scenario::read(file)).collect::<Result<Vec<_>>>()?;
    for seed in scenarios.iter().filter(|_| asked.check).filter_map(|scenario| scenario.seed.as_ref()) {
        Seed::read(seed)?;
    }
    let (changes, mut cases) = (asked.options.changes(store, snapshot)?, Vec::new());
    for (file, scenario) in files.iter().zip(scenarios) {
        let (checked, mut case) = (scenario.check(snapshot), Case::new(&scenario.title, Some(display_path(file))));
        if checked.findings.is_empty() && changes.as_ref().is_some_and(|changes| !checked.is_touched_by(changes)) {
            case.skipped = Some("nothing that it touches has changed".to_owned());
        } else {
            case.findings = checked.findings.into_iter().chain(scenario.missing_secret().filter(|_| !asked.check)).collect();
            case.unchecked_steps = if asked.check { checked.unchecked } else { Vec::new() };
        }
        let is_due = case.findings.is_empty() && case.skipped.is_none() && !asked.check;
        cases.push((case, is_due.then_some(scenario)));
    }
    let (results, folder) = stage::play(cases, ("Scenarios", Keeping::Steps), &asked.options, snapshot)?;
    asked.options.report(&results, folder, output)
}

pub fn smoke(asked: &Smoke, store: &Store, snapshot: &Snapshot, output: Output) -> Result<Status> {
    asked.options.check_junit()?;
    let (changes, mut visits) = (asked.options.changes(store, snapshot)?, scenario::smoke(snapshot, asked.subsystem.as_deref())?);
    if visits.is_empty() {
        return Err(Failure::new(Code::NotFound, "there is no list, object form or report to open"));
    }
    visits.retain(|(_, visit)| {
        changes.as_ref().is_none_or(|changes| visit.as_ref().is_ok_and(|visit| visit.check(snapshot).is_touched_by(changes)))
    });
    if let Some(file) = &asked.save {
        let steps = visits.into_iter().filter_map(|(_, visit)| visit.ok()).flat_map(|visit| visit.steps).collect();
        let text = Scenario { title: "Smoke".to_owned(), steps, ..Scenario::default() }.to_yaml();
        let written = std::fs::File::create_new(file).and_then(|mut file| std::io::Write::write_all(&mut file, text.as_bytes()));
        written.map_err(|error| wrong(format!("cannot write {}: {error}; give a new file", file.display())))?;
        output.remark(&format!("Wrote {}.", file.display()));
        return Ok(output.answer(&Results::of(snapshot, Vec::new(), false, None)));
    }
    let case = |(url, visit): (String, std::result::Result<Scenario, String>)| {
        (Case { skipped: visit.as_ref().err().cloned(), ..Case::new(&url, None) }, visit.ok())
    };
    let (results, folder) =
        stage::play(visits.into_iter().map(case).collect(), ("Smoke", Keeping::Failures), &asked.options, snapshot)?;
    asked.options.report(&results, folder, output)
}
