//! A small JSON file in the store, with a format version, that several processes may change.

use std::fs::File;
use std::io::{self, ErrorKind};

use onecarta_indexer::disk::Replacement;
use onecarta_indexer::store::Store;
use onecarta_indexer::{display_path, write_advice};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Code, Failure, Result};

pub trait StoreFile: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const NAME: &str;
    const FORMAT: u32;

    /// A file that is not there yet is the default value.
    fn load(store: &Store) -> Result<Self> {
        let path = store.folder().join(Self::NAME);
        let unreadable = |cause: &str| {
            Failure::new(
                Code::Store,
                format!("cannot read {}: {cause}", display_path(&path)),
            )
        };
        let bytes = match std::fs::read(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Err(error) => return Err(unreadable(&format!("{error}; check its permissions"))),
        };
        let stored: Versioned<Self> = serde_json::from_slice(&bytes).map_err(|error| {
            unreadable(&format!("{error}; correct it, or delete it and start over"))
        })?;
        if stored.format > Self::FORMAT {
            return Err(unreadable("a newer release wrote it; update onecarta"));
        }
        Ok(stored.content)
    }

    /// Changes the file in one step, with other processes kept out meanwhile.
    fn change<T>(store: &Store, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let path = store.folder().join(Self::NAME);
        let unwritable = |error: io::Error| {
            let message = format!(
                "cannot write {}: {error}; {}",
                display_path(&path),
                write_advice(&error)
            );
            Failure::new(Code::Store, message)
        };
        store.create().map_err(unwritable)?;
        let guard = File::create(path.with_extension("lock")).map_err(unwritable)?;
        guard.lock().map_err(unwritable)?;

        let before = Self::load(store)?;
        let mut content = before.clone();
        let result = change(&mut content)?;
        if content != before {
            let json = serde_json::to_vec_pretty(&Versioned {
                format: Self::FORMAT,
                content,
            });
            let json = json.map_err(|error| unwritable(error.into()))?;
            Replacement::of(&path).write(&json).map_err(unwritable)?;
        }
        Ok(result)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    #[serde(default)]
    format: u32,
    #[serde(flatten)]
    content: T,
}
