//! Opening a source file without hanging on it, and without following a link out of bounds.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

static LINK_BOUNDS: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// From now on, this process follows a link among sources only into `folders`, which are canonical.
///
/// It holds for the whole process, so that no way of starting a build can forget it. Only the first call counts.
pub fn confine_links(folders: Vec<PathBuf>) {
    LINK_BOUNDS.get_or_init(|| folders);
}

/// `path` starts with a canonical folder. The file that is opened may be no regular one.
pub fn open(path: &Path) -> io::Result<File> {
    let Some(bounds) = LINK_BOUNDS.get() else { return open_at_once(path) };
    let real = path.canonicalize()?;
    if real != path && !bounds.iter().any(|folder| real.starts_with(folder)) {
        return Err(io::Error::other("a link leads outside the folders that the server may read; --allow-dir adds one"));
    }
    open_at_once(&real)
}

/// Opening a FIFO would otherwise wait for a writer.
fn open_at_once(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, rustix::fs::OFlags::NONBLOCK.bits() as i32);
    options.read(true).open(path)
}
