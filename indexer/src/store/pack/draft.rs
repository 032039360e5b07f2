//! The folder beside a pack in which it is put together.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

const PREFIX: &str = ".onecarta-pack";
const LOCK: &str = "maker.lock";
/// A draft without a lock is one that is being made just now, unless it is older than this.
const MAKING_TIME: Duration = Duration::from_secs(60);

pub struct Draft {
    /// Dropped first: Windows does not delete an open file.
    _lock: File,
    folder: TempDir,
}

impl Draft {
    /// Also clears away the drafts that interrupted runs have left there.
    pub fn beside(pack: &Path) -> io::Result<Draft> {
        let parent = pack
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        for entry in fs::read_dir(parent)?.flatten() {
            let name = entry.file_name();
            let is_draft = name
                .to_str()
                .and_then(|name| name.strip_prefix(PREFIX))
                .is_some_and(is_random_part);
            if is_draft && is_abandoned(&entry.path()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // It gets its name only once it is held, so that no other run takes it for abandoned.
        let unnamed = folder.path().join("new.lock");
        let lock = File::create(&unnamed)?;
        // A file system without locks only loses the clearing.
        let _ = lock.lock();
        fs::rename(unnamed, folder.path().join(LOCK))?;
        Ok(Draft {
            _lock: lock,
            folder,
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

fn is_random_part(text: &str) -> bool {
    text.len() == 6 && text.bytes().all(|letter| letter.is_ascii_alphanumeric())
}

fn is_abandoned(draft: &Path) -> bool {
    match File::open(draft.join(LOCK)) {
        Ok(lock) => lock.try_lock().is_ok(),
        Err(_) => {
            let age = draft
                .metadata()
                .and_then(|folder| folder.modified())
                .ok()
                .and_then(|made| made.elapsed().ok());
            age.is_some_and(|age| age > MAKING_TIME)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_drafts_that_nobody_holds_are_cleared() {
        let scratch = tempfile::tempdir().unwrap();
        let pack = scratch.path().join("a.pack");
        let running = Draft::beside(&pack).unwrap();
        let [killed, users] =
            [".onecarta-packAbc123", ".onecarta-pack-notes"].map(|name| scratch.path().join(name));
        for folder in [&killed, &users] {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join(LOCK), "").unwrap();
        }
        drop(Draft::beside(&pack).unwrap());
        assert_eq!(
            [running.folder(), &killed, &users].map(Path::exists),
            [true, false, true]
        );
    }
}
