//! Writing each step down as it happens.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use onecarta_indexer::resolve::MetadataExt;
use onecarta_query::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::masking::{change_texts, is_secret, scrub, secrets_in};
use super::{Entry, Event, FORMAT, FRAMES, Files, Heading, JOURNAL, SEED, unwritable, write_reports};
use crate::scenario::{self, Arguments, Step};
use crate::session::{Action, Caller, Performed, Screen, Session, is_answering};

const RESULT_LETTERS: usize = 3000;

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
    keeping: Keeping,
    /// `None` once the reports are written.
    journal: Option<File>,
    count: usize,
    pub remark: Option<Remark>,
    pub secrets: Vec<String>,
    /// Steps that go before the next one's.
    opening: Vec<Step>,
    /// The first failure to write, which the end reports: it must not make an action that was done look failed.
    fault: Option<std::io::Error>,
}

fn now() -> String {
    let now = time::OffsetDateTime::now_utc();
    format!("{}T{:02}:{:02}:{:02}Z", now.date(), now.hour(), now.minute(), now.second())
}

fn append(journal: &mut File, line: &impl Serialize) -> std::io::Result<()> {
    journal.write_all(format!("{}\n", serde_json::to_string(line)?).as_bytes()).and_then(|()| journal.sync_data())
}

/// Nothing that is there is ever deleted or replaced.
fn claim(wanted: &Path) -> std::io::Result<(PathBuf, File)> {
    for folder in std::iter::once(wanted.to_owned()).chain((2..).map(|number| wanted.join(number.to_string()))) {
        if folder != wanted && folder.symlink_metadata().is_ok() {
            continue;
        }
        std::fs::create_dir_all(&folder)?;
        match folder.read_dir()?.next().is_none().then(|| File::create_new(folder.join(JOURNAL))) {
            Some(Err(error)) if error.kind() != std::io::ErrorKind::AlreadyExists => return Err(error),
            Some(Ok(journal)) => return std::fs::create_dir(folder.join(FRAMES)).map(|()| (folder, journal)),
            _ => {}
        }
    }
    Err(std::io::ErrorKind::StorageFull.into())
}

impl Recorder {
    pub fn start(wanted: &Path, title: &str, keeping: Keeping, session: &Session) -> Result<Recorder> {
        let heading = Heading {
            format: FORMAT,
            title: if title.is_empty() { "Recording" } else { title }.to_owned(),
            onecarta: env!("CARGO_PKG_VERSION").to_owned(),
            started: now(),
            platform: session.platform(),
            rehearsal: session.is_rehearsal(),
            snapshot: session.knowledge.name(),
            only_failures: keeping == Keeping::Failures,
        };
        let claimed = std::path::absolute(wanted).and_then(|wanted| claim(&wanted));
        let (folder, mut journal) = claimed.map_err(|error| unwritable(wanted, error))?;
        for seed in session.settings.seed.iter().filter(|_| keeping == Keeping::Scenario) {
            std::fs::copy(seed, folder.join(SEED)).map_err(|error| unwritable(wanted, error))?;
        }
        append(&mut journal, &heading).map_err(|error| unwritable(wanted, error))?;
        Ok(Recorder {
            folder,
            keeping,
            journal: Some(journal),
            count: 0,
            remark: None,
            secrets: Vec::new(),
            opening: Vec::new(),
            fault: None,
        })
    }

    /// A replay starts with no window open.
    pub(crate) fn begin_at(&mut self, screen: &Screen) {
        let step = |tool: &str, key: &str, text: &str| {
            Some(Step::new(tool, json!({key: text}))).filter(|_| !text.is_empty() && !screen.window.home)
        };
        self.opening = [
            step("open_navigation_link", "navigation_link", &screen.window.url),
            step("expect_window", "form", screen.form_name()),
        ]
        .into_iter()
        .flatten()
        .collect();
    }

    fn write(&mut self, mut entry: Entry, picture: Result<Vec<u8>>) -> Event {
        self.count += 1;
        let plain: String =
            entry.event.action.chars().filter(|letter| letter.is_ascii_alphanumeric() || *letter == '_').take(60).collect();
        let frame = format!("{FRAMES}/{:03}_{plain}.png", self.count);
        let stored = picture
            .map_err(|failure| failure.message)
            .and_then(|bytes| std::fs::write(self.folder.join(&frame), bytes).map_err(|error| error.to_string()));
        entry.event = Event {
            index: self.count,
            time: now(),
            frame: stored.is_ok().then_some(frame),
            screenshot_error: stored.err(),
            ..entry.event
        };
        entry.steps.splice(..0, std::mem::take(&mut self.opening));
        self.fault = self.fault.take().or(self.journal.as_mut().and_then(|journal| append(journal, &entry).err()));
        entry.event
    }

