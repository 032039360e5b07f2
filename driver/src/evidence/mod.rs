//! Evidence of a session: a journal that is written as it goes, and the reports that are made from that alone.

mod html;
pub(crate) mod masking;
mod pdf;
mod recorder;

use std::path::Path;

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::recorder::{Keeping, Recorder, Remark};
use crate::scenario::{Arguments, Scenario, Step};

const FORMAT: u32 = 1;
const JOURNAL: &str = "journal.jsonl";
const SEED: &str = "seed.json";
const FRAMES: &str = "frames";
const REHEARSAL_NOTICE: &str = "Rehearsal: a model of the client, not 1C";

/// The journal's first line.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Heading {
    format: u32,
    title: String,
    onecarta: String,
    started: String,
    platform: String,
    rehearsal: bool,
    snapshot: Option<String>,
    /// Steps that passed are left out.
    only_failures: bool,
}

#[serde_with::apply(
    String => #[serde(skip_serializing_if = "String::is_empty")],
    Option => #[serde(skip_serializing_if = "Option::is_none")],
    Vec => #[serde(skip_serializing_if = "Vec::is_empty")],
)]
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Event {
    /// From 1.
    pub index: usize,
    /// In UTC.
    pub time: String,
    pub duration_ms: u64,
    /// The scenario that it is a step of.
    pub scenario: String,
    pub action: String,
    pub params: Arguments,
    /// As JSON, cut if it is long.
    pub result: String,
    pub failed: bool,
    pub error: Option<String>,
    pub messages: Vec<String>,
    pub note: String,
    /// Relative to the recording's folder.
    pub frame: Option<String>,
    pub screenshot_error: Option<String>,
}

/// A later line of the journal.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    event: Event,
    /// What it adds to the scenario.
    steps: Vec<Step>,
    fields: Vec<(String, uuid::Uuid)>,
}

#[derive(Serialize)]
struct Manifest {
    title: String,
    meta: Heading,
    events: Vec<Event>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Files {
    pub events: usize,
    pub failures: usize,
    pub manifest: String,
    pub html: String,
    pub pdf: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
}

impl Event {
    fn heading(&self) -> String {
        format!("{}. {}", self.index, self.action)
    }

    /// Its arguments' values on one line.
    fn summary(&self) -> String {
        let values = self.params.values().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        values.chain(Some(self.note.clone()).filter(|note| !note.is_empty())).collect::<Vec<_>>().join(", ")
    }

    /// What its page says, each under its label.
    fn parts(&self) -> Vec<(&'static str, String)> {
        let line = |(name, value): (&String, &serde_json::Value)| {
            format!("{name}: {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        };
        // The manifest has the rest.
        let is_telling = |(name, value): &(&String, &serde_json::Value)| {
            *value != ""
                && !name.ends_with("_ms")
                && !["rehearsal", "snapshot", "client_diagnostics", "search_stats", "results"].contains(&name.as_str())
        };
        let gist = |result: Arguments| result.iter().filter(is_telling).map(line).collect::<Vec<_>>().join("\n");
        let parts = [
            ("Failure", self.error.clone().unwrap_or_default()),
            ("Scenario", self.scenario.clone()),
            ("Note", self.note.clone()),
            ("Time", format!("{}, {} ms", self.time, self.duration_ms)),
            ("Arguments", self.params.iter().map(line).collect::<Vec<_>>().join("\n")),
            ("Messages", self.messages.join("\n")),
            ("No screenshot", self.screenshot_error.clone().unwrap_or_default()),
            ("Result", serde_json::from_str::<Arguments>(&self.result).map_or(self.result.clone(), gist)),
        ];
        parts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
    }

    /// A journal may come from someone else, so only a file of its own folder of frames is read.
    fn picture(&self, folder: &Path) -> Option<Vec<u8>> {
        std::fs::read(folder.join(FRAMES).join(Path::new(self.frame.as_ref()?).file_name()?))
            .ok()
            .filter(|bytes| bytes.starts_with(b"\x89PNG"))
    }
}

impl Manifest {
    fn failures(&self) -> usize {
        self.events.iter().filter(|event| event.failed).count()
    }

    fn cover(&self) -> Vec<(&'static str, String)> {
        let meta = &self.meta;
        vec![
            ("Client", if meta.rehearsal { REHEARSAL_NOTICE.to_owned() } else { format!("1C:Enterprise {}", meta.platform) }),
            ("Snapshot", meta.snapshot.clone().unwrap_or_else(|| "none".to_owned())),
            ("Started", meta.started.clone()),
            (
                "Steps",
                if meta.only_failures { "only those that failed are shown".to_owned() } else { self.events.len().to_string() },
            ),
            ("Failed", self.failures().to_string()),
            ("Made by", format!("onecarta {}", meta.onecarta)),
        ]
    }
}

fn unwritable(folder: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::new(
        Code::Store,
        format!("cannot write the recording in {}: {error}; check the folder, and the free space", folder.display()),
    )
}

/// From a recording's journal, also one that a crash has cut short. A scenario that is there already is kept.
pub fn write_reports(folder: &Path) -> Result<Files> {
    let wrong =
        |cause: &str| Failure::new(Code::InvalidArgument, format!("cannot read {}: {cause}", folder.join(JOURNAL).display()));
    let bytes = std::fs::read(folder.join(JOURNAL)).map_err(|error| wrong(&format!("{error}; give a recording's folder")))?;
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    let meta: Heading =
        lines.next().and_then(|line| serde_json::from_slice(line).ok()).ok_or_else(|| wrong("it has no heading"))?;
    if meta.format > FORMAT {
        return Err(wrong("a later release wrote it; update onecarta"));
    }
    let (mut scenario, mut events) = (
        Scenario { title: meta.title.clone(), seed: folder.join(SEED).exists().then(|| SEED.into()), ..Scenario::default() },
        Vec::new(),
    );
    for (number, line) in (2..).zip(lines) {
        let entry: Entry = serde_json::from_slice(line)
            .map_err(|error| wrong(&format!("line {number} is damaged ({error}); delete that line")))?;
        scenario.steps.extend(entry.steps);
        scenario.fields.extend(entry.fields);
        events.push(entry.event);
    }
    let manifest = Manifest { title: meta.title.clone(), meta, events };
    let write = |name: &str, content: &[u8]| {
        std::fs::write(folder.join(name), content)
            .map(|()| display_path(&folder.join(name)))
            .map_err(|error| unwritable(folder, error))
    };
    let kept = Some(folder.join("scenario.yaml")).filter(|file| file.exists()).map(|file| Ok(display_path(&file)));
    Ok(Files {
        events: manifest.events.len(),
        failures: manifest.failures(),
        scenario: kept
            .or_else(|| (!scenario.steps.is_empty()).then(|| write("scenario.yaml", scenario.to_yaml().as_bytes())))
            .transpose()?,
        manifest: write("manifest.json", &serde_json::to_vec_pretty(&manifest).map_err(|error| unwritable(folder, error))?)?,
        html: write("recording.html", html::render(&manifest, folder).map_err(|error| unwritable(folder, error))?.as_bytes())?,
        pdf: write("recording.pdf", &pdf::render(&manifest, folder).map_err(|error| unwritable(folder, error))?)?,
    })
}
