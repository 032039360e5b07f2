//! Which paths a client may name. On stdio the client runs as the user and may name any.

use std::path::{Component, Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_indexer::read::{SourcePaths, confine_links};
use onecarta_query::{Code, Failure, Result};

pub enum Folders {
    Any,
    /// The paths are canonical. What may be written may be read too.
    Only {
        readable: Vec<PathBuf>,
        writable: Vec<PathBuf>,
    },
}

impl Folders {
    pub fn only(readable: &[PathBuf], writable: &[PathBuf]) -> Result<Folders> {
        Ok(Folders::Only {
            readable: canonical(&[readable, writable].concat())?,
            writable: canonical(writable)?,
        })
    }

    /// Keeps every build of this process from following a link out of the readable folders.
    pub fn confine_builds(&self) {
        if let Folders::Only { readable, .. } = self {
            confine_links(readable.clone());
        }
    }

    pub fn check_read(&self, path: &Path) -> Result<()> {
        match self {
            Folders::Only { readable, .. } if !is_inside(path, readable) => {
                Err(refusal("read", path))
            }
            _ => Ok(()),
        }
    }

    pub fn check_write(&self, path: &Path) -> Result<()> {
        match self {
            Folders::Only { writable, .. } if !is_inside(path, writable) => {
                Err(refusal("write", path))
            }
            _ => Ok(()),
        }
    }

    /// Checks the paths and each source that they lead to, since a folder may hold a link to one.
    pub fn check_sources(&self, paths: &SourcePaths) -> Result<()> {
        if matches!(self, Folders::Any) {
            return Ok(());
        }
        self.check_read(&paths.main)?;
        for extension in &paths.extensions {
            self.check_read(extension)?;
        }
        for location in paths.locate().into_iter().flatten().flatten() {
            self.check_read(&location.root)?;
        }
        Ok(())
    }
}

/// Where edits may write, on either transport.
pub struct EditableFolders(Vec<PathBuf>);

impl EditableFolders {
    pub fn new(folders: &[PathBuf]) -> Result<EditableFolders> {
        let mut folders = canonical(folders)?;
        // An external processor may be named by its descriptor, and its other files lie beside that.
        for file in folders.iter_mut().filter(|path| path.is_file()) {
            file.pop();
        }
        Ok(EditableFolders(folders))
    }

    pub fn check(&self, root: &Path) -> Result<()> {
        if is_inside(root, &self.0) {
            return Ok(());
        }
        let message = format!(
            "{} is outside the server's folders, so tools may not edit it; use a folder in one of \
             them, or the server's operator can name it with --source or --allow-dir",
            display_path(root)
        );
        let own = self.0.iter().map(|folder| display_path(folder)).collect();
        Err(Failure::new(Code::Refused, message).suggesting(own))
    }
}

fn canonical(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut resolved = Vec::new();
    for path in paths {
        resolved.push(path.canonicalize().map_err(|error| {
            let message = format!("cannot open {}: {error}; check the path", path.display());
            Failure::of_file(&error, message)
        })?);
    }
    Ok(resolved)
}

/// The answer is the same whether or not a path outside exists.
fn is_inside(path: &Path, allowed: &[PathBuf]) -> bool {
    // On Windows, merely resolving a network path sends the user's login to its host.
    let is_remote = matches!(
        path.as_os_str().as_encoded_bytes(),
        [b'\\' | b'/', b'\\' | b'/', ..]
    );
    let is_spelled_inside =
        |folder: &PathBuf| path.starts_with(folder) || path.starts_with(display_path(folder));
    if is_remote && !allowed.iter().any(is_spelled_inside) {
        return false;
    }
    match existing_part(path) {
        Some(real) => allowed.iter().any(|folder| real.starts_with(folder)),
        None => false,
    }
}

/// The part of `path` that exists, with links resolved. `None` if the rest has a `..` in it.
fn existing_part(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let existing = path
        .ancestors()
        .find(|above| above.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    if !rest
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
    {
        return None;
    }
    existing.canonicalize().ok()
}

fn refusal(verb: &str, path: &Path) -> Failure {
    let message = format!(
        "over HTTP, tools may not {verb} {}; the server's operator can allow its folder with \
         --allow-dir",
        path.display()
    );
    Failure::new(Code::Refused, message)
}
