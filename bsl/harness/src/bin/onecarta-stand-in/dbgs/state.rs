//! What the server's threads share.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use onecarta_editor::xml::Tag;

use super::modules::Id;

/// What the debugger sends to code that is stopped.
pub enum Order {
    Step(String),
    /// An `expr`, and where its result goes.
    Calculate(Tag, Sender<Vec<Tag>>),
}

pub struct Target {
    pub id: String,
    pub kind: &'static str,
    pub session: usize,
    pub base: PathBuf,
    pub is_attached: bool,
    /// While it is stopped: its frames, and the way to it.
    pub stop: Option<(Vec<Tag>, Sender<Order>)>,
}

#[derive(Default)]
pub struct State {
    pub debugger: Option<String>,
    pub is_polled: bool,
    pub events: Vec<Tag>,
    pub targets: Vec<Target>,
    pub sessions: usize,
    pub breakpoints: BTreeSet<(Id, usize)>,
    pub stops_on_errors: bool,
    pub stops_at_next: bool,
}

pub struct Server {
    pub state: Mutex<State>,
    pub changed: Condvar,
    /// That of the link.
    pub folder: PathBuf,
}

impl Target {
    pub fn tag(&self, name: &str) -> Tag {
        Tag::holding(
            name,
            [
                Tag::leaf("id", &self.id),
                Tag::leaf("seanceNo", &self.session.to_string()),
                Tag::leaf("infoBaseAlias", "DefAlias"),
                Tag::leaf("targetType", self.kind),
            ],
        )
    }

    pub fn event(&self, command: &str) -> Tag {
        Tag::holding(
            "r:result",
            [Tag::leaf("u:cmdID", command), self.tag("u:targetID")],
        )
    }
}

impl State {
    pub fn target(&mut self, id: &str) -> Option<&mut Target> {
        self.targets.iter_mut().find(|target| target.id == id)
    }
}

impl Server {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change<T>(&self, how: impl FnOnce(&mut State) -> T) -> T {
        let result = how(&mut self.state());
        self.changed.notify_all();
        result
    }

    pub fn has_manner(&self, word: &str) -> bool {
        std::fs::read_to_string(self.folder.join("debug-manner"))
            .unwrap_or_default()
            .split(' ')
            .any(|own| own == word)
    }
}
