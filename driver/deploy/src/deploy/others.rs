//! Keeping a load from overwriting what someone else has changed in the base.

use std::collections::BTreeSet;

use onecarta_query::Result;

use crate::error::{refused, some_of};
use crate::ledger::Sent;
use crate::plan::LayerPlan;
use crate::versions::{ROOT, Versions, object_of, object_of_file};

impl Sent {
    /// Whether it overwrites or removes the base's thing of this name.
    fn covers(&self, name: &str) -> bool {
        match self {
            Sent::Everything => true,
            Sent::Names(names) => names.contains(name),
        }
    }
}

/// A load that is about to go into a base.
pub struct Meeting<'a> {
    pub plan: &'a LayerPlan,
    pub sent: &'a Sent,
    /// The base's versions now, and as of the last exchange.
    pub found: &'a Versions,
    pub known: Option<&'a Versions>,
}

impl Meeting<'_> {
    /// Those that the load leaves alone. It refuses to overwrite any, unless it `replaces`.
    pub fn others_changes(
        &self,
        replaces: bool,
        notes: &mut Vec<String>,
    ) -> Result<BTreeSet<String>> {
        let name = &self.plan.layer.name;
        let (lost, left) = match self.known {
            Some(known) => self.since(known),
            None if matches!(self.sent, Sent::Everything) && !replaces => {
                return Err(refused(format!(
                    "the base has a {name} that did not come from here, and this would replace it; compare with `onecarta pull --dry-run`, or give --replace"
                )));
            }
            None => {
                notes.push(format!("{name} has had no exchange with this base from here, so a change made there to what is sent goes unnoticed"));
                (self.strangers(), Vec::new())
            }
        };
        if !lost.is_empty() && !replaces {
            return Err(refused(format!(
                "these have changed in the base since the last exchange, and would be overwritten: {}; run `onecarta pull` first, or give --replace",
                some_of(&lost)
            )));
        }
        notes.extend((!lost.is_empty()).then(|| {
            format!(
                "these changes in the base are overwritten: {}",
                some_of(&lost)
            )
        }));
        notes.extend((!left.is_empty()).then(|| {
            format!(
                "{name} has other changes in the base, which stay; `onecarta status` lists them"
            )
        }));
        Ok(left.into_iter().collect())
    }

    /// The changes that would be lost, and the others.
    fn since(&self, known: &Versions) -> (Vec<String>, Vec<String>) {
        let is_ours = |changed: &String| {
            self.plan
                .standing
                .in_doubt
                .as_ref()
                .is_some_and(|ours| ours.covers(changed))
        };
        let changed = self
            .found
            .since(known)
            .into_iter()
            .map(|change| change.name)
            .filter(|changed| !is_ours(changed));
        // The root that is sent does not list an object that others have added.
        changed.partition(|changed| {
            self.sent.covers(changed)
                || self.sent.covers(ROOT) && !known.0.contains_key(&object_of(changed))
        })
    }

    /// The base's objects that the root would drop, though the sources have not removed them.
    fn strangers(&self) -> Vec<String> {
        if !self.sent.covers(ROOT) {
            return Vec::new();
        }
        let paths = self.plan.now.paths().chain(self.plan.touched());
        let ours: BTreeSet<String> = paths
            .map(|path| object_of_file(self.plan.layer.location.format, path))
            .collect();
        // An EDT project has no files for its languages.
        let is_stranger = |name: &&String| {
            **name == object_of(name) && !ours.contains(*name) && !name.starts_with("Language.")
        };
        self.found.0.keys().filter(is_stranger).cloned().collect()
    }
}
