//! The folder of notes: finding it, reading its files, and replacing one of them whole under a
//! lock.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::Replacement;
use onecarta_indexer::read::is_lfs_pointer;
use onecarta_indexer::{display_path, write_advice};
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::markdown::{Parsed, parse};
use crate::note::{Label, NoteKind, NoteProblem};
use crate::{Code, Failure, Result};

/// The name of a folder of notes that is found without being named.
pub const FOLDER: &str = "onecarta-memory";
const LOCK: &str = ".lock";
const DRAFT: &str = ".draft";

#[derive(Clone, Debug)]
pub struct Notebook {
    folder: PathBuf,
}

/// The files, as they were at one moment. The default has none.
#[derive(Default)]
pub struct Notes {
    pub(super) folder: PathBuf,
    /// For each file that exists, its text or why there is none.
    files: Vec<(NoteKind, std::result::Result<String, NoteProblem>)>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Created {
    pub folder: String,
    /// The files that were not there yet.
    pub created: Vec<&'static str>,
    /// For AGENTS.md or CLAUDE.md.
    pub instructions: String,
}

fn preamble(kind: NoteKind) -> &'static str {
    match kind {
        NoteKind::DeadEnd => {
            "# Dead ends\n\nWhat does not work. Labels: Anchor, Why, Also fails, Instead.\n"
        }
        NoteKind::Runbook => {
            "# Runbooks\n\n\
             How a job is done here. Labels: Anchor, When, Before, Steps, Forbidden, Allowed.\n"
        }
        NoteKind::Decision => {
            "# Decisions\n\n\
             Never deleted, only superseded. Labels: Anchor, Why, Rejected, Superseded by.\n"
        }
        NoteKind::Fact => {
            "# Facts\n\n\
             What is true here and cannot be read from the sources. Labels: Anchor, Date.\n"
        }
        NoteKind::Plan => "# Plan\n\nWhat is to be done, in order. Labels: Anchor, Closed.\n",
        NoteKind::Term => {
            "# Glossary\n\n\
             What people call things; search finds a term's anchor. Labels: Anchor, Aliases.\n"
        }
        NoteKind::Journal => {
            "# Journal\n\n\
             Newest first. Labels: Date, Anchor, Symptom, Cause, Fix, Pitfalls, Open, Closed.\n"
        }
    }
}

impl Notebook {
    /// Touches nothing: the folder is made by the first note.
    pub fn at(folder: impl Into<PathBuf>) -> Notebook {
        Notebook {
            folder: folder.into(),
        }
    }

