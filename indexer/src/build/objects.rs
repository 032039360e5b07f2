//! The second step of a build: declarations into objects, and what about them differs from the
//! build before.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::entries::{Declaration, Slot};
use super::ledger::{EntryRecord, ObjectRecord, listing_digests};
use super::previous::RenamedObject;
use super::{Previous, Progress, entries};
use crate::Result;
use crate::merge::{Heading, group, merge_object};
use crate::model::{Kind, Layer, LayerId, Node, Problem};
use crate::read::{Place, Stamp};
use crate::resolve::{Directory, Links, Need};

/// What was read of an object in this build, and where its other files are.
pub struct Fresh {
    pub places: Vec<(LayerId, Place)>,
    pub blobs: Vec<(LayerId, Vec<u8>)>,
}

pub struct Objects {
    pub entries: Vec<EntryRecord>,
    /// The rest are by the objects' positions.
    pub records: Vec<ObjectRecord>,
    pub fresh: Vec<Option<Fresh>>,
    /// Merged, and not completed. Present where `fresh` is.
    pub drafts: Vec<Option<Node>>,
    /// For each entry of the build before whose files were not read again, its position now.
    pub kept: FxHashMap<u32, u32>,
    /// Of the descriptors that were read.
    pub stamps: Vec<(LayerId, Stamp)>,
    /// Those of putting declarations together.
    pub problems: Vec<Problem>,
    pub removed: Vec<u32>,
    pub next_id: u32,
    /// What is no longer as other objects found it.
    pub changed: FxHashSet<Need>,
    /// The existence of every object whose declarations have changed.
    pub redeclared: FxHashSet<Need>,
}

