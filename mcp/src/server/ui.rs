//! The UI sessions, by account and id.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use onecarta_driver::bridge::Line;
use onecarta_driver::credentials::Credentials;
use onecarta_driver::launch::{Access, Launcher, Running, digest, number_in};
use onecarta_driver::session::{Caller, Knowledge, Session, Settings};
use onecarta_driver::tree::Shelf;
use onecarta_query::memory::Notebook;
use onecarta_query::{Code, Failure, Result};

use super::groups::Client;
use super::lock;
use super::options::Serve;
use super::tool::Call;
use super::tools::SessionFacts;
use super::work::Work;

/// Each may hold one thread for as long as its client hangs.
pub const MAX_SESSIONS: usize = 32;
const MAX_ID_LETTERS: usize = 100;

type Key = (String, String);

pub struct Sessions {
    pub settings: Settings,
    pub launcher: Launcher,
    /// `None` if the operator has turned the store off.
    credentials_file: Option<PathBuf>,
    _scope: Option<std::fs::File>,
    register: Arc<Register>,
    queues: Mutex<HashMap<Key, Weak<tokio::sync::Mutex<()>>>>,
}

#[derive(Default)]
struct Register {
    state: Mutex<State>,
    released: Condvar,
}

#[derive(Default)]
struct State {
    running: HashMap<Key, Arc<UiSession>>,
    /// Those that are starting or stopping.
    changing: HashMap<Key, Arc<Work>>,
    is_closed: bool,
}

/// An id whose processes are in someone's hands. The server does not end before it is dropped.
pub struct Claim(Arc<Register>, Key);

pub struct UiSession {
    pub facts: Mutex<SessionFacts>,
    pub session: Mutex<Session>,
    /// `None` for a rehearsal in this process.
    pub line: Option<Arc<Line>>,
    /// What the server has started for it.
    pub processes: Mutex<Option<Running>>,
    pub access: Option<Access>,
    pub last_used: Mutex<Instant>,
    is_stopped: AtomicBool,
}

fn key(account: &str, id: &str) -> Key {
    (account.to_owned(), id.to_owned())
}

impl Sessions {
    pub fn new(options: &Serve, notebook: Option<Notebook>) -> Result<Sessions> {
        let usual = Settings::default();
        let settings = Settings {
            is_read_only: options.read_only,
            timeout: number_in("REQUEST_TIMEOUT")?.map_or(usual.timeout, |seconds| Duration::from_secs(seconds.clamp(1, 86_400))),
            is_compact: !std::env::var("ONEC_MCP_RESULT_VERBOSITY").is_ok_and(|word| ["full", "verbose"].contains(&word.trim())),
            most_tree_tokens: number_in("UI_TREE_RESOURCE_AUTO_THRESHOLD_TOKENS")?
                .map_or(usual.most_tree_tokens, |tokens| tokens as usize),
            notebook,
            ..usual
        };
        let launcher =
            Launcher::from_environment(options.session_scope.clone().or_else(|| std::env::var("ONEC_MCP_SESSION_SCOPE").ok()))?;
        Ok(Sessions {
            settings,
            _scope: launcher.claim_scope()?,
            launcher,
            credentials_file: (!options.disable_credential_store).then(Credentials::usual_file),
            register: Arc::default(),
            queues: Mutex::default(),
        })
    }

    /// On stdio a client has one session unless it names another. Over HTTP many clients may share an account.
    pub fn id(&self, given: Option<&str>, client: &Client) -> Result<String> {
        let wrong = |message: &str| Err(Failure::new(Code::InvalidArgument, format!("argument `session_id`: {message}")));
        // Under a scope it must be the same after a restart.
        let usual = || format!("default-{}", self.launcher.scope.clone().unwrap_or_else(|| std::process::id().to_string()));
        match given.map(str::trim).filter(|id| !id.is_empty()) {
            Some(id) if id.chars().count() > MAX_ID_LETTERS || id.contains(char::is_control) => {
                wrong("give up to 100 letters on one line")
            }
            Some(id) => Ok(id.to_owned()),
            None if client.is_local() => Ok(std::env::var("ONEC_MCP_DEFAULT_SESSION").unwrap_or_else(|_| usual())),
            None => wrong("over HTTP it is required; start_session gives one"),
        }
    }

