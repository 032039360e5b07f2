//! `check`: what is broken in a configuration and between its layers.

mod baseline;
mod code;
mod controlled;
mod forms;
mod modules;
mod references;
mod scope;
mod summary;

use std::collections::BTreeSet;

use onecarta_indexer::model::{LayerId, LayerRole, ProblemKind};
use onecarta_indexer::store::{Snapshot, portable_folder};
use onecarta_indexer::{Error, Progress, Stage};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::baseline::read_baseline;
pub use self::scope::CheckOptions;
use self::scope::Scope;
use self::summary::Counted;
pub use self::summary::RuleCount;
use crate::bound::OLD_SNAPSHOT;
use crate::lookup::Thing;
use crate::memory::Notes;
pub use crate::rule::{Rule, Severity};
use crate::view::{Viewer, is_false};
use crate::{Answer, Result, cause};

/// The objects that one thread checks before it frees what it has loaded.
const BATCH: usize = 2000;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Report {
    /// Of those that are not in the baseline.
    pub errors: usize,
    pub warnings: usize,
    /// How many findings are in the baseline.
    pub known: usize,
    /// How many of the baseline's findings are no longer found.
    pub fixed: usize,
    /// What could not be checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Of those that are not in the baseline.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub summary: Vec<RuleCount>,
    /// Errors first, then by layer, file and line.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    /// The thing affected.
    pub name: String,
    pub origin: String,
    /// Relative to the root of `origin`.
    pub file: String,
    pub line: u32,
    /// For a finding in module text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The file relative to its Git repository, as CI systems want it.
    pub path: String,
    /// The lines that differ, or the names that may have been meant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<String>,
    /// The same for as long as the finding is, wherever its line moves.
    pub fingerprint: String,
    /// It is in the baseline.
    #[serde(skip_serializing_if = "is_false")]
    pub known: bool,
    /// How many of the findings that are not in the baseline have the same cause, if many do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alike: Option<usize>,
    /// Equal for those.
    #[serde(skip)]
    pub cause: String,
    #[serde(skip)]
    layer: LayerId,
}

/// Where a finding is.
#[derive(Clone, Copy)]
struct Spot<'a> {
    name: &'a str,
    layer: LayerId,
    file: &'a str,
    line: u32,
}

impl<'a> Spot<'a> {
    fn of(found: &Thing<'a>) -> Spot<'a> {
        Spot {
            name: &found.node.full_name,
            layer: found.node.origin,
            file: found.file,
            line: found.node.line,
        }
    }
}

struct Checker<'s> {
    viewer: Viewer<'s>,
    /// Without a base, what is not found may be the base's.
    has_base: bool,
    findings: Vec<Finding>,
    /// What has handlers or interceptors, and lacks the module that would confirm them. The layer is
    /// theirs.
    without_module: Vec<(LayerId, String)>,
}

