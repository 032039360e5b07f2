//! The file format of a pack: `MAGIC`, the format, the length of a JSON header, that header, each
//! file compressed with Zstandard, and an XXH3-128 checksum of all before it. Numbers are
//! little-endian.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::Manifest;
use crate::store::info::FORMAT;
use crate::{Error, Result, display_path};

const MAGIC: &[u8; 16] = b"onecarta pack\r\n\x1a";
const START_BYTES: u64 = MAGIC.len() as u64 + 8;
const CHECKSUM_BYTES: u64 = 16;
const MAX_HEADER_BYTES: u32 = 1 << 20;
const MAX_FILES: usize = 256;
/// Real packs expand about twofold. Tiny ones, which are mostly empty pages, get the allowance.
const MAX_EXPANSION: u64 = 50;
const ALLOWANCE_BYTES: u64 = 16 << 20;
const COMPRESSION_LEVEL: i32 = 3;
pub const DATABASE: &str = "model.sqlite";

#[derive(Serialize, Deserialize)]
struct Header {
    manifest: Manifest,
    files: Vec<PackedFile>,
}

#[derive(Serialize, Deserialize)]
struct PackedFile {
    name: String,
    bytes: u64,
    packed_bytes: u64,
}

impl PackedFile {
    /// Only the names that a pack is written with, so that none can lead out of `folder`.
    fn path(&self, folder: &Path) -> Option<PathBuf> {
        let is_segment =
            |stem: &str| stem.len() == 32 && stem.bytes().all(|digit| digit.is_ascii_hexdigit());
        let is_text = |name: &&str| {
            *name == "meta.json"
                || name.split_once('.').is_some_and(|(stem, end)| {
                    is_segment(stem)
                        && !end.is_empty()
                        && end.bytes().all(|letter| letter.is_ascii_lowercase())
                })
        };
        let text = || {
            self.name
                .strip_prefix("text/")
                .filter(is_text)
                .map(|name| folder.join("text").join(name))
        };
        if self.name == DATABASE {
            Some(folder.join(DATABASE))
        } else {
            text()
        }
    }
}

pub fn starts_like_pack(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && start == *MAGIC
}

/// Packs the database and the text index in `folder`. `path` is replaced only by a whole pack.
pub fn write(path: &Path, manifest: &Manifest, folder: &Path) -> io::Result<()> {
    let mut names = vec![DATABASE.to_owned()];
    names.extend(
        fs::read_dir(folder.join("text"))?
            .flatten()
            .map(|file| format!("text/{}", file.file_name().to_string_lossy())),
    );
    names.sort();
    let mut header = Header {
        manifest: manifest.clone(),
        files: Vec::new(),
    };
    let mut contents = Vec::new();
    for name in names {
        let mut file = PackedFile {
            name,
            bytes: 0,
            packed_bytes: 0,
        };
        let Some(source) = file.path(folder) else {
            continue;
        };
        let packed = zstd::encode_all(File::open(&source)?, COMPRESSION_LEVEL)?;
        file.bytes = source.metadata()?.len();
        file.packed_bytes = packed.len() as u64;
        header.files.push(file);
        contents.push(packed);
    }
    let header = serde_json::to_vec(&header)?;
    let start = [
        &MAGIC[..],
        &FORMAT.to_le_bytes(),
        &(header.len() as u32).to_le_bytes(),
        &header,
    ]
    .concat();
    let draft = folder.join("whole.pack");
    let mut out = BufWriter::new(File::create_new(&draft)?);
    let mut checksum = Xxh3Default::new();
    for part in std::iter::once(&start).chain(&contents) {
        checksum.update(part);
        out.write_all(part)?;
    }
    out.write_all(&checksum.digest128().to_le_bytes())?;
    out.into_inner()?.sync_all()?;
    fs::rename(draft, path)
}

/// A pack that is whole, unaltered and not too new.
pub struct Verified {
    file: File,
    path: PathBuf,
    header: Header,
    contents_start: u64,
    pub checksum: u128,
}

fn refusal(path: &Path, cause: impl ToString) -> Error {
    Error::BadPack {
        path: display_path(path),
        cause: cause.to_string(),
    }
}

