//! The findings of `check` in the formats that CI systems read.

use onecarta_query::Answer;
use onecarta_query::check::{Finding, Report, Rule, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

fn description(finding: &Finding) -> String {
    let mut lines = vec![format!("{}: {}", finding.name, finding.message)];
    lines.extend(finding.details.iter().cloned());
    lines.join("\n")
}

/// SARIF 2.1.0. Findings of the baseline are left out: GitHub ignores a suppression, and would
/// raise an alert.
pub fn sarif(report: &Report, has_baseline: bool) -> String {
    let rules: Vec<_> = Rule::ALL
        .iter()
        .map(|rule| json!({"id": rule.id(), "shortDescription": {"text": rule.summary()}}))
        .collect();
    let result = |finding: &Finding| {
        let file = json!({"uri": utf8_percent_encode(&finding.path, ESCAPED_IN_URI).to_string()});
        // Braces and square brackets mean placeholders and links there.
        let text = description(finding)
            .replace('{', "{{")
            .replace('}', "}}")
            .replace('[', "\\[")
            .replace(']', "\\]");
        let mut result = json!({
            "ruleId": finding.rule.id(),
            "level": finding.severity.name(),
            "message": {"text": text},
            "locations": [{"physicalLocation": {"artifactLocation": file, "region": {"startLine": finding.line, "startColumn": finding.column.unwrap_or(1)}}}],
            "partialFingerprints": {"onecarta/v1": finding.fingerprint},
        });
        if has_baseline {
            result["baselineState"] = json!("new");
            result["suppressions"] = json!([]);
        }
        result
    };
    let driver = json!({"name": "onecarta", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    let results: Vec<_> = report
        .findings
        .iter()
        .filter(|finding| !finding.known)
        .map(result)
        .collect();
    let run = json!({"tool": {"driver": driver}, "results": results});
    format!(
        "{:#}\n",
        json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
    )
}

/// GitLab Code Quality, which compares with the target branch itself. Findings of the baseline are
/// there as `info`.
pub fn gitlab(report: &Report) -> String {
    let issue = |finding: &Finding| {
        let severity = match finding.severity {
            _ if finding.known => "info",
            Severity::Warning => "minor",
            Severity::Error => "major",
        };
        json!({
            "description": description(finding),
            "check_name": finding.rule.id(),
            "fingerprint": finding.fingerprint,
            "severity": severity,
            "location": {"path": finding.path, "lines": {"begin": finding.line}},
        })
    };
    format!(
        "{:#}\n",
        report
            .findings
            .iter()
            .map(issue)
            .collect::<serde_json::Value>()
    )
}

/// XML cannot hold most control characters, even escaped.
pub(super) fn escape(text: &str) -> String {
    let is_allowed = |letter: &char| {
        !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}') || *letter == '\n'
    };
    quick_xml::escape::escape(text.chars().filter(is_allowed).collect::<String>()).into_owned()
}

/// A suite for each rule, and a case for each finding. A finding of the baseline is a skipped case.
/// A rule without findings has one case that passes.
pub fn junit(answer: &Answer<Report>, rules: &[Rule]) -> String {
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"onecarta check {}\">\n",
        escape(&answer.snapshot)
    );
    for rule in rules {
        let findings: Vec<_> = answer
            .result
            .findings
            .iter()
            .filter(|finding| finding.rule == *rule)
            .collect();
        let id = rule.id();
        let tests = findings.len().max(1);
        let skipped = findings.iter().filter(|finding| finding.known).count();
        xml += &format!(
            "  <testsuite name=\"{id}\" tests=\"{tests}\" failures=\"{}\" errors=\"0\" \
             skipped=\"{skipped}\">\n",
            findings.len() - skipped
        );
        if findings.is_empty() {
            xml += &format!("    <testcase classname=\"{id}\" name=\"no findings\"/>\n");
        }
        for finding in findings {
            let [name, path, message, text] = [
                &finding.name,
                &finding.path,
                &finding.message,
                &description(finding),
            ]
            .map(|text| escape(text));
            let outcome = if finding.known {
                "<skipped message=\"in the baseline\"/>".to_owned()
            } else {
                format!(
                    "<failure type=\"{}\" message=\"{message}\">{path}:{}: {text}</failure>",
                    finding.severity.name(),
                    finding.line
                )
            };
            xml += &format!(
                "    <testcase classname=\"{id}\" name=\"{name} {}\" \
                 file=\"{path}\">{outcome}</testcase>\n",
                finding.fingerprint
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
