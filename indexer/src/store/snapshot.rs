//! An open snapshot. Objects are loaded when they are first asked for.

use std::cell::{OnceCell, RefCell};
use std::fs::File;

use elsa::FrozenMap;
use rusqlite::{Connection, OpenFlags, Params, Row, params};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use tantivy::directory::MmapDirectory;
use uuid::Uuid;

use super::codec::decode;
use super::database::{connect, usage_id};
use super::{FORMAT, Generation, Info, Provenance};
use crate::merge::merge_object;
use crate::model::{Body, Form, Help, Kind, LayerId, Node, Part, Problem, Script, Type};
use crate::resolve::{How, Links, Metadata, Usage, complete, object_key};
use crate::text::{Document, TextIndex, TextWriter};
use crate::{Error, Result, display_path};

/// A top-level object, not yet loaded.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: u32,
    pub kind_tag: String,
    pub name: String,
}

pub struct Snapshot {
    name: String,
    info: Info,
    generation: Generation,
    connection: Connection,
    objects: FrozenMap<u32, Box<Node>>,
    ids: RefCell<FxHashMap<String, Vec<u32>>>,
    text: OnceCell<TextIndex>,
    /// The first failure under a `Metadata` call, which cannot return one.
    fault: RefCell<Option<Error>>,
    _hold: Option<File>,
}

