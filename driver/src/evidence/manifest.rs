//! What the reports show.

use std::path::Path;

use onecarta_indexer::non_empty;
use serde::Serialize;

use crate::journal::{Event, FRAMES, Heading};
use crate::step::Arguments;

pub(super) const REHEARSAL_NOTICE: &str = "Rehearsal: a model of the client, not 1C";

#[derive(Serialize)]
pub(super) struct Manifest {
    pub(super) title: String,
    pub(super) meta: Heading,
    pub(super) events: Vec<Event>,
}

impl Event {
    pub(super) fn heading(&self) -> String {
        format!("{}. {}", self.index, self.action)
    }

    /// Its arguments' values on one line.
    pub(super) fn summary(&self) -> String {
        let values = self.params.values().map(|value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned)
        });
        values
            .chain(non_empty(self.note.clone()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// What its page says, each under its label.
    pub(super) fn parts(&self) -> Vec<(&'static str, String)> {
        let line = |(name, value): (&String, &serde_json::Value)| {
            format!(
                "{name}: {}",
                value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned)
            )
        };
        // The manifest has the rest.
        let is_telling = |(name, value): &(&String, &serde_json::Value)| {
            *value != ""
                && !name.ends_with("_ms")
                && ![
                    "rehearsal",
                    "snapshot",
                    "client_diagnostics",
                    "search_stats",
                    "results",
                ]
                .contains(&name.as_str())
        };
        let gist = |result: Arguments| {
            result
                .iter()
                .filter(is_telling)
                .map(line)
                .collect::<Vec<_>>()
                .join("\n")
        };
        let parts = [
            ("Failure", self.error.clone().unwrap_or_default()),
            ("Scenario", self.scenario.clone()),
            ("Note", self.note.clone()),
            ("Time", format!("{}, {} ms", self.time, self.duration_ms)),
            (
                "Arguments",
                self.params.iter().map(line).collect::<Vec<_>>().join("\n"),
            ),
            ("Messages", self.messages.join("\n")),
            (
                "No screenshot",
                self.screenshot_error.clone().unwrap_or_default(),
            ),
            (
                "Result",
                serde_json::from_str::<Arguments>(&self.result).map_or(self.result.clone(), gist),
            ),
        ];
        parts
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }

    /// A journal may come from someone else, so only a file of its own folder of frames is read.
    pub(super) fn picture(&self, folder: &Path) -> Option<Vec<u8>> {
        std::fs::read(
            folder
                .join(FRAMES)
                .join(Path::new(self.frame.as_ref()?).file_name()?),
        )
        .ok()
        .filter(|bytes| bytes.starts_with(b"\x89PNG"))
    }
}

impl Manifest {
    pub(super) fn failures(&self) -> usize {
        self.events.iter().filter(|event| event.failed).count()
    }

    pub(super) fn cover(&self) -> Vec<(&'static str, String)> {
        let meta = &self.meta;
        vec![
            (
                "Client",
                if meta.rehearsal {
                    REHEARSAL_NOTICE.to_owned()
                } else {
                    format!("1C:Enterprise {}", meta.platform)
                },
            ),
            (
                "Snapshot",
                meta.snapshot.clone().unwrap_or_else(|| "none".to_owned()),
            ),
            ("Started", meta.started.clone()),
            (
                "Steps",
                if meta.only_failures {
                    "only those that failed are shown".to_owned()
                } else {
                    self.events.len().to_string()
                },
            ),
            ("Failed", self.failures().to_string()),
            ("Made by", format!("onecarta {}", meta.onecarta)),
        ]
    }
}
