//! An infobase's configuration and extensions into XML, with the Designer.

use std::path::{Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_indexer::read::SourcePaths;
use onecarta_platform::install::{Install, Version};
use onecarta_platform::secret::Login;
use onecarta_platform::{
    Access, Cause, Connection, Designer, Interruption, ProgramError, Runner, Target, TimeLimit,
    digest, path_argument, remove_folder, unwritable, words,
};
use onecarta_query::{Code, Failure, Result};

use super::launcher::Launcher;
use super::own_bases::{create_base, ibcmd, lasting_demo};
use crate::session::Caller;

const PREFIX: &str = "onecarta-dump-";

pub enum Origin {
    Infobase(Access),
    /// A `.cf`, and its `.cfe` files.
    Files(PathBuf, Vec<PathBuf>),
}

pub struct DumpOrder {
    pub origin: Origin,
    pub version: Option<Version>,
    pub with_extensions: bool,
    /// The dump goes into a folder of its own in this one, so nothing else there is touched.
    pub root: PathBuf,
}

/// Whether a snapshot's main source is one that `Launcher::dump` has made.
pub fn is_dump(main: &Path) -> bool {
    main.ends_with("base")
        && main
            .parent()
            .and_then(Path::file_name)
            .is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

impl Launcher {
    /// An earlier dump of the same origin is replaced only by a whole new one.
    pub fn dump(&self, order: &DumpOrder, caller: &dyn Caller) -> Result<SourcePaths> {
        let (programs, key): (&[&str], _) = match &order.origin {
            Origin::Infobase(Access {
                target: Target::Web(_),
                ..
            }) => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "the Designer cannot work over a web address; give the base's folder or its \
                     server/base",
                ));
            }
            Origin::Infobase(access) => (&["1cv8"], access.target.address()),
            Origin::Files(main, _) => (
                &["1cv8", "ibcmd"],
                display_path(&main.canonicalize().unwrap_or(main.clone())),
            ),
        };
        if let Origin::Files(main, extensions) = &order.origin
            && let Some(file) = std::iter::once(main)
                .chain(extensions)
                .find(|file| !file.is_file())
        {
            return Err(Failure::new(
                Code::InvalidArgument,
                format!("there is no file {}; check the path", file.display()),
            ));
        }
        let name = folder_name(order, &key);
        let mut runner = self.runner(Install::choose(order.version, programs, None)?, &caller)?;
        let _guard = runner.lock(&name)?;
        let root = std::path::absolute(&order.root).unwrap_or(order.root.clone());
        let folder = root.join(&name);
        let draft = root.join(format!("{name}.draft"));
        let aside = root.join(format!("{name}.old"));
        // A run that was killed between the two renames has left the earlier dump aside.
        if !folder.exists() {
            let _ = std::fs::rename(&aside, &folder);
        }
        remove_folder(&draft);
        for part in ["base", "extensions"] {
            std::fs::create_dir_all(draft.join(part)).map_err(|error| {
                Failure::of_file(
                    &error,
                    format!(
                        "cannot write in {}: {error}; choose another folder",
                        root.display()
                    ),
                )
            })?;
        }
        if let Err(failure) = dump_into(&mut runner, order, &draft, self.dump_limit) {
            remove_folder(&draft);
            return Err(failure);
        }
        replace(&folder, &draft, &aside).map_err(|error| {
            let advice = format!(
                "close the programs that have it open, and repeat. The new dump is in {} until \
                 then",
                draft.display()
            );
            Failure::new(
                Code::Store,
                format!("cannot replace {}: {error}; {advice}", folder.display()),
            )
        })?;

        let mut paths = SourcePaths::of(folder.join("base"));
        let extensions = folder.join("extensions");
        if extensions
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some())
        {
            paths.extensions.push(extensions);
        }
        Ok(paths)
    }
}

/// Puts `draft` in the place of `folder`. On a failure both stay.
fn replace(folder: &Path, draft: &Path, aside: &Path) -> std::io::Result<()> {
    if folder.exists() {
        remove_folder(aside);
        std::fs::rename(folder, aside)?;
    }
    if let Err(error) = std::fs::rename(draft, folder) {
        let _ = std::fs::rename(aside, folder);
        return Err(error);
    }
    remove_folder(aside);
    Ok(())
}

