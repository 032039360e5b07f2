//! `memory`: the operations on the project's notes, as commands and as tools' arguments.

use std::path::Path;

use clap::{Args, Subcommand};
use onecarta_indexer::store::{self, Snapshot, Store};
use onecarta_query::memory::{Brief, Change, DEFAULT_TOKENS, Draft, Label, Listed, NoteKind, Notebook, Saved, Selection};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::output::{Output, Status};

#[derive(Subcommand)]
pub enum MemoryAction {
    /// Create the files, and print what to put in AGENTS.md or CLAUDE.md
    Init,
    Add(Box<Add>),
    Brief(BriefOf),
    List(List),
    /// Say that a note still holds: follow its anchors' renames, and accept their changes
    Confirm {
        id: String,
        /// In place of its anchors; may be repeated
        #[arg(long = "anchor", value_name = "NAME")]
        anchors: Vec<String>,
    },
    /// Mark a plan as done, or a journal entry's open ends as settled
    Close {
        id: String,
    },
    /// Delete a note; a decision can only be superseded
    Remove {
        id: String,
    },
}

/// Save a note in the project's memory; if one says the same, it is returned instead
#[derive(Args, Deserialize, JsonSchema)]
pub struct Add {
    #[arg(help = "fact, dead-end, decision, runbook, term, plan or journal")]
    kind: NoteKind,

    /// The first line is its title; for a term, the term
    #[arg(allow_hyphen_values = true)]
    text: String,

    /// The objects, fields, forms or extensions that it is about
    #[arg(long = "anchor", value_name = "NAME")]
    #[serde(default)]
    anchors: Vec<String>,

    /// Of a dead end or a decision
    #[arg(long, value_name = "TEXT")]
    why: Option<String>,

    /// A dead end's obvious workaround that fails too
    #[arg(long, value_name = "TEXT")]
    also_fails: Option<String>,

    /// What works instead of a dead end
    #[arg(long, value_name = "TEXT")]
    instead: Option<String>,

    /// A decision's rejected alternative
    #[arg(long, value_name = "TEXT")]
    rejected: Option<String>,

    /// When a runbook applies
    #[arg(long, value_name = "TEXT")]
    when: Option<String>,

    /// The UI action that shows a runbook: post or delete; else both
    #[arg(long, value_name = "post|delete")]
    before: Option<String>,

    /// A runbook's steps
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    steps: Option<String>,

    /// What a runbook forbids
    #[arg(long, value_name = "TEXT")]
    forbidden: Option<String>,

    /// What needs no permission
    #[arg(long, value_name = "TEXT")]
    allowed: Option<String>,

    /// A term's other spellings, with commas
    #[arg(long, value_name = "TEXT")]
    aliases: Option<String>,

    /// A journal entry's symptom, in the user's words
    #[arg(long, value_name = "TEXT")]
    symptom: Option<String>,

    /// Its cause
    #[arg(long, value_name = "TEXT")]
    cause: Option<String>,

    /// Its fix
    #[arg(long, value_name = "TEXT")]
    fix: Option<String>,

    /// Its pitfalls
    #[arg(long, value_name = "TEXT")]
    pitfalls: Option<String>,

    /// Its open ends
    #[arg(long, value_name = "TEXT")]
    open: Option<String>,

    /// The id of the note that it replaces
    #[arg(long, value_name = "ID")]
    supersedes: Option<String>,

    /// Save it even if it repeats another
    #[arg(long)]
    #[serde(default)]
    force: bool,
}

/// The plan, open ends, dead ends and latest notes, for the start of a conversation
#[derive(Args, Deserialize, JsonSchema)]
pub struct BriefOf {
    /// The most that it may take
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TOKENS)]
    #[serde(default = "default_tokens")]
    tokens: usize,

    /// The task at hand, by which dead ends are chosen
    #[arg(long, value_name = "WORDS")]
    about: Option<String>,
}

fn default_tokens() -> usize {
    DEFAULT_TOKENS
}

/// Give whole notes, by id, kind, anchor or words
#[derive(Args, Deserialize, JsonSchema)]
pub struct List {
    id: Option<String>,

    #[arg(long)]
    kind: Option<NoteKind>,

    /// Those on this thing and inside it
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,

    /// Those that have most of these words
    #[arg(long, value_name = "WORDS")]
    about: Option<String>,

    /// Also those that are superseded or done
    #[arg(long)]
    #[serde(default)]
    all: bool,
}

/// confirm: a stale note still holds; close: a plan or open ends are done; remove: delete it
#[derive(Deserialize, JsonSchema)]
pub struct Update {
    id: String,
    action: Change,
    /// With confirm, in place of its anchors
    #[serde(default)]
    anchors: Vec<String>,
}

