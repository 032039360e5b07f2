//! Starting and stopping a recording.

use std::path::PathBuf;

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::evidence::{Event, Files, Keeping, Recorder};
use crate::session::{Action, Session};

/// Record each later step with its screenshot, for a report and a scenario that replays
#[derive(Deserialize, JsonSchema)]
pub struct RecordingStart {
    /// If it holds anything, a new folder inside it is used
    #[serde(default = "usual_folder")]
    pub output_dir: PathBuf,
    #[serde(default)]
    pub title: String,
    /// Has no effect: only the client's own windows are ever taken
    #[serde(default)]
    pub display: String,
    /// Has no effect
    #[serde(default)]
    pub window: bool,
}

fn usual_folder() -> PathBuf {
    "build/recordings/session".into()
}

#[derive(Serialize, JsonSchema)]
pub struct Recording {
    pub active: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_dir: Option<String>,
    #[serde(flatten)]
    pub event: Option<Event>,
    #[serde(flatten)]
    pub files: Option<Files>,
}

const INACTIVE: Recording = Recording { active: false, output_dir: None, event: None, files: None };

impl Action for RecordingStart {
    const NAME: &str = "recording_start";
    const GROUP: &str = "recording";
    const WRITES_FILES: bool = true;
    const IS_STEP: bool = false;
    type Output = Recording;

    fn run(self, session: &mut Session) -> Result<Recording> {
        if session.recorder.is_some() {
            return Err(Failure::new(Code::InvalidArgument, "a recording is running; call recording_stop first"));
        }
        session.turn.caller.check_write(&self.output_dir)?;
        let screen = session.look()?;
        let mut recorder = Recorder::start(&self.output_dir, &self.title, Keeping::Scenario, session)?;
        recorder.begin_at(&screen);
        Ok(Recording { active: true, output_dir: Some(display_path(&session.recorder.insert(recorder).folder)), ..INACTIVE })
    }
}

/// Add a step with a note and a screenshot to the recording
#[derive(Deserialize, JsonSchema)]
pub struct RecordingCapture {
    /// What to call the step
    pub action: String,
    #[serde(default)]
    pub note: String,
}

impl Action for RecordingCapture {
    const NAME: &str = "recording_capture";
    const GROUP: &str = "recording";
    const WRITES_FILES: bool = true;
    const IS_STEP: bool = false;
    type Output = Recording;

    fn run(self, session: &mut Session) -> Result<Recording> {
        session.turn.is_silent = true;
        let event = session.capture(Event { action: self.action, note: self.note, ..Event::default() });
        Ok(Recording { active: event.is_some(), event, ..INACTIVE })
    }
}

/// End the recording, and write its manifest, its HTML and PDF reports and its scenario
#[derive(Deserialize, JsonSchema)]
pub struct RecordingStop {}

impl Action for RecordingStop {
    const NAME: &str = "recording_stop";
    const GROUP: &str = "recording";
    const WRITES_FILES: bool = true;
    const IS_STEP: bool = false;
    type Output = Recording;

    fn run(self, session: &mut Session) -> Result<Recording> {
        session.turn.is_silent = true;
        let output_dir = session.recorder.as_ref().map(|recorder| display_path(&recorder.folder));
        Ok(Recording { output_dir, files: session.recorder.take().map(Recorder::finish).transpose()?, ..INACTIVE })
    }
}