impl Snapshot {
    pub(super) fn open(name: &str, generation: Generation) -> Result<Snapshot> {
        let hold = generation.hold()?;
        let path = generation.database();
        let connection = connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(Error::damaged(&path))?;
        let format: u32 = connection.query_row("PRAGMA user_version", [], |row| row.get(0)).map_err(Error::damaged(&path))?;
        if format > FORMAT {
            return Err(Error::NewerFormat { path: display_path(&path), found: format, supported: FORMAT });
        }
        let info: Vec<u8> = connection.query_row("SELECT data FROM info", [], |row| row.get(0)).map_err(Error::damaged(&path))?;
        Ok(Snapshot {
            name: name.to_owned(),
            info: decode(&info).map_err(Error::damaged(&path))?,
            generation,
            connection,
            objects: FrozenMap::new(),
            ids: RefCell::default(),
            text: OnceCell::new(),
            fault: RefCell::default(),
            _hold: hold,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    pub fn layer_name(&self, layer: LayerId) -> &str {
        self.info.layers.get(usize::from(layer)).map_or("", |layer| &layer.name)
    }

    pub fn provenance(&self) -> Result<Provenance> {
        Provenance::load(&self.generation.provenance())
    }

    /// The bytes that it takes on disk.
    pub fn size(&self) -> u64 {
        self.generation.size()
    }

    /// Fails if a lookup through `Metadata` met damage, and so wrongly found nothing.
    pub fn check_lookups(&self) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Frees the loaded objects.
    pub fn forget(&mut self) {
        self.objects.as_mut().clear();
    }

    fn rows<T>(&self, statement: &str, values: impl Params, read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>) -> Result<Vec<T>> {
        let rows = || self.connection.prepare_cached(statement)?.query_map(values, read)?.collect::<rusqlite::Result<_>>();
        rows().map_err(|error| self.damaged(error))
    }

    fn decode<T: DeserializeOwned>(&self, blob: &[u8]) -> Result<T> {
        decode(blob).map_err(|cause| self.damaged(cause))
    }

    pub fn damaged(&self, cause: impl ToString) -> Error {
        Error::damaged(&self.generation.database())(cause)
    }

    /// Every top-level object and the root, in the order of the root files.
    pub fn listings(&self) -> Result<Vec<Listing>> {
        self.rows("SELECT id, kind, name FROM objects ORDER BY id", [], |row| {
            Ok(Listing { id: row.get(0)?, kind_tag: row.get(1)?, name: row.get(2)? })
        })
    }

    /// How many objects each kind has.
    pub fn kind_counts(&self) -> Result<Vec<(String, u32)>> {
        self.rows("SELECT kind, count(*) FROM objects WHERE kind <> 'Configuration' GROUP BY kind", [], |row| {
            Ok((row.get(0)?, row.get(1)?))
        })
    }

    pub fn problems(&self) -> Result<Vec<Problem>> {
        self.rows("SELECT layer, file, line, message, subject FROM problems ORDER BY rowid", [], |row| {
            Ok(Problem { layer: row.get(0)?, file: row.get(1)?, line: row.get(2)?, message: row.get(3)?, subject: row.get(4)? })
        })
    }

    /// The ids of the objects with this kind and name: one at most, unless names differ only in `ё`.
    pub fn ids(&self, kind_tag: &str, name: &str) -> Result<Vec<u32>> {
        let key = object_key(kind_tag, name);
        if let Some(ids) = self.ids.borrow().get(&key) {
            return Ok(ids.clone());
        }
        let ids = self.rows("SELECT object FROM keys WHERE key = ?", [&key], |row| row.get(0))?;
        self.ids.borrow_mut().insert(key, ids.clone());
        Ok(ids)
    }

    /// The root, unless the snapshot has only external files.
    pub fn root(&self) -> Result<Option<(u32, &Node)>> {
        let first = self.rows("SELECT id FROM objects WHERE id = 0 AND kind = 'Configuration'", [], |row| row.get(0))?;
        first.first().map(|&id| Ok((id, self.load(id)?))).transpose()
    }

    /// The object with this kind and name. Of two that differ only in `ё`, the one that is spelled so.
    pub fn find(&self, kind_tag: &str, name: &str) -> Result<Option<(u32, &Node)>> {
        let ids = self.ids(kind_tag, name)?;
        let found = ids.into_iter().map(|id| Ok((id, self.load(id)?))).collect::<Result<Vec<_>>>()?;
        let spelled = || found.iter().find(|(_, object)| found.len() > 1 && object.name.to_lowercase() == name.to_lowercase());
        Ok(spelled().or(found.first()).copied())
    }

    /// The merged and completed object.
    pub fn load(&self, id: u32) -> Result<&Node> {
        if let Some(object) = self.objects.get(&id) {
            return Ok(object);
        }
        Ok(self.objects.insert(id, Box::new(self.read_object(id)?)))
    }

    fn read_object(&self, id: u32) -> Result<Node> {
        let first = i64::from(id) << 16;
        let blobs: Vec<Vec<u8>> =
            self.rows("SELECT data FROM declarations WHERE id BETWEEN ? AND ?", [first, first | 0xffff], |row| row.get(0))?;
        let declarations = blobs.iter().map(|blob| self.decode(blob)).collect::<Result<_>>()?;
        let mut object =
            merge_object(declarations, &self.info.layers, &mut Vec::new()).ok_or_else(|| self.damaged("an object is missing"))?;
        let links: Vec<Option<Vec<u8>>> = self.rows("SELECT links FROM objects WHERE id = ?", [id], |row| row.get(0))?;
        let links: Option<Links> = links.into_iter().flatten().next().map(|blob| self.decode(&blob)).transpose()?;
        complete(&mut object, &links.unwrap_or_default(), self.info.script);
        Ok(object)
    }

    /// A part of `member`, which belongs to the object `id`, as each layer has it.
    pub fn bodies<B: Body>(&self, id: u32, member: &Node) -> Result<Vec<(LayerId, B)>> {
        if !Part::of(member).any(|part| part == B::PART) {
            return Ok(Vec::new());
        }
        let statement = "SELECT layer, data FROM bodies WHERE object = ? AND member = ? AND part = ? ORDER BY layer";
        let blobs: Vec<(LayerId, Vec<u8>)> =
            self.rows(statement, params![id, member.name_below_object(), B::PART.name()], |row| Ok((row.get(0)?, row.get(1)?)))?;
        blobs.into_iter().map(|(layer, blob)| Ok((layer, self.decode(&blob)?))).collect()
    }

    /// All that use the object `id`, or a member of it, in this way.
    pub fn usages(&self, id: u32, how: How) -> Result<Vec<Usage>> {
        let blobs: Vec<Vec<u8>> = self.rows("SELECT data FROM usages WHERE id = ?", [usage_id(id, how)], |row| row.get(0))?;
        blobs.first().map_or(Ok(Vec::new()), |blob| self.decode(blob))
    }

    /// The text index, rebuilt from the database if it is missing, damaged or another generation's.
    pub fn text(&self) -> Result<&TextIndex> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let saved =
            MmapDirectory::open(self.generation.text()).ok().and_then(|saved| TextIndex::open(saved, &self.info.generation).ok());
        let text = saved.map_or_else(|| self.repair_text(), Ok)?;
        Ok(self.text.get_or_init(|| text))
    }

    fn repair_text(&self) -> Result<TextIndex> {
        let listings = self.listings()?;
        let writer = TextWriter::new(listings.len()).map_err(|error| self.damaged(error))?;
        for Listing { id, .. } in listings {
            let object = self.read_object(id)?;
            let mut documents = Vec::new();
            for (position, member) in object.descendants().enumerate() {
                let forms: Vec<Form> = self.bodies(id, member)?.into_iter().map(|(_, form)| form).collect();
                let helps: Vec<Help> = self.bodies(id, member)?.into_iter().map(|(_, help)| help).collect();
                documents.extend(Document::of(id, &object, position, member, &forms, &helps));
            }
            writer.add(documents).map_err(|error| self.damaged(error))?;
        }
        let rebuilt = writer.finish(&self.info.generation).map_err(|error| self.damaged(error))?;
        // Saving only spares the next reader the work: the store may be read-only, or another reader first.
        let draft = self.generation.folder().join(format!("text.{}.{:?}", std::process::id(), std::thread::current().id()));
        if TextWriter::save(&rebuilt, &draft).is_ok() {
            let _ = std::fs::remove_dir_all(self.generation.text());
            let _ = std::fs::rename(&draft, self.generation.text());
        }
        let _ = std::fs::remove_dir_all(&draft);
        TextIndex::open(rebuilt, &self.info.generation).map_err(|error| self.damaged(error))
    }

    fn or_note_fault<T: Default>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.fault.borrow_mut().get_or_insert(error);
            T::default()
        })
    }
}

impl Metadata for Snapshot {
    fn script(&self) -> Script {
        self.info.script
    }

    fn language(&self) -> &str {
        self.info.languages.first().map_or("", String::as_str)
    }

    fn object(&self, kind: Kind, name: &str) -> Option<&Node> {
        self.or_note_fault(self.find(kind.tag(), name)).map(|(_, object)| object)
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        self.or_note_fault(self.rows("SELECT name FROM objects WHERE kind = ? ORDER BY id", [kind.tag()], |row| row.get(0)))
    }

    fn type_by_id(&self, id: Uuid) -> Option<Type> {
        self.info.type_ids.iter().find(|(known, _)| *known == id).map(|(_, known)| known.clone())
    }
}
