//! One run of `ibcmd` or of the Designer. Only what every run needs is added to the caller's
//! switches.

use std::ffi::OsString;
use std::path::Path;

use crate::arguments::{login_arguments, path_argument, words};
use crate::display::Display;
use crate::record::Connection;
use crate::runner::{Finished, Interruption, Job, ProgramError, Runner};
use crate::secret::Login;

pub struct Ibcmd<'a> {
    /// Such as `["config", "apply"]`.
    pub command: &'a [&'a str],
    /// A file base's folder.
    pub base: &'a Path,
    pub switches: Vec<OsString>,
    /// To its prompts, in order.
    pub answers: &'a [&'a str],
    pub interruption: Interruption,
}

pub struct Designer<'a> {
    pub connection: &'a Connection,
    pub login: &'a Login,
    pub display: &'a Display,
    /// Such as `/DumpConfigToFiles` and its folder.
    pub switches: Vec<OsString>,
    pub interruption: Interruption,
}

/// The name of the Designer's log in the folder of a run.
pub const DESIGNER_LOG: &str = "designer.log";

/// `work` is the folder of the run.
pub fn ibcmd_arguments(
    command: &[&str],
    base: &Path,
    work: &Path,
    switches: Vec<OsString>,
) -> Vec<OsString> {
    let mut args: Vec<OsString> = command.iter().map(OsString::from).collect();
    args.push(path_argument("--db-path=", base));
    // Runs that share a data folder lock each other out, even on different bases.
    args.push(path_argument("--data=", &work.join("ibcmd-data")));
    args.extend(switches);
    args
}

pub fn designer_arguments(
    connection: &Connection,
    login: &Login,
    work: &Path,
    switches: Vec<OsString>,
) -> onecarta_query::Result<Vec<OsString>> {
    let mut args = words(["DESIGNER", &connection.switch, &connection.value]);
    args.extend(login_arguments(login)?);
    args.extend(switches);
    // Nobody is there to close a dialog.
    args.extend(words(["/DisableStartupDialogs", "/DisableStartupMessages"]));
    args.extend(["/Out".into(), path_argument("", &work.join(DESIGNER_LOG))]);
    Ok(args)
}

impl Runner<'_> {
    pub fn ibcmd(&mut self, run: Ibcmd<'_>) -> Result<Finished, ProgramError> {
        let args = ibcmd_arguments(run.command, run.base, &self.workspace.folder, run.switches);
        self.run(Job {
            name: &format!("ibcmd {}", run.command.join(" ")),
            spec: self.spec("ibcmd", args, "ibcmd"),
            log: None,
            answers: run.answers,
            interruption: run.interruption,
        })
    }

    pub fn designer(&mut self, run: Designer<'_>) -> Result<Finished, ProgramError> {
        self.secrets.push(run.login.password.clone());
        let log = self.fresh_file(DESIGNER_LOG);
        let args = designer_arguments(
            run.connection,
            run.login,
            &self.workspace.folder,
            run.switches,
        )?;
        self.run(Job {
            name: "the Designer",
            spec: run.display.place(self.spec("1cv8", args, "designer")),
            log: Some(log),
            answers: &[],
            interruption: run.interruption,
        })
    }
}
