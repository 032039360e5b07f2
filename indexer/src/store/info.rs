//! What a snapshot knows of itself.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::code::CodeFacts;
use crate::model::{Layer, Script, Type};
use crate::resolve::Tally;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Info {
    /// The build that wrote the database; its text index carries the same.
    pub generation: String,
    pub layers: Vec<Layer>,
    pub script: Script,
    /// Language codes, the default one first.
    pub languages: Vec<String>,
    pub counts: Counts,
    pub notes: Vec<String>,
    /// The types that some file names only by id.
    pub type_ids: Vec<(Uuid, Type)>,
    /// The full names of the roles that grant whatever their files do not deny.
    pub full_roles: Vec<String>,
    /// Whether the base's modules were read. Those of extensions and external files always are.
    pub has_base_code: bool,
    /// After updates: each object's position in the root files, by its id. Otherwise an id is the
    /// position.
    pub(crate) positions: Vec<u32>,
    /// After updates: the build that wrote the database under the patch.
    pub(crate) base_generation: Option<String>,
    /// The ids of the objects that the patch replaces or removes, sorted.
    pub(crate) patched: Vec<u32>,
    /// For a snapshot that came from a pack, what the pack said of its sources.
    pub packed: Option<Manifest>,
    /// False in a snapshot that was built before `Property::FIELD_VALUES` were kept.
    pub has_field_values: bool,
    /// Those of `notes` that tell of a folder which may hold a source and could not be used.
    pub left_out: Vec<String>,
    /// `None` in a snapshot that was built before modules were bound and their texts kept.
    pub code: Option<CodeFacts>,
    /// False in a snapshot that was built before the schedules of jobs were kept.
    pub has_schedules: bool,
    /// False in a snapshot that was built before the types of XDTO packages were kept.
    pub has_packages: bool,
}

impl Info {
    /// `ids` are by position.
    pub(crate) fn patch_over(&mut self, earlier: &Info, ids: &[u32], patched: Vec<u32>) {
        self.base_generation = Some(
            earlier
                .base_generation
                .as_ref()
                .unwrap_or(&earlier.generation)
                .clone(),
        );
        self.patched = patched;
        if !ids.is_sorted() {
            self.positions = vec![0; ids.iter().max().map_or(0, |&last| last as usize + 1)];
            for (position, &id) in (0..).zip(ids) {
                self.positions[id as usize] = position;
            }
        }
    }

    /// Sorts objects into the order of the root files.
    pub fn order_of(&self, id: u32) -> u32 {
        self.positions.get(id as usize).copied().unwrap_or(id)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Counts {
    pub objects: u32,
    pub forms: u32,
    pub schemas: u32,
    pub lists: Tally,
    pub paths: Tally,
    pub modules: u32,
    pub methods: u32,
    /// Those that files declare, in tabular sections too.
    pub fields: u32,
    pub sections: u32,
    pub elements: u32,
    pub schema_fields: u32,
    pub help_pages: u32,
    /// Those of `methods` whose text does not parse.
    pub broken_methods: u32,
}

impl Counts {
    pub fn add(&mut self, other: Counts) {
        self.objects += other.objects;
        self.forms += other.forms;
        self.schemas += other.schemas;
        self.lists.add(other.lists);
        self.paths.add(other.paths);
        self.modules += other.modules;
        self.methods += other.methods;
        self.fields += other.fields;
        self.sections += other.sections;
        self.elements += other.elements;
        self.schema_fields += other.schema_fields;
        self.help_pages += other.help_pages;
        self.broken_methods += other.broken_methods;
    }
}

/// The newest format of catalogs and snapshots that this release reads and the one that it writes.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub name: String,
    pub content_hash: String,
    /// The release that packed it.
    pub version: String,
    /// One for each layer.
    pub sources: Vec<PackedSource>,
    /// The sources had moved on or were gone when it was packed, so no commit is known.
    pub was_stale: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PackedSource {
    /// The layer's root below that of its Git repository, with `/`.
    pub folder: Option<String>,
    pub commit: Option<String>,
    /// Its files differed from that commit.
    pub is_modified: bool,
}
