//! Writing new sources into a folder of their own.

use std::fs;
use std::io;
use std::path::Path;

use onecarta_indexer::read::native_path;
use onecarta_indexer::{display_path, write_advice};
use onecarta_query::{Failure, Result};

use crate::error::invalid;
use crate::write::NewFile;

/// `folder` must be empty or absent. The files are written beside it first, so it gets all or none.
pub fn create_folder(folder: &Path, files: &[NewFile]) -> Result<()> {
    let shown = display_path(folder);
    if folder
        .read_dir()
        .is_ok_and(|mut entries| entries.next().is_some())
    {
        return Err(invalid(format!("{shown} is not empty; give a new folder")));
    }
    let write = || -> io::Result<()> {
        let folder = std::path::absolute(folder)?;
        let parent = folder.parent().unwrap_or(&folder);
        fs::create_dir_all(parent)?;
        let scratch = tempfile::Builder::new()
            .prefix(".onecarta-new")
            .tempdir_in(parent)?;
        let draft = scratch.path().join("sources");
        for file in files {
            let path = native_path(&draft, &file.path);
            fs::create_dir_all(path.parent().unwrap_or(&draft))?;
            fs::write(path, &file.text)?;
        }
        if !folder.is_dir() {
            return fs::rename(draft, folder);
        }
        // The folder itself stays, since a shell may be in it.
        for entry in draft.read_dir()? {
            let entry = entry?;
            fs::rename(entry.path(), folder.join(entry.file_name()))?;
        }
        Ok(())
    };
    write().map_err(|error| {
        Failure::of_file(
            &error,
            format!("cannot write {shown}: {error}; {}", write_advice(&error)),
        )
    })
}
