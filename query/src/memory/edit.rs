//! Adding a note and changing one. Each is one splice in one file.

use onecarta_indexer::model::name::same;
use onecarta_indexer::store::Snapshot;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use xxhash_rust::xxh3::xxh3_64;

use super::Notebook;
use super::anchor::{Anchor, Locator, Target};
use super::duplicate::Statement;
use super::markdown::{Entry, field_text, parse, spliced};
use super::secret::secret_in;
use crate::note::{Label, Note, NoteKind, Occasion};
use crate::{Code, Failure, Result};

const MOST_BYTES: usize = 8_000;

#[derive(Clone, Debug)]
pub struct Draft<'a> {
    pub kind: NoteKind,
    /// Its first line is the title.
    pub text: &'a str,
    pub anchors: &'a [String],
    pub parts: Vec<(Label, &'a str)>,
    /// The id of a note of the same kind.
    pub supersedes: Option<&'a str>,
    /// Add it even if it repeats another.
    pub force: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Confirm,
    Close,
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Added,
    /// Nothing was written, and `note` is the one that says the same.
    Duplicate,
    Confirmed,
    Closed,
    Removed,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Saved {
    /// The one that the anchors were checked against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<String>,
    pub outcome: Outcome,
    pub note: Note,
}

fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

fn today() -> String {
    OffsetDateTime::now_utc().date().to_string()
}

fn cleaned(text: &str) -> Result<String> {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .trim()
        .to_owned();
    if text.contains(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t')) {
        return Err(invalid("the note has a control character; take it out"));
    }
    let Some(what) = secret_in(&text) else {
        return Ok(text);
    };
    let advice = "notes are committed, so say only where it is kept; `onecarta credentials add` \
                  saves a base's login";
    Err(Failure::new(
        Code::Refused,
        format!("the note seems to hold {what}, and was not saved; {advice}"),
    ))
}

/// Each name once, checked and stamped.
fn stamped(snapshot: Option<&Snapshot>, names: &[String]) -> Result<Vec<String>> {
    let mut anchors = Vec::new();
    for name in names {
        let snapshot = snapshot.ok_or_else(|| {
            Failure::new(
                Code::NoSnapshot,
                "an anchor needs a snapshot; run `onecarta index`",
            )
        })?;
        let written = Target::named(snapshot, name)?.written(snapshot)?;
        if !anchors.contains(&written) {
            anchors.push(written);
        }
    }
    Ok(anchors)
}

fn with_id<'e, 't>(entries: &'e [Entry<'t>], id: &str) -> Result<&'e Entry<'t>> {
    match entries
        .iter()
        .filter(|entry| entry.id() == id)
        .collect::<Vec<_>>()[..]
    {
        [entry] => Ok(entry),
        [] => Err(Failure::new(
            Code::NotFound,
            format!("there is no such note as {id}; `onecarta memory list --all` gives the ids"),
        )),
        ref several => Err(Failure::new(
            Code::Ambiguous,
            format!("several notes have the id {id}; give one another Id by hand"),
        )
        .suggesting(
            several
                .iter()
                .map(|entry| format!("{}:{}", entry.kind.file(), entry.line))
                .collect(),
        )),
    }
}

fn with_field(text: &str, entry: &Entry<'_>, label: Label, value: &str) -> String {
    spliced(
        text,
        entry.fields_end..entry.fields_end,
        &field_text(label, value),
        1,
    )
}

/// The note as the changed text has it.
fn saved(kind: NoteKind, text: String, id: &str) -> Result<(Option<String>, Note)> {
    let note = with_id(&parse(kind, &text).entries, id)?.note();
    Ok((Some(text), note))
}

/// A draft that has passed its checks.
struct Checked {
    title: String,
    parts: Vec<(Label, String)>,
    anchors: Vec<String>,
}