/// A snapshot knows its dump by its folder, so one that is named after the address as it was typed
/// stays in use.
fn folder_name(order: &DumpOrder, key: &str) -> String {
    let named = |key: &str| format!("{PREFIX}{}", digest(key));
    if let Origin::Infobase(Access {
        target: Target::Server(typed),
        ..
    }) = &order.origin
    {
        let as_typed = named(&typed.replace('\\', "/"));
        if order.root.join(&as_typed).is_dir() {
            return as_typed;
        }
    }
    named(key)
}

fn dump_into(
    runner: &mut Runner<'_>,
    order: &DumpOrder,
    folder: &Path,
    limit: TimeLimit,
) -> Result<()> {
    let (connection, logins) = match &order.origin {
        Origin::Infobase(Access { target, logins }) => (
            designer_connection(runner, target)?,
            logins.iter().map(|(login, _)| login.clone()).collect(),
        ),
        Origin::Files(main, extensions) => {
            let base = load_files(runner, main, extensions)?;
            (
                Connection::new("/F", display_path(&base)),
                vec![Login::default()],
            )
        }
    };
    let [display] = runner.displays()?;
    let mut dump = |login: &Login,
                    part: &str,
                    more_switches: &[&str]|
     -> std::result::Result<(), ProgramError> {
        let mut switches = vec![
            "/DumpConfigToFiles".into(),
            path_argument("", &folder.join(part)),
        ];
        switches.extend(words(["-Format", "Hierarchical"]));
        switches.extend(more_switches.iter().map(Into::into));
        // A dump only reads the base.
        let interruption = Interruption::After(limit);
        runner
            .designer(Designer {
                connection: &connection,
                login,
                display: &display,
                switches,
                interruption,
            })?
            .check()
    };
    for (position, login) in logins.iter().enumerate() {
        let has_next_login = position + 1 < logins.len();
        match dump(login, "base", &[]) {
            Err(error) if error.cause == Some(Cause::Login) && has_next_login => continue,
            dumped => dumped?,
        }
        if order.with_extensions {
            dump(login, "extensions", &["-AllExtensions"])?;
        }
        break;
    }
    if !folder.join("base/Configuration.xml").is_file() {
        let message = "the Designer ended well but dumped nothing; the user needs the right to \
                       administer the base";
        return Err(Failure::new(Code::Unavailable, message));
    }
    Ok(())
}

/// A file base that a session's `ibsrv` holds can be reached only through that.
fn designer_connection(runner: &mut Runner<'_>, target: &Target) -> Result<Connection> {
    let folder = match target {
        Target::File(folder) => folder.clone(),
        Target::Demo => lasting_demo(runner)?,
        Target::Web(address) | Target::Server(address) => {
            return Ok(Connection::new("/S", address.clone()));
        }
    };
    Ok(match runner.share_server(&folder, false)? {
        Some(server) => server.direct_connection(),
        None => Connection::new("/F", display_path(&folder)),
    })
}

/// Into a base that goes with the workspace. An extension takes its file's name.
fn load_files(runner: &mut Runner<'_>, main: &Path, extensions: &[PathBuf]) -> Result<PathBuf> {
    let base = runner.workspace.folder.join("loaded");
    let absolute = |file: &Path| {
        std::path::absolute(file)
            .map(|file| path_argument("", &file))
            .map_err(unwritable)
    };
    create_base(runner, &base)?;
    ibcmd(runner, &["config", "load"], &base, vec![absolute(main)?])?;
    for file in extensions {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.replace(|letter: char| !letter.is_alphanumeric(), "_");
        ibcmd(
            runner,
            &["config", "load"],
            &base,
            vec![absolute(file)?, "--extension".into(), name.into()],
        )?;
    }
    Ok(base)
}

#[cfg(test)]
mod tests {
    use super::replace;

    #[test]
    fn the_earlier_dump_goes_only_once_the_new_one_is_in_its_place() {
        let scratch = tempfile::tempdir().unwrap();
        let [folder, draft, aside] =
            ["dump", "dump.draft", "dump.old"].map(|name| scratch.path().join(name));
        std::fs::create_dir_all(folder.join("earlier")).unwrap();
        assert!(replace(&folder, &draft, &aside).is_err() && folder.join("earlier").exists());
        std::fs::create_dir_all(draft.join("new")).unwrap();
        replace(&folder, &draft, &aside).unwrap();
        assert!(folder.join("new").exists() && !folder.join("earlier").exists() && !aside.exists());
    }
}
