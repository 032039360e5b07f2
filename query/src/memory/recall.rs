//! The notes that come with an object, with a form, and with a posting or a deletion.

use std::cmp::Reverse;

use onecarta_indexer::model::name::{owner, same};
use onecarta_indexer::model::{LayerId, Node};
use onecarta_indexer::store::Snapshot;

use super::Notes;
use super::anchor::{Located, Locator, Target};
use super::markdown::{Entry, Parsed};
use crate::code_name::is_within;
use crate::form::{FormOptions, FormView, form};
use crate::lookup::reach;
use crate::note::{Label, Note, NoteKind, NoteProblem, Occasion, Recalled};
use crate::show::Description;
use crate::view::bytes;

/// Of a page's bytes, notes take this many in full, and as many again as bare titles.
const NOTE_BYTES: usize = 2_000;
const PROBLEMS_NAMED: usize = 2;

/// What an answer is about.
#[derive(Default)]
pub(super) struct Subject<'s> {
    objects: Vec<(u32, &'s Node)>,
    /// Notes on these, and on all inside them, are the closest.
    wholes: Vec<String>,
    /// Then those on just these.
    related: Vec<String>,
    /// Then those on the extensions that make or change it.
    layers: Vec<LayerId>,
}

impl<'s> Subject<'s> {
    pub fn of(snapshot: &'s Snapshot, target: &Target<'s>) -> Subject<'s> {
        let objects = if let Target::Thing(found, _) | Target::Method(found, ..) = target {
            vec![(found.id, found.object)]
        } else {
            Vec::new()
        };
        Subject {
            objects,
            wholes: vec![target.name(snapshot)],
            ..Subject::default()
        }
    }

    /// Returns the top-level object that `name` starts with.
    fn include(&mut self, snapshot: &'s Snapshot, name: &str) -> Option<&'s Node> {
        let (kind, name) = owner(name)?;
        let (id, object) = snapshot.find(kind.tag(), name).ok()??;
        self.objects.push((id, object));
        Some(object)
    }

    fn include_layers<'n>(&mut self, snapshot: &Snapshot, names: impl Iterator<Item = &'n String>) {
        let layers = &snapshot.info().layers;
        self.layers.extend(names.filter_map(|name| {
            Some(
                (0..)
                    .zip(layers)
                    .find(|(_, layer)| same(&layer.name, name))?
                    .0,
            )
        }));
    }

    /// The object that a form belongs to, and those that its lists show.
    fn include_objects_of(&mut self, snapshot: &'s Snapshot, form: &FormView) {
        for name in form
            .attributes
            .iter()
            .filter_map(|attribute| attribute.main_table.as_ref())
            .chain([&form.name])
        {
            let object = self.include(snapshot, name);
            self.related
                .extend(object.map(|object| object.full_name.clone()));
        }
    }

    fn distance(&self, snapshot: &Snapshot, target: &Target<'_>) -> Option<u8> {
        let name = target.name(snapshot);
        if self.wholes.iter().any(|whole| is_within(&name, whole)) {
            return Some(0);
        }
        match target {
            Target::Extension(layer) => self.layers.contains(layer).then_some(2),
            Target::Thing(..) | Target::Method(..) => self.related.contains(&name).then_some(1),
        }
    }
}

/// An entry, with those of its anchors that concern a subject.
pub(super) struct Match<'e, 's> {
    pub entry: &'e Entry<'e>,
    anchors: Vec<(&'e str, Located<'s>)>,
    distance: u8,
}

impl Match<'_, '_> {
    pub fn note(&self, snapshot: &Snapshot) -> Note {
        let mut note = self.entry.note();
        for (name, located) in &self.anchors {
            note.stale.extend(
                located
                    .new_name
                    .as_ref()
                    .map(|new_name| format!("{name} is now {new_name}")),
            );
            if self.entry.kind != NoteKind::Journal
                && located.has_changed(snapshot).unwrap_or(false)
            {
                note.stale
                    .push(format!("{name} has changed since this was written"));
            }
        }
        note
    }
}

/// Dead ends first, and within a kind the closest and then the latest.
pub(super) fn matches<'e, 's>(
    snapshot: &'s Snapshot,
    entries: &'e [Entry<'e>],
    subject: &Subject<'s>,
) -> Vec<Match<'e, 's>> {
    let locator = Locator::among(snapshot, subject.objects.iter().copied());
    let mut all = Vec::new();
    for entry in entries {
        let mut found = Match {
            entry,
            anchors: Vec::new(),
            distance: u8::MAX,
        };
        for (anchor, _) in entry
            .anchors()
            .filter(|(anchor, _)| locator.may_concern(*anchor))
        {
            // An anchor that leads nowhere is for `check` to report.
            let Ok(located) = locator.locate(anchor) else {
                continue;
            };
            if let Some(distance) = subject.distance(snapshot, &located.target) {
                found.distance = found.distance.min(distance);
                found.anchors.push((anchor.name, located));
            }
        }
        if !found.anchors.is_empty() {
            all.push(found);
        }
    }
    all.sort_by_cached_key(|found| {
        (
            found.entry.kind,
            found.distance,
            Reverse(found.entry.recency()),
        )
    });
    all
}

