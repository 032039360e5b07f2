//! What stops a build or the opening of a snapshot. Faults in single source files are `Problem`s
//! instead.

use std::io;
use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot open {path}: {cause}; check the path")]
    NoSuchSource { path: String, cause: io::Error },
    #[error(
        "{path} holds no configuration. Give a Configurator dump (the folder with \
         Configuration.xml), an EDT project (the folder with \
         src/Configuration/Configuration.mdo), or the XML or EDT sources of an external processor \
         or report"
    )]
    NoSource { path: String },
    #[error(
        "{path} is a binary 1C file, which only the platform can read. Export it to XML files in \
         the Configurator (Конфигурация > Выгрузить конфигурацию в файлы, or /DumpConfigToFiles; \
         /DumpExternalDataProcessorOrReportToFiles for an external file) and give that folder"
    )]
    BinarySource { path: String },
    #[error(
        "{path} belongs to the early EDT layout (Kind.X.md files), which is not supported. \
         Convert the project in a current EDT, or export the configuration to XML files in the \
         Configurator"
    )]
    EarlyEdt { path: String },
    #[error("{path}:{line}: {message}. It is the root file, so nothing can be indexed without it")]
    BrokenRoot {
        path: String,
        line: u32,
        message: String,
    },
    #[error("{path} holds {} configurations; give one of them", bases.len())]
    SeveralBases { path: String, bases: Vec<String> },
    #[error(
        "{path} holds a base configuration, not only extensions; give the base as PATH and each \
         extension with --extension"
    )]
    NotAnExtension { path: String },
    #[error("the extension {name} is there twice; give only one of its folders")]
    TwinExtensions { name: String, paths: Vec<String> },

    #[error(
        "\"{name}\" cannot name a snapshot; use up to 100 letters, digits, spaces, `_`, `-` and \
         `.`"
    )]
    BadSnapshotName { name: String },
    #[error(
        "the snapshot {name} is not of {path}; choose another name, or replace it with `onecarta \
         index PATH --name NAME`"
    )]
    NameTaken { name: String, path: String },
    #[error(
        "the store {store} has no snapshot yet; run `onecarta index PATH`, or add --source PATH"
    )]
    EmptyStore { store: String },
    #[error("there is no snapshot {name}; `onecarta snapshots` lists them")]
    NoSnapshot { name: String, known: Vec<String> },
    #[error(
        "{path} has format {found}, and this onecarta reads formats up to {supported}; update \
         onecarta"
    )]
    NewerFormat {
        path: String,
        found: u32,
        supported: u32,
    },
    #[error("{path} is damaged ({cause}); {remedy}")]
    Damaged {
        path: String,
        cause: String,
        remedy: &'static str,
    },
    #[error(
        "cannot write to {path}: {cause}; {}, or choose another folder with --store",
        write_advice(cause)
    )]
    Write { path: String, cause: String },

    #[error(
        "the pack {path} is refused: {cause}; download it again, or make it again with `onecarta \
         pack`"
    )]
    BadPack { path: String, cause: String },
    #[error("{path} exists and is not a pack, so it is left as it is; give another file name")]
    WouldOverwrite { path: String },
    #[error("cannot write {path}: {cause}; {}", write_advice(cause))]
    PackWrite { path: String, cause: io::Error },
    #[error("cancelled; nothing was changed")]
    Cancelled,
}

impl Error {
    pub(crate) fn write<E: ToString>(path: &Path) -> impl FnOnce(E) -> Error {
        move |cause| Error::Write {
            path: display_path(path),
            cause: cause.to_string(),
        }
    }

    pub(crate) fn damaged<E: ToString>(path: &Path) -> impl FnOnce(E) -> Error {
        move |cause| Error::Damaged {
            path: display_path(path),
            cause: cause.to_string(),
            remedy: "run `onecarta index` on its source, or unpack its pack again",
        }
    }
}

/// What to do about a failed write. It goes by the error's words, which is all that SQLite and the
/// text index pass on.
pub fn write_advice(cause: &dyn std::fmt::Display) -> &'static str {
    let cause = cause.to_string().to_lowercase();
    let says = |words: &[&str]| words.iter().any(|words| cause.contains(words));
    // Windows words its errors in the user's language, so there the numbers tell.
    if says(&[
        "no space",
        "disk is full",
        "quota",
        "storagefull",
        "no storage space",
        "file too large",
    ]) || cfg!(windows) && says(&["os error 112)", "os error 39)"])
    {
        "the disk is full or a quota is reached; free some space"
    } else if says(&["denied", "not permitted", "read-only", "readonly"])
        || cfg!(windows) && says(&["os error 5)"])
    {
        "check the permissions"
    } else {
        "check the path, the free space and the permissions"
    }
}

/// A path as a user would type it: without the `\\?\` that Windows puts before a canonical one.
pub fn display_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    match text.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => text.strip_prefix(r"\\?\").unwrap_or(&text).to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_not_blamed_on_permissions() {
        let full = io::Error::from(io::ErrorKind::StorageFull);
        for cause in [
            full.to_string(),
            "No space left on device (os error 28)".into(),
            "database or disk is full".into(),
        ] {
            let message = Error::write(Path::new("store"))(cause).to_string();
            assert!(
                message.contains("free some space") && !message.contains("permissions"),
                "{message}"
            );
        }
        assert_eq!(
            write_advice(&io::Error::from(io::ErrorKind::PermissionDenied)),
            "check the permissions"
        );
    }
}
