//! Looking through many objects at once, without keeping them.

use rayon::prelude::*;

use super::snapshot::StoredObject;
use super::{Info, Snapshot};
use crate::Result;
use crate::codec::decode_heading;
use crate::model::{LayerId, LayerRole, Node};

/// The objects whose rows are in memory at one time.
const BATCH: usize = 2048;

/// How much of each object is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Its names, types, properties and origin. Its members and its place in a file may be absent.
    Own,
    WithMembers,
}

impl Snapshot {
    /// What `pick` makes of each merged object, in the order of `ids`. They are decoded on all cores.
    pub fn scan<T: Send>(
        &self,
        ids: &[u32],
        extent: Extent,
        pick: impl Fn(Node) -> T + Sync,
    ) -> Result<Vec<T>> {
        let info = self.info();
        let mut picked = Vec::with_capacity(ids.len());
        for batch in ids.chunks(BATCH) {
            let mut rows = Vec::with_capacity(batch.len());
            for &id in batch {
                rows.push(self.stored(id)?);
            }
            let decoded: std::result::Result<Vec<T>, String> = rows
                .into_par_iter()
                .map(|row| decode(&row, extent, info).map(&pick))
                .collect();
            picked.append(&mut decoded.map_err(|cause| self.damaged(cause))?);
        }
        Ok(picked)
    }

    /// The ids of the root and of all objects, in the order of the root files.
    pub fn ids_in_order(&self) -> Result<Vec<u32>> {
        let mut ids = self.rows("SELECT id FROM objects", [], |row| row.get(0))?;
        ids.sort_by_key(|&id| self.info().order_of(id));
        Ok(ids)
    }

    /// The ids of the objects of a kind, in the order of the root files.
    pub fn ids_of_kind(&self, kind_tag: &str) -> Result<Vec<u32>> {
        let statement = "SELECT id FROM objects WHERE kind = ?";
        let mut ids = self.rows(statement, [kind_tag], |row| row.get(0))?;
        ids.sort_by_key(|&id| self.info().order_of(id));
        Ok(ids)
    }
}

fn decode(row: &StoredObject, extent: Extent, info: &Info) -> std::result::Result<Node, String> {
    let has_base = info
        .layers
        .first()
        .is_some_and(|layer| layer.role == LayerRole::Base);
    if let ([(0, blob)], Extent::Own, true) = (&row.declarations[..], extent, has_base) {
        let mut object = decode_heading(blob)?;
        // One that could not be read has no uuid.
        if object.uuid.is_some() {
            object.full_name = [object.kind.word(info.script), ".", &object.name].concat();
            return Ok(object);
        }
    }
    row.completed(info, LayerId::MAX)
}