impl Checked {
    fn of(snapshot: Option<&Snapshot>, draft: &Draft<'_>) -> Result<Checked> {
        let text = cleaned(draft.text)?;
        let (title, details) = text.split_once('\n').unwrap_or((&text, ""));
        if title.is_empty() {
            return Err(invalid("the note is empty; its first line is its title"));
        }
        let mut parts = Vec::new();
        for &(label, value) in [(Label::Details, details)].iter().chain(&draft.parts) {
            if !label.is_prose() {
                return Err(invalid(format!(
                    "{} is not a part that a note is given",
                    label.name()
                )));
            }
            let value = cleaned(value)?;
            if !value.is_empty() {
                parts.push((label, value));
            }
        }
        let before = parts.iter().find(|(label, _)| *label == Label::Before);
        if before.is_some_and(|(_, occasions)| {
            draft.kind != NoteKind::Runbook || Occasion::all_in(occasions).is_none()
        }) {
            return Err(invalid(
                "`before` is for a runbook, and takes post, delete, or both with a comma",
            ));
        }
        if title.len() + parts.iter().map(|(_, value)| value.len()).sum::<usize>() > MOST_BYTES {
            return Err(invalid(format!(
                "the note is over {MOST_BYTES} bytes; split it, or name a file that has the rest"
            )));
        }
        Ok(Checked {
            title: title.trim().to_owned(),
            parts,
            anchors: stamped(snapshot, draft.anchors)?,
        })
    }

    fn text(&self, id: &str, supersedes: Option<&str>) -> String {
        let mut text = format!(
            "## {}\n\n{}{}",
            self.title,
            field_text(Label::Id, id),
            field_text(Label::Date, &today())
        );
        text.extend(
            self.anchors
                .iter()
                .map(|anchor| field_text(Label::Anchor, anchor)),
        );
        text.extend(
            self.parts
                .iter()
                .map(|(label, value)| field_text(*label, value)),
        );
        text.extend(supersedes.map(|old| field_text(Label::Supersedes, old)));
        text
    }

    /// The note with the same title, to which this one adds no anchor and no word.
    fn original<'e, 't>(
        &self,
        entries: impl Iterator<Item = &'e Entry<'t>>,
    ) -> Option<&'e Entry<'t>> {
        let joined = |texts: Vec<&str>| Statement::of(&texts.join("\n"));
        let title = Statement::of(&self.title);
        let rest = joined(self.parts.iter().map(|(_, value)| value.as_str()).collect());
        let anchors: Vec<_> = self
            .anchors
            .iter()
            .flat_map(|written| Anchor::all_in(written))
            .collect();
        let has_anchors = |entry: &&Entry<'_>| {
            anchors
                .iter()
                .all(|new| entry.anchors().any(|(old, _)| same(old.name, new.name)))
        };
        entries.filter(has_anchors).find(|entry| {
            title.repeats(&Statement::of(entry.title))
                && rest.adds_nothing_to(&joined(
                    entry
                        .texts()
                        .map(|(_, text)| text)
                        .chain([entry.title])
                        .collect(),
                ))
        })
    }
}

