//! The sources of a transaction: opening them, and writing what it has planned.

use std::path::Path;

use onecarta_indexer::read::SourcePaths;
use onecarta_indexer::store::Store;
use onecarta_indexer::{Progress, Trial};
use onecarta_query::{Answer, Result};

use super::outcome::Outcome;
use super::unified::describe;
use crate::error::refused;
use crate::files::{Draft, History, Purpose, write};
use crate::request::Options;

/// What is edited.
pub struct Sources<'a> {
    pub store: &'a Store,
    pub paths: SourcePaths,
    /// The name of their snapshot, if it is known.
    pub snapshot: Option<&'a str>,
    /// Refuses a source's root that may not be written to.
    pub check_root: &'a dyn Fn(&Path) -> Result<()>,
    pub progress: &'a dyn Progress,
}

impl<'a> Sources<'a> {
    pub(super) fn history(&self) -> Result<History> {
        Ok(History::of(self.store, &self.paths.canonical()?.main))
    }

    pub(super) fn begin(&self, options: &Options) -> Result<Trial<'a>> {
        let trial = self
            .store
            .begin_trial(&self.paths, self.snapshot, self.progress)?;
        match &options.expect {
            Some(expected) if expected.trim() != trial.revision() => Err(refused(format!(
                "the sources are at revision {}, not {expected}; look at them again, and repeat the edit",
                trial.revision()
            ))),
            _ => Ok(trial),
        }
    }

    pub(super) fn finish(
        &self,
        trial: Trial<'_>,
        draft: Draft,
        mut outcome: Outcome,
        options: &Options,
        purpose: Purpose<'_>,
    ) -> Result<Answer<Outcome>> {
        let locations = draft.locations.clone();
        let changes = draft.into_changes();
        let mut layers: Vec<_> = changes.keys().map(|file| usize::from(file.layer)).collect();
        layers.dedup();
        for layer in layers {
            (self.check_root)(&locations[layer].root)?;
        }
        let snapshot = trial.before().name().to_owned();
        if changes.is_empty() {
            outcome
                .notes
                .push("the sources are so already; nothing was changed".to_owned());
            return Ok(Answer {
                snapshot,
                result: outcome,
                stale: None,
            });
        }
        (outcome.files, outcome.diff) = describe(&changes, |layer| {
            if usize::from(layer) < trial.locations().len() {
                trial.current().layer_name(layer).to_owned()
            } else {
                super::companions::ORIGIN.to_owned()
            }
        });
        if !options.dry_run {
            if self.progress.is_cancelled() {
                return Err(onecarta_indexer::Error::Cancelled.into());
            }
            write(self.store, &self.history()?, &locations, &changes, purpose)?;
            outcome.applied = true;
            trial.revision().clone_into(&mut outcome.revision);
            // The edit is made, whatever becomes of the snapshot.
            if let Err(error) = trial.publish() {
                outcome.notes.push(format!(
                    "the snapshot was not updated: {error}; run `onecarta index`"
                ));
            }
        }
        Ok(Answer {
            snapshot,
            result: outcome,
            stale: None,
        })
    }
}