/// Notes without anchors can be kept before anything is indexed.
pub trait NoteOperation {
    type Done;

    fn needs_snapshot(&self) -> bool;
    fn run(&self, notebook: &Notebook, snapshot: Option<&Snapshot>) -> Result<Self::Done>;
}

impl NoteOperation for Add {
    type Done = Saved;

    fn needs_snapshot(&self) -> bool {
        !self.anchors.is_empty()
    }

    fn run(&self, notebook: &Notebook, snapshot: Option<&Snapshot>) -> Result<Saved> {
        let parts = [
            (Label::Why, &self.why),
            (Label::AlsoFails, &self.also_fails),
            (Label::Instead, &self.instead),
            (Label::Rejected, &self.rejected),
            (Label::When, &self.when),
            (Label::Before, &self.before),
            (Label::Steps, &self.steps),
            (Label::Forbidden, &self.forbidden),
            (Label::Allowed, &self.allowed),
            (Label::Aliases, &self.aliases),
            (Label::Symptom, &self.symptom),
            (Label::Cause, &self.cause),
            (Label::Fix, &self.fix),
            (Label::Pitfalls, &self.pitfalls),
            (Label::Open, &self.open),
        ];
        let draft = Draft {
            kind: self.kind,
            text: &self.text,
            anchors: &self.anchors,
            parts: parts.into_iter().filter_map(|(label, value)| Some((label, value.as_deref()?))).collect(),
            supersedes: self.supersedes.as_deref().filter(|id| !id.is_empty()),
            force: self.force,
        };
        notebook.add(snapshot, &draft)
    }
}

impl NoteOperation for BriefOf {
    type Done = Brief;

    fn needs_snapshot(&self) -> bool {
        false
    }

    fn run(&self, notebook: &Notebook, _: Option<&Snapshot>) -> Result<Brief> {
        notebook.read().brief(self.tokens, self.about.as_deref())
    }
}

impl NoteOperation for List {
    type Done = Answer<Listed>;

    fn needs_snapshot(&self) -> bool {
        self.anchor.is_some()
    }

    fn run(&self, notebook: &Notebook, snapshot: Option<&Snapshot>) -> Result<Answer<Listed>> {
        let [id, anchor, about] =
            [&self.id, &self.anchor, &self.about].map(|text| text.as_deref().filter(|text| !text.is_empty()));
        notebook.read().list(snapshot, Selection { id, kind: self.kind, anchor, about, all: self.all })
    }
}

impl NoteOperation for Update {
    type Done = Saved;

    fn needs_snapshot(&self) -> bool {
        self.action == Change::Confirm
    }

    fn run(&self, notebook: &Notebook, snapshot: Option<&Snapshot>) -> Result<Saved> {
        notebook.update(snapshot, &self.id, self.action, &self.anchors)
    }
}

/// Without a `folder`, the notes are looked for from the project's own store, since a client starts the server anywhere.
pub fn notebook(folder: Option<&Path>, store: &Store) -> Notebook {
    if let Some(folder) = folder.filter(|folder| !folder.as_os_str().is_empty()) {
        return Notebook::at(folder);
    }
    let beside_store = store.folder().parent().filter(|_| store.folder().ends_with(store::FOLDER));
    let start = beside_store.filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Notebook::nearest(&std::path::absolute(start).unwrap_or_else(|_| start.to_owned()))
}

pub fn run(action: &MemoryAction, notebook: &Notebook, open: &dyn Fn() -> Result<Snapshot>, output: Output) -> Result<Status> {
    fn done<O: NoteOperation>(asked: &O, notebook: &Notebook, open: &dyn Fn() -> Result<Snapshot>) -> Result<O::Done> {
        asked.run(notebook, asked.needs_snapshot().then(open).transpose()?.as_ref())
    }
    let update = |id: &String, action, anchors: &[String]| {
        Ok(output.answer(&done(&Update { id: id.clone(), action, anchors: anchors.to_vec() }, notebook, open)?))
    };
    match action {
        MemoryAction::Init => Ok(output.answer(&notebook.init()?)),
        MemoryAction::Add(asked) => Ok(output.answer(&done(&**asked, notebook, open)?)),
        MemoryAction::Brief(asked) => Ok(output.answer(&done(asked, notebook, open)?)),
        MemoryAction::List(asked) => {
            done(asked, notebook, open).map(|listed| output.answer(&listed).or_findings(listed.result.notes.is_empty()))
        }
        MemoryAction::Confirm { id, anchors } => update(id, Change::Confirm, anchors),
        MemoryAction::Close { id } => update(id, Change::Close, &[]),
        MemoryAction::Remove { id } => update(id, Change::Remove, &[]),
    }
}
