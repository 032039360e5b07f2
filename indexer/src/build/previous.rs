//! The build before, which an update starts from. A full build starts from an empty one.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::ledger::{Ledger, listing_digests};
use crate::codec::read_file;
use crate::model::Kind;
use crate::read::Stamp;
use crate::store::{Info, Provenance, Snapshot};
use crate::{Error, Result};

#[derive(Default)]
pub struct Previous {
    pub(super) ledger: Ledger,
    /// The entries that have a changed file.
    pub(super) changed: FxHashSet<u32>,
    pub(super) listings: FxHashMap<Kind, u64>,
    /// For each layer.
    pub(super) stamps: Vec<Vec<Stamp>>,
    pub(super) stored: Option<Stored>,
    pub(super) renamed: Option<RenamedObject>,
}

/// The files differ from those of the build before only in this object's name, wherever it is.
/// Whoever never looked the object up then resolves as before, though what it reads has changed.
pub struct RenamedObject {
    pub kind: Kind,
    pub new_name: String,
    /// The ids of the objects whose stored findings spell the old name.
    pub quoted_by: FxHashSet<u32>,
}

/// A snapshot that all threads of a build read from.
pub struct Stored {
    pub info: Info,
    snapshot: Mutex<Snapshot>,
    /// The first failure of a read that could not return one.
    fault: Mutex<Option<Error>>,
}

impl Previous {
    pub fn after_rename(self, renamed: Option<RenamedObject>) -> Previous {
        Previous { renamed, ..self }
    }

    /// `ledger` is the snapshot's, if the caller has read it ahead.
    pub fn of(
        snapshot: Snapshot,
        provenance: Provenance,
        ledger: Option<Ledger>,
        changed: FxHashSet<u32>,
    ) -> Result<Previous> {
        let ledger = match ledger {
            Some(ledger) => ledger,
            None => read_file(&snapshot.generation().ledger())?,
        };
        Ok(Previous {
            listings: listing_digests(
                ledger
                    .objects
                    .iter()
                    .map(|record| &ledger.entries[record.entries[0] as usize].heading),
            ),
            ledger,
            changed,
            stamps: provenance
                .sources
                .into_iter()
                .map(|(_, stamps)| stamps)
                .collect(),
            stored: Some(Stored {
                info: snapshot.info().clone(),
                snapshot: Mutex::new(snapshot),
                fault: Mutex::default(),
            }),
            renamed: None,
        })
    }
}

impl Stored {
    pub fn read<T>(&self, read: impl FnOnce(&Snapshot) -> Result<T>) -> Result<T> {
        read(&self.snapshot.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn damaged(&self, cause: String) -> Error {
        self.snapshot
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .damaged(cause)
    }

    pub fn or_note_fault<T: Default>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.fault
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert(error);
            T::default()
        })
    }

    pub fn check(&self) -> Result<()> {
        self.fault
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .map_or(Ok(()), Err)
    }
}
