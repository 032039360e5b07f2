//! The UI sessions, by account and id.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use onecarta_driver::bridge::Line;
use onecarta_driver::session::{Caller, Knowledge, Session, Settings};
use onecarta_driver::tree::Shelf;
use onecarta_query::{Code, Failure, Result};
use sha2::{Digest, Sha256};

use super::groups::Client;
use super::lock;
use super::options::Serve;
use super::tool::Call;
use super::tools::SessionFacts;

/// Each may hold one thread for as long as its client hangs.
pub const MAX_SESSIONS: usize = 32;
const MAX_ID_LETTERS: usize = 100;

type Key = (String, String);

pub struct Sessions {
    pub settings: Settings,
    all: Mutex<HashMap<Key, Arc<UiSession>>>,
    queues: Mutex<HashMap<Key, Weak<tokio::sync::Mutex<()>>>>,
}

pub struct UiSession {
    pub facts: SessionFacts,
    pub session: Mutex<Session>,
    /// `None` for a rehearsal in this process.
    pub line: Option<Arc<Line>>,
    pub last_used: Mutex<Instant>,
    pub is_stopped: AtomicBool,
}

/// On stdio a client has one session unless it names another. Over HTTP many clients may share an account.
pub fn session_id(given: Option<&str>, client: &Client) -> Result<String> {
    let wrong = |message: &str| Err(Failure::new(Code::InvalidArgument, format!("argument `session_id`: {message}")));
    match given.map(str::trim).filter(|id| !id.is_empty()) {
        Some(id) if id.chars().count() > MAX_ID_LETTERS || id.contains(char::is_control) => {
            wrong("give up to 100 letters on one line")
        }
        Some(id) => Ok(id.to_owned()),
        None if client.scope == "process" => {
            Ok(std::env::var("ONEC_MCP_DEFAULT_SESSION").unwrap_or_else(|_| format!("default-{}", std::process::id())))
        }
        None => wrong("over HTTP it is required; start_session gives one"),
    }
}

/// A name for a folder that is safe whatever the text.
pub fn folder_name(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

fn variable(name: &str) -> Result<Option<u64>> {
    let wrong = |_| Failure::new(Code::InvalidArgument, format!("{name} must be a whole number; correct it or unset it"));
    std::env::var(name).ok().filter(|text| !text.trim().is_empty()).map(|text| text.trim().parse().map_err(wrong)).transpose()
}

impl Sessions {
    pub fn new(options: &Serve) -> Result<Sessions> {
        let usual = Settings::default();
        let settings = Settings {
            is_read_only: options.read_only,
            timeout: variable("ONEC_MCP_REQUEST_TIMEOUT")?
                .map_or(usual.timeout, |seconds| Duration::from_secs(seconds.clamp(1, 86_400))),
            is_compact: !std::env::var("ONEC_MCP_RESULT_VERBOSITY").is_ok_and(|word| ["full", "verbose"].contains(&word.trim())),
            most_tree_tokens: variable("ONEC_MCP_UI_TREE_RESOURCE_AUTO_THRESHOLD_TOKENS")?
                .map_or(usual.most_tree_tokens, |tokens| tokens as usize),
            ..usual
        };
        Ok(Sessions { settings, all: Mutex::default(), queues: Mutex::default() })
    }

    /// It is fair, and outlasts the session's start and stop for as long as calls wait in it.
    pub fn queue(&self, account: &str, id: &str) -> Arc<tokio::sync::Mutex<()>> {
        let mut queues = lock(&self.queues);
        queues.retain(|_, queue| queue.strong_count() > 0);
        let known = queues.entry((account.to_owned(), id.to_owned())).or_default();
        let queue = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&queue);
        queue
    }

    pub fn check_free(&self, account: &str, id: &str) -> Result<()> {
        self.stop_idle();
        let all = lock(&self.all);
        if all.contains_key(&(account.to_owned(), id.to_owned())) {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("the session {id} is running; use it, stop it, or give another session_id"),
            ));
        }
        if all.len() >= MAX_SESSIONS {
            return Err(Failure::new(Code::Refused, format!("the server has {MAX_SESSIONS} sessions already; stop one")));
        }
        Ok(())
    }

    pub fn add(&self, account: &str, session: UiSession) -> Arc<UiSession> {
        let session = Arc::new(session);
        lock(&self.all).insert((account.to_owned(), session.facts.session_id.clone()), session.clone());
        session
    }

    pub fn find(&self, account: &str, id: &str) -> Option<Arc<UiSession>> {
        self.stop_idle();
        lock(&self.all).get(&(account.to_owned(), id.to_owned())).cloned()
    }

    pub fn of(&self, account: &str) -> Vec<Arc<UiSession>> {
        self.stop_idle();
        let mut own: Vec<_> =
            lock(&self.all).iter().filter(|((owner, _), _)| owner == account).map(|(_, session)| session.clone()).collect();
        own.sort_by(|left, right| left.facts.session_id.cmp(&right.facts.session_id));
        own
    }

    pub fn stop(&self, account: &str, id: &str) -> Option<Arc<UiSession>> {
        let removed = lock(&self.all).remove(&(account.to_owned(), id.to_owned()));
        removed.inspect(|session| session.stop())
    }

    fn stop_those(&self, is_over: impl Fn(&UiSession) -> bool) {
        let removed: Vec<_> = lock(&self.all).extract_if(|_, session| is_over(session)).collect();
        removed.into_iter().for_each(|(_, session)| session.stop());
    }

    pub fn stop_idle(&self) {
        self.stop_those(|one| {
            let longest = Duration::from_secs(one.facts.idle_timeout_seconds);
            !longest.is_zero() && lock(&one.last_used).elapsed() > longest && !one.is_in_call()
        });
    }

    pub fn stop_all(&self) {
        self.stop_those(|_| true);
    }
}

