//! Making the reports and the scenario from a journal.

use std::path::Path;

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};

use super::manifest::Manifest;
use super::{html, pdf};
use crate::journal::{Entry, FORMAT, Files, Heading, JOURNAL, SEED, unwritable};
use crate::scenario::Scenario;

/// From a recording's journal, also one that a crash has cut short. A scenario that is there
/// already is kept.
pub fn write_reports(folder: &Path) -> Result<Files> {
    let wrong = |cause: &str| {
        Failure::new(
            Code::InvalidArgument,
            format!("cannot read {}: {cause}", folder.join(JOURNAL).display()),
        )
    };
    let bytes = std::fs::read(folder.join(JOURNAL)).map_err(|error| {
        Failure::of_file(
            &error,
            wrong(&format!("{error}; give a recording's folder")).message,
        )
    })?;
    let mut lines = bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| line.ends_with(b"\n"));
    let meta: Heading = lines
        .next()
        .and_then(|line| serde_json::from_slice(line).ok())
        .ok_or_else(|| wrong("it has no heading"))?;
    if meta.format > FORMAT {
        return Err(wrong("a later release wrote it; update onecarta"));
    }
    let mut scenario = Scenario {
        title: meta.title.clone(),
        seed: folder.join(SEED).exists().then(|| SEED.into()),
        ..Scenario::default()
    };
    let mut events = Vec::new();
    let mut feature_lines = Vec::new();
    for (number, line) in (2..).zip(lines) {
        let entry: Entry = serde_json::from_slice(line).map_err(|error| {
            wrong(&format!(
                "line {number} is damaged ({error}); delete that line"
            ))
        })?;
        scenario.steps.extend(entry.steps);
        scenario.fields.extend(entry.fields);
        feature_lines.extend(entry.feature);
        events.push(entry.event);
    }
    let feature =
        crate::phrasing::heading(meta.language, &meta.title) + &feature_lines.join("\n") + "\n";
    let manifest = Manifest {
        title: meta.title.clone(),
        meta,
        events,
    };
    let write = |name: &str, content: &[u8]| {
        std::fs::write(folder.join(name), content)
            .map(|()| display_path(&folder.join(name)))
            .map_err(|error| unwritable(folder, error))
    };
    let unless_there = |name: &str, text: Option<String>| {
        if folder.join(name).exists() {
            return Ok(Some(display_path(&folder.join(name))));
        }
        text.map(|text| write(name, text.as_bytes())).transpose()
    };
    Ok(Files {
        events: manifest.events.len(),
        failures: manifest.failures(),
        scenario: unless_there(
            "scenario.yaml",
            (!scenario.steps.is_empty()).then(|| scenario.to_yaml()),
        )?,
        feature: unless_there(
            "scenario.feature",
            (!feature_lines.is_empty()).then_some(feature),
        )?,
        manifest: write(
            "manifest.json",
            &serde_json::to_vec_pretty(&manifest).map_err(|error| unwritable(folder, error))?,
        )?,
        html: write(
            "recording.html",
            html::render(&manifest, folder)
                .map_err(|error| unwritable(folder, error))?
                .as_bytes(),
        )?,
        pdf: write(
            "recording.pdf",
            &pdf::render(&manifest, folder).map_err(|error| unwritable(folder, error))?,
        )?,
    })
}
