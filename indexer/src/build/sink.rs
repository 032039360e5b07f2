//! Where resolved objects go: a whole new generation, or a patch over the one before.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::codec::encode;
use crate::model::Problem;
use crate::resolve::{How, Usage};
use crate::store::{DatabaseWriter, Generation, Info, ObjectRow, seal};
use crate::text::{Document, TextWriter};
use crate::{Error, Result};

pub struct Sink<'g> {
    pub generation: &'g Generation,
    database: Mutex<DatabaseWriter>,
    /// A patch keeps its documents in its database instead, and indexes them all at the end.
    text: Option<TextWriter>,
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

    /// Takes from each object what it can write now. The usages that are left go to `finish`.
    pub fn add<'r>(
        &self,
        objects: impl Iterator<Item = (ObjectRow<'r>, Vec<Document>, &'r mut Vec<(u32, How, Usage)>)>,
    ) -> Result<()> {
        let lock = || self.database.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(text) = &self.text else {
            for (row, documents, usages) in objects {
                let documents = encode(&documents);
                let usages = usage_rows(&std::mem::take(usages));
                lock().add_patched(&row, &documents, &usages)?;
            }
            return Ok(());
        };
        let (rows, documents): (Vec<_>, Vec<_>) =
            objects.map(|(row, documents, _)| (row, documents)).unzip();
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
            let rows = usage_rows(&usages);
            rayon::spawn(move || drop(usages));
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
/// needs.
fn usage_rows(usages: &[(u32, How, Usage)]) -> Vec<(u32, How, Vec<u8>)> {
    let mut order: Vec<_> = usages
        .iter()
        .map(|(object, how, usage)| (*object, *how, usage))
        .collect();
    // Stable: within a row, usages stay in the order of their users.
    order.par_sort_by_key(|&(object, how, _)| (object, how));
    let row = |same: &[(u32, How, &Usage)]| {
        (
            same[0].0,
            same[0].1,
            encode(&same.iter().map(|(.., usage)| usage).collect::<Vec<_>>()),
        )
    };
    order
        .par_chunk_by(|left, right| (left.0, left.1) == (right.0, right.1))
        .map(row)
        .collect()
}
