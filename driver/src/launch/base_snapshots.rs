//! Which snapshot belongs to which infobase, as a store remembers it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use onecarta_indexer::store::Store;
use onecarta_platform::Target;
use onecarta_query::store_file::StoreFile;
use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Bases {
    /// Their names, by the base's address.
    snapshots: BTreeMap<String, String>,
}

impl StoreFile for Bases {
    const NAME: &str = "bases.json";
    const FORMAT: u32 = 1;
}

/// `None` too if the snapshot has been dropped since.
pub fn remembered(store: &Store, target: &Target) -> Result<Option<String>> {
    let known = Bases::load(store)?.snapshots;
    let address = target.address();
    let mut name = known.get(&address);
    // A stored address may have the letter case in which it was typed.
    if name.is_none() && matches!(target, Target::Server(_) | Target::Web(_)) {
        let same = known
            .iter()
            .find(|(other, _)| other.to_lowercase() == address.to_lowercase());
        name = same.map(|(_, name)| name);
    }
    let catalog = store.catalog()?;
    Ok(name.filter(|name| catalog.named(name).is_some()).cloned())
}

pub fn remember(store: &Store, target: &Target, snapshot: &str) -> Result<()> {
    Bases::change(store, |bases| {
        bases
            .snapshots
            .insert(target.address(), snapshot.to_owned());
        Ok(())
    })
}

/// Where the dumps of bases go, unless the user names a folder. Makes the store if need be.
pub fn dump_folder(store: &Store) -> Result<PathBuf> {
    store.create().map_err(|error| {
        Failure::new(
            Code::Store,
            format!("cannot make the store: {error}; give another --store"),
        )
    })?;
    Ok(store.folder().join("dumps"))
}
