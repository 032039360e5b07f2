//! Plumbing that every crate needs: replacing a file in one step, and turning a file's bytes into
//! text.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// On Windows, a virus scanner can hold the old file for a moment.
const RENAME_RETRIES: usize = 40;
const RETRY_PAUSE: Duration = Duration::from_millis(25);

/// UTF-8, or the UTF-16 that a byte order mark announces. `None` for any other bytes.
pub fn decode_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then_some(text)
}

/// The whole of a text file that a user has saved. See `decode_text`.
pub fn read_text(file: &Path) -> io::Result<String> {
    match decode_text(&fs::read(file)?) {
        Some(text) => Ok(text.into_owned()),
        None => Err(io::Error::new(
            ErrorKind::InvalidData,
            "it is not in UTF-8; save it as UTF-8",
        )),
    }
}

/// Writes a draft beside a file and renames it over the file, so that a crash leaves the old
/// content or the new.
///
/// The draft has a fixed name, so the next write clears what a killed one has left. The caller must
/// keep other writers out.
pub struct Replacement<'a> {
    file: &'a Path,
    draft_name: OsString,
    is_private: bool,
    is_disposable: bool,
}

impl<'a> Replacement<'a> {
    /// The new file is synced, and has the permissions of the old one.
    pub fn of(file: &'a Path) -> Replacement<'a> {
        let mut draft_name = file.file_name().unwrap_or_default().to_owned();
        draft_name.push(".draft");
        Replacement {
            file,
            draft_name,
            is_private: false,
            is_disposable: false,
        }
    }

    /// On Unix, only its owner can read the file and the draft.
    pub fn private(self) -> Self {
        Replacement {
            is_private: true,
            ..self
        }
    }

    /// For a file that may be lost in a power cut. It is not synced, and may have several writers
    /// at once.
    pub fn disposable(self) -> Self {
        Replacement {
            is_disposable: true,
            ..self
        }
    }

    pub fn draft_named(self, name: &str) -> Self {
        Replacement {
            draft_name: name.into(),
            ..self
        }
    }

    pub fn write(self, content: &[u8]) -> io::Result<()> {
        let mut draft = self.create_draft()?;
        draft.as_file_mut().write_all(content)?;
        if !self.is_disposable {
            draft.as_file().sync_all()?;
            fail::fail_point!("store::drafted");
        }
        let mut draft = draft.into_temp_path();
        for _ in 0..RENAME_RETRIES {
            match draft.persist(self.file) {
                Err(held) if cfg!(windows) && held.error.kind() == ErrorKind::PermissionDenied => {
                    draft = held.path
                }
                renamed => return Ok(renamed?),
            }
            std::thread::sleep(RETRY_PAUSE);
        }
        Ok(draft.persist(self.file)?)
    }

    fn create_draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let mut builder = tempfile::Builder::new();
        builder.prefix(&self.draft_name);
        if !self.is_disposable {
            let _ = fs::remove_file(folder.join(&self.draft_name));
            builder.rand_bytes(0);
        }
        if self.is_private {
            return builder.tempfile_in(folder);
        }
        let draft = builder.make_in(folder, |path| fs::File::create_new(path))?;
        if let Ok(old) = self.file.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(draft)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_utf8_or_marked_utf16_and_nothing_is_guessed() {
        let wide: Vec<u8> = "\u{feff}Цена"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in ["Цена".as_bytes(), "\u{feff}Цена".as_bytes(), &wide] {
            assert_eq!(decode_text(bytes).as_deref(), Some("Цена"));
        }
        assert_eq!(
            decode_text(&encoding_rs::WINDOWS_1251.encode("Цена").0),
            None
        );
    }

    #[test]
    #[cfg(unix)]
    fn a_replacement_keeps_the_permissions_and_clears_an_earlier_draft() {
        use std::os::unix::fs::PermissionsExt;
        let scratch = tempfile::tempdir().unwrap();
        let file = scratch.path().join("a.json");
        let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
        fs::write(scratch.path().join("a.json.draft"), "left by a killed run").unwrap();

        Replacement::of(&file).write(b"new").unwrap();
        assert_eq!((fs::read(&file).unwrap(), mode()), (b"new".to_vec(), 0o664));
        Replacement::of(&file).private().write(b"secret").unwrap();
        assert_eq!(mode(), 0o600);
        assert_eq!(scratch.path().read_dir().unwrap().count(), 1);
    }
}
