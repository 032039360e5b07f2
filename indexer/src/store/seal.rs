//! Checksums of a generation's files, kept beside them.
//!
//! Hashing a large snapshot takes longer than most answers. So a seal also notes each file's size
//! and times, and a file is hashed again only when those have moved. Damage that leaves them as
//! they are shows when the seal is checked in full.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::codec::{read_file, write_file};
use crate::read::{State, nanos};
use crate::{Error, Result};

const BUFFER_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Trusts a file whose size and times are as they were when it was last hashed.
    Quick,
    Full,
}

#[derive(Serialize, Deserialize)]
struct Seal {
    /// No file was hashed before this time, in nanoseconds since 1970.
    seen: u64,
    files: Vec<SealedFile>,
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
    let seen = nanos(SystemTime::now());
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
        let (state, hash) = hash(&path_of(sealed, &name)).map_err(Error::write(sealed))?;
        files.push(SealedFile { name, state, hash });
    }
    write_file(&seal_of(sealed), &Seal { seen, files })
}

/// Gives `copy` the checksums of `original`, so that damage to the original is never sealed as
/// sound.
pub fn carry_over(original: &Path, copy: &Path) -> io::Result<()> {
    std::fs::copy(seal_of(original), seal_of(copy)).map(drop)
}

pub fn is_sealed(sealed: &Path) -> bool {
    read_file::<Seal>(&seal_of(sealed)).is_ok()
}

/// What has no seal passes: older snapshots have none, and a power cut may lose one.
pub fn verify(sealed: &Path, depth: Depth) -> Result<()> {
    let Ok(mut seal) = read_file::<Seal>(&seal_of(sealed)) else {
        return Ok(());
    };
    let started = nanos(SystemTime::now());
    let mut is_worth_saving = false;
    for file in &mut seal.files {
        let path = path_of(sealed, &file.name);
        let now = State::of(&path.metadata().map_err(Error::damaged(&path))?);
        let is_untouched = now == file.state && now.is_settled_at(seal.seen);
        if is_untouched && depth == Depth::Quick {
            continue;
        }
        let (state, hash) = hash(&path).map_err(Error::damaged(&path))?;
        if hash != file.hash {
            // From now on a quick check finds it too.
            let _ = write_file(&seal_of(sealed), &Seal { seen: 0, ..seal });
            return Err(Error::damaged(&path)("its checksum is wrong"));
        }
        file.state = state;
        is_worth_saving |= !is_untouched && state.is_settled_at(started);
    }
    if is_worth_saving {
        // Only spares the next reader the hashing, so a store that cannot be written is no failure.
        let _ = write_file(
            &seal_of(sealed),
            &Seal {
                seen: started,
                ..seal
            },
        );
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
