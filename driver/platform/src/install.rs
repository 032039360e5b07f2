//! The installed releases of the platform.

use std::fmt;
use std::path::{Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};

use crate::machine::digest;

/// The first with a WebSocket client.
pub const OLDEST: Version = Version([8, 3, 27, 0]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version([u32; 4]);

impl Version {
    pub fn parse(text: &str) -> Option<Version> {
        let numbers: Option<Vec<u32>> = text
            .trim()
            .split('.')
            .map(|part| part.parse().ok())
            .collect();
        numbers?.try_into().ok().map(Version)
    }
}

impl std::str::FromStr for Version {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Version> {
        Version::parse(text).ok_or_else(|| {
            Failure::new(
                Code::InvalidArgument,
                "a platform's version has four numbers, like 8.3.27.1606",
            )
        })
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.map(|number| number.to_string()).join("."))
    }
}

#[derive(Clone, Debug)]
pub struct Install {
    pub folder: PathBuf,
    /// `None` for a given folder whose name does not tell.
    pub version: Option<Version>,
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// The folders that hold one folder for each release.
pub fn roots() -> Vec<PathBuf> {
    match variable("ONECARTA_PLATFORM_ROOTS") {
        Some(given) => std::env::split_paths(&given).collect(),
        None if cfg!(windows) => windows_roots(variable),
        None if cfg!(target_os = "macos") => ["/Applications/1cv8", "/opt/1cv8"]
            .map(PathBuf::from)
            .to_vec(),
        None => [
            "/opt/1cv8/x86_64",
            "/opt/1cv8/x86",
            "/opt/1cv8/i386",
            "/opt/1c/x86_64",
            "/opt/1c/x86",
        ]
        .map(PathBuf::from)
        .to_vec(),
    }
}

/// Those for all users, and then those of an installation for one.
fn windows_roots(variable: impl Fn(&str) -> Option<std::ffi::OsString>) -> Vec<PathBuf> {
    let mut roots = Vec::new();
    for shared in ["ProgramFiles", "ProgramFiles(x86)"]
        .into_iter()
        .filter_map(&variable)
    {
        roots.push(Path::new(&shared).join("1cv8"));
    }
    if let Some(own) = variable("LOCALAPPDATA") {
        roots.extend(
            ["1cv8", "1cv8_x64", "1cv8_x86"]
                .map(|folder| Path::new(&own).join("Programs").join(folder)),
        );
    }
    roots
}

impl Install {
    /// A release's own folder, or its `bin`.
    pub fn at(folder: &Path) -> Install {
        let folder = std::path::absolute(folder).unwrap_or(folder.to_owned());
        let version = folder
            .ancestors()
            .take(2)
            .find_map(|named| Version::parse(named.file_name()?.to_str()?));
        let in_bin = Install {
            folder: folder.join("bin"),
            version,
        };
        if in_bin.folder.is_dir()
            && ["1cv8c", "1cv8", "ibcmd"]
                .iter()
                .any(|name| in_bin.has(name))
        {
            in_bin
        } else {
            Install { folder, version }
        }
    }

    /// The best first: the newest, then one with `ibsrv`, then one with the Designer.
    pub fn all() -> Vec<Install> {
        if let Some(folder) = variable("ONEC_PLATFORM_DIR") {
            return vec![Install::at(Path::new(&folder))];
        }
        let folders = roots()
            .into_iter()
            .filter_map(|root| root.read_dir().ok())
            .flatten()
            .flatten();
        let mut all: Vec<_> = folders
            .filter(|entry| {
                entry
                    .file_name()
                    .to_str()
                    .and_then(Version::parse)
                    .is_some()
            })
            .map(|entry| Install::at(&entry.path()))
            .collect();
        all.sort_by_cached_key(|one| {
            std::cmp::Reverse((one.version, one.has("ibsrv"), one.has("1cv8")))
        });
        all
    }

    /// `ONEC_PLATFORM_DIR` wins over the version that is asked for.
    pub fn choose(
        wanted: Option<Version>,
        programs: &[&str],
        oldest: Option<Version>,
    ) -> Result<Install> {
        let all = Install::all();
        let wanted = if variable("ONEC_PLATFORM_DIR").is_none() {
            wanted
        } else {
            None
        };
        let is_recent = |one: &&Install| one.version.is_none_or(|version| Some(version) >= oldest);
        let of_version = || {
            all.iter()
                .filter(|one| wanted.is_none() || one.version == wanted)
        };
        if let Some(found) = of_version()
            .filter(is_recent)
            .find(|one| programs.iter().all(|name| one.has(name)))
        {
            return Ok(found.clone());
        }
        let message = match (of_version().find(is_recent), of_version().next(), wanted) {
            (Some(one), ..) => {
                let missing: Vec<_> = programs
                    .iter()
                    .copied()
                    .filter(|name| !one.has(name))
                    .collect();
                format!(
                    "{} has no {}; install that component of the platform",
                    display_path(&one.folder),
                    missing.join(" and ")
                )
            }
            (_, Some(one), _) => format!(
                "the platform {} is too old: the driver needs 8.3.27 or later",
                one.label()
            ),
            (.., Some(wanted)) => format!(
                "the platform {wanted} is not installed, and all four numbers must match the \
                 base's; install it"
            ),
            _ => {
                "no 1C platform was found; install one (UI sessions need 8.3.27 or later), or set \
                  ONEC_PLATFORM_DIR. A rehearsal needs none: base_url \"rehearsal:\""
                    .to_owned()
            }
        };
        Err(Failure::new(Code::Unavailable, message)
            .suggesting(all.iter().map(Install::label).collect()))
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.folder
            .join(name)
            .with_added_extension(std::env::consts::EXE_EXTENSION)
    }

    pub fn has(&self, name: &str) -> bool {
        self.program(name).is_file()
    }

    pub fn label(&self) -> String {
        match self.version {
            Some(version) => version.to_string(),
            None => display_path(&self.folder),
        }
    }

    /// Differs for a release that has replaced another in a folder without a version.
    pub fn key(&self) -> String {
        let built = || {
            self.program("1cv8c")
                .metadata()
                .and_then(|file| file.modified())
                .ok()
        };
        match self.version {
            Some(version) => version.to_string(),
            None => digest(&format!("{:?} {:?}", self.folder, built())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn installations_for_one_windows_user_are_looked_for() {
        let roots = windows_roots(|name| (name != "ProgramFiles(x86)").then(|| name.into()));
        let own = ["1cv8", "1cv8_x64", "1cv8_x86"]
            .map(|folder| Path::new("LOCALAPPDATA").join("Programs").join(folder));
        assert_eq!(
            roots,
            [&[Path::new("ProgramFiles").join("1cv8")], &own[..]].concat()
        );
    }
}
