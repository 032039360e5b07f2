//! How scenarios went: as text, as JSON and as JUnit.

use onecarta_driver::evidence::Files;
use onecarta_driver::scenario::Finding;
use onecarta_indexer::store::Snapshot;
use serde::Serialize;

use crate::render::{Page, Render};
use crate::reports::escape;

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")], Vec => #[serde(skip_serializing_if = "Vec::is_empty")])]
#[derive(Serialize)]
pub struct Case {
    pub name: String,
    pub file: Option<String>,
    pub findings: Vec<Finding>,
    /// Why it was not run.
    pub skipped: Option<String>,
    /// Those that `--check` could not judge, from 1.
    pub unchecked_steps: Vec<usize>,
    pub seconds: f64,
}

#[derive(Serialize)]
pub struct Results {
    snapshot: String,
    /// They ran with no 1C.
    rehearsal: bool,
    passed: usize,
    pub failed: usize,
    skipped: usize,
    scenarios: Vec<Case>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Files>,
}

impl Case {
    pub fn new(name: &str, file: Option<String>) -> Case {
        Case { name: name.to_owned(), file, findings: Vec::new(), skipped: None, unchecked_steps: Vec::new(), seconds: 0.0 }
    }

    fn describe(&self, Finding { step, place, tool, message, suggestions }: &Finding) -> String {
        let place = self.file.as_ref().map_or(self.name.clone(), |file| format!("{file}:{}:{}", place.line, place.column));
        let advice = if suggestions.is_empty() { String::new() } else { format!(". Did you mean: {}", suggestions.join(", ")) };
        format!("{place}: step {step}, {tool}: {message}{advice}")
    }
}

impl Results {
    pub fn of(snapshot: &Snapshot, scenarios: Vec<Case>, rehearsal: bool, evidence: Option<Files>) -> Results {
        let (failed, skipped) = (
            scenarios.iter().filter(|case| !case.findings.is_empty()).count(),
            scenarios.iter().filter(|case| case.skipped.is_some()).count(),
        );
        Results {
            snapshot: snapshot.name().to_owned(),
            rehearsal,
            passed: scenarios.len() - failed - skipped,
            failed,
            skipped,
            scenarios,
            evidence,
        }
    }

    pub fn junit(&self) -> String {
        let suite = escape(&format!("onecarta {}{}", self.snapshot, if self.rehearsal { " (rehearsal)" } else { "" }));
        let counts =
            format!(r#"tests="{}" failures="{}" errors="0" skipped="{}""#, self.scenarios.len(), self.failed, self.skipped);
        let mut xml =
            format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"{suite}\" {counts}>\n");
        for case in &self.scenarios {
            let all = escape(&case.findings.iter().map(|finding| case.describe(finding)).collect::<Vec<_>>().join("\n"));
            let outcome = match (case.findings.first(), &case.skipped) {
                (Some(first), _) => format!(r#"<failure message="{}">{all}</failure>"#, escape(&first.message)),
                (_, Some(why)) => format!(r#"<skipped message="{}"/>"#, escape(why)),
                _ => String::new(),
            };
            let file = case.file.as_ref().map(|file| format!(r#" file="{}""#, escape(file))).unwrap_or_default();
            xml += &format!(
                "    <testcase classname=\"{suite}\" name=\"{}\"{file} time=\"{:.3}\">{outcome}</testcase>\n",
                escape(&case.name),
                case.seconds
            );
        }
        xml + "  </testsuite>\n</testsuites>\n"
    }
}

impl Render for Results {
    fn render(&self, page: &mut Page) {
        for case in &self.scenarios {
            case.findings.iter().for_each(|finding| page.line(case.describe(finding)));
            case.skipped.iter().for_each(|why| page.line(format!("{}: skipped, since {why}", case.name)));
            if !case.unchecked_steps.is_empty() {
                page.line(format!(
                    "{}: steps {:?} are in a form that is not known, or are waived, and were not checked",
                    case.name, case.unchecked_steps
                ));
            }
        }
        let stage = if self.rehearsal { ", in a rehearsal, which is not 1C" } else { "" };
        page.line(format!("{} passed, {} failed, {} skipped{stage}.", self.passed, self.failed, self.skipped));
        self.evidence.iter().for_each(|files| files.render(page));
    }
}

impl Render for Files {
    fn render(&self, page: &mut Page) {
        [&self.html, &self.pdf].into_iter().chain(&self.scenario).for_each(|file| page.line(format!("Wrote {file}")));
    }
}
