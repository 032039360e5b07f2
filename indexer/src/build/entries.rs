//! The first step of a build: each layer's declarations, read from their files or known from the
//! build before.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::ledger::EntryRecord;
use super::{Previous, Progress, Stage};
use crate::Result;
use crate::codec::encode;
use crate::merge::Heading;
use crate::model::{LayerId, Node};
use crate::progress::go_on;
use crate::read::{Entry, Log, Place, Source, Stamp};

pub struct Declaration {
    pub node: Node,
    pub place: Place,
    pub blob: Vec<u8>,
    pub stamps: Vec<(LayerId, Stamp)>,
}

pub struct Slot<'s> {
    source: &'s Source,
    /// `None` for the root.
    entry: Option<&'s Entry>,
    key: u64,
    /// Its position in the build before, as long as its files are taken to be unchanged.
    pub kept: Option<u32>,
    /// Present once it has been read.
    pub read: Option<(EntryRecord, Option<Declaration>)>,
}

impl Slot<'_> {
    fn read(&mut self) {
        let mut log = Log::default();
        let (node, place) = match self.entry {
            Some(entry) => self.source.object(entry, &mut log),
            None => {
                log = self.source.log.clone();
                (
                    self.source.root.clone().unwrap_or_default(),
                    self.source.root_place(),
                )
            }
        };
        let record = EntryRecord {
            key: self.key,
            heading: Heading::of(&node),
            problems: log.problems,
        };
        self.kept = None;
        self.read = Some((
            record,
            Some(Declaration {
                blob: encode(&node),
                node,
                place,
                stamps: log.stamps,
            }),
        ));
    }

    pub fn record<'r>(&'r self, previous: &'r Previous) -> &'r EntryRecord {
        match self.read.as_ref() {
            Some((record, _)) => record,
            None => &previous.ledger.entries[self.kept.unwrap_or_default() as usize],
        }
    }
}

/// Every entry of the sources, in layer order and each layer's root first. None is read yet.
pub fn list<'s>(sources: &'s [Source], previous: &Previous) -> Vec<Slot<'s>> {
    let unchanged = (0..)
        .zip(&previous.ledger.entries)
        .filter(|(at, _)| !previous.changed.contains(at));
    let unchanged: FxHashMap<_, _> = unchanged
        .map(|(at, record)| ((record.heading.layer, record.key), (at, record)))
        .collect();
    let mut slots = Vec::new();
    for source in sources {
        let root_key = source.log.stamps.first().map_or(0, |(_, stamp)| stamp.hash);
        let is_root_changed =
            source.root.is_some() && !unchanged.contains_key(&(source.id, root_key));
        for entry in source
            .root
            .iter()
            .map(|_| None)
            .chain(source.entries.iter().map(Some))
        {
            let key = entry.map_or(root_key, Entry::key);
            // A problem can name a line of the root file.
            let depends_on_root = |record: &EntryRecord| {
                matches!(entry, Some(Entry::Inline(_))) || !record.problems.is_empty()
            };
            let kept = unchanged
                .get(&(source.id, key))
                .filter(|(_, record)| !(is_root_changed && depends_on_root(record)));
            slots.push(Slot {
                source,
                entry,
                key,
                kept: kept.map(|(at, _)| *at),
                read: None,
            });
        }
    }
    slots
}

/// Reads the slots that `is_wanted` picks by position, unless they are read already.
pub fn read(
    slots: &mut [Slot<'_>],
    is_wanted: impl Fn(usize, &Slot<'_>) -> bool,
    progress: &dyn Progress,
) -> Result<()> {
    let unread = slots
        .iter_mut()
        .enumerate()
        .filter(|(at, slot)| slot.read.is_none() && is_wanted(*at, slot));
    let unread: Vec<_> = unread.map(|(_, slot)| slot).collect();
    if !unread.is_empty() {
        progress.start(Stage::Descriptors, unread.len());
    }
    unread
        .into_par_iter()
        .with_max_len(16)
        .try_for_each(|slot| {
            slot.read();
            progress.advance(1);
            go_on(progress)
        })
}
