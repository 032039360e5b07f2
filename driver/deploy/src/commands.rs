//! The command line of each step, for either program. A dry run prints the same lines.

use std::ffi::OsString;
use std::path::Path;

use onecarta_indexer::read::Format;
use onecarta_platform::secret::Login;
use onecarta_platform::{Connection, designer_arguments, ibcmd_arguments, path_argument, words};
use onecarta_query::Result;

pub const LIST_FILE: &str = "list.txt";
pub const RESULT_FILE: &str = "result.txt";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Program {
    Ibcmd,
    Designer,
}

impl Program {
    pub fn file_name(self) -> &'static str {
        if self == Program::Ibcmd {
            "ibcmd"
        } else {
            "1cv8"
        }
    }
}

/// What an apply may do. Each is off unless the user asks for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Consent {
    pub loses_data: bool,
    pub ends_sessions: bool,
    pub is_dynamic: bool,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    /// With no `files`, the whole folder.
    Load {
        folder: &'a Path,
        format: Format,
        files: Option<&'a [String]>,
    },
    Apply(Consent),
    /// Writes only the version file.
    Versions(&'a Path),
    /// Into an empty folder. With no `objects`, everything.
    Dump {
        folder: &'a Path,
        format: Format,
        objects: Option<&'a [String]>,
    },
    LoadFile(&'a Path),
    Extensions,
    Save {
        file: &'a Path,
        of_database: bool,
    },
    /// An external processor or report, from its descriptor.
    BuildExternal {
        descriptor: &'a Path,
        file: &'a Path,
    },
    DumpExternal {
        file: &'a Path,
        folder: &'a Path,
    },
    /// What only the Designer does, by its switches.
    Designer {
        switches: &'a [OsString],
        changes_base: bool,
    },
}

impl<'a> Step<'a> {
    pub fn changes_base(self) -> bool {
        matches!(
            self,
            Step::Load { .. }
                | Step::Apply(_)
                | Step::LoadFile(_)
                | Step::Designer {
                    changes_base: true,
                    ..
                }
        )
    }

    /// What goes into the Designer's list file.
    pub fn list(self) -> Option<&'a [String]> {
        match self {
            Step::Load { files, .. } => files,
            Step::Dump { objects, .. } => objects,
            _ => None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Step::Load { .. } | Step::LoadFile(_) => "the load",
            Step::Apply(_) => "the apply",
            Step::Versions(_) => "the reading of versions",
            Step::Dump { .. } | Step::DumpExternal { .. } => "the dump",
            Step::Save { .. } | Step::BuildExternal { .. } => "the build",
            Step::Extensions => "the listing of extensions",
            Step::Designer { .. } => "the Designer",
        }
    }
}

/// How a base is reached.
#[derive(Clone)]
pub struct Route {
    pub program: Program,
    pub connection: Connection,
    pub login: Login,
    /// For each layer that is in a repository: its extension's name or nothing, the address, and the login.
    pub repositories: Vec<(String, String, Login)>,
}

impl Route {
    pub fn program_for(&self, step: Step<'_>) -> Program {
        if matches!(step, Step::Designer { .. }) {
            Program::Designer
        } else {
            self.program
        }
    }

    /// Without the program's own name. `work` is the folder for lists and logs.
    pub fn arguments(
        &self,
        step: Step<'_>,
        extension: Option<&str>,
        work: &Path,
    ) -> Result<Vec<OsString>> {
        if self.program_for(step) == Program::Ibcmd {
            let (command, operands) = of_ibcmd(step);
            let mut switches = Vec::new();
            for (key, value) in [
                ("user", &*self.login.user),
                ("password", self.login.password.reveal()),
                ("extension", extension.unwrap_or_default()),
            ] {
                switches.extend((!value.is_empty()).then(|| format!("--{key}={value}").into()));
            }
            let command: Vec<&str> = ["infobase", "config"]
                .into_iter()
                .chain(command.split(' '))
                .collect();
            return Ok(ibcmd_arguments(
                &command,
                self.connection.value.as_ref(),
                work,
                [switches, operands].concat(),
            ));
        }
        let mut switches = Vec::new();
        for (_, address, login) in self
            .repositories
            .iter()
            .filter(|(own, ..)| own == extension.unwrap_or_default())
        {
            switches.extend(words([
                "/ConfigurationRepositoryF",
                address,
                "/ConfigurationRepositoryN",
                &login.user,
            ]));
            if !login.password.reveal().is_empty() {
                switches.extend(words([
                    "/ConfigurationRepositoryP",
                    login.password.reveal(),
                ]));
            }
        }
        switches.extend(of_designer(step, work));
        switches.extend(
            extension
                .into_iter()
                .flat_map(|name| words(["-Extension", name])),
        );
        switches.extend(["/DumpResult".into(), path(&work.join(RESULT_FILE))]);
        designer_arguments(&self.connection, &self.login, work, switches)
    }

    /// With the program's name, and with a mask for each password.
    pub fn shown(
        &self,
        step: Step<'_>,
        extension: Option<&str>,
        work: &Path,
    ) -> Result<Vec<String>> {
        let mut masked = self.clone();
        for login in masked
            .repositories
            .iter_mut()
            .map(|(.., login)| login)
            .chain([&mut masked.login])
        {
            if !login.password.reveal().is_empty() {
                login.password = onecarta_platform::secret::Secret::new("***");
            }
        }
        let arguments = masked
            .arguments(step, extension, work)?
            .into_iter()
            .map(|word| word.to_string_lossy().into_owned());
        Ok([self.program_for(step).file_name().to_owned()]
            .into_iter()
            .chain(arguments)
            .collect())
    }
}