    pub fn credentials(&self, account: &str) -> Option<Credentials> {
        self.credentials_file.clone().map(|file| Credentials { file, account: account.to_owned() })
    }

    /// It is fair, and outlasts the session's start and stop for as long as calls wait in it.
    pub fn queue(&self, account: &str, id: &str) -> Arc<tokio::sync::Mutex<()>> {
        let mut queues = lock(&self.queues);
        queues.retain(|_, queue| queue.strong_count() > 0);
        let known = queues.entry(key(account, id)).or_default();
        let queue = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&queue);
        queue
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.register.state)
    }

    /// For a start. Stopping the session, or the server, cancels `work`.
    pub fn claim(&self, account: &str, id: &str, work: &Arc<Work>) -> Result<Claim> {
        let (mut state, key) = (self.state(), key(account, id));
        if state.is_closed {
            return Err(onecarta_indexer::Error::Cancelled.into());
        }
        if state.running.contains_key(&key) || state.changing.contains_key(&key) {
            let message = format!("the session {id} is running; use it, stop it, or give another session_id");
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        if state.running.len() + state.changing.len() >= MAX_SESSIONS {
            return Err(Failure::new(Code::Refused, format!("the server has {MAX_SESSIONS} sessions already; stop one")));
        }
        state.changing.insert(key.clone(), work.clone());
        Ok(Claim(self.register.clone(), key))
    }

    /// For other work with the platform's programs.
    pub fn claim_errand(&self, work: &Arc<Work>) -> Result<Claim> {
        self.claim("", &uuid::Uuid::new_v4().to_string(), work)
    }

    pub fn find(&self, account: &str, id: &str) -> Option<Arc<UiSession>> {
        self.state().running.get(&key(account, id)).cloned()
    }

    pub fn is_changing(&self, account: &str, id: &str) -> bool {
        self.state().changing.contains_key(&key(account, id))
    }

    /// By id.
    pub fn of(&self, account: &str) -> Vec<(String, Arc<UiSession>)> {
        let mut own: Vec<_> = self
            .state()
            .running
            .iter()
            .filter(|((owner, _), _)| owner == account)
            .map(|((_, id), one)| (id.clone(), one.clone()))
            .collect();
        own.sort_by(|left, right| left.0.cmp(&right.0));
        own
    }

    /// Cancels the starts among those that are `meant`, and waits for them. Then ends those that run, side by side.
    fn end(&self, is_meant: impl Fn(&Key, Option<&UiSession>) -> bool, keeps_clients: bool) {
        let state = self.state();
        state.changing.iter().filter(|(key, _)| is_meant(key, None)).for_each(|(_, work)| work.cancel());
        let waited = self.register.released.wait_while(state, |state| state.changing.keys().any(|key| is_meant(key, None)));
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let ending: Vec<_> = state.running.extract_if(|key, session| is_meant(key, Some(session))).collect();
        state.changing.extend(ending.iter().map(|(key, _)| (key.clone(), Arc::default())));
        drop(state);
        std::thread::scope(|scope| {
            for (key, session) in ending {
                let claim = Claim(self.register.clone(), key);
                scope.spawn(move || (session.stop(keeps_clients), drop(claim)));
            }
        });
    }

    pub fn stop(&self, account: &str, id: &str) {
        self.end(|(owner, own), _| owner == account && own == id, false);
    }

    pub fn stop_idle(&self) {
        self.end(|_, session| session.is_some_and(UiSession::is_idle), false);
    }

    /// Clears away what ended servers have left.
    pub fn sweep(&self) {
        self.claim_errand(&Arc::default()).into_iter().for_each(|_claim| drop(self.launcher.sweep()));
    }

    /// For the server's end. Under a scope, the clients stay for the next one.
    pub fn close(&self) {
        self.state().is_closed = true;
        self.end(|_, _| true, true);
    }
}

impl Claim {
    pub fn fill(self, session: UiSession) -> Arc<UiSession> {
        let session = Arc::new(session);
        lock(&self.0.state).running.insert(self.1.clone(), session.clone());
        session
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&self.0.state).changing.remove(&self.1);
        self.0.released.notify_all();
    }
}

