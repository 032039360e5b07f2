//! The findings at a glance.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::rule::{Rule, Severity};

/// The new findings of one rule and severity in one layer.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RuleCount {
    pub origin: String,
    pub rule: Rule,
    pub severity: Severity,
    pub findings: usize,
    /// How many different causes they have. Mending one mends all of its findings.
    pub causes: usize,
}

/// What is counted of a finding.
pub struct Counted<'f> {
    pub origin: &'f str,
    pub rule: Rule,
    pub severity: Severity,
    pub cause: &'f str,
}

/// Layers come in the order of their first findings; in each, errors first, then the most frequent.
pub fn summary<'f>(findings: impl Iterator<Item = Counted<'f>>) -> Vec<RuleCount> {
    let mut origins = Vec::new();
    let mut causes: FxHashMap<_, Vec<&str>> = FxHashMap::default();
    for finding in findings {
        if !origins.contains(&finding.origin) {
            origins.push(finding.origin);
        }
        let key = (finding.origin, finding.rule, finding.severity);
        causes.entry(key).or_default().push(finding.cause);
    }
    let mut counts = Vec::new();
    for ((origin, rule, severity), mut causes) in causes {
        let findings = causes.len();
        causes.sort_unstable();
        causes.dedup();
        counts.push(RuleCount {
            origin: origin.to_owned(),
            rule,
            severity,
            findings,
            causes: causes.len(),
        });
    }
    counts.sort_by_key(|count| {
        let layer = origins.iter().position(|origin| *origin == count.origin);
        (
            layer,
            Reverse(count.severity),
            Reverse(count.findings),
            count.rule,
        )
    });
    counts
}
