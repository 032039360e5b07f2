//! One editor at a time for a source, whichever store it uses. The lock leaves no file behind.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use onecarta_indexer::{Error, Progress, display_path};
use onecarta_query::{Failure, Result};

/// The wait is a loop, so that it can be cancelled.
const RETRY: Duration = Duration::from_millis(10);

pub struct SourcesLock(#[expect(dead_code, reason = "held for their locks")] Vec<File>);

impl SourcesLock {
    pub fn take(roots: &[PathBuf], progress: &dyn Progress) -> Result<SourcesLock> {
        // In one order, so that two editors never wait for each other.
        let mut roots: Vec<&PathBuf> = roots.iter().filter(|root| root.is_dir()).collect();
        roots.sort();
        roots.dedup();
        let mut held = Vec::new();
        for root in roots {
            let failed = |error: io::Error| {
                Failure::of_file(
                    &error,
                    format!(
                        "cannot lock {}: {error}; check the permissions",
                        display_path(root)
                    ),
                )
            };
            loop {
                if let Some(lock) = try_lock(root).map_err(failed)? {
                    held.push(lock);
                    break;
                }
                if progress.is_cancelled() {
                    return Err(Error::Cancelled.into());
                }
                std::thread::sleep(RETRY);
            }
        }
        Ok(SourcesLock(held))
    }
}

/// Where a file system has no locks, the store's lock and the comparison of contents still guard.
#[cfg(not(windows))]
fn try_lock(root: &Path) -> io::Result<Option<File>> {
    let folder = File::open(root)?;
    let is_taken = matches!(folder.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(folder))
}

/// Windows cannot lock a folder. A file that is not shared, and goes when it is closed, does as well.
#[cfg(windows)]
fn try_lock(root: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = File::options()
        .create(true)
        .append(true)
        .share_mode(0)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(root.join(".onecarta-edit.lock"));
    match opened {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        other => other.map(Some),
    }
}
