//! Where resolved objects go: a whole new generation, or a patch over the one before.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::codec::encode;
use crate::model::Problem;
use crate::resolve::{How, Usage};
use crate::store::code::PlacesChunk;
use crate::store::{DatabaseWriter, Generation, Info, ObjectRow, UsageRow, seal};
use crate::text::{Document, TextWriter};
use crate::{Error, Result};

pub struct Sink<'g> {
    pub generation: &'g Generation,
    database: Mutex<DatabaseWriter>,
    /// A patch keeps its documents in its database instead, and indexes them all at the end.
    text: Option<TextWriter>,
}

/// An object on its way to the writers.
pub struct Written<'r> {
    pub row: ObjectRow<'r>,
    pub documents: Vec<Document>,
    pub usages: &'r mut Vec<(u32, How, Usage)>,
    pub places: &'r mut Vec<PlacesChunk>,
}

impl<'g> Sink<'g> {
    pub fn whole(generation: &'g Generation, objects: usize) -> Result<Sink<'g>> {
        let database = Mutex::new(DatabaseWriter::create(&generation.database())?);
        Ok(Sink {
            generation,
            database,
            text: Some(TextWriter::new(objects).map_err(Error::write(&generation.text()))?),
        })
    }

    pub fn patch(
        generation: &'g Generation,
        over: &Generation,
        removed: &[u32],
    ) -> Result<Sink<'g>> {
        generation.share_base(over)?;
        let database = DatabaseWriter::patch(&generation.patch(), &over.patch())?;
        for &id in removed {
            database.replace(id)?;
        }
        Ok(Sink {
            generation,
            database: Mutex::new(database),
            text: None,
        })
    }

    /// Takes from each object what it can write now. The usages and places that are left go to
    /// `finish`.
    pub fn add(&self, objects: Vec<Written<'_>>) -> Result<()> {
        let lock = || self.database.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(text) = &self.text else {
            for object in objects {
                let documents = encode(&object.documents);
                let usages = usage_rows(
                    &std::mem::take(object.usages),
                    &mut std::mem::take(object.places),
                );
                lock().add_patched(&object.row, &documents, &usages)?;
            }
            return Ok(());
        };
        let (rows, documents): (Vec<_>, Vec<_>) = objects
            .into_iter()
            .map(|object| (object.row, object.documents))
            .unzip();
        text.add(documents.into_iter().flatten().collect())
            .map_err(Error::write(&self.generation.text()))?;
        let database = lock();
        for row in &rows {
            database.add(row)?;
        }
        Ok(())
    }

    /// Returns once all is on disk. `meanwhile` runs while the text index is written.
    pub fn finish(
        self,
        info: &Info,
        problems: &[Problem],
        usages: Vec<(u32, How, Usage)>,
        mut places: Vec<PlacesChunk>,
        meanwhile: impl FnOnce() -> Result<()> + Send,
    ) -> Result<()> {
        let database = self
            .database
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let (text, folder) = match self.text {
            Some(text) => (Ok(text), self.generation.text()),
            None => {
                let documents = database.documents()?;
                let folder = self.generation.text_patch();
                (
                    TextWriter::new(info.patched.len())
                        .and_then(|text| text.add(documents).map(|()| text)),
                    folder,
                )
            }
        };
        std::thread::scope(|threads| {
            let text = threads.spawn(|| {
                text?
                    .finish(&info.generation)
                    .and_then(|index| TextWriter::save(&index, &folder))
            });
            let rest = threads.spawn(meanwhile);
            let rows = usage_rows(&usages, &mut places);
            rayon::spawn(move || drop((usages, places)));
            database.finish(info, problems, &rows)?;
            rest.join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            text.join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                .map_err(Error::write(&folder))?;
            seal(&folder)
        })?;
        self.generation.sync();
        Ok(())
    }
}

/// One row for each object and way of using it, so that an answer reads only the ways that it
/// needs. They come in the order of their ids, which SQLite inserts fastest.
fn usage_rows(usages: &[(u32, How, Usage)], places: &mut [PlacesChunk]) -> Vec<UsageRow> {
    // Both sorts are stable: within a row, users stay in their order.
    places.par_sort_by_key(|chunk| chunk.id);
    let same_row = places.par_chunk_by(|left, right| left.id == right.id);
    let mut rows: Vec<UsageRow> = same_row.map(UsageRow::of_places).collect();

    let mut sorted: Vec<_> = usages.iter().collect();
    sorted.par_sort_by_key(|(object, how, _)| (*object, *how));
    let same_row = sorted.par_chunk_by(|left, right| (left.0, left.1) == (right.0, right.1));
    rows.par_extend(same_row.map(|same| {
        let (object, how, _) = same[0];
        let usages: Vec<&Usage> = same.iter().map(|(.., usage)| usage).collect();
        UsageRow::of_usages(*object, *how, &usages)
    }));
    rows
}