impl UiSession {
    pub fn is_rehearsal(&self) -> bool {
        self.line.as_ref().is_none_or(|line| line.peer().is_some_and(|peer| peer.platform == onecarta_driver::seam::REHEARSAL))
    }

    pub fn is_in_call(&self) -> bool {
        matches!(self.session.try_lock(), Err(std::sync::TryLockError::WouldBlock))
    }

    /// Does not wait for a call that is under way, but ends it.
    fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        if !self.line.as_ref().is_some_and(|line| line.is_busy()) {
            self.session.try_lock().iter_mut().for_each(|session| session.detach());
        }
        self.line.iter().for_each(|line| line.close());
    }
}

impl Call {
    pub fn ui_session(&self) -> Result<Arc<UiSession>> {
        let (id, sessions) = (session_id(self.session_id.as_deref(), &self.client)?, &self.server.ui);
        sessions.find(&self.client.account, &id).ok_or_else(|| {
            let others = sessions.of(&self.client.account).iter().map(|one| one.facts.session_id.clone()).collect();
            let message =
                format!("there is no UI session {id}; call start_session, with base_url \"rehearsal:\" to work without 1C");
            Failure::new(Code::Unavailable, message).suggesting(others)
        })
    }

    pub fn shelf(&self, session_id: &str) -> Shelf {
        let folder = self.server.library.store.folder().join("ui-trees").join(folder_name(&self.client.account));
        Shelf { folder, session_id: session_id.to_owned() }
    }

    /// A session's own copy, which stays whole while the store moves on.
    pub fn own_snapshot(&self, name: Option<&str>) -> Result<onecarta_indexer::store::Snapshot> {
        self.server.library.read(name, &self.work, |snapshot| Ok(snapshot.opener()()?))
    }
}

/// A call, as the driver sees it.
pub struct UiCall(pub Call, pub Arc<UiSession>);

impl Caller for UiCall {
    fn is_cancelled(&self) -> bool {
        onecarta_indexer::Progress::is_cancelled(&*self.0.work) || self.1.is_stopped.load(Ordering::Relaxed)
    }

    fn waiting(&self, what: &str) {
        self.0.work.begin(what, 0);
    }

    fn check_write(&self, file: &std::path::Path) -> Result<()> {
        self.0.server.library.folders.check_write(file)
    }

    fn knowledge(&self, name: &str) -> Result<Knowledge> {
        self.0.own_snapshot(Some(name)).map(Knowledge::of)
    }
}
