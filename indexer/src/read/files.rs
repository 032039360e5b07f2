//! Reading source files: letter case, size, encoding, and a record of what was read.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::listing::{Listings, native};
use super::opening;
use super::overlay::{LaidFile, Overlay};
use super::stamp::{Stamp, State};
use super::xml::{Fault, count_lines};

/// The largest real form or rights file is under 30 MB.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The files under one source's root. Paths are relative to it, with `/`.
pub struct Files {
    root: PathBuf,
    listings: Listings,
    overlay: Arc<Overlay>,
}

/// What came of reading a file, under the path that it really has.
pub struct Outcome<T> {
    pub stamp: Stamp,
    /// `None` when there is no such file.
    pub content: Option<Result<T, Box<Fault>>>,
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

impl Files {
    pub fn new(root: PathBuf) -> Files {
        Files::under(root, Arc::default())
    }

    pub(super) fn under(root: PathBuf, overlay: Arc<Overlay>) -> Files {
        Files {
            root,
            listings: Listings::default(),
            overlay,
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn read<T>(
        &self,
        path: String,
        parse: impl FnOnce(&str) -> Result<T, Box<Fault>>,
    ) -> Outcome<T> {
        if let Some(laid) = self.overlay.find(&self.root, &path) {
            return read_laid(laid, parse);
        }
        let (path, opened) = self.open(path);
        let mut stamp = Stamp {
            path,
            state: None,
            hash: 0,
            entry: 0,
        };
        let file = match opened {
            Err(error) if is_absence(&error) => {
                return Outcome {
                    stamp,
                    content: None,
                };
            }
            Err(error) => {
                // Its state is noted, so that it counts as changed only when it does change.
                stamp.state = std::fs::metadata(native(&self.root, &stamp.path))
                    .ok()
                    .map(|metadata| State::of(&metadata));
                Err(error)
            }
            other => other,
        };
        let content = BUFFER.with_borrow_mut(|buffer| {
            let bytes = file
                .and_then(|file| load(file, buffer, &mut stamp))
                .map_err(|error| whole_file(format!("cannot be read: {error}")))?;
            parse(decode(bytes)?)
        });
        Outcome {
            stamp,
            content: Some(content),
        }
    }

    /// True also of a file that cannot be read, and of a link that leads nowhere.
    pub fn exists(&self, path: &str) -> bool {
        if let Some(laid) = self.overlay.find(&self.root, path) {
            return laid.content.is_some();
        }
        native(&self.root, path).symlink_metadata().is_ok() || self.respell(path).is_some()
    }

    pub fn leads_out_of_bounds(&self, path: &str) -> bool {
        opening::leads_out_of_bounds(&native(&self.root, path))
    }

    pub fn has_name_like(&self, folder: &str, is_like: impl Fn(&str) -> bool) -> bool {
        self.listings.get(&self.root, folder).names().any(is_like)
    }

    /// The real path of a file, if it differs from `path` in letter case.
    pub fn respell(&self, path: &str) -> Option<String> {
        self.listings
            .find(&self.root, "", path)
            .filter(|real| real != path)
    }

    /// Whether every name that was looked for so far is spelled just as expected, if it is there.
    pub fn is_case_plain(&self) -> bool {
        !self.listings.has_met_other_case.load(Ordering::Relaxed)
    }

    fn open(&self, path: String) -> (String, io::Result<File>) {
        let opened = opening::open(&native(&self.root, &path));
        if opened.as_ref().is_err_and(is_absence)
            && let Some(real) = self.respell(&path)
        {
            let opened = opening::open(&native(&self.root, &real));
            return (real, opened);
        }
        (path, opened)
    }
}

/// The path that a file below `root` really has, in whatever letter case. `None` if it is absent.
pub fn real_spelling(root: &Path, path: &str) -> Option<String> {
    if native(root, path).symlink_metadata().is_ok() {
        return Some(path.to_owned());
    }
    Listings::default().find(root, "", path)
}

fn read_laid<T>(laid: &LaidFile, parse: impl FnOnce(&str) -> Result<T, Box<Fault>>) -> Outcome<T> {
    let content = laid.content.as_deref();
    Outcome {
        stamp: Stamp {
            path: laid.path.clone(),
            state: content.map(|bytes| State::of_size(bytes.len() as u64)),
            hash: content.map_or(0, xxhash_rust::xxh3::xxh3_64),
            entry: 0,
        },
        content: content.map(|bytes| parse(decode(bytes)?)),
    }
}

fn is_absence(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename
    )
}

fn whole_file(message: String) -> Box<Fault> {
    Box::new(Fault { line: 1, message })
}

fn load<'b>(mut file: File, buffer: &'b mut Vec<u8>, stamp: &mut Stamp) -> io::Result<&'b [u8]> {
    let metadata = file.metadata()?;
    stamp.state = Some(State::of(&metadata));
    if !metadata.is_file() {
        return Err(io::Error::other(
            "it is a folder, a pipe or a device; put the file in its place",
        ));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    let length = metadata.len() as usize;
    if buffer.len() < length {
        *buffer = vec![0; length];
    }
    file.read_exact(&mut buffer[..length])?;
    stamp.hash = xxhash_rust::xxh3::xxh3_64(&buffer[..length]);
    Ok(&buffer[..length])
}

/// Whether a file's content is the note that Git LFS leaves in place of a file that it has not
/// fetched.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes
        .strip_prefix(b"\xef\xbb\xbf")
        .unwrap_or(bytes)
        .starts_with(b"version https://git-lfs")
}

/// Refuses what no reader of plain text would stumble over, and so would be read in silence.
pub fn check_plain_text(text: &str) -> Result<(), Box<Fault>> {
    let bytes = text.as_bytes();
    let fault = |at: usize, message: &str| {
        Box::new(Fault {
            line: 1 + count_lines(&bytes[..at]),
            message: message.to_owned(),
        })
    };
    if let Some(at) = memchr::memchr(0, bytes) {
        return Err(fault(
            at,
            "the file is not UTF-8 text (it may be in UTF-16, or binary); save it as UTF-8",
        ));
    }
    for marker in ["<<<<<<< ", ">>>>>>> "] {
        let starts_line = |at: &usize| matches!(&bytes[..*at], [] | [.., b'\n'] | b"\xef\xbb\xbf");
        if let Some(at) = memchr::memmem::find_iter(bytes, marker).find(starts_line) {
            return Err(fault(
                at,
                "the file has an unresolved merge conflict; resolve it",
            ));
        }
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> Result<&str, Box<Fault>> {
    if matches!(
        bytes,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'<', 0, ..] | [0, b'<', ..]
    ) {
        return Err(whole_file("the file is in UTF-16; save it as UTF-8".into()));
    }
    if is_lfs_pointer(bytes) {
        return Err(whole_file(
            "this is a Git LFS pointer; run `git lfs pull`".into(),
        ));
    }
    simdutf8::compat::from_utf8(bytes).map_err(|error| {
        let message = match error.error_len() {
            None => "the file is cut off inside a letter; restore it or export it again",
            Some(_) => "the file is not in UTF-8 (it may be in Windows-1251); save it as UTF-8",
        };
        Box::new(Fault {
            line: 1 + count_lines(&bytes[..error.valid_up_to()]),
            message: message.into(),
        })
    })
}
