//! Which scenarios a suite has, and which of them are to run.

use std::path::{Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_indexer::store::Snapshot;
use onecarta_query::diff::Diff;
use onecarta_query::{Code, Failure, Result};

use super::results::Case;
use crate::evidence::Keeping;
use crate::features::{self, Library, files_in, has_extension};
use crate::rehearsal::Seed;
use crate::scenario::{self, Checked, Scenario};

const UNTOUCHED: &str = "nothing that it touches has changed";

pub struct Suite {
    pub(super) debugged: Option<onecarta_debugger::Sources>,
    pub(super) title: &'static str,
    pub(super) keeping: Keeping,
    pub(super) entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub case: Case,
    /// `None` if it is not to run.
    pub scenario: Option<Scenario>,
}

impl Suite {
    /// `paths` are scenarios' files, or folders of them.
    pub fn read(paths: &[PathBuf]) -> Result<Suite> {
        let mut suite = Suite {
            debugged: None,
            title: "Scenarios",
            keeping: Keeping::Steps,
            entries: Vec::new(),
        };
        for path in paths {
            for file in scenario_files(path, &["yaml", "yml"])? {
                suite.add(&file, Scenario::read(&file)?);
            }
        }
        Ok(suite)
    }

    /// The same, with Vanessa Automation's feature files too.
    pub fn read_for(snapshot: &Snapshot, paths: &[PathBuf]) -> Result<Suite> {
        let mut files = Vec::new();
        for path in paths {
            files.extend(scenario_files(path, &["yaml", "yml", "feature"])?);
        }
        // A recording's folder has one scenario in both formats.
        let is_twin = |file: &PathBuf| {
            file.ends_with("scenario.feature") && files.contains(&file.with_extension("yaml"))
        };
        let kept = files.iter().filter(|file| !is_twin(file)).cloned();
        let (of_vanessa, own): (Vec<_>, Vec<_>) =
            kept.partition(|file| has_extension(file, &["feature"]));
        let mut suite = Suite::read(&own)?;
        let library = Library::read(of_vanessa);
        for (file, scenario) in features::scenarios(snapshot, &library)? {
            suite.add(&library.files[file].path, scenario);
        }
        if suite.entries.is_empty() {
            let message = "these files only export their scenarios; give also one that runs them";
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        Ok(suite)
    }

    fn add(&mut self, file: &Path, scenario: Scenario) {
        let case = Case {
            name: scenario.title.clone(),
            file: Some(display_path(file)),
            ..Case::default()
        };
        self.entries.push(Entry {
            case,
            scenario: Some(scenario),
        });
    }

    /// A case for each list, object form and report. With `changes`, only for those they touch.
    pub fn smoke(
        snapshot: &Snapshot,
        subsystem: Option<&str>,
        changes: Option<&Diff>,
    ) -> Result<Suite> {
        let visits = scenario::smoke(snapshot, subsystem)?;
        if visits.is_empty() {
            return Err(Failure::new(
                Code::NotFound,
                "there is no list, object form or report to open",
            ));
        }
        let mut entries = Vec::new();
        for (url, visit) in visits {
            if let Some(changes) = changes
                && !visit
                    .as_ref()
                    .is_ok_and(|visit| visit.check(snapshot).is_touched_by(changes))
            {
                continue;
            }
            let case = Case {
                name: url,
                skipped: visit.as_ref().err().cloned(),
                ..Case::default()
            };
            entries.push(Entry {
                case,
                scenario: visit.ok(),
            });
        }
        Ok(Suite {
            debugged: None,
            title: "Smoke",
            keeping: Keeping::Failures,
            entries,
        })
    }

    /// Judges each scenario against the snapshot, and leaves none to run.
    pub fn only_check(&mut self, snapshot: &Snapshot, changes: Option<&Diff>) -> Result<()> {
        for Entry { case, scenario } in &mut self.entries {
            let Some(scenario) = scenario.take() else {
                continue;
            };
            if let Some(seed) = &scenario.seed {
                Seed::read(seed)?;
            }
            let checked = scenario.check(snapshot);
            if is_untouched(&checked, changes) {
                case.skipped = Some(UNTOUCHED.to_owned());
            } else {
                case.findings = checked.findings;
                case.warnings = checked.warnings;
                case.unchecked_steps = checked.unchecked;
            }
        }
        Ok(())
    }

    /// Leaves to run only the scenarios that are not broken. With `changes`, only those they touch.
    pub fn prepare(&mut self, snapshot: &Snapshot, changes: Option<&Diff>) {
        for entry in &mut self.entries {
            let Some(scenario) = entry.scenario.take() else {
                continue;
            };
            let checked = scenario.check(snapshot);
            if is_untouched(&checked, changes) {
                entry.case.skipped = Some(UNTOUCHED.to_owned());
                continue;
            }
            entry.case.findings = checked.findings;
            entry.case.warnings = checked.warnings;
            entry.case.findings.extend(scenario.missing_secret());
            if entry.case.findings.is_empty() {
                entry.scenario = Some(scenario);
            }
        }
    }

    /// The steps of all that are to run, one after another.
    pub fn into_one_scenario(self) -> Scenario {
        let scenarios = self.entries.into_iter().filter_map(|entry| entry.scenario);
        let steps = scenarios.flat_map(|scenario| scenario.steps).collect();
        Scenario {
            title: self.title.to_owned(),
            steps,
            ..Scenario::default()
        }
    }
}

/// A broken scenario is reported whether or not the changes touch it.
fn is_untouched(checked: &Checked, changes: Option<&Diff>) -> bool {
    checked.findings.is_empty() && changes.is_some_and(|changes| !checked.is_touched_by(changes))
}

fn scenario_files(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let files = files_in(path, extensions)?;
    if files.is_empty() {
        let message = format!("{} has no .yaml file; give a scenario", path.display());
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    Ok(files)
}