    pub fn finish(mut self) -> Result<Files> {
        self.journal = None;
        let files = write_reports(&self.folder);
        self.fault.take().map_or(files, |error| Err(unwritable(&self.folder, error)))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // There is nobody to tell, and the journal stays.
        let _ = self.journal.take().map(|_| write_reports(&self.folder));
    }
}

/// Answer42 takes JSON inside a text.
fn unwrapped(given: &Arguments) -> Arguments {
    let inner = |key: &str, value: &Value| {
        let text = value.as_str().filter(|_| ["values", "filters", "orders", "paths"].contains(&key))?;
        serde_json::from_str::<Value>(text).ok().filter(|inner| inner.is_object() || inner.is_array())
    };
    given.iter().map(|(key, value)| (key.clone(), inner(key, value).unwrap_or_else(|| value.clone()))).collect()
}

impl Session {
    /// Adds a step of the user's own. `None` if nothing is being recorded.
    pub(crate) fn capture(&mut self, event: Event) -> Option<Event> {
        let picture = self.recorder.is_some().then(|| crate::actions::screenshot::frame(self));
        self.recorder
            .as_mut()
            .zip(picture)
            .map(|(recorder, picture)| recorder.write(Entry { event, ..Entry::default() }, picture))
    }

    /// Like `perform`; `given` is what `action` was made from.
    pub fn perform_recorded<A: Action>(
        &mut self,
        action: A,
        given: &Arguments,
        validates: bool,
        caller: Arc<dyn Caller>,
    ) -> Result<Performed<A::Output>> {
        let (started, heard) = (Instant::now(), if A::ACTS { 0 } else { self.memory.messages.len() });
        let performed = self.perform(action, validates, caller);
        let Some(recorder) = self.recorder.as_mut().filter(|_| A::IS_STEP) else { return performed };
        let (mut params, trail) = (unwrapped(given), std::mem::take(&mut self.memory.trail));
        params.extend((!validates).then(|| ("validate".to_owned(), false.into())));
        let is_mistyped = performed.as_ref().is_err_and(|failure| failure.suggestions.iter().any(|name| is_secret(name)));
        let has_acted = self.memory.has_acted;
        for secret in secrets_in(&params, trail.has_password || is_mistyped).into_iter().chain(trail.secrets.iter().cloned()) {
            recorder.secrets.extend((!secret.is_empty() && !recorder.secrets.contains(&secret)).then_some(secret));
        }
        let (secrets, remark, outcome) =
            (&recorder.secrets, recorder.remark.take(), performed.as_ref().map(|result| json!(result)));
        let messages: Vec<_> = self.memory.messages.iter().skip(heard).map(|text| scrub(text, secrets)).collect();
        let error = match &remark {
            Some(remark) => scenario::fault(&params, outcome.as_ref().map_err(|failure| *failure), remark.must_fail, has_acted),
            // A look that finds nothing has still done its work.
            None => scenario::fault(&params, outcome.as_ref().map_err(|failure| *failure), false, has_acted)
                .filter(|_| A::ACTS || outcome.is_err() || A::NAME.starts_with("wait_")),
        };
        if error.is_none() && recorder.keeping == Keeping::Failures {
            return performed;
        }
        let mut entry = Entry::default();
        // A call that failed halfway has left its mark, on which later steps may rely.
        if recorder.keeping == Keeping::Scenario
            && outcome.as_ref().err().is_none_or(|failure| has_acted && is_answering(failure))
        {
            entry.steps = scenario::steps_for((A::NAME, A::ACTS), &params, outcome.as_ref().ok(), (&trail, &messages), secrets);
            let identify = |name: &String| Some((name.clone(), self.knowledge.snapshot()?.node(name)?.uuid?));
            entry.fields = trail
                .elements
                .iter()
                .filter(|_| !entry.steps.is_empty())
                .filter_map(|(.., binding)| identify(binding.as_ref()?))
                .collect();
        }
        let (mut shown, Remark { scenario, note, .. }) =
            (json!([params, outcome.unwrap_or_default()]), remark.unwrap_or_default());
        change_texts(&mut shown, &|text| Some(scrub(text, secrets)).filter(|scrubbed| scrubbed != text));
        entry.event = Event {
            duration_ms: started.elapsed().as_millis() as u64,
            scenario,
            action: A::NAME.to_owned(),
            params: shown[0].as_object().cloned().unwrap_or_default(),
            result: if shown[1].is_null() { String::new() } else { shown[1].to_string().chars().take(RESULT_LETTERS).collect() },
            failed: error.is_some(),
            error: error.map(|error| scrub(&error, secrets)),
            messages,
            note,
            ..Event::default()
        };
        let picture = crate::actions::screenshot::frame(self);
        self.recorder.as_mut().map(|recorder| recorder.write(entry, picture));
        performed
    }
}
