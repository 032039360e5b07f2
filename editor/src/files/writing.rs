//! Writing an edit's files with its record for `undo`, and mending a write that was cut off.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use onecarta_indexer::disk::Replacement;
use onecarta_indexer::read::{Location, SourcePaths};
use onecarta_indexer::store::Store;
use onecarta_indexer::{Progress, display_path, write_advice};
use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::change::{Changes, digest};
use super::history::{History, edits_folder};
use super::lock::SourcesLock;
use super::swap::{Journal, SwapError, Swapped, has_staging, remove_staging};
use crate::error::refused;

pub enum Purpose<'a> {
    Edit {
        summary: &'a str,
    },
    /// Takes back the edit that this entry of the history records.
    Undo {
        entry: PathBuf,
    },
}

/// The store's note of a write under way, by which any later command finds it.
#[derive(Serialize, Deserialize)]
struct Pending {
    journal: Journal,
    /// Below the store's folder of edits.
    entry: PathBuf,
    is_undo: bool,
}

fn pending_file(store: &Store) -> PathBuf {
    edits_folder(store).join("pending.json")
}

/// The caller holds the lock of the sources and that of the store.
pub fn write(
    store: &Store,
    history: &History,
    locations: &[Location],
    changes: &Changes,
    purpose: Purpose<'_>,
) -> Result<()> {
    let entry = match &purpose {
        Purpose::Edit { .. } => history.next_entry(),
        Purpose::Undo { entry } => entry.clone(),
    };
    let pending = Pending {
        journal: journal_of(locations, changes),
        entry: entry
            .strip_prefix(edits_folder(store))
            .unwrap_or(&entry)
            .to_owned(),
        is_undo: matches!(purpose, Purpose::Undo { .. }),
    };
    let attempt = || -> std::result::Result<(), SwapError> {
        fs::create_dir_all(edits_folder(store))?;
        Replacement::of(&pending_file(store))
            .write(&serde_json::to_vec(&pending).map_err(io::Error::from)?)?;
        let record = || match purpose {
            Purpose::Edit { summary } => history.record(&entry, summary, &pending.journal, changes),
            Purpose::Undo { .. } => Ok(()),
        };
        let contents: Vec<_> = changes
            .values()
            .map(|change| change.after.clone())
            .collect();
        let (recorded, staged) = rayon::join(record, || pending.journal.stage(&contents));
        recorded.and(staged)?;
        pending.journal.swap()
    };
    let Err(error) = attempt() else {
        // The edit is made. What cannot be tidied now, the next command tidies.
        if close(store, &pending, true)
            .and_then(|()| clear(&pending.journal))
            .is_ok()
        {
            let _ = fs::remove_file(pending_file(store));
        }
        return Ok(());
    };
    settle(&pending.journal, true).map_err(stuck)?;
    close(store, &pending, false).map_err(stuck)?;
    remove_if_there(&pending_file(store)).map_err(stuck)?;
    Err(match error {
        SwapError::Changed(path) => refused(format!(
            "{path} was changed by someone else while the edit was being checked, so nothing was \
             changed; run it again"
        )),
        SwapError::Disk(error) => Failure::new(
            Code::Store,
            format!(
                "cannot write the edit: {error}; nothing was changed; {}",
                write_advice(&error)
            ),
        ),
    })
}

fn journal_of(locations: &[Location], changes: &Changes) -> Journal {
    let mut journal = Journal {
        token: Uuid::new_v4().to_string(),
        roots: Vec::new(),
        files: Vec::new(),
    };
    for (file, change) in changes {
        let root = &locations[usize::from(file.layer)].root;
        let known = journal.roots.iter().position(|known| known == root);
        if known.is_none() {
            journal.roots.push(root.clone());
        }
        journal.files.push(Swapped {
            root: known.unwrap_or(journal.roots.len() - 1),
            path: file.path.clone(),
            before: change.before.as_deref().map(digest),
            after: change.after.as_deref().map(digest),
        });
    }
    journal
}

fn stuck(error: io::Error) -> Failure {
    let message = format!(
        "an edit was cut off, and its files cannot be put back: {error}; {}, then run any command again",
        write_advice(&error)
    );
    Failure::new(Code::Store, message)
}

fn remove_if_there(file: &Path) -> io::Result<()> {
    match fs::remove_file(file) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(())
        }
        removed => removed,
    }
}

