//! `doctor`: what the driver needs and has, and its checks on a real platform.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;
use onecarta_driver::checkup::{Inventory, Report, Verdict};
use onecarta_driver::launch::Launcher;
use onecarta_driver::session::Knowledge;
use onecarta_query::{Failure, Result};

use crate::console::interruptible;
use crate::operation::{CommandCall, Effect, Operation, Status, Whole};

pub fn operation() -> Operation {
    Operation::command_only("doctor", Effect::WritesFiles, run)
}

/// Say what the UI driver needs and what is installed; the index needs no platform
#[derive(Args)]
struct Doctor {
    /// Try the driver, the live extension, delivery and the debugger on copies of the demo base, with the
    /// installed platform
    #[arg(long)]
    live: bool,

    /// Where --live writes its report, which has no secrets
    #[arg(
        long,
        value_name = "FILE",
        requires = "live",
        default_value = "onecarta-doctor.json"
    )]
    report: PathBuf,

    /// Run a report's checks again on the answers in its trace, with no platform
    #[arg(long, value_name = "FILE", conflicts_with = "live")]
    replay: Option<PathBuf>,
}

fn run(asked: Doctor, call: &CommandCall) -> Result<Status> {
    let launcher = Launcher::from_environment(None)?;
    if let Some(file) = &asked.replay {
        let report = Report::read(file)?.replay(Knowledge::of(launcher.demo_snapshot()?));
        return Ok(call.print(&Whole(Verdict::of(&report, file))));
    }
    if asked.live {
        let report = check_live(&launcher, &asked.report)?;
        return Ok(call.print(&Whole(Verdict::of(&report, &asked.report))));
    }
    Ok(call.print(&Whole(Inventory::take(&launcher))))
}

fn check_live(launcher: &Launcher, file: &Path) -> Result<Report> {
    let unwritable = |error: std::io::Error| {
        Failure::of_file(
            &error,
            format!(
                "cannot write {}: {error}; give another --report",
                file.display()
            ),
        )
    };
    // A file that cannot be written is found out before the minutes that the checks take.
    File::options()
        .append(true)
        .create(true)
        .open(file)
        .map_err(unwritable)?;
    let report = interruptible(|terminal| {
        launcher.sweep();
        Report::make(launcher, terminal)
    })?;
    let json = serde_json::to_vec(&report).map_err(|error| unwritable(error.into()))?;
    std::fs::write(file, json).map_err(unwritable)?;
    Ok(report)
}
