//! A build's progress on stderr: a bar on a terminal, plain lines in a log.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use onecarta_indexer::{Progress, Stage};

use super::output::say;

/// A shorter build leaves no lines in a log.
const QUIET_TIME: Duration = Duration::from_secs(1);

pub struct ProgressDisplay {
    /// Made by the first stage, so that a snapshot that is up to date shows nothing.
    bar: OnceLock<ProgressBar>,
    started: Instant,
}

impl ProgressDisplay {
    pub fn new() -> ProgressDisplay {
        ProgressDisplay {
            bar: OnceLock::new(),
            started: Instant::now(),
        }
    }
}

pub fn describe_stage(stage: Stage) -> &'static str {
    match stage {
        Stage::Descriptors => "Reading objects",
        Stage::Bodies => "Resolving forms",
        Stage::Writing => "Writing the snapshot",
        Stage::Checking => "Checking",
        Stage::Comparing => "Comparing",
    }
}

impl Progress for ProgressDisplay {
    fn waiting(&self, holder: Option<u32>) {
        let process = match holder {
            Some(id) => format!("Process {id}"),
            None => "Another process".to_owned(),
        };
        say(&format!(
            "{process} is writing to this store; waiting for it to finish."
        ));
    }

    fn start(&self, stage: Stage, steps: usize) {
        let work = describe_stage(stage);
        let bar = self.bar.get_or_init(ProgressBar::no_length);
        if bar.is_hidden() {
            if self.started.elapsed() > QUIET_TIME {
                say(&format!("{work}..."));
            }
            return;
        }
        let template = if steps == 0 {
            "{msg}"
        } else {
            "{msg:20} {bar:40} {pos}/{len}"
        };
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        bar.set_length(steps as u64);
        bar.set_position(0);
        bar.set_message(work);
    }

    fn advance(&self, steps: usize) {
        if let Some(bar) = self.bar.get() {
            bar.inc(steps as u64);
        }
    }
}

impl Drop for ProgressDisplay {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}