impl Verified {
    pub fn open(path: &Path) -> Result<Verified> {
        let refuse = |cause: &str| refusal(path, cause);
        let mut file = File::open(path).map_err(|cause| Error::NoSuchSource {
            path: display_path(path),
            cause,
        })?;
        let mut start = Vec::new();
        (&mut file)
            .take(START_BYTES)
            .read_to_end(&mut start)
            .map_err(|error| refusal(path, error))?;
        let [format, header_bytes] = match start.strip_prefix(MAGIC).map(<[u8]>::as_chunks) {
            Some((&[format, header_bytes], [])) => [format, header_bytes].map(u32::from_le_bytes),
            _ if MAGIC.starts_with(&start[..start.len().min(MAGIC.len())]) => {
                return Err(refuse("it is cut off"));
            }
            _ => {
                return Err(refuse(
                    "it is not a pack, or a transfer in text mode or Git LFS has replaced it",
                ));
            }
        };
        if format > FORMAT {
            return Err(Error::NewerFormat {
                path: display_path(path),
                found: format,
                supported: FORMAT,
            });
        }
        let mut header = Vec::new();
        (&mut file)
            .take(header_bytes.min(MAX_HEADER_BYTES).into())
            .read_to_end(&mut header)
            .map_err(|error| refusal(path, error))?;
        let length = file.metadata().map_err(|error| refusal(path, error))?.len();
        let contents_start = START_BYTES + u64::from(header_bytes);
        let header: Option<Header> = serde_json::from_slice(&header).ok();
        let total = |size: fn(&PackedFile) -> u64| {
            header
                .iter()
                .flat_map(|header| &header.files)
                .map(size)
                .fold(0, u64::saturating_add)
        };
        let packed_bytes = total(|file| file.packed_bytes);
        let bytes = total(|file| file.bytes);
        if length < (contents_start + CHECKSUM_BYTES).saturating_add(packed_bytes) {
            return Err(refuse("it is cut off"));
        }
        let checksum = checksum(&mut file, length).map_err(|error| refusal(path, error))?;
        let Some((header, checksum)) = header.zip(checksum) else {
            return Err(refuse("it was altered: its checksum does not match"));
        };
        if header.files.len() > MAX_FILES
            || header
                .files
                .iter()
                .any(|file| file.path(Path::new("")).is_none())
        {
            return Err(refuse("it holds a file that no snapshot has"));
        }
        if bytes
            > packed_bytes
                .saturating_mul(MAX_EXPANSION)
                .saturating_add(ALLOWANCE_BYTES)
        {
            return Err(refuse("it would expand far more than any snapshot does"));
        }
        Ok(Verified {
            file,
            path: path.to_owned(),
            header,
            contents_start,
            checksum,
        })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.header.manifest
    }

    pub fn refuse(&self, cause: impl ToString) -> Error {
        refusal(&self.path, cause)
    }

    /// The database is on disk when this returns.
    pub fn extract(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder.join("text")).map_err(Error::write(folder))?;
        let mut at = self.contents_start;
        for (packed, path) in self
            .header
            .files
            .iter()
            .filter_map(|packed| Some((packed, packed.path(folder)?)))
        {
            (&self.file)
                .seek(SeekFrom::Start(at))
                .map_err(|error| self.refuse(error))?;
            at += packed.packed_bytes;
            let decoder = zstd::Decoder::new((&self.file).take(packed.packed_bytes))
                .map_err(|error| self.refuse(error))?;
            let mut plain = decoder.take(packed.bytes + 1);
            let mut out = File::create(&path).map_err(Error::write(&path))?;
            let mut buffer = vec![0; 1 << 18];
            while let length @ 1.. = plain
                .read(&mut buffer)
                .map_err(|error| self.refuse(error))?
            {
                out.write_all(&buffer[..length])
                    .map_err(Error::write(&path))?;
            }
            if plain.limit() != 1 {
                return Err(self.refuse(format!(
                    "{} is not of the size that it declares",
                    packed.name
                )));
            }
            if packed.name == DATABASE {
                out.sync_all().map_err(Error::write(&path))?;
            }
        }
        Ok(())
    }
}

/// The checksum at the end of the file, if it matches.
fn checksum(file: &mut File, length: u64) -> io::Result<Option<u128>> {
    file.rewind()?;
    let mut hasher = Xxh3Default::new();
    let mut buffer = vec![0; 1 << 18];
    let mut body = (&mut *file).take(length - CHECKSUM_BYTES);
    while let read @ 1.. = body.read(&mut buffer)? {
        hasher.update(&buffer[..read]);
    }
    let mut stated = [0; CHECKSUM_BYTES as usize];
    file.read_exact(&mut stated)?;
    let digest = hasher.digest128();
    Ok((digest.to_le_bytes() == stated).then_some(digest))
}
