//! Starting a recording. No scenario can, since it is itself being recorded.

use std::path::{Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::reports::write_reports;
use super::{Keeping, Recorder};
use crate::actions::recording::{INACTIVE, Recording};
use crate::journal::{FORMAT, Heading};
use crate::recorder::now;
use crate::session::{Action, Screen, Session};
use crate::step::Step;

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

impl Action for RecordingStart {
    const NAME: &str = "recording_start";
    const GROUP: &str = "recording";
    const WRITES_FILES: bool = true;
    const IS_STEP: bool = false;
    type Output = Recording;

    fn run(self, session: &mut Session) -> Result<Recording> {
        if session.recorder.is_some() {
            return Err(Failure::new(
                Code::InvalidArgument,
                "a recording is running; call recording_stop first",
            ));
        }
        session.turn.caller.check_write(&self.output_dir)?;
        let screen = session.look()?;
        let mut recorder =
            Recorder::start(&self.output_dir, &self.title, Keeping::Scenario, session)?;
        recorder.opening = steps_to_reach(&screen);
        Ok(Recording {
            active: true,
            output_dir: Some(display_path(&session.recorder.insert(recorder).folder)),
            ..INACTIVE
        })
    }
}

/// A replay starts with no window open.
fn steps_to_reach(screen: &Screen) -> Vec<Step> {
    let mut steps = Vec::new();
    if screen.window.home {
        return steps;
    }
    if !screen.window.url.is_empty() {
        steps.push(Step::new(
            "open_navigation_link",
            json!({"navigation_link": screen.window.url}),
        ));
    }
    if !screen.form_name().is_empty() {
        steps.push(Step::new(
            "expect_window",
            json!({"form": screen.form_name()}),
        ));
    }
    steps
}

impl Recorder {
    pub fn start(
        wanted: &Path,
        title: &str,
        keeping: Keeping,
        session: &Session,
    ) -> Result<Recorder> {
        let heading = Heading {
            format: FORMAT,
            title: if title.is_empty() { "Recording" } else { title }.to_owned(),
            onecarta: env!("CARGO_PKG_VERSION").to_owned(),
            started: now(),
            platform: session.platform(),
            rehearsal: session.is_rehearsal(),
            snapshot: session.knowledge.name(),
            language: session.knowledge.language(),
            only_failures: keeping == Keeping::Failures,
        };
        let seed = if keeping == Keeping::Scenario {
            session.settings.seed.as_deref()
        } else {
            None
        };
        Recorder::open(wanted, &heading, keeping, seed, write_reports)
    }
}
