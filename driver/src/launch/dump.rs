//! An infobase's configuration and extensions into XML, with the Designer.

use std::path::{Path, PathBuf};

use onecarta_indexer::display_path;
use onecarta_indexer::read::SourcePaths;
use onecarta_query::{Code, Failure, Result};

use super::display::Display;
use super::install::{Install, Version};
use super::logs::Cause;
use super::steps::{Stepped, Steps, path_word, unwritable, words};
use super::{Access, Launcher, Target, arguments, digest, workspace};
use crate::secret::Login;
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
        && main.parent().and_then(Path::file_name).is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

impl Launcher {
    /// An earlier dump of the same origin is replaced only by a whole new one.
    pub fn dump(&self, order: &DumpOrder, caller: &dyn Caller) -> Result<SourcePaths> {
        let (programs, key): (&[&str], _) = match &order.origin {
            Origin::Infobase(Access { target: Target::Web(_), .. }) => {
                return Err(Failure::new(
                    Code::InvalidArgument,
                    "the Designer cannot work over a web address; give the base's folder or its server/base",
                ));
            }
            Origin::Infobase(access) => (&["1cv8"], access.target.address()),
            Origin::Files(main, _) => (&["1cv8", "ibcmd"], display_path(&main.canonicalize().unwrap_or(main.clone()))),
        };
        if let Origin::Files(main, extensions) = &order.origin
            && let Some(file) = std::iter::once(main).chain(extensions).find(|file| !file.is_file())
        {
            return Err(Failure::new(Code::InvalidArgument, format!("there is no file {}; check the path", file.display())));
        }
        let name = folder_name(order, &key);
        let mut steps = Steps::new(self, Install::choose(order.version, programs, None)?, caller)?;
        let _guard = steps.lock(&name)?;
        let root = std::path::absolute(&order.root).unwrap_or(order.root.clone());
        let (folder, draft) = (root.join(&name), root.join(format!("{name}.draft")));
        let unusable = |error| {
            Failure::new(Code::InvalidArgument, format!("cannot write in {}: {error}; choose another folder", root.display()))
        };
        let aside = root.join(format!("{name}.old"));
        // A run that was killed between the two renames has left the earlier dump aside.
        if !folder.exists() {
            let _ = std::fs::rename(&aside, &folder);
        }
        workspace::remove(&draft);
        ["base", "extensions"].iter().try_for_each(|part| std::fs::create_dir_all(draft.join(part))).map_err(unusable)?;
        steps.dump_into(order, &draft).inspect_err(|_| workspace::remove(&draft))?;
        replace(&folder, &draft, &aside).map_err(|error| {
            let (folder, draft) = (folder.display(), draft.display());
            let advice = "close the programs that have it open, and repeat";
            Failure::new(
                Code::Store,
                format!("cannot replace {folder}: {error}; {advice}. The new dump is in {draft} until then"),
            )
        })?;
        let extensions =
            Some(folder.join("extensions")).filter(|all| all.read_dir().is_ok_and(|mut entries| entries.next().is_some()));
        Ok(SourcePaths { main: folder.join("base"), extensions: extensions.into_iter().collect(), code: false })
    }
}

/// Puts `draft` in the place of `folder`. On a failure both stay.
fn replace(folder: &Path, draft: &Path, aside: &Path) -> std::io::Result<()> {
    if folder.exists() {
        workspace::remove(aside);
        std::fs::rename(folder, aside)?;
    }
    if let Err(error) = std::fs::rename(draft, folder) {
        let _ = std::fs::rename(aside, folder);
        return Err(error);
    }
    workspace::remove(aside);
    Ok(())
}

/// A snapshot knows its dump by its folder, so one that is named after the address as it was typed stays in use.
fn folder_name(order: &DumpOrder, key: &str) -> String {
    let named = |key: &str| format!("{PREFIX}{}", digest(key));
    if let Origin::Infobase(Access { target: Target::Server(typed), .. }) = &order.origin {
        let as_typed = named(&typed.replace('\\', "/"));
        if order.root.join(&as_typed).is_dir() {
            return as_typed;
        }
    }
    named(key)
}