fn path(path: &Path) -> OsString {
    path_argument("", path)
}

fn flags(all: &[(bool, &str)]) -> Vec<OsString> {
    all.iter()
        .filter(|(is_set, _)| *is_set)
        .map(|(_, flag)| flag.into())
        .collect()
}

/// `export` never gets `--sync` or `--force`, which may empty a folder. `import` writes a file
/// only with `--out`, and without it overwrites the base.
fn of_ibcmd(step: Step<'_>) -> (&'static str, Vec<OsString>) {
    let with_all = |first: Vec<OsString>, rest: &[String]| {
        first
            .into_iter()
            .chain(rest.iter().map(Into::into))
            .collect()
    };
    match step {
        Step::Load {
            folder,
            files: None,
            ..
        } => ("import", vec![path(folder)]),
        Step::Load {
            folder,
            files: Some(files),
            ..
        } => (
            "import files",
            with_all(
                vec![path_argument("--base-dir=", folder), "--partial".into()],
                files,
            ),
        ),
        Step::Apply(consent) => {
            // With no word on both of these, open sessions bring a prompt that never ends.
            let dynamic = if consent.is_dynamic {
                "--dynamic=force"
            } else {
                "--dynamic=disable"
            };
            let sessions = if consent.ends_sessions {
                "--session-terminate=force"
            } else {
                "--session-terminate=disable"
            };
            (
                "apply",
                flags(&[
                    (true, dynamic),
                    (true, sessions),
                    (consent.loses_data, "--force"),
                ]),
            )
        }
        Step::Versions(folder) => ("export info", vec![path_argument("--out=", folder)]),
        Step::Dump {
            folder,
            objects: None,
            ..
        } => ("export", vec![path(folder)]),
        Step::Dump {
            folder,
            objects: Some(objects),
            ..
        } => (
            "export objects",
            with_all(vec![path_argument("--out=", folder)], objects),
        ),
        Step::Extensions => ("extension list", Vec::new()),
        Step::LoadFile(file) => ("load", vec![path(file)]),
        Step::Save { file, of_database } => (
            "save",
            [flags(&[(of_database, "--db")]), vec![path(file)]].concat(),
        ),
        Step::BuildExternal { descriptor, file } => (
            "import",
            vec![
                path_argument("--out=", file),
                path(descriptor.parent().unwrap_or(descriptor)),
            ],
        ),
        Step::DumpExternal { file, folder } => {
            ("export", vec![path_argument("--file=", file), path(folder)])
        }
        Step::Designer { switches, .. } => ("", switches.to_vec()),
    }
}

fn of_designer(step: Step<'_>, work: &Path) -> Vec<OsString> {
    let format_of = |format: Format| {
        words([
            "-Format",
            if format == Format::Flat {
                "Plain"
            } else {
                "Hierarchical"
            },
        ])
    };
    let list = step.list().map_or(Vec::new(), |_| {
        vec!["-listFile".into(), path(&work.join(LIST_FILE))]
    });
    match step {
        Step::Load {
            folder,
            files: None,
            ..
        } => vec!["/LoadConfigFromFiles".into(), path(folder)],
        Step::Load { folder, format, .. } => [
            vec!["/LoadConfigFromFiles".into(), path(folder)],
            list,
            words(["-partial"]),
            format_of(format),
        ]
        .concat(),
        Step::Apply(consent) => flags(&[
            (true, "/UpdateDBCfg"),
            (
                true,
                if consent.is_dynamic {
                    "-Dynamic+"
                } else {
                    "-Dynamic-"
                },
            ),
            (!consent.loses_data, "-WarningsAsErrors"),
            (consent.ends_sessions, "-SessionTerminate"),
            (consent.ends_sessions, "force"),
        ]),
        Step::Versions(folder) => vec![
            "/DumpConfigToFiles".into(),
            path(folder),
            "-configDumpInfoOnly".into(),
        ],
        Step::Dump { folder, format, .. } => [
            vec!["/DumpConfigToFiles".into(), path(folder)],
            list,
            format_of(format),
        ]
        .concat(),
        Step::Extensions => words(["/DumpDBCfgList", "-AllExtensions"]),
        Step::LoadFile(file) => vec!["/LoadCfg".into(), path(file)],
        Step::Save { file, of_database } => vec![
            if of_database {
                "/DumpDBCfg"
            } else {
                "/DumpCfg"
            }
            .into(),
            path(file),
        ],
        Step::BuildExternal { descriptor, file } => vec![
            "/LoadExternalDataProcessorOrReportFromFiles".into(),
            path(descriptor),
            path(file),
        ],
        Step::DumpExternal { file, folder } => [
            vec![
                "/DumpExternalDataProcessorOrReportToFiles".into(),
                path(folder),
                path(file),
            ],
            format_of(Format::Hierarchical),
        ]
        .concat(),
        Step::Designer { switches, .. } => switches.to_vec(),
    }
}
