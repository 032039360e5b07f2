//! A snapshot's text index: opened, and rebuilt from the database if it is missing, damaged or
//! another generation's.

use std::path::Path;

use tantivy::directory::{MmapDirectory, RamDirectory};

use super::Snapshot;
use super::seal::{self, Depth};
use crate::Result;
use crate::model::{Body, Code, Form, Help, LayerId, Node, Schema};
use crate::text::{Document, TextIndex, TextWriter, TopicSources};

impl Snapshot {
    pub fn text(&self) -> Result<&TextIndex> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let info = self.info();
        let generation = self.generation();
        let is_patched = |id: u32| info.patched.binary_search(&id).is_ok();
        let mut text = self.open_text(
            &generation.text(),
            info.base_generation.as_ref().unwrap_or(&info.generation),
            &|id| !is_patched(id),
        )?;
        if info.base_generation.is_some() {
            text = text.patched(
                self.open_text(&generation.text_patch(), &info.generation, &is_patched)?,
                &info.patched,
            );
        }
        Ok(self.text.get_or_init(|| text))
    }

    fn open_text(
        &self,
        folder: &Path,
        stamp: &str,
        holds: &dyn Fn(u32) -> bool,
    ) -> Result<TextIndex> {
        if seal::verify(folder, Depth::Quick).is_ok()
            && let Ok(directory) = MmapDirectory::open(folder)
            && let Ok(saved) = TextIndex::open(directory, stamp)
        {
            return Ok(saved);
        }
        let rebuilt = self.index_text(stamp, holds)?;
        // Saving only spares the next reader the work: the store may be read-only, or another
        // reader first.
        let draft = folder.with_extension(format!(
            "{}.{:?}",
            std::process::id(),
            std::thread::current().id()
        ));
        if TextWriter::save(&rebuilt, &draft).is_ok() {
            let _ = std::fs::remove_dir_all(folder);
            if std::fs::rename(&draft, folder).is_ok() {
                let _ = seal::seal(folder);
            }
        }
        let _ = std::fs::remove_dir_all(&draft);
        TextIndex::open(rebuilt, stamp).map_err(|error| self.damaged(error))
    }

    /// A new index of the objects that `holds` picks.
    pub(super) fn index_text(
        &self,
        stamp: &str,
        holds: &dyn Fn(u32) -> bool,
    ) -> Result<RamDirectory> {
        let listings = self.listings()?;
        let writer = TextWriter::new(listings.len()).map_err(|error| self.damaged(error))?;
        for id in listings
            .into_iter()
            .map(|listing| listing.id)
            .filter(|&id| holds(id))
        {
            let object = self.object_up_to(id, LayerId::MAX)?;
            let mut documents = Vec::new();
            for (position, member) in object.descendants().enumerate() {
                let forms = self.all::<Form>(id, member)?;
                let helps = self.all::<Help>(id, member)?;
                let code = self.all::<Code>(id, member)?;
                let schemas = self.all::<Schema>(id, member)?;
                let sources = TopicSources {
                    helps: &helps,
                    schemas: &schemas,
                    code: &code,
                };
                documents.extend(Document::of(id, &object, position, member, &forms, sources));
                documents.extend(Document::of_methods(id, &object, position, &code));
            }
            writer.add(documents).map_err(|error| self.damaged(error))?;
        }
        writer.finish(stamp).map_err(|error| self.damaged(error))
    }

    fn all<B: Body>(&self, id: u32, member: &Node) -> Result<Vec<B>> {
        Ok(self
            .bodies(id, member)?
            .into_iter()
            .map(|(_, body)| body)
            .collect())
    }
}
