//! An open snapshot. Objects are loaded when they are first asked for.

use std::cell::{OnceCell, RefCell};
use std::fs::File;

use elsa::FrozenMap;
use rusqlite::{Connection, OpenFlags, Params, Row, params};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::database::{attach_patch, connect, usage_id};
use super::info::FORMAT;
use super::seal::Depth;
use super::{BodyRow, Generation, Info, Provenance};
use crate::code::Exports;
use crate::codec::{decode, read_file};
use crate::merge::merge_object;
use crate::model::{
    Body, Kind, LayerId, Node, Part, Problem, Script, Support, SupportRule, Type, Vendor,
};
use crate::resolve::{How, Links, Metadata, Usage, complete, object_key};
use crate::text::TextIndex;
use crate::{Error, Result, display_path};

/// An object's rows, not yet decoded.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct StoredObject {
    pub declarations: Vec<(LayerId, Vec<u8>)>,
    /// Empty if there are none.
    pub links: Vec<u8>,
}

impl StoredObject {
    /// As the layers up to `top` make it.
    fn merged(&self, info: &Info, top: LayerId) -> std::result::Result<Node, String> {
        let declarations = self
            .declarations
            .iter()
            .filter(|(layer, _)| *layer <= top)
            .map(|(_, blob)| decode(blob));
        let declarations = declarations.collect::<std::result::Result<_, _>>()?;
        merge_object(declarations, &info.layers, &mut Vec::new())
            .ok_or_else(|| "an object is missing".to_owned())
    }

    pub fn completed(&self, info: &Info, top: LayerId) -> std::result::Result<Node, String> {
        let mut object = self.merged(info, top)?;
        let links = if self.links.is_empty() {
            Links::default()
        } else {
            decode(&self.links)?
        };
        complete(&mut object, &links, info.script);
        Ok(object)
    }
}

/// A top-level object, not yet loaded.
#[derive(Clone, Debug)]
pub struct Listing {
    pub id: u32,
    pub kind_tag: String,
    pub name: String,
    pub uuid: Option<Uuid>,
}

pub struct Snapshot {
    name: String,
    info: Info,
    generation: Generation,
    connection: Connection,
    objects: FrozenMap<u32, Box<Node>>,
    pub(super) exports: FrozenMap<u32, Box<Exports>>,
    /// By kind and name as they were asked for, since folding a name costs more than the rest of a
    /// lookup.
    ids: RefCell<FxHashMap<String, FxHashMap<String, Vec<u32>>>>,
    pub(super) text: OnceCell<TextIndex>,
    problems: OnceCell<Vec<Problem>>,
    /// The first failure under a `Metadata` call, which cannot return one.
    fault: RefCell<Option<Error>>,
    _hold: Option<File>,
}

impl Snapshot {
    pub(super) fn open(name: &str, generation: Generation) -> Result<Snapshot> {
        // Second, since a newer format or a missing file says more than a wrong checksum.
        let snapshot = Snapshot::open_unverified(name, generation)?;
        snapshot.generation.verify(Depth::Quick)?;
        Ok(snapshot)
    }