/// Leaves the history with an entry for just the edits that are in effect.
fn close(store: &Store, pending: &Pending, is_written: bool) -> io::Result<()> {
    let is_own = pending
        .entry
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    if is_written == pending.is_undo && is_own {
        remove_if_there(&edits_folder(store).join(&pending.entry))?;
    }
    Ok(())
}

fn clear(journal: &Journal) -> io::Result<()> {
    journal
        .roots
        .iter()
        .try_for_each(|root| remove_staging(root))
}

/// Makes the sources wholly old or wholly new. The result says what a user should know of it.
fn settle(journal: &Journal, has_failed: bool) -> io::Result<Option<String>> {
    let mut remark = None;
    if journal.is_staged() && (has_failed || !journal.is_swapped()) {
        let mut text = "an edit that was cut off has been taken back".to_owned();
        for copy in journal.take_back()? {
            text.push_str(&format!(
                "; a file changed since was kept, and its old content is in {}",
                display_path(&copy)
            ));
        }
        remark = Some(text);
    }
    for root in &journal.roots {
        // Another store's edit may have been cut off here since.
        if Journal::found_in(root).is_none_or(|found| found == *journal) {
            remove_staging(root)?;
        }
    }
    Ok(remark)
}

/// Mends the write that a killed editor of this store has left, if there is one. It waits for a
/// live one. The result is a remark for the user.
pub fn finish_interrupted(store: &Store, progress: &dyn Progress) -> Result<Option<String>> {
    let read =
        || -> Option<Pending> { serde_json::from_slice(&fs::read(pending_file(store)).ok()?).ok() };
    while let Some(seen) = read() {
        let _lock = SourcesLock::take(&seen.journal.roots, progress)?;
        let Some(pending) = read().filter(|pending| pending.journal == seen.journal) else {
            continue;
        };
        let journal = &pending.journal;
        let is_written = if journal.is_staged() {
            journal.is_swapped()
        } else {
            journal.is_in_effect()
        };
        close(store, &pending, is_written).map_err(stuck)?;
        let remark = settle(journal, false).map_err(stuck)?;
        remove_if_there(&pending_file(store)).map_err(stuck)?;
        return Ok(remark);
    }
    Ok(None)
}

/// The same for a write into these sources, whichever store its editor had.
pub fn finish_interrupted_in(
    paths: &SourcePaths,
    progress: &dyn Progress,
) -> Result<Option<String>> {
    // Whoever goes on to read the sources will say what is wrong with the paths.
    mend_roots(&roots_of(paths).unwrap_or_default(), progress)
}

fn roots_of(paths: &SourcePaths) -> Result<Vec<PathBuf>> {
    let locations = paths.canonical()?.locate()?.into_iter().flatten();
    Ok(locations.map(|location| location.root).collect())
}

fn mend_roots(roots: &[PathBuf], progress: &dyn Progress) -> Result<Option<String>> {
    let mut remark = None;
    for root in roots {
        while has_staging(root) {
            let seen = Journal::found_in(root);
            let mut locked = seen
                .iter()
                .flat_map(|journal| journal.roots.clone())
                .collect::<Vec<_>>();
            locked.push(root.clone());
            let _lock = SourcesLock::take(&locked, progress)?;
            if Journal::found_in(root) != seen {
                continue;
            }
            match seen {
                Some(journal) if journal.roots.contains(root) => {
                    remark = settle(&journal, false).map_err(stuck)?.or(remark)
                }
                Some(journal) => return Err(moved_with_staging(root, &journal)),
                None => remove_staging(root).map_err(stuck)?,
            }
        }
    }
    Ok(remark)
}

fn moved_with_staging(root: &Path, journal: &Journal) -> Failure {
    let origin = journal
        .roots
        .first()
        .map(|origin| display_path(origin))
        .unwrap_or_default();
    refused(format!(
        "{} has the folder .onecarta-edit of an edit that was cut off in {origin}; run a command \
         there, or delete the folder if these sources are whole",
        display_path(root)
    ))
}

/// Waits for its turn, and then has sources that no write is half-way through.
pub fn lock_sources(
    store: &Store,
    paths: &SourcePaths,
    progress: &dyn Progress,
) -> Result<(SourcesLock, Vec<String>)> {
    let mut remarks = Vec::new();
    loop {
        remarks.extend(finish_interrupted(store, progress)?);
        let roots = roots_of(paths)?;
        remarks.extend(mend_roots(&roots, progress)?);
        let lock = SourcesLock::take(&roots, progress)?;
        if !roots.iter().any(|root| has_staging(root)) {
            return Ok((lock, remarks));
        }
    }
}
