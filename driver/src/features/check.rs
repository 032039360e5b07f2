//! `features check`: what steps name that the sources no longer have.

use std::path::{Path, PathBuf};

use onecarta_indexer::store::{Snapshot, portable_folder};
use onecarta_indexer::{Progress, display_path};
use onecarta_query::check::{OutsideFinding, Report, Rule, Severity, report_outside};
use onecarta_query::paging::{Paged, Pager};
use onecarta_query::{Answer, Code, Failure, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::file::Role;
use super::follow::follow;
use super::judge::{Met, Standing, StepFinding};
use super::library::{Library, files_in};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FeatureReport {
    pub steps: StepCounts,
    #[serde(flatten)]
    pub report: Report,
}

/// Each line counts once, however often it runs.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct StepCounts {
    pub total: usize,
    pub checked: usize,
    /// They name nothing of the sources, as a pause or a condition does.
    pub without_names: usize,
    /// Their form is not known, or they name a thing by a variable.
    pub unfollowed: usize,
    /// Their phrasing is not known, and no file here exports it.
    pub unknown: usize,
}

impl Paged for FeatureReport {
    fn cut(&mut self, pager: &mut Pager) {
        self.report.cut(pager);
    }
}

fn count(library: &Library, met: &Met) -> StepCounts {
    let mut counts = StepCounts::default();
    for file in &library.files {
        let scenarios = file
            .feature
            .scenarios
            .iter()
            .flat_map(|scenario| &scenario.steps);
        for step in file
            .feature
            .background
            .iter()
            .chain(scenarios)
            .filter(|line| line.role != Role::Heading)
        {
            counts.total += 1;
            match met.steps.get(&(step.file, step.number)) {
                Some(Standing::Checked) => counts.checked += 1,
                Some(Standing::Nameless) => counts.without_names += 1,
                Some(Standing::Unknown) => counts.unknown += 1,
                Some(Standing::Unfollowed) | None => counts.unfollowed += 1,
            }
        }
    }
    counts
}

/// Below its Git repository, as CI systems want it.
fn portable(file: &Path) -> String {
    let folder = file
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    match portable_folder(folder.unwrap_or(Path::new("."))) {
        Some(folder) if folder.is_empty() => name.into_owned(),
        Some(folder) => format!("{folder}/{name}"),
        None => display_path(file),
    }
}

/// `paths` are feature files, or folders of them. `baseline` has the accepted fingerprints.
pub fn check(
    snapshot: &Snapshot,
    paths: &[PathBuf],
    baseline: &[String],
    progress: &dyn Progress,
) -> Result<Answer<FeatureReport>> {
    let mut files = Vec::new();
    for path in paths {
        let found = files_in(path, &["feature"])?;
        if found.is_empty() {
            let message = format!(
                "{} has no .feature file; give another folder",
                path.display()
            );
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        files.extend(found);
    }
    files.sort();
    files.dedup();
    let library = Library::read(files);
    let mut met = follow(snapshot, &library, progress)?;
    for (position, file) in library.files.iter().enumerate() {
        let (severity, message) = match &file.problem {
            Some(problem) => (Severity::Error, format!("it cannot be read: {problem}")),
            None if file.feature.scenarios.is_empty() => (
                Severity::Warning,
                "it has no `Сценарий:` or `Scenario:`, so nothing was checked".to_owned(),
            ),
            None => continue,
        };
        met.findings.push(StepFinding {
            rule: Rule::FeatureFile,
            severity,
            name: file
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            file: position,
            line: 1,
            column: 1,
            message,
            suggestions: Vec::new(),
        });
    }
    // An exported step is met once for each call; its gravest finding stays.
    met.findings.sort_by_key(|one| {
        (
            one.file,
            one.line,
            one.column,
            std::cmp::Reverse(one.severity),
        )
    });
    met.findings
        .dedup_by_key(|one| (one.file, one.line, one.column));

    let steps = count(&library, &met);
    let mut findings = Vec::new();
    for same_file in met.findings.chunk_by(|left, right| left.file == right.file) {
        let file = &library.files[same_file[0].file].path;
        let path = portable(file);
        findings.extend(same_file.iter().map(|one| OutsideFinding {
            rule: one.rule,
            severity: one.severity,
            name: one.name.clone(),
            file: display_path(file),
            path: path.clone(),
            line: one.line,
            column: one.column,
            message: one.message.clone(),
            details: one.suggestions.clone(),
        }));
    }
    let mut report = report_outside(snapshot, "features", findings, baseline);
    if !onecarta_query::has_all_code(snapshot) {
        let note = "the snapshot lacks modules, so what a form with handlers lacks is only a warning; `onecarta index --code` adds them";
        report.notes.push(note.to_owned());
    }
    Ok(Answer {
        snapshot: snapshot.name().to_owned(),
        result: FeatureReport { steps, report },
        stale: None,
    })
}
