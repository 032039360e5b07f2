//! Reading back an earlier report, whose findings are accepted.

use std::path::Path;

use onecarta_indexer::disk::read_text;
use serde::Deserialize;

use crate::{Code, Failure, Result};

#[derive(Deserialize)]
#[serde(untagged, expecting = "it has no list of findings")]
enum EarlierReport {
    Gitlab(Vec<Known>),
    Json { findings: Vec<Known> },
    Sarif { runs: Vec<SarifRun> },
}

#[derive(Deserialize)]
struct Known {
    #[serde(alias = "onecarta/v1")]
    fingerprint: String,
}

#[derive(Deserialize)]
struct SarifRun {
    results: Vec<SarifResult>,
}

#[derive(Deserialize)]
struct SarifResult {
    #[serde(rename = "partialFingerprints")]
    known: Known,
}

/// The fingerprints in a report in the json, sarif or gitlab format.
pub fn read_baseline(file: &Path) -> Result<Vec<String>> {
    let message = |cause: &str| {
        format!(
            "cannot use the baseline {}: {cause}; `onecarta check --json > FILE` writes one",
            file.display()
        )
    };
    let text =
        read_text(file).map_err(|error| Failure::of_file(&error, message(&error.to_string())))?;
    let report = serde_json::from_str(&text).map_err(|error| {
        Failure::new(
            Code::InvalidArgument,
            message(&format!("it is not a whole report of `check` ({error})")),
        )
    })?;
    let known = match report {
        EarlierReport::Gitlab(findings) | EarlierReport::Json { findings } => findings,
        EarlierReport::Sarif { runs } => {
            let results = runs.into_iter().flat_map(|run| run.results);
            results.map(|result| result.known).collect()
        }
    };
    Ok(known.into_iter().map(|known| known.fingerprint).collect())
}
