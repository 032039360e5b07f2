//! A small JSON file in the store, with a format version, that several processes may change.

use std::fs::File;
use std::io::Write;

use onecarta_indexer::store::Store;
use onecarta_indexer::{display_path, write_advice};
use onecarta_query::{Code, Failure, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub trait Ledger: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FILE: &str;
    const FORMAT: u32;
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    #[serde(default)]
    format: u32,
    #[serde(flatten)]
    content: T,
}

pub fn load<L: Ledger>(store: &Store) -> Result<L> {
    let path = store.folder().join(L::FILE);
    let unreadable = |cause: String| Failure::new(Code::Store, format!("cannot read {}: {cause}", display_path(&path)));
    let stored: Versioned<L> = match std::fs::read(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(L::default()),
        Err(error) => return Err(unreadable(format!("{error}; check its permissions"))),
        Ok(bytes) => serde_json::from_slice(&bytes)
            .map_err(|error| unreadable(format!("{error}; correct it, or delete it and start over")))?,
    };
    if stored.format > L::FORMAT {
        Err(unreadable("a newer release wrote it; update onecarta".to_owned()))
    } else {
        Ok(stored.content)
    }
}

/// Changes the file in one step, with other processes kept out meanwhile.
pub fn change<L: Ledger, T>(store: &Store, change: impl FnOnce(&mut L) -> Result<T>) -> Result<T> {
    let path = store.folder().join(L::FILE);
    let unwritable = |error: std::io::Error| {
        Failure::new(Code::Store, format!("cannot write {}: {error}; {}", display_path(&path), write_advice(&error)))
    };
    let guard = store.create().and_then(|()| File::create(path.with_extension("lock"))).map_err(unwritable)?;
    guard.lock().map_err(unwritable)?;
    let before: L = load(store)?;
    let mut content = before.clone();
    let result = change(&mut content)?;
    let save = || {
        // Under the lock one name will do, and the next run replaces what a killed one has left.
        let draft_path = path.with_extension("draft");
        let mut draft = File::create(&draft_path)?;
        draft.write_all(&serde_json::to_vec_pretty(&Versioned { format: L::FORMAT, content: &content })?)?;
        draft.sync_all()?;
        drop(draft);
        std::fs::rename(draft_path, &path)
    };
    if content == before { Ok(result) } else { save().map(|()| result).map_err(unwritable) }
}
