//! One UI session, with what the server has started for it and what it tells of it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Instant;

use onecarta_driver::bridge::Line;
use onecarta_driver::launch::Running;
use onecarta_driver::seam::REHEARSAL;
use onecarta_driver::session::Session;
use onecarta_indexer::model::{LayerRole, Property};
use onecarta_indexer::store::Snapshot;
use onecarta_platform::Access;
use onecarta_query::Result;
use schemars::JsonSchema;
use serde::Serialize;

use super::debuggers::Debugging;
use super::threads::lock;

pub struct UiSession {
    pub facts: Mutex<SessionFacts>,
    pub session: Mutex<Session>,
    /// `None` for a rehearsal in this process.
    pub line: Option<Arc<Line>>,
    /// What the server has started for it.
    pub processes: Mutex<Option<Running>>,
    /// The base, if the server has started its client.
    pub access: Option<Access>,
    pub debugging: Option<Arc<Debugging>>,
    /// The debugger was started for it, and ends with it.
    pub owns_debugger: bool,
    last_used: Mutex<Instant>,
    is_stopped: AtomicBool,
}

#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct SessionFacts {
    pub session_id: String,
    /// Without any login.
    pub base_url: String,
    /// `rehearsal`, `attach`, or the client's switch: `/WS`, `/S` or `/F`.
    pub target_connection_mode: String,
    #[serde(flatten)]
    pub binding: Binding,
    pub idle_timeout_seconds: f64,
    pub read_only: bool,
    pub ws_port: Option<u16>,
    pub testclient_port: Option<u16>,
    #[serde(flatten)]
    pub manual: Option<ManualStart>,
}

/// The snapshot that a session validates against.
#[serde_with::apply(Option => #[serde(skip_serializing_if = "Option::is_none")])]
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Binding {
    pub rag_snapshot: Option<String>,
    rag_enabled: bool,
    pub rag_notice: Option<&'static str>,
    /// The snapshot's, not the infobase's.
    pub configuration_name: String,
    pub configuration_version: String,
    pub extension_names: Vec<String>,
}

/// What it takes to start the test manager by hand.
#[derive(Clone, Serialize, JsonSchema)]
pub struct ManualStart {
    pub bridge_url: String,
    /// The manager's configuration, as Configurator XML.
    pub manager_source: String,
    pub next_step: &'static str,
}

impl Binding {
    pub fn to(snapshot: &Snapshot) -> Result<Binding> {
        let mut binding = Binding {
            rag_snapshot: Some(snapshot.name().to_owned()),
            rag_enabled: true,
            ..Binding::default()
        };
        if let Some((_, root)) = snapshot.root()? {
            binding.configuration_name = root.name.clone();
            binding.configuration_version = root.word(Property::Version).to_owned();
        }
        for layer in &snapshot.info().layers {
            if matches!(layer.role, LayerRole::Extension(_)) {
                binding.extension_names.push(layer.name.clone());
            }
        }
        Ok(binding)
    }
}

impl UiSession {
    pub fn new(facts: SessionFacts, session: Session, line: Option<Arc<Line>>) -> UiSession {
        UiSession {
            facts: facts.into(),
            session: session.into(),
            line,
            processes: Mutex::default(),
            access: None,
            debugging: None,
            owns_debugger: false,
            last_used: Instant::now().into(),
            is_stopped: false.into(),
        }
    }

    pub fn with_processes(self, running: Running, access: Access) -> UiSession {
        UiSession {
            processes: Mutex::new(Some(running)),
            access: Some(access),
            ..self
        }
    }

    pub fn is_rehearsal(&self) -> bool {
        match &self.line {
            Some(line) => line.peer().is_some_and(|peer| peer.platform == REHEARSAL),
            None => true,
        }
    }

    pub fn is_in_call(&self) -> bool {
        matches!(self.session.try_lock(), Err(TryLockError::WouldBlock))
    }

    /// The client has not answered a call yet.
    pub fn is_client_busy(&self) -> bool {
        self.line.as_ref().is_some_and(|line| line.is_busy())
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Restarts the time after which it stops as idle.
    pub fn mark_used(&self) {
        *lock(&self.last_used) = Instant::now();
    }

    pub(super) fn is_idle(&self) -> bool {
        let longest = lock(&self.facts).idle_timeout_seconds;
        longest > 0.0
            && !self.is_in_call()
            && lock(&self.last_used).elapsed().as_secs_f64() > longest
    }

    /// Ends a call that is under way, and does not wait for it.
    pub(super) fn stop(&self, keeps_client: bool) {
        self.is_stopped.store(true, Ordering::Relaxed);
        let debugger = self.debugging.as_ref().map(|debugging| &debugging.debugger);
        if let Some(debugger) = debugger.filter(|_| self.owns_debugger) {
            debugger.close();
        }
        if let Some(line) = &self.line {
            line.wait_out_stops_of(None);
        }
        if !self.is_client_busy()
            && !debugger.is_some_and(|debugger| debugger.is_stopped())
            && let Ok(mut session) = self.session.try_lock()
        {
            if let Some(running) = &*lock(&self.processes)
                && !(keeps_client && running.is_kept())
            {
                running.close_client(&mut session);
            }
            session.detach();
        }
        if let Some(line) = &self.line {
            line.close();
        }
        if let Ok(mut session) = self.session.try_lock() {
            // Dropping a recorder writes its reports.
            session.recorder = None;
        }
        // Dropping the processes stops them.
        let processes = lock(&self.processes).take();
        if keeps_client && let Some(running) = processes {
            running.leave();
        }
    }
}