impl<'s> Checker<'s> {
    fn new(snapshot: &'s Snapshot) -> Checker<'s> {
        let has_base = snapshot
            .info()
            .layers
            .first()
            .is_some_and(|layer| layer.role == LayerRole::Base);
        Checker {
            viewer: Viewer(snapshot),
            has_base,
            findings: Vec::new(),
            without_module: Vec::new(),
        }
    }

    /// The message identifies the finding, so it must hold no line number.
    fn report(
        &mut self,
        rule: Rule,
        severity: Severity,
        spot: Spot<'_>,
        message: String,
    ) -> &mut Finding {
        self.findings.push_mut(Finding {
            rule,
            severity,
            fingerprint: message.clone(),
            cause: message.clone(),
            alike: None,
            message,
            name: spot.name.to_owned(),
            origin: self.viewer.origin(spot.layer),
            file: spot.file.to_owned(),
            line: spot.line.max(1),
            column: None,
            path: String::new(),
            details: Vec::new(),
            known: false,
            layer: spot.layer,
        })
    }

    fn problems(&mut self) -> Result<()> {
        for problem in self.viewer.0.problems()? {
            let (rule, severity) = match problem.kind {
                ProblemKind::File => (Rule::SourceProblem, Severity::Error),
                ProblemKind::NoBase | ProblemKind::NewerKind => {
                    (Rule::SourceProblem, Severity::Warning)
                }
                ProblemKind::NotInBase => (Rule::AdoptedMissing, Severity::Error),
                ProblemKind::NameTaken => (Rule::NameClash, Severity::Error),
            };
            let spot = Spot {
                name: &self.viewer.reference(&problem.subject),
                layer: problem.layer,
                file: &problem.file,
                line: problem.line,
            };
            let finding = self.report(rule, severity, spot, problem.message.clone());
            finding.cause = cause::of_problem(problem);
            if problem.kind == ProblemKind::File {
                finding
                    .fingerprint
                    .retain(|letter| !letter.is_ascii_digit());
            }
        }
        if let Some((_, root)) = self.viewer.0.root()? {
            for note in &self.viewer.0.info().left_out {
                let spot = Spot {
                    name: &root.full_name,
                    layer: root.origin,
                    file: root.file.as_deref().unwrap_or_default(),
                    line: 1,
                };
                self.report(
                    Rule::SourceProblem,
                    Severity::Warning,
                    spot,
                    format!("a source was not checked: {note}"),
                );
            }
        }
        Ok(())
    }

    fn notes(&mut self, notes: &Notes) -> Result<()> {
        let folder = portable_folder(notes.folder());
        let has_base = self.has_base;
        for of_note in notes
            .findings(self.viewer.0)?
            .into_iter()
            .filter(|of_note| has_base || of_note.rule != Rule::NoteAnchorGone)
        {
            let spot = Spot {
                name: &of_note.name,
                layer: LayerId::MAX,
                file: of_note.file,
                line: of_note.line,
            };
            let finding = self.report(of_note.rule, Severity::Warning, spot, of_note.message);
            finding.origin = "memory".to_owned();
            finding.details = of_note.names;
            finding.path = below(folder.as_deref(), of_note.file);
        }
        Ok(())
    }

    fn object(&mut self, id: u32) -> Result<()> {
        let object = Thing::object(id, self.viewer.0.load(id)?);
        self.declarations(&object)?;
        for found in object.descendants() {
            self.rights(&found)?;
            self.schema(&found)?;
            let modules = crate::code::Modules::of(self.viewer.0, id, found.node)?;
            self.form(&found, &modules)?;
            self.interceptors(&found, &modules)?;
            self.handler_property(&found)?;
        }
        Ok(())
    }
}

/// `baseline` has the fingerprints of the findings that are accepted.
pub fn check(
    snapshot: &Snapshot,
    baseline: &[String],
    progress: &dyn Progress,
) -> Result<Answer<Report>> {
    check_with_notes(snapshot, &Notes::default(), baseline, progress)
}

/// Also finds the notes that the configuration has moved away from.
pub fn check_with_notes(
    snapshot: &Snapshot,
    notes: &Notes,
    baseline: &[String],
    progress: &dyn Progress,
) -> Result<Answer<Report>> {
    let options = CheckOptions {
        baseline,
        ..CheckOptions::default()
    };
    check_only(snapshot, notes, options, progress)
}

/// Checks only what `options` name.
pub fn check_only(
    snapshot: &Snapshot,
    notes: &Notes,
    options: CheckOptions<'_>,
    progress: &dyn Progress,
) -> Result<Answer<Report>> {
    Answer::of(snapshot, || {
        let scope = Scope::of(snapshot, &options)?;
        let mut checker = Checker::new(snapshot);
        if let Some(text) = options.draft {
            checker.draft(&scope.things[0], scope.layer, text)?;
        } else {
            checker.problems()?;
            checker.notes(notes)?;
            if scope.things.is_empty() {
                checker.stored_code(None)?;
                if scope.needs_objects() {
                    checker.objects(&ids_in(snapshot, scope.layer)?, progress)?;
                }
            }
            for id in scope.objects() {
                checker.object(id)?;
                checker.stored_code(Some(id))?;
            }
        }
        checker.findings.retain(|finding| {
            scope.admits(&finding.name, finding.layer, finding.rule, finding.severity)
        });
        checker
            .without_module
            .retain(|(layer, _)| scope.layer.is_none_or(|wanted| wanted == *layer));
        let mut report = report(checker, options.baseline);
        // What was not looked at is not known to be fixed.
        if !scope.is_whole() {
            report.fixed = 0;
        }
        Ok(report)
    })
}

/// The findings in the objects with these ids, and the problems of all files. An id that the
/// snapshot lacks is passed over. Without ids, all objects are checked.
pub fn findings_in(
    snapshot: &Snapshot,
    ids: Option<&BTreeSet<u32>>,
    progress: &dyn Progress,
) -> Result<Vec<Finding>> {
    let mut checker = Checker::new(snapshot);
    checker.problems()?;
    let Some(ids) = ids else {
        checker.stored_code(None)?;
        checker.objects(&ids_in(snapshot, None)?, progress)?;
        return Ok(report(checker, &[]).findings);
    };
    let mut present = Vec::new();
    for &id in ids {
        if snapshot.name_of(id)?.is_some() {
            checker.stored_code(Some(id))?;
            present.push(id);
        }
    }
    checker.objects(&present, progress)?;
    snapshot.check_lookups()?;
    Ok(report(checker, &[]).findings)
}

/// What the platform has found.
pub struct Reported {
    pub name: String,
    pub layer: LayerId,
    pub file: String,
    pub line: u32,
    pub column: Option<u32>,
    pub message: String,
    pub details: Vec<String>,
}

/// As a report of `check`, with its fingerprints, baseline and summary.
pub fn report_of(
    snapshot: &Snapshot,
    found: Vec<Reported>,
    notes: Vec<String>,
    baseline: &[String],
) -> Result<Answer<Report>> {
    let mut checker = Checker::new(snapshot);
    for one in found {
        let spot = Spot {
            name: &one.name,
            layer: one.layer,
            file: &one.file,
            line: one.line,
        };
        let finding = checker.report(Rule::Platform, Severity::Error, spot, one.message);
        finding.column = one.column;
        finding.details = one.details;
    }
    Answer::of(snapshot, || {
        Ok(Report {
            notes,
            ..report(checker, baseline)
        })
    })
}

/// A finding in a file that is none of the sources'.
pub struct OutsideFinding {
    pub rule: Rule,
    pub severity: Severity,
    pub name: String,
    pub file: String,
    pub path: String,
    pub line: u32,
    pub column: u32,
    pub message: String,
    pub details: Vec<String>,
}

/// As a report of `check`, with its fingerprints, baseline and summary.
pub fn report_outside(
    snapshot: &Snapshot,
    origin: &str,
    found: Vec<OutsideFinding>,
    baseline: &[String],
) -> Report {
    let mut checker = Checker::new(snapshot);
    for one in found {
        let spot = Spot {
            name: &one.name,
            layer: LayerId::MAX,
            file: &one.file,
            line: one.line,
        };
        let finding = checker.report(one.rule, one.severity, spot, one.message);
        finding.origin = origin.to_owned();
        finding.fingerprint += &one.path;
        finding.path = one.path;
        finding.column = Some(one.column);
        finding.details = one.details;
    }
    Report {
        notes: Vec::new(),
        ..report(checker, baseline)
    }
}

/// With a layer, only the objects that it declares or adopts.
fn ids_in(snapshot: &Snapshot, layer: Option<LayerId>) -> Result<Vec<u32>> {
    Ok(match layer {
        Some(layer) => snapshot.ids_in(layer)?,
        None => snapshot.listings()?.iter().map(|one| one.id).collect(),
    })
}

impl Checker<'_> {
    fn objects(&mut self, ids: &[u32], progress: &dyn Progress) -> Result<()> {
        let snapshot = self.viewer.0;
        let open = snapshot.opener();
        progress.start(Stage::Checking, ids.len());
        let batch_size = ids
            .len()
            .div_ceil(2 * rayon::current_num_threads())
            .clamp(1, BATCH);
        let batches = ids.par_chunks(batch_size).with_max_len(1).map(|batch| {
            let snapshot = open()?;
            let mut checker = Checker::new(&snapshot);
            for &id in batch {
                if progress.is_cancelled() {
                    return Err(Error::Cancelled.into());
                }
                checker.object(id)?;
                progress.advance(1);
            }
            snapshot.check_lookups()?;
            Ok((checker.findings, checker.without_module))
        });
        for (findings, without_module) in batches.collect::<Result<Vec<_>>>()? {
            self.findings.extend(findings);
            self.without_module.extend(without_module);
        }
        Ok(())
    }
}