    /// For files that this process has just written or verified.
    pub(crate) fn open_unverified(name: &str, generation: Generation) -> Result<Snapshot> {
        let hold = generation.hold()?;
        let path = generation.database();
        let connection =
            connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(Error::damaged(&path))?;
        let format: u32 = connection
            .query_row("PRAGMA user_version", [], |row| row.get(0))
            .map_err(Error::damaged(&path))?;
        if format > FORMAT {
            return Err(Error::NewerFormat {
                path: display_path(&path),
                found: format,
                supported: FORMAT,
            });
        }
        if generation.patch().exists() {
            attach_patch(&connection, &generation.patch())
                .map_err(Error::damaged(&generation.patch()))?;
        }
        // The files never change, so one transaction spares each later statement its locking.
        connection
            .execute_batch("BEGIN")
            .map_err(Error::damaged(&path))?;
        let info: Vec<u8> = connection
            .query_row("SELECT data FROM info", [], |row| row.get(0))
            .map_err(Error::damaged(&path))?;
        let info: Info = decode(&info).map_err(Error::damaged(&path))?;
        if info.generation != generation.id() && info.packed.is_none() {
            return Err(Error::damaged(generation.folder())("its patch is missing"));
        }
        Ok(Snapshot {
            name: name.to_owned(),
            info,
            generation,
            connection,
            objects: FrozenMap::new(),
            exports: FrozenMap::new(),
            ids: RefCell::default(),
            text: OnceCell::new(),
            problems: OnceCell::new(),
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
        self.info
            .layers
            .get(usize::from(layer))
            .map_or("", |layer| &layer.name)
    }

    /// Fails for a snapshot that came from a pack.
    pub fn provenance(&self) -> Result<Provenance> {
        read_file(&self.generation.provenance())
    }

    pub(crate) fn generation(&self) -> &Generation {
        &self.generation
    }

    /// A way to open this very snapshot again, on any thread. It works for as long as this one is
    /// open.
    pub fn opener(&self) -> impl Fn() -> Result<Snapshot> + Send + Sync + use<> {
        let name = self.name.clone();
        let generation = self.generation.clone();
        move || Snapshot::open_unverified(&name, generation.clone())
    }

    /// Hashes all that is stored, which also finds damage that has left the files' times as they
    /// were.
    pub fn verify(&self) -> Result<()> {
        self.generation.verify(Depth::Full)?;
        // A damaged text index is marked so, and the next search repairs it.
        for text in [self.generation.text(), self.generation.text_patch()] {
            let _ = super::seal::verify(&text, Depth::Full);
        }
        Ok(())
    }

    /// The bytes that it takes on disk.
    pub fn size(&self) -> u64 {
        self.generation.size()
    }

    /// Fails if a lookup through `Metadata` met damage, and so wrongly found nothing.
    pub fn check_lookups(&self) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    pub fn loaded(&self) -> usize {
        self.objects.len()
    }

    /// Frees the loaded objects.
    pub fn forget(&mut self) {
        self.objects.as_mut().clear();
        self.exports.as_mut().clear();
        self.ids.get_mut().clear();
    }

    pub(super) fn rows<T>(
        &self,
        statement: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let rows = || {
            self.connection
                .prepare_cached(statement)?
                .query_map(values, read)?
                .collect::<rusqlite::Result<_>>()
        };
        rows().map_err(|error| self.damaged(error))
    }

    pub(super) fn decode<T: DeserializeOwned>(&self, blob: &[u8]) -> Result<T> {
        decode(blob).map_err(|cause| self.damaged(cause))
    }

    pub fn damaged(&self, cause: impl ToString) -> Error {
        Error::damaged(&self.generation.database())(cause)
    }

    /// Every top-level object and the root, in the order of the root files.
    pub fn listings(&self) -> Result<Vec<Listing>> {
        let listing = |row: &Row<'_>| {
            Ok(Listing {
                id: row.get(0)?,
                kind_tag: row.get(1)?,
                name: row.get(2)?,
                uuid: row.get::<_, Option<_>>(3)?.map(Uuid::from_bytes),
            })
        };
        let mut listings = self.rows("SELECT id, kind, name, uuid FROM objects", [], listing)?;
        listings.sort_by_key(|listing| self.info.order_of(listing.id));
        Ok(listings)
    }

    /// An object's name, without loading it.
    pub fn name_of(&self, id: u32) -> Result<Option<String>> {
        Ok(self
            .rows("SELECT name FROM objects WHERE id = ?", [id], |row| {
                row.get(0)
            })?
            .pop())
    }

    /// How many objects each kind has.
    pub fn kind_counts(&self) -> Result<Vec<(String, u32)>> {
        self.rows(
            "SELECT kind, count(*) FROM objects WHERE kind <> 'Configuration' GROUP BY kind",
            [],
            |row| Ok((row.get(0)?, row.get(1)?)),
        )
    }

    pub fn problems(&self) -> Result<&[Problem]> {
        if let Some(problems) = self.problems.get() {
            return Ok(problems);
        }
        let blobs: Vec<Vec<u8>> = self.rows("SELECT data FROM problems", [], |row| row.get(0))?;
        let problems = self.decode(blobs.first().map_or(&[], Vec::as_slice))?;
        Ok(self.problems.get_or_init(|| problems))
    }

    /// The ids of the objects with this kind and name: one at most, unless names differ only in
    /// `ё`.
    pub fn ids(&self, kind_tag: &str, name: &str) -> Result<Vec<u32>> {
        if let Some(ids) = self
            .ids
            .borrow()
            .get(kind_tag)
            .and_then(|names| names.get(name))
        {
            return Ok(ids.clone());
        }
        let key = object_key(kind_tag, name);
        let mut ids = self.rows("SELECT object FROM keys WHERE key = ?", [&key], |row| {
            row.get(0)
        })?;
        ids.sort_by_key(|&id| self.info.order_of(id));
        self.ids
            .borrow_mut()
            .entry(kind_tag.to_owned())
            .or_default()
            .insert(name.to_owned(), ids.clone());
        Ok(ids)
    }

    /// The root, unless the snapshot has only external files.
    pub fn root(&self) -> Result<Option<(u32, &Node)>> {
        let first = self.rows(
            "SELECT id FROM objects WHERE id = 0 AND kind = 'Configuration'",
            [],
            |row| row.get(0),
        )?;
        first
            .first()
            .map(|&id| Ok((id, self.load(id)?)))
            .transpose()
    }

    /// The object with this kind and name. Of two that differ only in `ё`, the one that is spelled
    /// so.
    pub fn find(&self, kind_tag: &str, name: &str) -> Result<Option<(u32, &Node)>> {
        let ids = self.ids(kind_tag, name)?;
        if let [id] = ids[..] {
            return Ok(Some((id, self.load(id)?)));
        }
        let found = ids
            .into_iter()
            .map(|id| Ok((id, self.load(id)?)))
            .collect::<Result<Vec<_>>>()?;
        let spelled = || {
            found
                .iter()
                .find(|(_, object)| object.name.to_lowercase() == name.to_lowercase())
        };
        Ok(spelled().or(found.first()).copied())
    }

    /// The merged and completed object.
    pub fn load(&self, id: u32) -> Result<&Node> {
        if let Some(object) = self.objects.get(&id) {
            return Ok(object);
        }
        Ok(self
            .objects
            .insert(id, Box::new(self.object_up_to(id, LayerId::MAX)?)))
    }

    /// The completed object as the layers up to `top` make it; one of them must declare it. It is
    /// not kept.
    pub fn object_up_to(&self, id: u32, top: LayerId) -> Result<Node> {
        self.stored(id)?
            .completed(&self.info, top)
            .map_err(|cause| self.damaged(cause))
    }

    pub(crate) fn merged(&self, id: u32, top: LayerId) -> Result<Node> {
        self.stored(id)?
            .merged(&self.info, top)
            .map_err(|cause| self.damaged(cause))
    }

    /// The object as each layer's files declare it.
    pub fn declarations(&self, id: u32) -> Result<Vec<Node>> {
        self.stored(id)?
            .declarations
            .iter()
            .map(|(_, blob)| self.decode(blob))
            .collect()
    }

    /// The objects that a layer declares or adopts, in the order of the root files.
    pub fn ids_in(&self, layer: LayerId) -> Result<Vec<u32>> {
        let mut ids = self.rows(
            "SELECT id >> 16 FROM declarations WHERE id & 65535 = ?",
            [layer],
            |row| row.get(0),
        )?;
        ids.sort_by_key(|&id| self.info.order_of(id));
        Ok(ids)
    }

    /// Whether the object `id` is stored here just as `other_id` is there.
    pub fn stores_the_same(&self, id: u32, other: &Snapshot, other_id: u32) -> Result<bool> {
        Ok(self.stored(id)? == other.stored(other_id)?
            && self.body_rows(id)? == other.body_rows(other_id)?)
    }

    pub(crate) fn stored(&self, id: u32) -> Result<StoredObject> {
        let first = i64::from(id) << 16;
        let statement = "SELECT id & 65535, data FROM declarations WHERE id BETWEEN ? AND ?";
        let mut declarations: Vec<(LayerId, _)> =
            self.rows(statement, [first, first | 0xffff], |row| {
                Ok((row.get(0)?, row.get(1)?))
            })?;
        declarations.sort_by_key(|(layer, _)| *layer);
        let links: Vec<Option<Vec<u8>>> =
            self.rows("SELECT links FROM objects WHERE id = ?", [id], |row| {
                row.get(0)
            })?;
        Ok(StoredObject {
            declarations,
            links: links.into_iter().flatten().next().unwrap_or_default(),
        })
    }

    pub(crate) fn body_rows(&self, id: u32) -> Result<Vec<BodyRow>> {
        self.rows(
            "SELECT member, part, layer, data FROM bodies WHERE object = ? ORDER BY member, part, \
             layer",
            [id],
            |row| {
                Ok(BodyRow {
                    member: row.get(0)?,
                    part: row.get(1)?,
                    layer: row.get(2)?,
                    data: row.get(3)?,
                })
            },
        )
    }

    /// A part of `member`, which belongs to the object `id`, as each layer has it.
    pub fn bodies<B: Body>(&self, id: u32, member: &Node) -> Result<Vec<(LayerId, B)>> {
        if !Part::of(member).any(|part| part == B::PART) {
            return Ok(Vec::new());
        }
        self.bodies_named(id, member.name_below_object())
    }

    fn bodies_named<B: Body>(&self, id: u32, member: &str) -> Result<Vec<(LayerId, B)>> {
        let statement = "SELECT layer, data FROM bodies WHERE object = ? AND member = ? AND part \
                         = ? ORDER BY layer";
        let blobs: Vec<(LayerId, Vec<u8>)> =
            self.rows(statement, params![id, member, B::PART.name()], |row| {
                Ok((row.get(0)?, row.get(1)?))
            })?;
        blobs
            .into_iter()
            .map(|(layer, blob)| Ok((layer, self.decode(&blob)?)))
            .collect()
    }

    /// The rule for the base's thing with this uuid, and the vendor that it comes from. Of several,
    /// the strictest. `None` if the base is on no vendor's support, or the thing is its own.
    pub fn support(&self, uuid: Uuid) -> Result<Option<(SupportRule, Option<Vendor>)>> {
        let Some((_, support)) = self.bodies_named::<Support>(0, "")?.pop() else {
            return Ok(None);
        };
        let shard = self
            .bodies_named::<Support>(0, &Support::shard_of(uuid))?
            .pop()
            .unwrap_or_default()
            .1;
        let listed = shard.rules.into_iter().find(|(known, ..)| *known == uuid);
        let rule = if support.is_sealed {
            Some(SupportRule::Locked)
        } else {
            listed.map(|(_, rule, _)| rule)
        };
        Ok(rule.map(|rule| {
            (
                rule,
                listed.and_then(|(.., vendor)| support.vendors.into_iter().nth(vendor as usize)),
            )
        }))
    }

    /// All that use the object `id`, or a member of it, in this way, in the order of the root
    /// files.
    pub fn usages(&self, id: u32, how: How) -> Result<Vec<Usage>> {
        if how == How::Code && self.info.code.is_some() {
            return self.code_usages(id);
        }
        self.stored_usages(id, how)
    }

    pub(super) fn stored_usages(&self, id: u32, how: How) -> Result<Vec<Usage>> {
        let read = |statement| -> Result<Vec<Usage>> {
            let blobs: Vec<Vec<u8>> =
                self.rows(statement, [usage_id(id, how)], |row| row.get(0))?;
            Ok(blobs
                .iter()
                .map(|blob| self.decode(blob))
                .collect::<Result<Vec<Vec<Usage>>>>()?
                .into_iter()
                .flatten()
                .collect())
        };
        let mut usages = read("SELECT data FROM main.usages WHERE id = ?")?;
        if self.info.base_generation.is_some() {
            usages.retain(|usage| self.info.patched.binary_search(&usage.object).is_err());
            usages.extend(read("SELECT data FROM patch.user_usages WHERE id = ?")?);
            usages.sort_by_key(|usage| self.info.order_of(usage.object));
        }
        Ok(usages)
    }

    /// The length of `usages`.
    pub fn usage_count(&self, id: u32, how: How) -> Result<usize> {
        if self.info.base_generation.is_some() || how == How::Code {
            return Ok(self.usages(id, how)?.len());
        }
        let blobs: Vec<Vec<u8>> = self.rows(
            "SELECT data FROM usages WHERE id = ?",
            [usage_id(id, how)],
            |row| row.get(0),
        )?;
        blobs
            .iter()
            .map(|blob| Ok(self.decode::<Vec<serde::de::IgnoredAny>>(blob)?.len()))
            .sum()
    }

    pub(super) fn or_note_fault<T: Default>(&self, result: Result<T>) -> T {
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
        self.or_note_fault(self.find(kind.tag(), name))
            .map(|(_, object)| object)
    }

    fn names(&self, kind: Kind) -> Vec<String> {
        let named = self.rows(
            "SELECT id, name FROM objects WHERE kind = ?",
            [kind.tag()],
            |row| Ok((row.get(0)?, row.get(1)?)),
        );
        let mut named: Vec<(u32, String)> = self.or_note_fault(named);
        named.sort_by_key(|(id, _)| self.info.order_of(*id));
        named.into_iter().map(|(_, name)| name).collect()
    }

    fn type_by_id(&self, id: Uuid) -> Option<Type> {
        self.info
            .type_ids
            .iter()
            .find(|(known, _)| *known == id)
            .map(|(_, known)| known.clone())
    }
}
