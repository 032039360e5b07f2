//! How scenarios went, as text and as JUnit.

use onecarta_driver::evidence::Files;
use onecarta_driver::scenario::Finding;
use onecarta_driver::suite::{Case, Results};

use super::ci::escape;
use super::page::{Page, Render};

fn describe(case: &Case, finding: &Finding) -> String {
    let Finding {
        step,
        place,
        tool,
        message,
        suggestions,
    } = finding;
    let place = match &case.file {
        Some(file) => format!("{file}:{}:{}", place.line, place.column),
        None => case.name.clone(),
    };
    let mut text = format!("{place}: step {step}, {tool}: {message}");
    if !suggestions.is_empty() {
        text += &format!(". Did you mean: {}", suggestions.join(", "));
    }
    text
}

impl Render for Results {
    fn render(&self, page: &mut Page) {
        for case in &self.scenarios {
            for finding in &case.findings {
                page.line(describe(case, finding));
            }
            for warning in &case.warnings {
                page.line(format!("Warning: {}", describe(case, warning)));
            }
            if let Some(why) = &case.skipped {
                page.line(format!("{}: skipped, since {why}", case.name));
            }
            if !case.unchecked_steps.is_empty() {
                page.line(format!(
                    "{}: steps {:?} are in a form that is not known, or are waived, and were not \
                     checked",
                    case.name, case.unchecked_steps
                ));
            }
        }
        let Results {
            passed,
            failed,
            skipped,
            ..
        } = self;
        let stage = if self.rehearsal {
            ", in a rehearsal, which is not 1C"
        } else {
            ""
        };
        page.line(format!(
            "{passed} passed, {failed} failed, {skipped} skipped{stage}."
        ));
        if let Some(files) = &self.evidence {
            files.render(page);
        }
    }

    fn has_findings(&self) -> bool {
        self.failed > 0
    }
}

impl Render for Files {
    fn render(&self, page: &mut Page) {
        for file in [&self.html, &self.pdf]
            .into_iter()
            .chain(&self.scenario)
            .chain(&self.feature)
        {
            page.line(format!("Wrote {file}"));
        }
    }
}

pub fn scenarios_junit(results: &Results) -> String {
    let Results {
        snapshot,
        failed,
        skipped,
        scenarios,
        ..
    } = results;
    let stage = if results.rehearsal {
        " (rehearsal)"
    } else {
        ""
    };
    let suite = escape(&format!("onecarta {snapshot}{stage}"));
    let tests = scenarios.len();
    let counts = format!(r#"tests="{tests}" failures="{failed}" errors="0" skipped="{skipped}""#);
    let mut xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n".to_owned();
    xml += &format!("  <testsuite name=\"{suite}\" {counts}>\n");
    for case in scenarios {
        xml += &format!(
            "    <testcase classname=\"{suite}\" name=\"{}\"",
            escape(&case.name)
        );
        if let Some(file) = &case.file {
            xml += &format!(" file=\"{}\"", escape(file));
        }
        xml += &format!(
            " time=\"{:.3}\">{}</testcase>\n",
            case.seconds,
            outcome(case)
        );
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

fn outcome(case: &Case) -> String {
    if let Some(first) = case.findings.first() {
        let all: Vec<_> = case
            .findings
            .iter()
            .map(|finding| describe(case, finding))
            .collect();
        let message = escape(&first.message);
        return format!(
            r#"<failure message="{message}">{}</failure>"#,
            escape(&all.join("\n"))
        );
    }
    match &case.skipped {
        Some(why) => format!(r#"<skipped message="{}"/>"#, escape(why)),
        None => String::new(),
    }
}
