//! Checksums of a generation's files, kept beside them.
//!
//! Hashing a large snapshot takes longer than most answers. So a seal also notes each file's size
//! and times, and a file is hashed again when those have moved. Damage that leaves them as they are
//! shows at a deeper check.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::codec::{read_file, write_file};
use crate::read::State;
use crate::{Error, Result};

const BUFFER_BYTES: usize = 256 << 10;

/// A file is dated back by this when it is sealed. Any later write then changes its time, even
/// where the file system's clock moves in steps of seconds.
const BACKDATING: Duration = Duration::from_secs(5);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy)]
pub enum Depth {
    /// Trusts a file whose size and times are as they were when it was last hashed.
    Quick,
    /// The same, unless that was over a day ago.
    Daily,
    Full,
}

#[derive(Serialize, Deserialize)]
struct Seal {
    /// When all of its files were last hashed.
    hashed_at: SystemTime,
    /// Generations share these files by hard links. Each link that comes or goes moves a file's
    /// change time, so that time says nothing.
    is_shared: bool,
    /// A check has failed, so no later one may trust the times.
    has_failed: bool,
    files: Vec<SealedFile>,
}

impl Seal {
    fn needs_all_hashed(&self, depth: Depth) -> bool {
        let is_old = self.hashed_at.elapsed().is_ok_and(|age| age > DAY);
        match depth {
            Depth::Quick => self.has_failed,
            Depth::Daily => self.has_failed || is_old,
            Depth::Full => true,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SealedFile {
    /// Inside a sealed folder; empty for a file that is sealed by itself.
    name: String,
    state: State,
    hash: u64,
}

fn seal_of(sealed: &Path) -> PathBuf {
    sealed.with_added_extension("seal")
}

fn path_of(sealed: &Path, name: &str) -> PathBuf {
    if name.is_empty() {
        sealed.to_owned()
    } else {
        sealed.join(name)
    }
}

/// Seals a file, or the files of a folder.
pub fn seal(sealed: &Path) -> Result<()> {
    let now = SystemTime::now();
    let mut names = vec![String::new()];
    if sealed.is_dir() {
        let entries = std::fs::read_dir(sealed).map_err(Error::write(sealed))?;
        names = entries
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
    }
    let mut files = Vec::new();
    for name in names {
        let path = path_of(sealed, &name);
        // Where the system refuses, only a write in the clock's same step can go unseen.
        let _ = File::options()
            .write(true)
            .open(&path)
            .and_then(|file| file.set_modified(now - BACKDATING));
        let (state, hash) = hash(&path).map_err(Error::write(sealed))?;
        files.push(SealedFile { name, state, hash });
    }
    let seal = Seal {
        hashed_at: now,
        is_shared: false,
        has_failed: false,
        files,
    };
    write_file(&seal_of(sealed), &seal)
}

/// Gives `copy` the checksums of `original`, so that damage to the original is never sealed as
/// sound.
pub fn carry_over(original: &Path, copy: &Path) -> Result<()> {
    let mut seal: Seal = read_file(&seal_of(original))?;
    seal.is_shared = true;
    write_file(&seal_of(copy), &seal)
}

pub fn is_sealed(sealed: &Path) -> bool {
    read_file::<Seal>(&seal_of(sealed)).is_ok()
}

/// What has no seal passes: older snapshots have none, and a power cut may lose one.
pub fn verify(sealed: &Path, depth: Depth) -> Result<()> {
    let Ok(mut seal) = read_file::<Seal>(&seal_of(sealed)) else {
        return Ok(());
    };
    let hashes_all = seal.needs_all_hashed(depth);
    let mut has_hashed = false;
    for file in &mut seal.files {
        let path = path_of(sealed, &file.name);
        let now = State::of(&path.metadata().map_err(Error::damaged(&path))?);
        let is_untouched =
            now == file.state || seal.is_shared && now.is_unwritten_since(file.state);
        if is_untouched && !hashes_all {
            continue;
        }
        let (state, hash) = hash(&path).map_err(Error::damaged(&path))?;
        if hash != file.hash {
            seal.has_failed = true;
            let _ = write_file(&seal_of(sealed), &seal);
            return Err(Error::damaged(&path)("its checksum is wrong"));
        }
        file.state = state;
        has_hashed = true;
    }
    if hashes_all {
        seal.hashed_at = SystemTime::now();
        seal.has_failed = false;
    }
    if has_hashed {
        // Only spares the next reader the hashing, so a store that cannot be written is no failure.
        let _ = write_file(&seal_of(sealed), &seal);
    }
    Ok(())
}

fn hash(path: &Path) -> io::Result<(State, u64)> {
    let mut file = File::open(path)?;
    let state = State::of(&file.metadata()?);
    let mut hasher = Xxh3Default::new();
    let mut buffer = vec![0; BUFFER_BYTES];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok((state, hasher.digest())),
            read => hasher.update(&buffer[..read]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A sealed file whose checksum is wrong though its times are right, as a failing disk leaves it.
    fn rotten(folder: &Path, hashed_at: SystemTime) -> PathBuf {
        let file = folder.join("data");
        std::fs::write(&file, "sound").unwrap();
        seal(&file).unwrap();
        let mut noted: Seal = read_file(&seal_of(&file)).unwrap();
        noted.files[0].hash ^= 1;
        noted.hashed_at = hashed_at;
        write_file(&seal_of(&file), &noted).unwrap();
        file
    }

    #[test]
    fn damage_that_keeps_the_times_shows_at_a_deeper_check_and_then_at_every_one() {
        let scratch = tempfile::tempdir().unwrap();
        let file = rotten(scratch.path(), SystemTime::now());
        assert!(verify(&file, Depth::Daily).is_ok());
        assert!(verify(&file, Depth::Full).is_err());
        assert!(verify(&file, Depth::Quick).is_err());

        let file = rotten(scratch.path(), SystemTime::now() - 2 * DAY);
        assert!(verify(&file, Depth::Quick).is_ok());
        assert!(verify(&file, Depth::Daily).is_err());
    }

    #[test]
    fn a_new_link_costs_no_hashing_and_a_write_through_it_does() {
        let scratch = tempfile::tempdir().unwrap();
        let file = rotten(scratch.path(), SystemTime::now());
        let link = scratch.path().join("link");
        std::fs::hard_link(&file, &link).unwrap();
        carry_over(&file, &link).unwrap();
        assert!(verify(&link, Depth::Quick).is_ok());
        std::fs::write(&link, "wrong").unwrap();
        assert!(verify(&link, Depth::Quick).is_err());
    }
}
