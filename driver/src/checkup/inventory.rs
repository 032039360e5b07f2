//! What the driver needs, and what this machine has.

use onecarta_indexer::display_path;
use onecarta_platform::credentials::Credentials;
use onecarta_platform::install::{self, Install, OLDEST};
use onecarta_platform::{display, listed_bases};
use serde::Serialize;

use crate::launch::Launcher;

const PROGRAMS: [&str; 4] = ["1cv8c", "ibcmd", "ibsrv", "1cv8"];
const NEEDED_PROGRAMS: [&str; 2] = ["1cv8c", "ibcmd"];
/// What is lost without each of the other programs.
const LOSSES: [(&str, &str); 2] = [
    (
        "ibsrv",
        "file bases open directly, which takes a local licence",
    ),
    ("1cv8", "a base cannot be dumped and indexed"),
];

#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct Inventory {
    /// Whether a session has all that it needs to start.
    pub driver_ready: bool,
    pub platforms: Vec<Platform>,
    pub searched: Vec<String>,
    pub display: String,
    pub data_dir: String,
    pub credentials_file: String,
    pub saved_logins: usize,
    pub listed_bases: usize,
    pub problems: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
#[non_exhaustive]
pub struct Platform {
    pub version: Option<String>,
    pub folder: String,
    pub programs: Vec<&'static str>,
    /// It is the one used unless another is asked for.
    pub chosen: bool,
}

impl Inventory {
    pub fn take(launcher: &Launcher) -> Inventory {
        let logins = Credentials::of_user();
        let mut inventory = Inventory {
            searched: install::roots()
                .iter()
                .map(|root| display_path(root))
                .collect(),
            data_dir: display_path(&launcher.home),
            credentials_file: display_path(&logins.file),
            listed_bases: listed_bases().len(),
            ..Inventory::default()
        };
        inventory.add_platforms();
        inventory.add_display();
        if let Err(failure) = launcher.check_home() {
            inventory.problems.push(failure.message);
        }
        inventory.driver_ready = inventory.problems.is_empty();
        match logins.list() {
            Ok(saved) => inventory.saved_logins = saved.len(),
            Err(failure) => inventory.problems.push(failure.message),
        }
        if cfg!(target_os = "macos") {
            inventory
                .notes
                .push("on macOS a screenshot is a wireframe".to_owned());
        }
        inventory
    }

    fn add_platforms(&mut self) {
        let chosen = Install::choose(None, &NEEDED_PROGRAMS, Some(OLDEST));
        for install in Install::all() {
            self.platforms.push(Platform {
                version: install.version.map(|version| version.to_string()),
                programs: PROGRAMS
                    .into_iter()
                    .filter(|name| install.has(name))
                    .collect(),
                chosen: chosen
                    .as_ref()
                    .is_ok_and(|chosen| chosen.folder == install.folder),
                folder: display_path(&install.folder),
            });
        }
        let chosen = match chosen {
            Ok(chosen) => chosen,
            Err(failure) => return self.problems.push(failure.message),
        };
        for (program, loss) in LOSSES {
            if !chosen.has(program) {
                self.notes.push(format!("without {program}, {loss}"));
            }
        }
    }

    fn add_display(&mut self) {
        if !display::needs_xvfb() {
            self.display = "the user's own".to_owned();
        } else if let Some(program) = display::find_xvfb() {
            self.display = format!("a private one from {}", display_path(&program));
        } else {
            self.display = "none".to_owned();
            let problem =
                "there is no display and no Xvfb; install the package xvfb, or set DISPLAY";
            self.problems.push(problem.to_owned());
        }
    }
}
