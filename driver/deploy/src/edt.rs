//! EDT's command line, which turns a project into the Configurator's files and back.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use onecarta_editor::Address;
use onecarta_indexer::model::ModuleKind;
use onecarta_indexer::read::Format;
use onecarta_platform::{Interruption, Job, Spec, path_argument};
use onecarta_query::Result;

use crate::error::failed;
use crate::reading::{ensure_ended_well, failure};
use crate::session::Session;

const PROGRAM: &str = "1cedtcli";

#[derive(Clone, Copy)]
pub struct Conversion<'a> {
    /// `export` or `import`.
    pub command: &'static str,
    /// The folder that holds `src`.
    pub project: &'a Path,
    pub files: &'a Path,
}

impl Conversion<'_> {
    /// A workspace that is open in EDT cannot be used, so each run has its own.
    fn arguments(self, work: &Path) -> Vec<OsString> {
        let path = |path: &Path| path_argument("", path);
        let (project, files) = (path(self.project), path(self.files));
        vec![
            "-data".into(),
            path(&work.join("edt")),
            "-command".into(),
            self.command.into(),
            "--project".into(),
            project,
            "--configuration-files".into(),
            files,
        ]
    }

    pub fn shown(self, work: &Path) -> Vec<String> {
        let arguments = self
            .arguments(work)
            .into_iter()
            .map(|word| word.to_string_lossy().into_owned());
        [PROGRAM.to_owned()].into_iter().chain(arguments).collect()
    }

    /// Older releases end with 0 when they fail, so it also fails unless something is written.
    pub fn run(self, session: &mut Session<'_>) -> Result<()> {
        let spec = Spec {
            program: find_program()?,
            ..session
                .runner
                .spec(PROGRAM, self.arguments(session.work()), "edt")
        };
        session
            .log
            .push(format!("$ {}", self.shown(session.work()).join(" ")));
        let interruption = Interruption::After(Session::limit()?);
        let finished = session.runner.run(Job {
            name: &format!("EDT's {}", self.command),
            spec,
            log: None,
            answers: &[],
            interruption,
        })?;
        session.log.extend(finished.log.iter().cloned());
        ensure_ended_well(&finished)?;
        let written = if self.command == "export" {
            self.files.to_owned()
        } else {
            self.project.join("src")
        };
        if written
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some())
        {
            Ok(())
        } else {
            Err(failure(&finished))
        }
    }
}

fn find_program() -> Result<PathBuf> {
    if let Some(given) = std::env::var_os("ONECARTA_EDT_CLI").filter(|given| !given.is_empty()) {
        return Ok(std::path::absolute(&given).unwrap_or(given.into()));
    }
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut candidates = std::env::split_paths(&folders).map(|folder| {
        folder
            .join(PROGRAM)
            .with_added_extension(std::env::consts::EXE_EXTENSION)
    });
    candidates.find(|file| file.is_file()).ok_or_else(|| {
        failed("the platform cannot load an EDT project, and 1cedtcli was not found; put EDT's folder on the PATH, or set ONECARTA_EDT_CLI")
    })
}

/// `sources` is a project's `src`.
pub fn project_of(sources: &Path) -> &Path {
    sources.parent().unwrap_or(sources)
}

/// The Configurator's file that a project's file mostly becomes. A dry run has no export to look at.
pub fn likely_export(path: &str) -> String {
    let owner = Address::of_file(Format::Edt, path);
    let place = owner.place(Format::Hierarchical);
    let below = path
        .strip_prefix(&owner.place(Format::Edt).beside(""))
        .unwrap_or(path);
    match below.rsplit_once('.') {
        _ if path.contains("/Attributes/") || path.contains("/BaseForm/") => {
            place.beside("Form.xml")
        }
        Some((_, "mdo")) => place.descriptor(),
        Some(("Module", "bsl")) => place.module(owner.kind(), ModuleKind::Module),
        Some((_, "dcssca")) => place.beside("Form.xml"),
        Some((_, "xdto")) => place.beside("Package.bin"),
        Some((name, "form" | "dcs" | "mxlx" | "rights" | "cmi" | "schedule")) => {
            place.beside(&format!("{name}.xml"))
        }
        _ => place.beside(below),
    }
}
