//! `run`, `smoke` and `report`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use onecarta_deploy::bases::Bases;
use onecarta_driver::evidence::{Files, write_reports};
use onecarta_driver::suite::{Results, Stage, Suite};
use onecarta_indexer::store::Snapshot;
use onecarta_query::calls::follow_calls;
use onecarta_query::diff::{Diff, diff};
use onecarta_query::snapshots::Compared;
use onecarta_query::{Code, Failure, Result};

use crate::console::{interruptible, say};
use crate::operation::{CommandCall, Effect, Operation, Whole};
use crate::render::scenarios_junit;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::command_only("run", Effect::DrivesClient, run),
        Operation::command_only("smoke", Effect::DrivesClient, smoke),
        Operation::command_only("report", Effect::WritesFiles, report),
    ]
}

/// Replay scenarios in a rehearsal or on a base, or only check them against the snapshot
#[derive(Args)]
struct Run {
    /// Files, or folders of .yaml and .feature files
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,

    /// Run nothing: find the steps that the snapshot shows to be broken
    #[arg(long, conflicts_with_all = ["base", "seed", "output"])]
    check: bool,

    #[command(flatten)]
    options: Options,
}

fn run(asked: Run, call: &CommandCall) -> Result<Whole<Results>> {
    // Code tells what a form may add, and what its buttons do.
    let snapshot = if call.sources.is_empty() {
        call.own_snapshot()?
    } else {
        call.with_code()?.own_snapshot()?
    };
    asked.options.check_junit_file()?;
    let mut suite = Suite::read_for(&snapshot, &asked.scenarios)?;
    let changes = asked.options.changes(&snapshot, call)?;
    if asked.check {
        suite.only_check(&snapshot, changes.as_ref())?;
    } else {
        suite.prepare(&snapshot, changes.as_ref());
    }
    asked.options.play(suite, &snapshot, call)
}

/// Open and close each list, object form and report
#[derive(Args)]
struct Smoke {
    /// Only the objects of this subsystem
    #[arg(long, value_name = "NAME")]
    subsystem: Option<String>,

    /// Write the scenario to this new file instead of running it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

fn smoke(asked: Smoke, call: &CommandCall) -> Result<Whole<Results>> {
    let snapshot = asked.options.snapshot(call)?;
    asked.options.check_junit_file()?;
    let changes = asked.options.changes(&snapshot, call)?;
    let suite = Suite::smoke(&snapshot, asked.subsystem.as_deref(), changes.as_ref())?;
    let Some(file) = &asked.save else {
        return asked.options.play(suite, &snapshot, call);
    };

    let text = suite.into_one_scenario().to_yaml();
    let unwritable = |error| cannot_write(file, &error, "give a new file");
    std::fs::File::create_new(file)
        .map_err(unwritable)?
        .write_all(text.as_bytes())
        .map_err(unwritable)?;
    call.remark(&format!("Wrote {}.", file.display()));
    Ok(Whole(Results::of(&snapshot, Vec::new())))
}

/// Write the reports of a recording that a crash has cut short, from its journal
#[derive(Args)]
struct Report {
    folder: PathBuf,
}

fn report(asked: Report, _: &CommandCall) -> Result<Whole<Files>> {
    write_reports(&asked.folder).map(Whole)
}

#[derive(Args)]
struct Options {
    /// A base's name, address or saved title, or "" for the demo [default: a rehearsal]
    #[arg(long, value_name = "BASE")]
    base: Option<String>,

    /// Run the client under a debugger, so that an error's stack goes into the report
    #[arg(long, requires = "base")]
    debug: bool,

    /// A rehearsal's data, for a scenario that names none
    #[arg(long, value_name = "FILE", conflicts_with = "base")]
    seed: Option<PathBuf>,

    /// Only what touches a difference from this snapshot, pack or source folder
    #[arg(long, value_name = "SNAPSHOT")]
    changed_since: Option<String>,

    /// The folder of the evidence report; if it holds anything, a new one inside it [default:
    /// build/recordings/run]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,

    /// Write JUnit XML here [default: junit.xml beside the evidence]
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Options {
    /// A change in code selects only if the code is indexed.
    fn snapshot(&self, call: &CommandCall) -> Result<Snapshot> {
        if self.changed_since.is_some() && !call.sources.is_empty() {
            return call.with_code()?.own_snapshot();
        }
        call.own_snapshot()
    }

    fn changes(&self, snapshot: &Snapshot, call: &CommandCall) -> Result<Option<Diff>> {
        let Some(earlier) = &self.changed_since else {
            return Ok(None);
        };
        let has_code = snapshot.info().has_base_code;
        let earlier = Compared::open(call.store(), earlier, has_code, &*call.progress())?;
        let mut changes = diff(&earlier.snapshot, snapshot, &*call.progress())?.result;
        follow_calls(snapshot, &mut changes)?;
        if !has_code || !earlier.snapshot.info().has_base_code {
            say(
                "Warning: a change in the base's modules selects nothing; index both sides with \
                 --code.",
            );
        }
        Ok(Some(changes))
    }

    /// Only an earlier report is ever replaced.
    fn check_junit_file(&self) -> Result<()> {
        if let Some(file) = &self.junit
            && let Ok(bytes) = std::fs::read(file)
            && !bytes.is_empty()
            && !String::from_utf8_lossy(&bytes).contains("<testsuite")
        {
            let message = format!(
                "{} is not a JUnit report; give another --junit",
                file.display()
            );
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        Ok(())
    }

    fn play(
        &self,
        mut suite: Suite,
        snapshot: &Snapshot,
        call: &CommandCall,
    ) -> Result<Whole<Results>> {
        if self.debug {
            suite.note_errors_in(call.sources_to_debug()?);
        }
        let named = Bases::look_up(call.store(), self.base.as_deref().unwrap_or_default())?;
        let stage = match named
            .as_ref()
            .map(|base| &base.connection)
            .or(self.base.as_ref())
        {
            Some(address) => Stage::Base { address },
            None => Stage::Rehearsal {
                seed: self.seed.as_deref(),
            },
        };
        let output = self
            .output
            .as_deref()
            .unwrap_or(Path::new("build/recordings/run"));
        let results = interruptible(|terminal| suite.play(stage, snapshot, output, terminal))?;

        let beside_evidence = results
            .folder
            .as_ref()
            .map(|folder| folder.join("junit.xml"));
        if let Some(file) = self.junit.clone().or(beside_evidence) {
            let unwritable = |error| cannot_write(&file, &error, "give another --junit");
            std::fs::create_dir_all(file.with_file_name("")).map_err(unwritable)?;
            std::fs::write(&file, scenarios_junit(&results)).map_err(unwritable)?;
        }
        Ok(Whole(results))
    }
}

fn cannot_write(file: &Path, error: &std::io::Error, advice: &str) -> Failure {
    Failure::of_file(
        error,
        format!("cannot write {}: {error}; {advice}", file.display()),
    )
}
