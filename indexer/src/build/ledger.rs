//! What a build leaves for the next one, so that it can tell what to read and to resolve again
//! without loading any object.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use uuid::Uuid;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::merge::Heading;
use crate::model::{Facet, Kind, Problem};
use crate::resolve::Need;
use crate::store::Counts;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// In layer order, each layer's root first. A stamp's `entry` is a position here.
    pub entries: Vec<EntryRecord>,
    /// In the order of the root files.
    pub objects: Vec<ObjectRecord>,
    /// No id is given twice, since the usages of objects that were not resolved again still hold
    /// the old ones.
    pub next_id: u32,
    /// The ids of the objects that the patch replaces or removes, sorted.
    pub patched: Vec<u32>,
}

/// One layer's declaration of a top-level object.
#[derive(Serialize, Deserialize)]
pub struct EntryRecord {
    pub key: u64,
    pub heading: Heading,
    /// The problems in its descriptor files.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ObjectRecord {
    pub id: u32,
    /// The positions of its entries, the declaring one first.
    pub entries: Vec<u32>,
    pub type_ids: Vec<(Facet, Uuid)>,
    /// See `Links::claims`.
    pub claims: Vec<String>,
    /// Digests of its declarations, and of what `Linker::digest` covers.
    pub declarations_digest: u64,
    pub links_digest: u64,
    /// The problems met in merging it, and in its bodies.
    pub problems: Vec<Problem>,
    pub outcome: Outcome,
}

/// What came of resolving one object with all of its bodies.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub counts: Counts,
    /// Sorted.
    pub needs: Vec<Need>,
    /// A digest of its usages, of its modules' places and findings, and of its queries' faults.
    pub usages: u64,
    /// The ids by which it names types.
    pub type_ids: Vec<Uuid>,
    /// For a role that grants whatever its file does not deny, its full name.
    pub full_role: Option<String>,
}

/// For each kind, a digest of its objects' names in their order.
pub fn listing_digests<'h>(objects: impl Iterator<Item = &'h Heading>) -> FxHashMap<Kind, u64> {
    let mut digests: FxHashMap<Kind, u64> = FxHashMap::default();
    for heading in objects {
        let digest = digests.entry(heading.kind).or_default();
        *digest = xxh3_64_with_seed(heading.name.as_bytes(), *digest);
    }
    digests
}
