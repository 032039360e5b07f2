//! Which scenarios a suite has, and which of them are to run.

use std::path::{Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_indexer::store::Snapshot;
use onecarta_query::diff::Diff;
use onecarta_query::{Code, Failure, Result};
use walkdir::WalkDir;

use super::results::Case;
use crate::evidence::Keeping;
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
        let mut entries = Vec::new();
        for path in paths {
            for file in scenario_files(path)? {
                let scenario = Scenario::read(&file)?;
                let case = Case {
                    name: scenario.title.clone(),
                    file: Some(display_path(&file)),
                    ..Case::default()
                };
                entries.push(Entry {
                    case,
                    scenario: Some(scenario),
                });
            }
        }
        Ok(Suite {
            debugged: None,
            title: "Scenarios",
            keeping: Keeping::Steps,
            entries,
        })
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

fn scenario_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let file = entry.map(walkdir::DirEntry::into_path).map_err(|error| {
            let message = format!("cannot list {}: {error}", path.display());
            Failure::of_file(&error.into(), message)
        })?;
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        if (extension == "yaml" || extension == "yml") && file.is_file() {
            files.push(file);
        }
    }
    if files.is_empty() {
        let message = format!("{} has no .yaml file; give a scenario", path.display());
        return Err(Failure::new(Code::InvalidArgument, message));
    }
    Ok(files)
}