fn count_alike(findings: &mut [Finding]) {
    let mut new: Vec<&mut Finding> = findings
        .iter_mut()
        .filter(|finding| !finding.known)
        .collect();
    for finding in &mut new {
        finding.cause = [
            finding.rule.id(),
            finding.severity.name(),
            &finding.origin,
            &finding.cause,
        ]
        .join("\n");
    }
    let counts = cause::alike(
        &new.iter()
            .map(|finding| finding.cause.as_str())
            .collect::<Vec<_>>(),
    );
    for (finding, alike) in new.into_iter().zip(counts) {
        finding.alike = alike;
    }
}

fn below(folder: Option<&str>, file: &str) -> String {
    folder
        .filter(|folder| !folder.is_empty())
        .map_or(file.to_owned(), |folder| format!("{folder}/{file}"))
}

fn report(
    Checker {
        viewer: Viewer(snapshot),
        has_base,
        mut findings,
        without_module,
    }: Checker<'_>,
    baseline: &[String],
) -> Report {
    findings.sort_by(|left, right| {
        right
            .severity
            .cmp(&left.severity)
            .then((left.layer, &left.file, left.line).cmp(&(right.layer, &right.file, right.line)))
    });
    let folders = if findings.is_empty() {
        Vec::new()
    } else {
        snapshot.source_folders()
    };
    let baseline: FxHashSet<&String> = baseline.iter().collect();
    let mut repeats: FxHashMap<String, u64> = FxHashMap::default();
    for finding in &mut findings {
        if finding.path.is_empty() {
            finding.path = below(
                folders
                    .get(usize::from(finding.layer))
                    .and_then(Option::as_deref),
                &finding.file,
            );
        }
        let identity = [
            finding.rule.id(),
            &finding.origin,
            &finding.name,
            &finding.fingerprint,
        ]
        .join("\n");
        let repeat = *repeats
            .entry(identity.clone())
            .and_modify(|count| *count += 1)
            .or_default();
        finding.fingerprint = format!(
            "{:016x}",
            xxhash_rust::xxh3::xxh3_64_with_seed(identity.as_bytes(), repeat)
        );
        finding.known = baseline.contains(&finding.fingerprint);
    }
    count_alike(&mut findings);
    let new = |severity| {
        findings
            .iter()
            .filter(|finding| !finding.known && finding.severity == severity)
            .count()
    };
    let known = findings.iter().filter(|finding| finding.known).count();
    let note = if has_base {
        (!snapshot.info().has_base_code).then_some(
            "the base's handlers and code were not checked; `onecarta index --code` reads its modules",
        )
    } else {
        Some(
            "there is no base, so queries, references, adopted forms, interceptors and the names in \
             code were not checked",
        )
    };
    let unbound = snapshot.info().code.is_none().then_some(OLD_SNAPSHOT);
    let mut without_module: Vec<String> =
        without_module.into_iter().map(|(_, name)| name).collect();
    without_module.dedup();
    let absent = without_module.first().map(|first| {
        let others = if without_module.len() > 1 {
            format!(" and {} more", without_module.len() - 1)
        } else {
            String::new()
        };
        format!(
            "a module's file is absent or unread, so the handlers or interceptors of \
             {first}{others} were not checked"
        )
    });
    let counted = findings
        .iter()
        .filter(|finding| !finding.known)
        .map(|finding| Counted {
            origin: &finding.origin,
            rule: finding.rule,
            severity: finding.severity,
            cause: &finding.cause,
        });
    Report {
        summary: summary::summary(counted),
        errors: new(Severity::Error),
        warnings: new(Severity::Warning),
        known,
        fixed: baseline.len() - known,
        notes: note
            .into_iter()
            .chain(unbound)
            .map(str::to_owned)
            .chain(absent)
            .collect(),
        findings,
    }
}
