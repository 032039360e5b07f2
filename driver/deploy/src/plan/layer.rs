//! The plan for one layer and one base.

use std::collections::BTreeSet;

use onecarta_editor::Address;
use onecarta_indexer::model::Kind;
use onecarta_indexer::read::Format;
use onecarta_indexer::store::Snapshot;
use onecarta_query::Result;

use super::git;
use super::list::{Load, load_of};
use super::selection::{add_needed, files_of_things, things_named};
use crate::error::{refused, some_of};
use crate::inventory::{Delta, Inventory};
use crate::layers::Layer;
use crate::ledger::{Ledger, Sent, Standing};
use crate::shapes::{Loss, Shapes};
use crate::versions::{name_of_file, object_of, object_of_file};

/// What to send.
#[derive(Clone, Debug, Default)]
pub enum Scope {
    /// What has changed since the last deploy to the base.
    #[default]
    Changed,
    Named(Vec<String>),
    /// What differs from this Git revision.
    Since(String),
    All,
}

pub struct LayerPlan {
    pub layer: Layer,
    pub standing: Standing,
    /// The sources as the base has them, if that is known.
    pub before: Option<Inventory>,
    pub now: Inventory,
    /// The differences that it delivers. `None` if they are not known.
    pub delta: Option<Delta>,
    /// The commit that they are counted from, if it is not the last deploy.
    pub commit: Option<String>,
    /// In the sources' own format.
    pub load: Load,
    pub notes: Vec<String>,
    /// What the loaded objects will store. `review` fills in this and the rest.
    pub shapes: Shapes,
    pub losses: Vec<Loss>,
    /// The fingerprints of the errors that the loaded objects have.
    pub errors: BTreeSet<String>,
}

impl LayerPlan {
    /// Without `needs_hashes`, files are read only to be compared with the ledger's.
    pub fn of(
        snapshot: &Snapshot,
        ledger: &Ledger,
        layer: Layer,
        scope: &Scope,
        needs_hashes: bool,
    ) -> Result<LayerPlan> {
        let (root, format) = (&layer.location.root, layer.location.format);
        let before = ledger.files(&layer).read()?;
        let now = if needs_hashes || before.is_some() {
            Inventory::take(root, before.as_ref())?
        } else {
            Inventory::list(root)?
        };
        let mut delta = before.as_ref().map(|before| now.since(before));
        let mut notes = Vec::new();
        let mut commit = None;
        match scope {
            Scope::Since(revision) => {
                let id = git::commit_of(root, revision)?;
                delta = Some(git::changed_since(root, &id)?);
                commit = Some(id);
            }
            Scope::Named(names) => {
                let mut things = things_named(snapshot, &layer, names)?;
                let named = things.clone();
                if let Some(known) = &mut delta {
                    let more = add_needed(snapshot, format, &mut things, known)?;
                    notes.extend((!more.is_empty()).then(|| {
                        format!(
                            "these have changed too, and the named ones need them: {}",
                            some_of(&more)
                        )
                    }));
                    known.retain(|path| {
                        things
                            .iter()
                            .any(|thing| Address::of_file(format, path).is_within(thing))
                    });
                }
                let mut all = delta.take().unwrap_or_default();
                all.changed
                    .extend(files_of_things(format, &named, &now, None).changed);
                all.changed.sort();
                all.changed.dedup();
                delta = Some(all);
            }
            Scope::Changed | Scope::All => {}
        }
        let standing = ledger.standing(&layer).get()?;
        if let (Some(Sent::Names(names)), Some(delta)) = (&standing.in_doubt, &mut delta) {
            add_again(format, names, &now, delta);
        }
        let is_all_in_doubt = matches!(standing.in_doubt, Some(Sent::Everything));
        let load = match (scope, &delta) {
            _ if is_all_in_doubt => Load::Whole("the last whole load did not end well".to_owned()),
            (Scope::All, _) => Load::Whole("--all is given".to_owned()),
            (_, None) => Load::Whole("nothing has been deployed to this base from here".to_owned()),
            (_, Some(delta)) => load_of(root, format, delta, &now),
        };
        if let (Load::Whole(reason), Scope::Named(_)) = (&load, scope) {
            return Err(refused(format!(
                "this needs a whole load of {}, since {reason}; deploy with no names",
                layer.name
            )));
        }
        if let (Load::Whole(_), Some(before), None) = (&load, &before, &commit) {
            delta = Some(now.since(before));
        }
        Ok(LayerPlan {
            layer,
            standing,
            before,
            now,
            delta,
            commit,
            load,
            notes,
            shapes: Shapes::new(),
            losses: Vec::new(),
            errors: BTreeSet::new(),
        })
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.load, Load::Whole(_))
    }

    /// Whether the base is known to have other bytes in a file that is sent.
    pub fn has_new_content(&self) -> bool {
        let differs = |before: &Inventory| {
            self.touched()
                .iter()
                .any(|path| before.hash(path) != self.now.hash(path))
        };
        self.standing.in_doubt.is_none() && self.before.as_ref().is_some_and(differs)
    }

    pub fn has_work(&self) -> bool {
        self.load != Load::Nothing || self.standing.is_unapplied
    }

    /// The source files that are sent or dropped, as far as that is known.
    pub fn touched(&self) -> Vec<&String> {
        let listed = if let Load::Files(files) = &self.load {
            &files[..]
        } else {
            &[]
        };
        BTreeSet::from_iter(self.delta.iter().flat_map(Delta::paths).chain(listed))
            .into_iter()
            .collect()
    }

    /// The top-level objects of those files, and the root.
    pub fn objects(&self) -> Vec<Address> {
        let mut all: Vec<Address> = self
            .touched()
            .iter()
            .map(|path| Address::of_file(self.layer.location.format, path).top())
            .collect();
        all.sort_by_cached_key(Address::reference);
        all.dedup();
        all
    }

    /// Of those of them that the snapshot has.
    pub fn ids_in(&self, snapshot: &Snapshot) -> Result<BTreeSet<u32>> {
        let mut ids = BTreeSet::new();
        for object in self.objects() {
            let found = if object.kind() == Kind::Configuration {
                snapshot.root()?
            } else {
                snapshot.find(object.kind().tag(), object.name())?
            };
            ids.extend(found.map(|(id, _)| id));
        }
        Ok(ids)
    }

    /// A load under the old name renames an extension. One under the new name would make a second.
    pub fn name_in_base(&self) -> Option<&str> {
        self.layer.extension().map(|name| {
            if self.standing.name.is_empty() {
                name
            } else {
                &self.standing.name
            }
        })
    }
}

/// What a load that did not end well has sent is sent again, even if the sources are as before it.
fn add_again(format: Format, names: &BTreeSet<String>, now: &Inventory, delta: &mut Delta) {
    let objects: BTreeSet<String> = names.iter().map(|name| object_of(name)).collect();
    let was_sent = |path: &&String| match format {
        Format::Edt => objects.contains(&object_of_file(format, path)),
        _ => names.contains(&name_of_file(format, path)),
    };
    delta.changed.extend(now.paths().filter(was_sent).cloned());
    delta.changed.sort();
    delta.changed.dedup();
}
