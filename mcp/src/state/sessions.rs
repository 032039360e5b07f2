//! The UI sessions, by account and id.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use onecarta_driver::launch::Launcher;
use onecarta_driver::session::Settings;
use onecarta_platform::credentials::Credentials;
use onecarta_platform::number_in;
use onecarta_query::memory::Notebook;
use onecarta_query::{Code, Failure, Result};

use super::offer::Client;
use super::options::ServeOptions;
use super::threads::lock;
use super::ui_session::UiSession;
use super::work::Work;

/// Each may hold one thread for as long as its client hangs.
pub const MAX_SESSIONS: usize = 32;
const MAX_ID_LETTERS: usize = 100;
const SECONDS_IN_A_DAY: u64 = 86_400;

/// A session's calls take this lock in the order of their arrival.
pub type Queue = tokio::sync::Mutex<()>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    account: String,
    id: String,
}

impl Key {
    fn new(account: &str, id: &str) -> Key {
        Key {
            account: account.to_owned(),
            id: id.to_owned(),
        }
    }
}

pub struct Sessions {
    pub settings: Settings,
    pub launcher: Launcher,
    /// `None` if the operator has turned saved logins off.
    credentials_file: Option<PathBuf>,
    /// While it is open, no other server can have the same scope.
    _scope_lock: Option<std::fs::File>,
    register: Arc<Register>,
    queues: Mutex<HashMap<Key, Weak<Queue>>>,
}

#[derive(Default)]
struct Register {
    entries: Mutex<Entries>,
    claim_released: Condvar,
}

#[derive(Default)]
struct Entries {
    running: HashMap<Key, Arc<UiSession>>,
    /// Those that are starting or stopping.
    changing: HashMap<Key, Arc<Work>>,
    is_closed: bool,
}

/// Held while a session's programs start or stop. The server does not end before it is dropped.
pub struct Claim {
    register: Arc<Register>,
    key: Key,
}

fn settings(options: &ServeOptions, notebook: Option<Notebook>) -> Result<Settings> {
    let mut settings = Settings {
        is_read_only: options.read_only,
        gives_edited_rows: !options.brief,
        notebook,
        ..Settings::default()
    };
    if let Some(seconds) = number_in("REQUEST_TIMEOUT")? {
        settings.timeout = Duration::from_secs(seconds.clamp(1, SECONDS_IN_A_DAY));
    }
    if let Some(tokens) = number_in("UI_TREE_RESOURCE_AUTO_THRESHOLD_TOKENS")? {
        settings.most_tree_tokens = tokens as usize;
    }
    let verbosity = std::env::var("ONEC_MCP_RESULT_VERBOSITY").unwrap_or_default();
    settings.is_compact = !["full", "verbose"].contains(&verbosity.trim());
    Ok(settings)
}

impl Sessions {
    pub fn new(options: &ServeOptions, notebook: Option<Notebook>) -> Result<Sessions> {
        let settings = settings(options, notebook)?;
        let scope = options
            .session_scope
            .clone()
            .or(std::env::var("ONEC_MCP_SESSION_SCOPE").ok());
        let launcher = Launcher::from_environment(scope)?;
        Ok(Sessions {
            settings,
            _scope_lock: launcher.claim_scope()?,
            launcher,
            credentials_file: (!options.disable_credential_store).then(Credentials::usual_file),
            register: Arc::default(),
            queues: Mutex::default(),
        })
    }

    /// On stdio a client has one session unless it names another.
    /// Over HTTP many clients may share an account, so each must name its own.
    pub fn id(&self, given: Option<&str>, client: &Client) -> Result<String> {
        let id = given.unwrap_or_default().trim();
        let mistake = if id.chars().count() > MAX_ID_LETTERS || id.contains(char::is_control) {
            "give up to 100 letters on one line"
        } else if !id.is_empty() {
            return Ok(id.to_owned());
        } else if client.is_local() {
            return Ok(self.default_id());
        } else {
            "over HTTP it is required; start_session gives one"
        };
        Err(Failure::new(
            Code::InvalidArgument,
            format!("argument `session_id`: {mistake}"),
        ))
    }

    fn default_id(&self) -> String {
        if let Ok(id) = std::env::var("ONEC_MCP_DEFAULT_SESSION") {
            return id;
        }
        match &self.launcher.scope {
            // It must be the same after a restart.
            Some(scope) => format!("default-{scope}"),
            None => format!("default-{}", std::process::id()),
        }
    }

    pub fn credentials(&self, account: &str) -> Option<Credentials> {
        Some(Credentials {
            file: self.credentials_file.clone()?,
            account: account.to_owned(),
        })
    }