impl UiSession {
    pub fn new(facts: SessionFacts, session: Session, line: Option<Arc<Line>>, launched: Option<(Running, Access)>) -> UiSession {
        let (processes, access) = launched.unzip();
        UiSession {
            facts: facts.into(),
            session: session.into(),
            line,
            processes: processes.into(),
            access,
            last_used: Instant::now().into(),
            is_stopped: false.into(),
        }
    }

    pub fn is_rehearsal(&self) -> bool {
        self.line.as_ref().is_none_or(|line| line.peer().is_some_and(|peer| peer.platform == onecarta_driver::seam::REHEARSAL))
    }

    pub fn is_in_call(&self) -> bool {
        matches!(self.session.try_lock(), Err(std::sync::TryLockError::WouldBlock))
    }

    fn is_idle(&self) -> bool {
        let longest = lock(&self.facts).idle_timeout_seconds;
        longest > 0.0 && !self.is_in_call() && lock(&self.last_used).elapsed().as_secs_f64() > longest
    }

    /// Does not wait for a call that is under way, but ends it.
    fn stop(&self, keeps_client: bool) {
        self.is_stopped.store(true, Ordering::Relaxed);
        if !self.line.as_ref().is_some_and(|line| line.is_busy()) {
            if let Ok(mut session) = self.session.try_lock() {
                if let Some(running) = lock(&self.processes).as_ref().filter(|running| !(keeps_client && running.is_kept())) {
                    running.close_client(&mut session);
                }
                session.detach();
            }
        }
        self.line.iter().for_each(|line| line.close());
        // Dropping a recorder writes its reports.
        self.session.try_lock().iter_mut().for_each(|session| session.recorder = None);
        let processes = lock(&self.processes).take();
        processes.into_iter().for_each(if keeps_client { Running::leave } else { drop });
    }
}

impl Call {
    pub fn ui_id(&self) -> Result<String> {
        self.server.ui.id(self.session_id.as_deref(), &self.client)
    }

    pub fn ui_session(&self) -> Result<Arc<UiSession>> {
        let (id, sessions) = (self.ui_id()?, &self.server.ui);
        sessions.find(&self.client.account, &id).ok_or_else(|| {
            let others = sessions.of(&self.client.account).into_iter().map(|(id, _)| id).collect();
            let message =
                format!("there is no UI session {id}; call start_session, with base_url \"rehearsal:\" to work without 1C");
            Failure::new(Code::Unavailable, message).suggesting(others)
        })
    }

    pub fn shelf(&self, session_id: &str) -> Shelf {
        let folder = self.server.library.store.folder().join("ui-trees").join(digest(&self.client.account));
        Shelf { folder, session_id: session_id.to_owned() }
    }

    /// A session's own copy, which stays whole while the store moves on.
    pub fn own_snapshot(&self, name: Option<&str>) -> Result<onecarta_indexer::store::Snapshot> {
        self.server.library.read(name, &self.work, |snapshot| Ok(snapshot.opener()()?))
    }

    /// A base, with the logins that this account has for it. Opening a file base writes to it.
    pub fn access(&self, address: &str, login: onecarta_driver::secret::Login) -> Result<Access> {
        let may_touch = |path: &std::path::Path| {
            let refusal = "over HTTP, a file base must be in a folder that the server's operator has allowed with --allow-dir";
            self.server.library.folders.check_write(path).map_err(|_| Failure::new(Code::Refused, refusal))
        };
        Access::find(address, login, self.server.ui.credentials(&self.client.account).as_ref(), &may_touch)
    }
}

impl Caller for Call {
    fn is_cancelled(&self) -> bool {
        onecarta_indexer::Progress::is_cancelled(&*self.work)
    }

    fn waiting(&self, what: &str) {
        self.work.begin(what, 0);
    }
}

/// A call in a session, as the driver sees it.
pub struct UiCall(pub Call, pub Arc<UiSession>);

impl Caller for UiCall {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled() || self.1.is_stopped.load(Ordering::Relaxed)
    }

    fn waiting(&self, what: &str) {
        self.0.waiting(what);
    }

    fn check_write(&self, file: &std::path::Path) -> Result<()> {
        self.0.server.library.folders.check_write(file)
    }

    fn knowledge(&self, name: &str) -> Result<Knowledge> {
        self.0.own_snapshot(Some(name)).map(Knowledge::of)
    }
}
