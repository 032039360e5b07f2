//! Sending a growing file to the disk while the cores are busy, so that its last sync is short.

use std::fs::File;
use std::io;
use std::path::Path;
use std::thread::JoinHandle;

const BYTES_BETWEEN_SYNCS: usize = 8 << 20;

#[derive(Default)]
pub struct EarlySync {
    unsynced: usize,
    running: Option<JoinHandle<io::Result<()>>>,
}

impl EarlySync {
    /// Starts a sync if enough was written since the last, and that one is over.
    pub fn note(&mut self, file: &Path, written: usize) -> io::Result<()> {
        self.unsynced += written;
        let is_busy = self
            .running
            .as_ref()
            .is_some_and(|sync| !sync.is_finished());
        if self.unsynced < BYTES_BETWEEN_SYNCS || is_busy {
            return Ok(());
        }
        std::mem::take(self).finish()?;
        let file = File::options().write(true).open(file)?;
        self.running = Some(std::thread::Builder::new().spawn(move || file.sync_data())?);
        Ok(())
    }

    /// The system tells of a failed write only once, so no result may be dropped.
    pub fn finish(self) -> io::Result<()> {
        match self.running.map(JoinHandle::join) {
            Some(Ok(result)) => result,
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            None => Ok(()),
        }
    }
}
