//! The project's notes.

use clap::Args;
use onecarta_indexer::store::Snapshot;
use onecarta_query::memory::{
    Brief, Change, Created, DEFAULT_TOKENS, Draft, Label, Listed, NoteKind, Saved, Selection,
};
use onecarta_query::{Answer, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::operation::{Call, CommandCall, Effect, Group, Operation, ToolCall, Whole};

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::heading("memory", "Keep the project's notes, tied to its metadata"),
        Operation::command_only("memory init", Effect::WritesStore, init),
        Operation::new("memory brief", Group::Memory, Effect::Reads, brief),
        Operation::new("memory list", Group::Memory, Effect::Reads, list).reads_snapshot(),
        Operation::new("memory add", Group::Memory, Effect::WritesStore, add).reads_snapshot(),
        Operation::tool_only("memory_update", Group::Memory, Effect::WritesStore, update)
            .reads_snapshot(),
        Operation::command_only("memory confirm", Effect::WritesStore, confirm),
        Operation::command_only("memory close", Effect::WritesStore, close),
        Operation::command_only("memory remove", Effect::WritesStore, remove),
    ]
}

/// Notes without anchors can be kept before anything is indexed.
fn with_snapshot_if<T>(
    is_needed: bool,
    call: &Call,
    work: impl FnOnce(Option<&Snapshot>) -> Result<T>,
) -> Result<T> {
    if is_needed {
        call.read(|snapshot| work(Some(snapshot)))
    } else {
        work(None)
    }
}

/// Clients send an empty text for what they leave out.
fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

/// Create the files, and print what to put in AGENTS.md or CLAUDE.md
#[derive(Args)]
struct Init {}

fn init(_: Init, call: &CommandCall) -> Result<Whole<Created>> {
    call.notebook().init().map(Whole)
}

/// The plan, open ends, dead ends and latest notes, for the start of a conversation
///
/// Use it first, so as not to repeat what has failed. Example: `{"about": "резервирование"}`
#[derive(Args, Deserialize, JsonSchema)]
struct BriefOf {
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

fn brief(asked: BriefOf, call: &Call) -> Result<Whole<Brief>> {
    call.notebook()
        .read()
        .brief(asked.tokens, asked.about.as_deref())
        .map(Whole)
}

/// Give whole notes, by id, kind, anchor or words
///
/// Use it when an answer has shown only the start of a note. Example: `{"anchor":
/// "Документ.Продажа"}`
#[derive(Args, Deserialize, JsonSchema)]
struct List {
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

fn list(asked: List, call: &Call) -> Result<Answer<Listed>> {
    let selection = Selection {
        id: given(&asked.id),
        kind: asked.kind,
        anchor: given(&asked.anchor),
        about: given(&asked.about),
        all: asked.all,
    };
    with_snapshot_if(asked.anchor.is_some(), call, |snapshot| {
        call.notebook().read().list(snapshot, selection)
    })
}

/// Save a note in the project's memory; if one says the same, it is returned instead
///
/// Use it for what failed, what was decided, and the user's own words for things. Example:
/// `{"kind": "term", "text": "ПКО", "anchors": ["Документ.ПриходныйКассовыйОрдер"]}`
#[derive(Args, Deserialize, JsonSchema)]
struct Add {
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

fn add(asked: Add, call: &Call) -> Result<Whole<Saved>> {
    let parts = [
        (Label::Why, &asked.why),
        (Label::AlsoFails, &asked.also_fails),
        (Label::Instead, &asked.instead),
        (Label::Rejected, &asked.rejected),
        (Label::When, &asked.when),
        (Label::Before, &asked.before),
        (Label::Steps, &asked.steps),
        (Label::Forbidden, &asked.forbidden),
        (Label::Allowed, &asked.allowed),
        (Label::Aliases, &asked.aliases),
        (Label::Symptom, &asked.symptom),
        (Label::Cause, &asked.cause),
        (Label::Fix, &asked.fix),
        (Label::Pitfalls, &asked.pitfalls),
        (Label::Open, &asked.open),
    ];
    let draft = Draft {
        kind: asked.kind,
        text: &asked.text,
        anchors: &asked.anchors,
        parts: parts
            .into_iter()
            .filter_map(|(label, value)| Some((label, value.as_deref()?)))
            .collect(),
        supersedes: given(&asked.supersedes),
        force: asked.force,
    };
    let has_anchors = !asked.anchors.is_empty();
    with_snapshot_if(has_anchors, call, |snapshot| {
        call.notebook().add(snapshot, &draft)
    })
    .map(Whole)
}

/// confirm: a stale note still holds; close: a plan or open ends are done; remove: delete it
///
/// Use it when a note is marked stale, or its work is done. Example: `{"id": "a1b2c3", "action":
/// "close"}`
#[derive(Deserialize, JsonSchema)]
struct Update {
    id: String,
    action: Change,
    /// With confirm, in place of its anchors
    #[serde(default)]
    anchors: Vec<String>,
}

fn update(asked: Update, call: &ToolCall) -> Result<Whole<Saved>> {
    change(&asked.id, asked.action, &asked.anchors, call)
}

/// Say that a note still holds: follow its anchors' renames, and accept their changes
#[derive(Args)]
struct Confirm {
    id: String,
    /// In place of its anchors; may be repeated
    #[arg(long = "anchor", value_name = "NAME")]
    anchors: Vec<String>,
}

fn confirm(asked: Confirm, call: &CommandCall) -> Result<Whole<Saved>> {
    change(&asked.id, Change::Confirm, &asked.anchors, call)
}

/// Mark a plan as done, or a journal entry's open ends as settled
#[derive(Args)]
struct Close {
    id: String,
}

fn close(asked: Close, call: &CommandCall) -> Result<Whole<Saved>> {
    change(&asked.id, Change::Close, &[], call)
}

/// Delete a note; a decision can only be superseded
#[derive(Args)]
struct Remove {
    id: String,
}

fn remove(asked: Remove, call: &CommandCall) -> Result<Whole<Saved>> {
    change(&asked.id, Change::Remove, &[], call)
}

fn change(id: &str, action: Change, anchors: &[String], call: &Call) -> Result<Whole<Saved>> {
    let update =
        |snapshot: Option<&Snapshot>| call.notebook().update(snapshot, id, action, anchors);
    with_snapshot_if(action == Change::Confirm, call, update).map(Whole)
}
