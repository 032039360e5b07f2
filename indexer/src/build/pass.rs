//! One pass over the objects that are new, that have new links, or that depend on something that
//! changed.

use rayon::prelude::*;

use super::bodies::{BodySource, Context, Resolved};
use super::objects::Objects;
use super::previous::{RenamedObject, Stored};
use super::sink::{Sink, Written};
use super::{Progress, Stage, go_on};
use crate::store::{ObjectRow, StoredObject};
use crate::{Error, Result};

/// Objects go to the writers in batches, since each hand-over wakes a thread or takes a lock.
const BATCH: usize = 8;

pub struct Pass<'p> {
    pub context: Context<'p>,
    pub objects: &'p Objects,
    pub links: &'p [Option<Vec<u8>>],
    pub renamed: Option<&'p RenamedObject>,
    pub stored: Option<&'p Stored>,
    pub sink: &'p Sink<'p>,
}

pub struct Done {
    pub position: usize,
    pub is_written: bool,
    pub resolved: Resolved,
}

impl Pass<'_> {
    pub fn run(&self, progress: &dyn Progress) -> Result<Vec<Done>> {
        let Objects {
            records, changed, ..
        } = self.objects;
        let changed_exports = self.context.exports.changes();
        let is_due = |&position: &usize| {
            self.links[position].is_some()
                || self
                    .renamed
                    .is_some_and(|renamed| renamed.quoted_by.contains(&records[position].id))
                || records[position]
                    .outcome
                    .needs
                    .iter()
                    .any(|need| changed.contains(need) || changed_exports.contains(need))
        };
        let due: Vec<usize> = (0..records.len()).filter(is_due).collect();
        progress.start(Stage::Bodies, due.len());
        let batches = due
            .par_chunks(BATCH.min(due.len() / 64 + 1))
            .with_max_len(1)
            .map(|batch| {
                go_on(progress)?;
                self.batch(batch).inspect(|_| progress.advance(batch.len()))
            });
        Ok(batches
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect())
    }

    fn batch(&self, positions: &[usize]) -> Result<Vec<Done>> {
        let mut all = Vec::new();
        for &position in positions {
            all.push(self.object(position)?);
        }
        let mut written = Vec::new();
        for (done, kept) in &mut all {
            let position = done.position;
            let resolved = &mut done.resolved;
            let bodies = std::mem::take(&mut resolved.bodies);
            let documents = std::mem::take(&mut resolved.documents);
            if !done.is_written {
                resolved.usages = Vec::new();
                resolved.places = Vec::new();
                continue;
            }
            let fresh = self.objects.fresh[position].as_ref();
            let row = ObjectRow {
                id: self.context.ids[position],
                object: self.context.world.at(position as u32),
                declarations: fresh.map_or(&kept.declarations, |fresh| &fresh.blobs),
                links: self.links[position].as_ref().unwrap_or(&kept.links),
                bodies,
            };
            written.push(Written {
                row,
                documents,
                usages: &mut resolved.usages,
                places: &mut resolved.places,
            });
        }
        self.sink.add(written)?;
        Ok(all.into_iter().map(|(done, _)| done).collect())
    }

    /// The second result is what the build before stored of an object whose files were not read.
    fn object(&self, position: usize) -> Result<(Done, StoredObject)> {
        let record = &self.objects.records[position];
        let fresh = self.objects.fresh[position].as_ref();
        let (supply, kept) = match (fresh, self.stored) {
            (None, Some(stored)) => stored.read(|snapshot| {
                Ok((
                    BodySource::Stored(snapshot.body_rows(record.id)?),
                    snapshot.stored(record.id)?,
                ))
            })?,
            _ => (
                BodySource::Files(fresh.map_or(&[], |fresh| &fresh.places)),
                StoredObject::default(),
            ),
        };
        let resolved = self
            .context
            .resolve(position as u32, supply)
            .map_err(Error::damaged(&self.sink.generation.database()))?;
        let is_relinked = self.links[position]
            .as_ref()
            .is_some_and(|links| *links != kept.links);
        let is_written =
            fresh.is_some() || is_relinked || resolved.outcome.usages != record.outcome.usages;
        Ok((
            Done {
                position,
                is_written,
                resolved,
            },
            kept,
        ))
    }
}