impl Steps<'_> {
    fn dump_into(&mut self, order: &DumpOrder, folder: &Path) -> Result<()> {
        let (connection, logins) = match &order.origin {
            Origin::Infobase(Access { target, logins }) => {
                (self.designer_connection(target)?, logins.iter().map(|(login, _)| login.clone()).collect())
            }
            Origin::Files(main, extensions) => {
                (["/F".to_owned(), display_path(&self.load_files(main, extensions)?)], vec![Login::default()])
            }
        };
        self.secrets.extend(logins.iter().map(|login| login.password.clone()));
        let [display] = self.displays()?;
        for (at, login) in logins.iter().enumerate() {
            match self.designer(&display, &connection, login, &folder.join("base"), false) {
                Err(setback) if setback.cause == Some(Cause::Login) && at + 1 < logins.len() => continue,
                dumped => dumped?,
            }
            if order.with_extensions {
                self.designer(&display, &connection, login, &folder.join("extensions"), true)?;
            }
            break;
        }
        if !folder.join("base/Configuration.xml").is_file() {
            return Err(Failure::new(
                Code::Unavailable,
                "the Designer ended well but dumped nothing; the user needs the right to administer the base",
            ));
        }
        Ok(())
    }

    /// A file base that a session's `ibsrv` holds can be reached only through that.
    fn designer_connection(&mut self, target: &Target) -> Result<[String; 2]> {
        let folder = match target {
            Target::File(folder) => folder.clone(),
            Target::Demo => self.lasting_demo()?,
            Target::Web(address) | Target::Server(address) => return Ok(["/S".to_owned(), address.clone()]),
        };
        Ok(self
            .share_server(&folder, false)?
            .map_or(["/F".to_owned(), display_path(&folder)], |server| ["/S".to_owned(), server.direct_address()]))
    }

    /// Into a base that goes with the workspace. An extension takes its file's name.
    fn load_files(&mut self, main: &Path, extensions: &[PathBuf]) -> Result<PathBuf> {
        let (base, load) = (self.workspace.folder.join("loaded"), || words(["config", "load"]));
        let whole = |file: &Path| std::path::absolute(file).map(|file| path_word("", &file)).map_err(unwritable);
        self.create_base(&base)?;
        self.ibcmd("ibcmd config load", load(), &base, vec![whole(main)?])?;
        for file in extensions {
            let name: String = file
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .chars()
                .map(|letter| if letter.is_alphanumeric() { letter } else { '_' })
                .collect();
            self.ibcmd("ibcmd config load", load(), &base, [vec![whole(file)?], words(["--extension", &name])].concat())?;
        }
        Ok(base)
    }

    fn designer(
        &mut self,
        display: &Display,
        [switch, value]: &[String; 2],
        login: &Login,
        folder: &Path,
        of_extensions: bool,
    ) -> Stepped<()> {
        let log = self.fresh("designer.log");
        let mut args = [
            words(["DESIGNER", switch, value]),
            arguments::login(login)?,
            vec!["/DumpConfigToFiles".into(), path_word("", folder)],
        ]
        .concat();
        args.extend(words(["-Format", "Hierarchical"]).into_iter().chain(of_extensions.then(|| "-AllExtensions".into())));
        args.extend(
            words(["/DisableStartupDialogs", "/DisableStartupMessages", "/Out"]).into_iter().chain([path_word("", &log)]),
        );
        let spec = display.place(self.spec("1cv8", args, "designer"));
        self.run("the Designer", &spec, Some(log), self.launcher.timeouts.dump)
    }
}

#[cfg(test)]
mod tests {
    use super::replace;

    #[test]
    fn the_earlier_dump_goes_only_once_the_new_one_is_in_its_place() {
        let scratch = tempfile::tempdir().unwrap();
        let [folder, draft, aside] = ["dump", "dump.draft", "dump.old"].map(|name| scratch.path().join(name));
        std::fs::create_dir_all(folder.join("earlier")).unwrap();
        assert!(replace(&folder, &draft, &aside).is_err() && folder.join("earlier").exists());
        std::fs::create_dir_all(draft.join("new")).unwrap();
        replace(&folder, &draft, &aside).unwrap();
        assert!(folder.join("new").exists() && !folder.join("earlier").exists() && !aside.exists());
    }
}