impl Notebook {
    /// `snapshot` is needed only for anchors.
    pub fn add(&self, snapshot: Option<&Snapshot>, draft: &Draft<'_>) -> Result<Saved> {
        let checked = Checked::of(snapshot, draft)?;
        let kind = draft.kind;
        let mut outcome = Outcome::Added;
        let id = format!(
            "{:08x}",
            xxh3_64(format!("{} {:?}", checked.title, std::time::SystemTime::now()).as_bytes())
                as u32
        );
        let note = self.change(kind, |text, parsed| {
            let old = draft
                .supersedes
                .map(|id| with_id(&parsed.entries, id))
                .transpose()
                .map_err(|failure| Failure {
                    message: format!(
                        "among the notes of the kind {}, {}",
                        kind.name(),
                        failure.message
                    ),
                    ..failure
                })?;
            if let Some(newer) = old.and_then(|old| old.first(Label::SupersededBy)) {
                return Err(invalid(format!(
                    "that note is already superseded by {newer}; supersede that one"
                )));
            }
            let current = parsed
                .entries
                .iter()
                .filter(|entry| !entry.is_past() && !draft.force && old.is_none());
            // What happens again on another day is news.
            let is_recent = |entry: &&Entry<'_>| {
                kind != NoteKind::Journal
                    || entry.date().is_some_and(|day| day.to_string() == today())
            };
            if let Some(original) = checked.original(current.filter(is_recent)) {
                outcome = Outcome::Duplicate;
                return Ok((None, original.note()));
            }
            let text = old.map_or(text.to_owned(), |old| {
                with_field(text, old, Label::SupersededBy, &id)
            });
            let top = match parsed.entries.first() {
                Some(entry) if kind == NoteKind::Journal => Some(entry.span.start),
                _ => None,
            };
            let at = top.unwrap_or(text.len());
            let entry = checked.text(&id, draft.supersedes) + if top.is_some() { "\n" } else { "" };
            saved(kind, spliced(&text, at..at, &entry, 2), &id)
        })?;
        Ok(Saved {
            snapshot: snapshot.map(|snapshot| snapshot.name().to_owned()),
            outcome,
            note,
        })
    }

    /// To confirm a note is to stamp its anchors anew, under their present names; or to give it
    /// `anchors` in their place.
    pub fn update(
        &self,
        snapshot: Option<&Snapshot>,
        id: &str,
        change: Change,
        anchors: &[String],
    ) -> Result<Saved> {
        if change != Change::Confirm && !anchors.is_empty() {
            return Err(invalid("anchors go only with confirm"));
        }
        let kind = with_id(&self.read().parse().entries, id)?.kind;
        let note = self.change(kind, |text, parsed| {
            let entry = with_id(&parsed.entries, id)?;
            match change {
                Change::Remove if kind == NoteKind::Decision => Err(Failure::new(
                    Code::Refused,
                    "a decision is never deleted; add one that supersedes it",
                )),
                Change::Remove => {
                    Ok((Some(spliced(text, entry.span.clone(), "", 0)), entry.note()))
                }
                Change::Close if !matches!(kind, NoteKind::Plan | NoteKind::Journal) => {
                    Err(invalid(
                        "only a plan, or a journal entry's open ends, can be closed; supersede or \
                         remove other notes",
                    ))
                }
                Change::Close if entry.first(Label::Closed).is_some() => Ok((None, entry.note())),
                Change::Close => saved(kind, with_field(text, entry, Label::Closed, &today()), id),
                Change::Confirm => saved(kind, reanchored(snapshot, text, entry, anchors)?, id),
            }
        })?;
        let outcome = match change {
            Change::Confirm => Outcome::Confirmed,
            Change::Close => Outcome::Closed,
            Change::Remove => Outcome::Removed,
        };
        Ok(Saved {
            snapshot: snapshot.map(|snapshot| snapshot.name().to_owned()),
            outcome,
            note,
        })
    }
}

fn reanchored(
    snapshot: Option<&Snapshot>,
    text: &str,
    entry: &Entry<'_>,
    given: &[String],
) -> Result<String> {
    let mut names = given.to_vec();
    if given.is_empty() {
        let locator = snapshot.map(Locator::of_all).transpose()?;
        for (anchor, _) in entry.anchors() {
            let located = locator
                .as_ref()
                .map(|locator| locator.locate(anchor))
                .transpose()
                .map_err(|failure| Failure {
                    message: format!(
                        "{}; give the note its anchors anew, or remove it",
                        failure.message
                    ),
                    ..failure
                })?;
            names.push(
                located
                    .and_then(|located| located.new_name)
                    .unwrap_or_else(|| anchor.name.to_owned()),
            );
        }
    }
    let lines: String = stamped(snapshot, &names)?
        .iter()
        .map(|anchor| field_text(Label::Anchor, anchor))
        .collect();
    let mut spans: Vec<_> = entry
        .all(Label::Anchor)
        .map(|field| field.span.clone())
        .collect();
    let first = if spans.is_empty() {
        entry.fields_end..entry.fields_end
    } else {
        spans.remove(0)
    };
    let rest_removed = spans
        .into_iter()
        .rev()
        .fold(text.to_owned(), |text, span| spliced(&text, span, "", 0));
    Ok(spliced(
        &rest_removed,
        first,
        &lines,
        usize::from(!lines.is_empty()),
    ))
}