/// As many of `notes` as an answer has room for. The first is always whole.
pub(super) fn fitted(
    mut notes: impl ExactSizeIterator<Item = Note>,
    problems: &[NoteProblem],
) -> Recalled {
    let mut recalled = Recalled {
        problems: problems.iter().take(PROBLEMS_NAMED).cloned().collect(),
        ..Recalled::default()
    };
    let mut spent = 0;
    while spent < 2 * NOTE_BYTES
        && let Some(note) = notes.next()
    {
        let room = if spent == 0 {
            2 * NOTE_BYTES
        } else {
            NOTE_BYTES
        };
        spent += bytes(recalled.notes.push_mut(if spent + bytes(&note) <= room {
            note
        } else {
            note.shortened()
        }));
    }
    Recalled {
        more: notes.len(),
        ..recalled
    }
}

impl Notes {
    fn recall(
        &self,
        snapshot: &Snapshot,
        subject: &Subject<'_>,
        keep: impl Fn(&Entry<'_>) -> bool,
    ) -> Recalled {
        let Parsed {
            mut entries,
            problems,
            ..
        } = self.parse();
        entries.retain(|entry| !entry.is_past() && keep(entry));
        fitted(
            matches(snapshot, &entries, subject)
                .iter()
                .map(|found| found.note(snapshot)),
            &problems,
        )
    }

    /// Those on the thing, on all inside it, and on the extensions that make or adopt it.
    pub fn on_thing(&self, snapshot: &Snapshot, thing: &Description) -> Recalled {
        if self.is_empty() {
            return Recalled::default();
        }
        let mut subject = Subject {
            wholes: vec![thing.member.name.clone()],
            ..Subject::default()
        };
        subject.include(snapshot, &thing.member.name);
        subject.include_layers(
            snapshot,
            thing.member.adopted_by.iter().chain([&thing.member.origin]),
        );
        self.recall(snapshot, &subject, |_| true)
    }

    /// Those on the form, on the fields and commands that it shows, on its objects, and on the
    /// extensions that change it.
    pub fn on_form(&self, snapshot: &Snapshot, form: &FormView) -> Recalled {
        if self.is_empty() {
            return Recalled::default();
        }
        let mut subject = Subject {
            wholes: vec![form.name.clone()],
            ..Subject::default()
        };
        subject.include_objects_of(snapshot, form);
        for name in form
            .elements
            .iter()
            .flatten()
            .flat_map(|one| one.binding.iter().chain(&one.action.target))
        {
            if subject.include(snapshot, name).is_some() {
                subject.related.push(name.clone());
            }
        }
        subject.include_layers(snapshot, form.changed_by.iter().chain([&form.origin]));
        self.recall(snapshot, &subject, |_| true)
    }

    /// For the form that a client shows, by the client's name for it.
    pub fn on_opening(&self, snapshot: &Snapshot, form_name: &str) -> Recalled {
        self.view(snapshot, form_name)
            .map(|form| self.on_form(snapshot, &form))
            .unwrap_or_default()
    }

    /// The runbooks for doing this in a form. One that names no occasion is for both.
    pub fn before(&self, snapshot: &Snapshot, occasion: Occasion, form_name: &str) -> Recalled {
        let Some(form) = self.view(snapshot, form_name) else {
            return Recalled::default();
        };
        let mut subject = Subject::default();
        subject.include_objects_of(snapshot, &form);
        subject.related.extend(
            reach(snapshot, &form.name, |_| false)
                .map(|reached| reached.found.node.full_name.clone()),
        );
        let applies = |entry: &Entry<'_>| {
            entry
                .first(Label::Before)
                .and_then(Occasion::all_in)
                .is_none_or(|all| all.contains(&occasion))
        };
        self.recall(snapshot, &subject, |entry| {
            entry.kind == NoteKind::Runbook && applies(entry)
        })
    }

    fn view(&self, snapshot: &Snapshot, form_name: &str) -> Option<FormView> {
        let is_wanted = !self.is_empty() && form_name.contains('.');
        Some(
            is_wanted
                .then(|| form(snapshot, form_name, FormOptions::default()))?
                .ok()?
                .result,
        )
    }
}
