//! Adding to a recording, and stopping it.

use onecarta_indexer::display_path;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::journal::{Event, Files};
use crate::recorder::Recorder;
use crate::session::{Action, Session};

#[doc(hidden)]
pub use crate::released::RecordingStart;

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

pub(crate) const INACTIVE: Recording = Recording {
    active: false,
    output_dir: None,
    event: None,
    files: None,
};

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
        let event = session.capture(Event {
            action: self.action,
            note: self.note,
            ..Event::default()
        });
        Ok(Recording {
            active: event.is_some(),
            event,
            ..INACTIVE
        })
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
        let output_dir = session
            .recorder
            .as_ref()
            .map(|recorder| display_path(&recorder.folder));
        Ok(Recording {
            output_dir,
            files: session.recorder.take().map(Recorder::finish).transpose()?,
            ..INACTIVE
        })
    }
}