    /// The nearest in `start` or above it, else a new one in `start`.
    pub fn nearest(start: &Path) -> Notebook {
        let found = start
            .ancestors()
            .map(|folder| folder.join(FOLDER))
            .find(|folder| folder.is_dir());
        Notebook::at(found.unwrap_or_else(|| start.join(FOLDER)))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A file that cannot be read is a problem in the answers, and never fails one.
    pub fn read(&self) -> Notes {
        let kinds = if self.folder.exists() {
            &NoteKind::ALL[..]
        } else {
            &[]
        };
        let files = kinds
            .iter()
            .filter_map(|&kind| Some((kind, self.text(kind).transpose()?)));
        Notes {
            folder: self.folder.clone(),
            files: files.collect(),
        }
    }

    fn text(&self, kind: NoteKind) -> std::result::Result<Option<String>, NoteProblem> {
        let problem = |line: usize, message: String| NoteProblem {
            file: kind.file(),
            line: line as u32,
            message,
        };
        let path = self.folder.join(kind.file());
        // Reading a pipe would wait for ever.
        if path.metadata().is_ok_and(|entry| !entry.is_file()) {
            return Err(problem(
                1,
                "the file cannot be read: it is a folder, a pipe or a device; remove it".to_owned(),
            ));
        }
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| {
                problem(
                    1,
                    format!("the file cannot be read: {error}; check its path and permissions"),
                )
            })?,
        };
        if is_lfs_pointer(&bytes) {
            return Err(problem(
                1,
                "this is a Git LFS pointer, so its notes are not used; run `git lfs pull`"
                    .to_owned(),
            ));
        }
        let not_utf8 = |line| {
            problem(
                line,
                "the file is not in UTF-8, so its notes are not used; save it as UTF-8".to_owned(),
            )
        };
        match simdutf8::compat::from_utf8(&bytes) {
            Err(error) => Err(not_utf8(
                bytes[..error.valid_up_to()]
                    .split(|byte| *byte == b'\n')
                    .count(),
            )),
            Ok(text) if text.contains('\0') => Err(not_utf8(1)),
            Ok(text) if !text.contains('\n') && text.contains('\r') => Err(problem(
                1,
                "its lines end in a bare CR, so its notes are not used; save it with LF or CRLF"
                    .to_owned(),
            )),
            Ok(text) => Ok(Some(text.to_owned())),
        }
    }

    /// Makes the files that are missing.
    pub fn init(&self) -> Result<Created> {
        let _lock = self.lock()?;
        let missing: Vec<_> = NoteKind::ALL
            .into_iter()
            .filter(|kind| !self.folder.join(kind.file()).exists())
            .collect();
        for &kind in &missing {
            self.replace(kind, preamble(kind))?;
        }
        let name = self
            .folder
            .file_name()
            .map_or(FOLDER.into(), |name| name.to_string_lossy());
        let instructions = format!(
            "## Project memory\n- Start with `memory_brief` (or `onecarta memory brief`). Notes \
             also come as `memory` with the objects and forms that they are about: read the dead \
             ends before you propose anything, and follow the runbooks.\n- Before you finish, use \
             `memory_add` for what failed, what was decided and what is left open, anchored to \
             its objects.\n- The notes are Markdown in `{name}/`. Commit them with the change. \
             Never put a password or a token there.\n"
        );
        Ok(Created {
            folder: display_path(&self.folder),
            created: missing.into_iter().map(NoteKind::file).collect(),
            instructions,
        })
    }

    fn unwritable(&self, error: io::Error) -> Failure {
        let folder = display_path(&self.folder);
        Failure::new(
            Code::Store,
            format!(
                "cannot write the notes in {folder}: {error}; {}, or give --memory",
                write_advice(&error)
            ),
        )
    }

    fn lock(&self) -> Result<File> {
        let locked = || {
            fs::create_dir_all(&self.folder)?;
            let lock = File::options()
                .create(true)
                .truncate(false)
                .write(true)
                .open(self.folder.join(LOCK))?;
            lock.lock()?;
            let ignore = self.folder.join(".gitignore");
            if !ignore.exists() {
                fs::write(ignore, format!("{LOCK}\n{DRAFT}\n"))?;
            }
            Ok(lock)
        };
        locked().map_err(|error| self.unwritable(error))
    }

    /// Only the holder of the lock may.
    fn replace(&self, kind: NoteKind, text: &str) -> Result<()> {
        let path = self.folder.join(kind.file());
        let path = path.canonicalize().unwrap_or(path);
        if path
            .metadata()
            .is_ok_and(|old| old.permissions().readonly())
        {
            return Err(self.unwritable(io::Error::other(format!("{} is read-only", kind.file()))));
        }
        Replacement::of(&path)
            .draft_named(DRAFT)
            .write(text.as_bytes())
            .map_err(|error| self.unwritable(error))
    }

    /// Gives the text of one file to `change`, and saves what that returns. Other writers wait
    /// meanwhile.
    pub(super) fn change<T>(
        &self,
        kind: NoteKind,
        change: impl FnOnce(&str, &Parsed<'_>) -> Result<(Option<String>, T)>,
    ) -> Result<T> {
        let _lock = self.lock()?;
        let file = display_path(&self.folder.join(kind.file()));
        let refusal = |line, cause: &str| {
            Failure::new(
                Code::Refused,
                format!("nothing was written: {file}:{line}: {cause}"),
            )
        };
        let text = self
            .text(kind)
            .map_err(|problem| refusal(problem.line, &problem.message))?;
        let text = text.as_deref().unwrap_or(preamble(kind));
        let parsed = parse(kind, text);
        if let Some(line) = parsed.conflict {
            return Err(refusal(
                line,
                "the file has a merge conflict; resolve it, and try again",
            ));
        }
        let (changed, result) = change(text, &parsed)?;
        changed
            .map_or(Ok(()), |changed| self.replace(kind, &changed))
            .map(|()| result)
    }
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The entries of all files, by kind and then as the files have them.
    pub(super) fn parse(&self) -> Parsed<'_> {
        let mut all = Parsed::default();
        for (kind, text) in &self.files {
            match text {
                Ok(text) => {
                    let Parsed {
                        entries, problems, ..
                    } = parse(*kind, text);
                    all.entries.extend(entries);
                    all.problems.extend(problems);
                }
                Err(problem) => all.problems.push(problem.clone()),
            }
        }
        let mut ids = FxHashSet::default();
        for entry in &all.entries {
            if let Some(id) = entry.first(Label::Id).filter(|id| !ids.insert(*id)) {
                let message = format!(
                    "another note has the Id {id} too; delete this one's Id line, or change it"
                );
                all.problems.push(NoteProblem {
                    file: entry.kind.file(),
                    line: entry.line,
                    message,
                });
            }
        }
        all
    }
}