    /// A queue lives as long as calls wait in it, so calls also wait for the session to start.
    pub fn queue(&self, account: &str, id: &str) -> Arc<Queue> {
        let mut queues = lock(&self.queues);
        queues.retain(|_, queue| queue.strong_count() > 0);
        let known = queues.entry(Key::new(account, id)).or_default();
        let queue = known.upgrade().unwrap_or_default();
        *known = Arc::downgrade(&queue);
        queue
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        lock(&self.register.entries)
    }

    /// For a session's start. Stopping the session, or the server, cancels `work`.
    pub fn claim(&self, account: &str, id: &str, work: &Arc<Work>) -> Result<Claim> {
        let key = Key::new(account, id);
        let mut entries = self.entries();
        if entries.is_closed {
            return Err(onecarta_indexer::Error::Cancelled.into());
        }
        if entries.running.contains_key(&key) || entries.changing.contains_key(&key) {
            let message =
                format!("the session {id} is running; use it, stop it, or give another session_id");
            return Err(Failure::new(Code::InvalidArgument, message));
        }
        if entries.running.len() + entries.changing.len() >= MAX_SESSIONS {
            let message = format!("the server has {MAX_SESSIONS} sessions already; stop one");
            return Err(Failure::new(Code::Refused, message));
        }
        entries.changing.insert(key.clone(), work.clone());
        Ok(Claim {
            register: self.register.clone(),
            key,
        })
    }

    /// For other work with the platform's programs, such as a dump.
    pub fn claim_without_session(&self, work: &Arc<Work>) -> Result<Claim> {
        self.claim("", &uuid::Uuid::new_v4().to_string(), work)
    }

    pub fn find(&self, account: &str, id: &str) -> Option<Arc<UiSession>> {
        self.entries().running.get(&Key::new(account, id)).cloned()
    }

    pub fn is_changing(&self, account: &str, id: &str) -> bool {
        self.entries().changing.contains_key(&Key::new(account, id))
    }

    /// The ids of the account's running sessions, sorted.
    pub fn ids(&self, account: &str) -> Vec<String> {
        let mut ids = Vec::new();
        for key in self.entries().running.keys() {
            if key.account == account {
                ids.push(key.id.clone());
            }
        }
        ids.sort();
        ids
    }

    pub fn stop(&self, account: &str, id: &str) {
        let meant = Key::new(account, id);
        self.end(|key, _| *key == meant, false);
    }

    pub fn stop_idle(&self) {
        self.end(|_, session| session.is_some_and(UiSession::is_idle), false);
    }

    /// For the server's end. Under a scope, the clients stay for the next server.
    pub fn close(&self) {
        self.entries().is_closed = true;
        self.end(|_, _| true, true);
    }

    /// `is_meant` gets `None` for a session that is still starting.
    /// Such a start is cancelled and waited for. Then the running sessions end side by side.
    fn end(&self, is_meant: impl Fn(&Key, Option<&UiSession>) -> bool, keeps_clients: bool) {
        let entries = self.entries();
        for (key, work) in &entries.changing {
            if is_meant(key, None) {
                work.cancel();
            }
        }
        let is_any_changing =
            |entries: &mut Entries| entries.changing.keys().any(|key| is_meant(key, None));
        let waited = self
            .register
            .claim_released
            .wait_while(entries, is_any_changing);
        let mut entries = waited.unwrap_or_else(PoisonError::into_inner);

        let ending: Vec<_> = entries
            .running
            .extract_if(|key, one| is_meant(key, Some(one)))
            .collect();
        for (key, _) in &ending {
            entries.changing.insert(key.clone(), Arc::default());
        }
        drop(entries);
        std::thread::scope(|scope| {
            for (key, session) in ending {
                let claim = Claim {
                    register: self.register.clone(),
                    key,
                };
                scope.spawn(move || {
                    session.stop(keeps_clients);
                    drop(claim);
                });
            }
        });
    }

    /// Clears away what ended servers have left.
    pub fn sweep(&self) {
        if let Ok(_claim) = self.claim_without_session(&Arc::default()) {
            self.launcher.sweep();
        }
    }
}

impl Claim {
    /// The session has started.
    pub fn fill(self, session: UiSession) -> Arc<UiSession> {
        let session = Arc::new(session);
        lock(&self.register.entries)
            .running
            .insert(self.key.clone(), session.clone());
        session
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        lock(&self.register.entries).changing.remove(&self.key);
        self.register.claim_released.notify_all();
    }
}