impl Objects {
    pub fn assemble(
        mut slots: Vec<Slot<'_>>,
        layers: &[Layer],
        previous: &mut Previous,
        progress: &dyn Progress,
    ) -> Result<Objects> {
        entries::read(&mut slots, |_, slot| slot.kept.is_none(), progress)?;
        let mut problems = Vec::new();
        let groups = group(
            &slots
                .iter()
                .map(|slot| &slot.record(previous).heading)
                .collect::<Vec<_>>(),
            layers,
            &mut problems,
        );

        // An object is kept only whole. If any of its entries changed, came or went, all are read
        // again.
        let old = &previous.ledger;
        let by_first_entry: FxHashMap<u32, usize> = old
            .objects
            .iter()
            .enumerate()
            .map(|(at, record)| (record.entries[0], at))
            .collect();
        let kept_as = |members: &Vec<usize>| {
            let at = *by_first_entry.get(&slots[members[0]].kept?)?;
            members
                .iter()
                .map(|&member| slots[member].kept)
                .eq(old.objects[at].entries.iter().copied().map(Some))
                .then_some(at)
        };
        let kept_objects: Vec<Option<usize>> = groups.iter().map(kept_as).collect();
        let mut is_kept = vec![false; slots.len()];
        let whole = groups
            .iter()
            .zip(&kept_objects)
            .filter(|(_, kept)| kept.is_some());
        for &member in whole.flat_map(|(members, _)| members) {
            is_kept[member] = true;
        }
        entries::read(&mut slots, |at, _| !is_kept[at], progress)?;

        let mut objects = Objects {
            entries: Vec::with_capacity(slots.len()),
            records: Vec::with_capacity(groups.len()),
            fresh: Vec::with_capacity(groups.len()),
            drafts: Vec::with_capacity(groups.len()),
            kept: (0..)
                .zip(&slots)
                .filter_map(|(at, slot)| Some((slot.kept?, at)))
                .collect(),
            stamps: Vec::new(),
            problems,
            removed: Vec::new(),
            next_id: old.next_id,
            changed: FxHashSet::default(),
            redeclared: FxHashSet::default(),
        };
        for (entry, slot) in (0..).zip(&mut slots) {
            let stamps = slot
                .read
                .iter_mut()
                .flat_map(|(_, declaration)| declaration)
                .flat_map(|read| read.stamps.drain(..));
            objects
                .stamps
                .extend(stamps.map(|(layer, stamp)| (layer, Stamp { entry, ..stamp })));
        }
        let mut gone = previous.not_among(&kept_objects);
        for (members, kept) in groups.iter().zip(kept_objects) {
            let entries = members.iter().map(|&member| member as u32).collect();
            if let Some(at) = kept {
                objects.push(
                    ObjectRecord {
                        entries,
                        ..std::mem::take(&mut previous.ledger.objects[at])
                    },
                    None,
                );
            } else {
                let declarations = members
                    .iter()
                    .filter_map(|&member| slots[member].read.as_mut()?.1.take())
                    .collect();
                objects.merge(entries, declarations, layers, &mut gone);
            }
        }
        for Gone {
            record,
            spellings,
            kind,
        } in gone.into_values()
        {
            objects.removed.push(record.id);
            objects.note_change(kind, &spellings, &record, true);
        }
        objects.note_listings(&slots, &groups, previous);

        let mut old_entries: Vec<_> = std::mem::take(&mut previous.ledger.entries)
            .into_iter()
            .map(Some)
            .collect();
        let record = |slot: Slot<'_>| {
            slot.read
                .map(|(record, _)| record)
                .or_else(|| old_entries[slot.kept? as usize].take())
        };
        objects.entries.extend(slots.into_iter().filter_map(record));
        Ok(objects)
    }

    fn push(&mut self, record: ObjectRecord, read: Option<(Fresh, Node)>) {
        let (fresh, draft) = read.unzip();
        self.records.push(record);
        self.fresh.push(fresh);
        self.drafts.push(draft);
    }

    fn merge(
        &mut self,
        entries: Vec<u32>,
        declarations: Vec<Declaration>,
        layers: &[Layer],
        gone: &mut FxHashMap<String, Gone>,
    ) {
        let mut record = ObjectRecord {
            entries,
            ..ObjectRecord::default()
        };
        let mut fresh = Fresh {
            places: Vec::new(),
            blobs: Vec::new(),
        };
        let mut spellings = Vec::new();
        let nodes = declarations.into_iter().map(
            |Declaration {
                 node, place, blob, ..
             }| {
                record.declarations_digest = xxh3_64_with_seed(&blob, record.declarations_digest);
                spellings.push(node.name.clone());
                fresh.places.push((node.origin, place));
                fresh.blobs.push((node.origin, blob));
                node
            },
        );
        let nodes = nodes.collect();
        let object = merge_object(nodes, layers, &mut record.problems).unwrap_or_default();
        record.type_ids = object.type_ids.clone();
        record.claims = Links::claims(&object);
        let earlier = if gone.is_empty() {
            None
        } else {
            gone.remove(&Gone::key(object.kind_tag(), &object.name))
        };
        let is_respelled = earlier
            .as_ref()
            .is_none_or(|earlier| earlier.spellings != spellings);
        if earlier
            .as_ref()
            .is_none_or(|earlier| earlier.record.declarations_digest != record.declarations_digest)
        {
            self.note_change(object.kind, &spellings, &record, is_respelled);
            if let Some(earlier) = &earlier {
                self.note_change(
                    earlier.kind,
                    &earlier.spellings,
                    &earlier.record,
                    is_respelled,
                );
            }
        }
        match earlier {
            Some(earlier) => {
                record.id = earlier.record.id;
                record.links_digest = earlier.record.links_digest;
            }
            None => {
                record.id = self.next_id;
                record.links_digest = 0;
            }
        }
        self.next_id = self.next_id.max(record.id + 1);
        self.push(record, Some((fresh, object)));
    }

    fn note_change(
        &mut self,
        kind: Kind,
        spellings: &[String],
        record: &ObjectRecord,
        is_respelled: bool,
    ) {
        for name in spellings {
            self.changed.insert(Need::content(kind, name));
            if is_respelled {
                self.changed.insert(Need::existence(kind, name));
            }
            self.redeclared.insert(Need::existence(kind, name));
        }
        self.changed
            .extend(record.type_ids.iter().map(|&(_, id)| Need::type_id(id)));
    }

    /// For all that were completed anew, which have `links`, but the renamed one.
    pub fn count_as_unchanged(&mut self, links: &[Option<Vec<u8>>], renamed: &RenamedObject) {
        for position in (0..links.len()).filter(|&position| links[position].is_some()) {
            let kind = self.heading(position).kind;
            let needs: Vec<Need> = self
                .spellings(position)
                .map(|name| Need::content(kind, name))
                .collect();
            if !needs.contains(&Need::content(renamed.kind, &renamed.new_name)) {
                for need in needs {
                    self.changed.remove(&need);
                }
            }
        }
    }

    fn note_listings(&mut self, slots: &[Slot<'_>], groups: &[Vec<usize>], previous: &Previous) {
        let now = listing_digests(
            groups
                .iter()
                .map(|members| &slots[members[0]].record(previous).heading),
        );
        let differing = Kind::ALL
            .iter()
            .filter(|&&kind| now.get(&kind) != previous.listings.get(&kind));
        self.changed
            .extend(differing.map(|&kind| Need::listing(kind)));
    }

    pub fn heading(&self, position: usize) -> &Heading {
        &self.entries[self.records[position].entries[0] as usize].heading
    }

    /// The names of the object at `position`, in each of its layers.
    pub fn spellings(&self, position: usize) -> impl Iterator<Item = &str> {
        self.records[position]
            .entries
            .iter()
            .map(|&entry| self.entries[entry as usize].heading.name.as_str())
    }

    pub fn directory(&self) -> Directory {
        let mut directory = Directory::new();
        for (position, record) in self.records.iter().enumerate() {
            let heading = self.heading(position);
            directory.add(
                heading.kind,
                &heading.name,
                self.spellings(position).skip(1),
                &record.type_ids,
            );
        }
        directory
    }
}

/// An object of the build before that is not kept as it was. An object of its name takes over its
/// id.
struct Gone {
    record: ObjectRecord,
    kind: Kind,
    spellings: Vec<String>,
}

impl Gone {
    fn key(kind_tag: &str, name: &str) -> String {
        // A root keeps its id under any name.
        if kind_tag == Kind::Configuration.tag() {
            String::new()
        } else {
            [kind_tag, ".", name].concat()
        }
    }
}

impl Previous {
    fn not_among(&self, kept: &[Option<usize>]) -> FxHashMap<String, Gone> {
        let kept: FxHashSet<usize> = kept.iter().flatten().copied().collect();
        let others = self
            .ledger
            .objects
            .iter()
            .enumerate()
            .filter(|(at, _)| !kept.contains(at));
        let gone = others.map(|(_, record)| {
            let heading = |entry: &u32| &self.ledger.entries[*entry as usize].heading;
            let first = heading(&record.entries[0]);
            let spellings = record
                .entries
                .iter()
                .map(|entry| heading(entry).name.clone());
            (
                Gone::key(first.kind_tag(), &first.name),
                Gone {
                    record: record.clone(),
                    kind: first.kind,
                    spellings: spellings.collect(),
                },
            )
        });
        gone.collect()
    }
}
