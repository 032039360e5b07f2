//! A snapshot as one file, which answers on any machine without its sources.

mod container;
mod draft;
mod manifest;

use std::path::Path;

pub use self::container::starts_like_pack as is_pack;
use self::container::{DATABASE, Verified};
use self::draft::Draft;
pub use self::manifest::portable_folder;
use super::code::PlacesChunk;
use super::database::{UsageRow, has_only_tables};
pub use super::info::{Manifest, PackedSource};
use super::seal::Depth;
use super::{
    CatalogEntry, DatabaseWriter, Generation, Info, ObjectRow, Snapshot, Store, catalog, seal,
};
use crate::model::LayerId;
use crate::progress::go_on;
use crate::read::SourcePaths;
use crate::resolve::How;
use crate::text::TextWriter;
use crate::{Error, Progress, Result, Stage, display_path};

/// The folder in a store where packs that are opened directly are kept unpacked, and how many are.
const CACHE: &str = "packs";
const CACHED_PACKS: usize = 4;

impl Snapshot {
    /// Writes the pack. A file at `path` is replaced only if it is a pack too.
    pub fn pack(&self, path: &Path, progress: &dyn Progress) -> Result<Manifest> {
        if path
            .metadata()
            .is_ok_and(|existing| existing.len() > 0 && !is_pack(path))
        {
            return Err(Error::WouldOverwrite {
                path: display_path(path),
            });
        }
        let unwritable = |cause: std::io::Error| Error::PackWrite {
            path: display_path(path),
            cause,
        };
        self.verify()?;
        let manifest = Manifest::of(self)?;
        let draft = Draft::beside(path).map_err(unwritable)?;
        self.write_whole(draft.folder(), &manifest, progress)?;
        go_on(progress)?;
        container::write(path, &manifest, draft.folder()).map_err(unwritable)?;
        Ok(manifest)
    }

    /// The snapshot without a patch, and without anything that the patch has replaced.
    fn write_whole(
        &self,
        folder: &Path,
        manifest: &Manifest,
        progress: &dyn Progress,
    ) -> Result<()> {
        let info = Info {
            base_generation: None,
            patched: Vec::new(),
            packed: Some(manifest.clone()),
            ..self.info().clone()
        };
        let database = DatabaseWriter::create(&folder.join(DATABASE))?;
        let mut usages = Vec::new();
        for id in self.places_ids()? {
            let mut chunk = PlacesChunk {
                id,
                records: Vec::new(),
            };
            for uses in self.places_in(id)? {
                chunk.push(&uses);
            }
            usages.push(UsageRow::of_places(&[chunk]));
        }
        let mut listings = self.listings()?;
        listings.sort_by_key(|listing| listing.id);
        progress.start(Stage::Writing, listings.len());
        for id in listings.into_iter().map(|listing| listing.id) {
            go_on(progress)?;
            progress.advance(1);
            let stored = self.stored(id)?;
            let object = self.merged(id, LayerId::MAX)?;
            database.add(&ObjectRow {
                id,
                object: &object,
                declarations: &stored.declarations,
                links: &stored.links,
                bodies: self.body_rows(id)?,
            })?;
            for &how in How::ALL {
                let row = self.stored_usages(id, how)?;
                if !row.is_empty() {
                    usages.push(UsageRow::of_usages(
                        id,
                        how,
                        &row.iter().collect::<Vec<_>>(),
                    ));
                }
            }
        }
        database.finish(&info, self.problems()?, &usages)?;

        let text = folder.join("text");
        self.text()?;
        let own = self.generation().text();
        let is_usable =
            self.info().base_generation.is_none() && seal::verify(&own, Depth::Quick).is_ok();
        let saved = if is_usable {
            std::fs::read_dir(own).ok()
        } else {
            None
        };
        let Some(saved) = saved else {
            return TextWriter::save(&self.index_text(&info.generation, &|_| true)?, &text)
                .map_err(Error::write(&text));
        };
        std::fs::create_dir(&text).map_err(Error::write(&text))?;
        for file in saved.flatten() {
            std::fs::copy(file.path(), text.join(file.file_name())).map_err(Error::write(&text))?;
        }
        Ok(())
    }
}

impl Store {
    /// Adds a pack's snapshot to the store. Without a name it takes its own, and replaces only what
    /// came from a pack too.
    pub fn unpack(
        &self,
        path: &Path,
        name: Option<&str>,
        progress: &dyn Progress,
    ) -> Result<Snapshot> {
        name.map(catalog::check_name).transpose()?;
        let pack = Verified::open(path)?;
        let lock = self.lock(progress)?;
        let name = self.catalog()?.name_for_pack(name, &pack.manifest().name);
        let entry = extract(&pack, &self.folder).map(|generation| CatalogEntry {
            name,
            generation: generation.id().to_owned(),
            paths: SourcePaths::default(),
        });
        self.enter(&lock, entry)
    }

    /// Opens a pack without adding it to the snapshots. It is verified each time, and unpacked
    /// once.
    pub fn open_pack(&self, path: &Path) -> Result<Snapshot> {
        let pack = Verified::open(path)?;
        let cache = self.folder.join(CACHE);
        let name = &pack.manifest().name;
        let cached = Generation::at(&cache, &format!("{:024x}", pack.checksum >> 32));
        if let Ok(snapshot) = Snapshot::open(name, cached.clone()) {
            return Ok(snapshot);
        }
        self.create().map_err(Error::write(&self.folder))?;
        let mut older = Generation::all(&cache);
        older.sort_by_cached_key(|generation| {
            std::cmp::Reverse(
                generation
                    .folder()
                    .metadata()
                    .and_then(|folder| folder.modified())
                    .ok(),
            )
        });
        for generation in older.iter().skip(CACHED_PACKS - 1) {
            generation.delete_if_unused();
        }
        let draft = extract(&pack, &cache)?;
        if std::fs::rename(draft.folder(), cached.folder()).is_err()
            && Snapshot::open(name, cached.clone()).is_err()
        {
            // What is there is damaged, and not another process's copy.
            cached.delete_if_unused();
            std::fs::rename(draft.folder(), cached.folder())
                .map_err(Error::write(cached.folder()))?;
        }
        draft.delete_if_unused();
        Snapshot::open(name, cached)
    }
}

fn extract(pack: &Verified, store: &Path) -> Result<Generation> {
    let generation = Generation::create(store)?;
    let hold = generation.hold()?;
    let extracted = pack.extract(generation.folder()).and_then(|()| {
        match has_only_tables(&generation.database()) {
            Ok(true)
                if Snapshot::open("", generation.clone())
                    .is_ok_and(|snapshot| snapshot.info().packed.is_some()) =>
            {
                Ok(())
            }
            _ => Err(pack.refuse("its database is not a snapshot")),
        }
    });
    let extracted = extracted.and_then(|()| seal(&generation.database()));
    // A text index that is absent is built by the first search.
    let _ = seal(&generation.text());
    drop(hold);
    extracted
        .inspect(|()| generation.sync())
        .inspect_err(|_| generation.delete_if_unused())?;
    Ok(generation)
}
