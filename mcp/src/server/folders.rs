//! Which paths a client may name. On stdio the client runs as the user and may name any.

use std::path::{Path, PathBuf};

use onecarta_indexer::read::{SourcePaths, confine_links};
use onecarta_query::{Code, Failure, Result};

pub enum Folders {
    Any,
    /// Canonical. What may be written may be read too.
    Only {
        readable: Vec<PathBuf>,
        writable: Vec<PathBuf>,
    },
}

impl Folders {
    pub fn only(readable: &[PathBuf], writable: &[PathBuf]) -> Result<Folders> {
        let canonical = |path: &PathBuf| {
            path.canonicalize().map_err(|error| {
                Failure::new(Code::InvalidArgument, format!("cannot open {}: {error}; check the path", path.display()))
            })
        };
        let all = |paths: &[PathBuf]| paths.iter().map(canonical).collect::<Result<Vec<_>>>();
        Ok(Folders::Only { readable: [all(readable)?, all(writable)?].concat(), writable: all(writable)? })
    }

    /// Keeps every build of this process from following a link among its sources out of the readable folders.
    pub fn confine_builds(&self) {
        if let Folders::Only { readable, .. } = self {
            confine_links(readable.clone());
        }
    }

    pub fn check_read(&self, path: &Path) -> Result<()> {
        if let Folders::Only { readable, .. } = self { check(path, readable, "read") } else { Ok(()) }
    }

    pub fn check_write(&self, path: &Path) -> Result<()> {
        if let Folders::Only { writable, .. } = self { check(path, writable, "write") } else { Ok(()) }
    }

    /// The paths, and each source that they lead to, since a folder may hold a link to one.
    pub fn check_sources(&self, paths: &SourcePaths) -> Result<()> {
        if matches!(self, Folders::Any) {
            return Ok(());
        }
        std::iter::once(&paths.main).chain(&paths.extensions).try_for_each(|path| self.check_read(path))?;
        paths.locate().into_iter().flatten().flatten().try_for_each(|location| self.check_read(&location.root))
    }
}

/// The answer is the same whether or not a path outside exists.
fn check(path: &Path, allowed: &[PathBuf], verb: &str) -> Result<()> {
    // On Windows, merely resolving a network path sends the user's login to its host.
    let is_remote = path.as_os_str().as_encoded_bytes().iter().take_while(|byte| b"\\/".contains(byte)).count() > 1;
    let is_tried = !is_remote
        || allowed.iter().any(|folder| path.starts_with(folder) || path.starts_with(onecarta_indexer::display_path(folder)));
    let absolute = std::path::absolute(path).ok().filter(|_| is_tried);
    let real = absolute.as_deref().and_then(|path| {
        let existing = path.ancestors().find(|above| above.symlink_metadata().is_ok())?;
        let is_plain = path.strip_prefix(existing).ok()?.components().all(|part| matches!(part, std::path::Component::Normal(_)));
        existing.canonicalize().ok().filter(|_| is_plain)
    });
    if real.is_some_and(|real| allowed.iter().any(|folder| real.starts_with(folder))) {
        return Ok(());
    }
    Err(Failure::new(
        Code::Refused,
        format!(
            "over HTTP, tools may not {verb} {}; the server's operator can allow its folder with --allow-dir",
            path.display()
        ),
    ))
}
