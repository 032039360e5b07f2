//! Opening a source file without hanging on it, and without following a link out of bounds.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static LINK_BOUNDS: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// From now on, this process follows a link among sources only into `folders`, which are canonical.
///
/// It holds for the whole process, so that no way of starting a build can forget it. Only the first
/// call counts.
pub fn confine_links(folders: Vec<PathBuf>) {
    LINK_BOUNDS.get_or_init(|| folders);
}

pub fn are_links_confined() -> bool {
    LINK_BOUNDS.get().is_some()
}

/// Whether `open` would refuse the path for where its links lead.
pub fn leads_out_of_bounds(path: &Path) -> bool {
    path.canonicalize()
        .is_ok_and(|real| is_out_of_bounds(path, &real))
}

fn is_out_of_bounds(path: &Path, real: &Path) -> bool {
    real != path
        && LINK_BOUNDS
            .get()
            .is_some_and(|bounds| !bounds.iter().any(|folder| real.starts_with(folder)))
}

/// `path` starts with a canonical folder. The file that is opened may be no regular one.
pub fn open(path: &Path) -> io::Result<File> {
    if !are_links_confined() {
        return open_at_once(path);
    }
    let real = path.canonicalize()?;
    if is_out_of_bounds(path, &real) {
        return Err(io::Error::other(
            "a link leads outside the folders that the server may read; --allow-dir adds one",
        ));
    }
    open_at_once(&real)
}

/// Opening a FIFO would otherwise wait for a writer.
fn open_at_once(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        rustix::fs::OFlags::NONBLOCK.bits() as i32,
    );
    options.read(true).open(path)
}
