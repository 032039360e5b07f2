//! Reading source files: letter case, size, encoding, and a record of what was read.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::stamp::{Stamp, State};
use super::xml::{Fault, count_lines};
use crate::model::Kind;
use crate::model::name::fold;

/// The largest real form or rights file is under 30 MB.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The names in one folder, by their folded form.
type Listing = Arc<FxHashMap<String, String>>;

/// The files under one source's root. Paths are relative to it, with `/`.
pub struct Files {
    root: PathBuf,
    listings: Mutex<FxHashMap<String, Listing>>,
}

/// Whether a file's absence is a problem, and so worth a search of every folder on its path.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    Optional,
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
        Files { root, listings: Mutex::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn read<T>(&self, path: String, need: Need, parse: impl FnOnce(&str) -> Result<T, Box<Fault>>) -> Outcome<T> {
        let (path, opened) = self.open(path, need);
        let mut stamp = Stamp { path, state: None, hash: 0, entry: 0 };
        let file = match opened {
            Err(error) if is_absence(&error) => return Outcome { stamp, content: None },
            Err(error) => {
                // Its state is noted, so that it counts as changed only when it does change.
                stamp.state = std::fs::metadata(native(&self.root, &stamp.path)).ok().map(|metadata| State::of(&metadata));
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
        Outcome { stamp, content: Some(content) }
    }

    pub fn exists(&self, path: String) -> bool {
        self.open(path, Need::Required).1.is_ok()
    }

    pub fn has_name_like(&self, folder: &str, is_like: impl Fn(&str) -> bool) -> bool {
        self.listing(folder).values().any(|name| is_like(name))
    }

    /// The real path of a file, which on Windows and in Git may differ in letter case from the listed name.
    pub fn respell(&self, path: &str, need: Need) -> Option<String> {
        let mut real = String::with_capacity(path.len());
        let mut holds_names = false;
        for part in path.split('/') {
            // Only folders of named things are listed for an optional file: most probes find nothing.
            let listing = (holds_names || real.is_empty() || need == Need::Required).then(|| self.listing(&real));
            let name = match &listing {
                Some(listing) => listing.get(&fold(part))?,
                None => part,
            };
            if !real.is_empty() {
                real.push('/');
            }
            real.push_str(name);
            holds_names = !holds_names && part.is_ascii() && Kind::ALL.iter().any(|kind| kind.plural() == part);
        }
        (real != path).then_some(real)
    }

    fn open(&self, path: String, need: Need) -> (String, io::Result<File>) {
        let opened = File::open(native(&self.root, &path));
        if opened.as_ref().is_err_and(is_absence)
            && let Some(real) = self.respell(&path, need)
            && let Ok(file) = File::open(native(&self.root, &real))
        {
            return (real, Ok(file));
        }
        (path, opened)
    }

    fn listing(&self, folder: &str) -> Listing {
        let lock = || self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listing) = lock().get(folder) {
            return listing.clone();
        }
        let entries = std::fs::read_dir(native(&self.root, folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let listing: Listing = Arc::new(names.map(|name| (fold(&name), name)).collect());
        lock().insert(folder.to_owned(), listing.clone());
        listing
    }
}

/// Joins part by part: the `\\?\` roots that lift Windows' length limit do not accept `/`.
pub fn native(root: &Path, relative: &str) -> PathBuf {
    let mut path = PathBuf::with_capacity(root.as_os_str().len() + relative.len() + 1);
    path.push(root);
    path.extend(relative.split('/').filter(|part| !part.is_empty()));
    path
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename)
}

fn whole_file(message: String) -> Box<Fault> {
    Box::new(Fault { line: 1, message })
}

fn load<'b>(mut file: File, buffer: &'b mut Vec<u8>, stamp: &mut Stamp) -> io::Result<&'b [u8]> {
    let metadata = file.metadata()?;
    stamp.state = Some(State::of(&metadata));
    if metadata.len() > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let length = metadata.len() as usize;
    if buffer.len() < length {
        *buffer = vec![0; length];
    }
    file.read_exact(&mut buffer[..length])?;
    stamp.hash = xxhash_rust::xxh3::xxh3_64(&buffer[..length]);
    Ok(&buffer[..length])
}

fn decode(bytes: &[u8]) -> Result<&str, Box<Fault>> {
    if matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'<', 0, ..] | [0, b'<', ..]) {
        return Err(whole_file("the file is in UTF-16; save it as UTF-8".into()));
    }
    simdutf8::compat::from_utf8(bytes).map_err(|error| {
        let message = match error.error_len() {
            None => "the file is cut off inside a letter; restore it or export it again",
            Some(_) => "the file is not in UTF-8 (it may be in Windows-1251); save it as UTF-8",
        };
        Box::new(Fault { line: 1 + count_lines(&bytes[..error.valid_up_to()]), message: message.into() })
    })
}
