//! Writing each step into the journal as it happens.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use onecarta_query::Result;
use serde::Serialize;

use crate::journal::{Entry, Event, FRAMES, Files, Heading, JOURNAL, SEED, unwritable};
use crate::step::Step;

#[derive(Clone, Copy, PartialEq)]
pub enum Keeping {
    /// Every step, and a scenario that repeats them.
    Scenario,
    Steps,
    Failures,
}

/// What a replay knows of the next step.
#[derive(Default)]
pub struct Remark {
    pub scenario: String,
    pub note: String,
    pub must_fail: bool,
}

/// Dropping it writes the reports too.
pub struct Recorder {
    pub folder: PathBuf,
    pub(crate) keeping: Keeping,
    /// `None` once the reports are written.
    journal: Option<File>,
    count: usize,
    pub remark: Option<Remark>,
    pub secrets: Vec<String>,
    /// Steps that go before the next one's.
    pub(crate) opening: Vec<Step>,
    /// The first failure to write, which the end reports: it must not make an action that was done
    /// look failed.
    fault: Option<std::io::Error>,
    /// It is passed in, since the reports need the list of actions, and the actions need a
    /// recorder.
    write_reports: fn(&Path) -> Result<Files>,
}

pub(crate) fn now() -> String {
    let now = time::OffsetDateTime::now_utc();
    format!(
        "{}T{:02}:{:02}:{:02}Z",
        now.date(),
        now.hour(),
        now.minute(),
        now.second()
    )
}

fn append(journal: &mut File, line: &impl Serialize) -> std::io::Result<()> {
    journal
        .write_all(format!("{}\n", serde_json::to_string(line)?).as_bytes())
        .and_then(|()| journal.sync_data())
}

/// Nothing that is there is ever deleted or replaced.
fn claim(wanted: &Path) -> std::io::Result<(PathBuf, File)> {
    let inner_folders = (2..).map(|number| wanted.join(number.to_string()));
    for folder in std::iter::once(wanted.to_owned()).chain(inner_folders) {
        if folder != wanted && folder.symlink_metadata().is_ok() {
            continue;
        }
        std::fs::create_dir_all(&folder)?;
        if folder.read_dir()?.next().is_some() {
            continue;
        }
        match File::create_new(folder.join(JOURNAL)) {
            Ok(journal) => {
                std::fs::create_dir(folder.join(FRAMES))?;
                return Ok((folder, journal));
            }
            // Another recording has just taken this folder.
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Err(std::io::ErrorKind::StorageFull.into())
}

impl Recorder {
    /// `seed` is the file of a rehearsal's data, which the recording is to keep a copy of.
    pub(crate) fn open(
        wanted: &Path,
        heading: &Heading,
        keeping: Keeping,
        seed: Option<&Path>,
        write_reports: fn(&Path) -> Result<Files>,
    ) -> Result<Recorder> {
        let failed = |error| unwritable(wanted, error);
        let (folder, mut journal) =
            claim(&std::path::absolute(wanted).map_err(failed)?).map_err(failed)?;
        if let Some(seed) = seed {
            std::fs::copy(seed, folder.join(SEED)).map_err(failed)?;
        }
        append(&mut journal, heading).map_err(failed)?;
        Ok(Recorder {
            folder,
            keeping,
            journal: Some(journal),
            count: 0,
            remark: None,
            secrets: Vec::new(),
            opening: Vec::new(),
            fault: None,
            write_reports,
        })
    }

    pub(crate) fn write(&mut self, mut entry: Entry, picture: Result<Vec<u8>>) -> Event {
        self.count += 1;
        let plain: String = entry
            .event
            .action
            .chars()
            .filter(|letter| letter.is_ascii_alphanumeric() || *letter == '_')
            .take(60)
            .collect();
        let frame = format!("{FRAMES}/{:03}_{plain}.png", self.count);
        let stored = picture
            .map_err(|failure| failure.message)
            .and_then(|bytes| {
                std::fs::write(self.folder.join(&frame), bytes).map_err(|error| error.to_string())
            });
        entry.event = Event {
            index: self.count,
            time: now(),
            frame: stored.is_ok().then_some(frame),
            screenshot_error: stored.err(),
            ..entry.event
        };
        entry.steps.splice(..0, std::mem::take(&mut self.opening));
        if let Some(journal) = &mut self.journal
            && let Err(error) = append(journal, &entry)
        {
            self.fault.get_or_insert(error);
        }
        entry.event
    }

    pub fn finish(mut self) -> Result<Files> {
        self.journal = None;
        let files = (self.write_reports)(&self.folder);
        match self.fault.take() {
            Some(error) => Err(unwritable(&self.folder, error)),
            None => files,
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // There is nobody to tell, and the journal stays.
        if self.journal.take().is_some() {
            let _ = (self.write_reports)(&self.folder);
        }
    }
}
