//! The `doctor` command: what the driver needs and has, and its checks on a real platform.

use std::path::{Path, PathBuf};

use clap::Args;
use onecarta_driver::checkup::Report;
use onecarta_driver::launch::install::{self, Install, OLDEST};
use onecarta_driver::launch::{Launcher, display, listed_bases};
use onecarta_driver::seam::REHEARSAL;
use onecarta_driver::session::Knowledge;
use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;

use crate::output::{Output, Status};
use crate::render::{Page, Render};
use crate::{credentials, interrupt};

/// Say what the UI driver needs and what is installed; the index needs no platform
#[derive(Args)]
pub struct Doctor {
    /// Run the driver's and the live extension's checks on a copy of the demo base, with the installed platform
    #[arg(long)]
    live: bool,

    /// Where --live writes its report, which has no secrets
    #[arg(long, value_name = "FILE", requires = "live", default_value = "onecarta-doctor.json")]
    report: PathBuf,

    /// Run a report's checks again on the answers in its trace, with no platform
    #[arg(long, value_name = "FILE", conflicts_with = "live")]
    replay: Option<PathBuf>,
}

#[derive(Serialize)]
struct Inventory {
    /// Whether `start_session` has all that it needs.
    driver_ready: bool,
    platforms: Vec<Platform>,
    searched: Vec<String>,
    display: String,
    data_dir: String,
    credentials_file: String,
    saved_logins: usize,
    listed_bases: usize,
    problems: Vec<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Platform {
    version: Option<String>,
    folder: String,
    programs: Vec<&'static str>,
    /// It is the one used unless another is asked for.
    chosen: bool,
}

#[derive(Serialize)]
struct Verdict {
    passed: bool,
    platform: String,
    /// No 1C was involved.
    rehearsal: bool,
    checks: usize,
    /// 0 if the live extension was not tried, for lack of `ibsrv`.
    extension_checks: usize,
    failures: Vec<String>,
    report: String,
}

pub fn run(asked: &Doctor, output: Output) -> Result<Status> {
    let launcher = Launcher::from_environment(None)?;
    let verdict = match &asked.replay {
        Some(file) => Verdict::of(&Report::read(file)?.replay(Knowledge::of(launcher.demo_snapshot()?)), file),
        None if asked.live => Verdict::of(&live(&launcher, &asked.report)?, &asked.report),
        None => {
            let inventory = Inventory::take(&launcher);
            return Ok(output.answer(&inventory).or_findings(!inventory.problems.is_empty()));
        }
    };
    Ok(output.answer(&verdict).or_findings(!verdict.passed))
}

fn live(launcher: &Launcher, file: &Path) -> Result<Report> {
    let unwritable =
        |error| Failure::new(Code::InvalidArgument, format!("cannot write {}: {error}; give another --report", file.display()));
    // Found out before the minutes that the checks take.
    std::fs::File::options().append(true).create(true).open(file).map_err(unwritable)?;
    let report = interrupt::gently(|terminal| {
        launcher.sweep();
        Report::make(launcher, terminal)
    })?;
    serde_json::to_vec(&report)
        .map_err(std::io::Error::from)
        .and_then(|bytes| std::fs::write(file, bytes))
        .map_err(unwritable)?;
    Ok(report)
}

impl Verdict {
    fn of(report: &Report, file: &Path) -> Verdict {
        let of_extension = report.extension.as_ref().and_then(|checks| checks.as_deref().ok()).unwrap_or_default();
        let failed = (1..).zip(report.checks.iter().chain(of_extension)).filter(|(_, check)| !check.passed);
        let failed = failed.map(|(number, check)| {
            let why = check.result["error"]["message"]
                .as_str()
                .map_or_else(|| format!("its result lacks {}", check.expected), str::to_owned);
            format!("check {number}, {}: {why}", check.tool)
        });
        Verdict {
            passed: report.has_passed(),
            platform: report.platform.clone(),
            rehearsal: report.platform == REHEARSAL,
            checks: report.checks.len(),
            extension_checks: of_extension.len(),
            failures: report
                .start_failure
                .iter()
                .cloned()
                .chain(failed)
                .chain(
                    report.extension.iter().filter_map(|checks| Some(format!("the live extension: {}", checks.as_ref().err()?))),
                )
                .chain(report.screenshot.clone().and_then(|taken| taken.err()))
                .collect(),
            report: display_path(file),
        }
    }
}

impl Inventory {
    fn take(launcher: &Launcher) -> Inventory {
        let (chosen, saved, xvfb) =
            (Install::choose(None, &["1cv8c", "ibcmd"], Some(OLDEST)), credentials::own(), display::find_xvfb());
        let (mut problems, mut notes) =
            (Vec::from_iter(chosen.as_ref().err().map(|failure| failure.message.clone())), Vec::new());
        let display = match (display::needs_xvfb(), xvfb) {
            (false, _) => "the user's own".to_owned(),
            (true, Some(program)) => format!("a private one from {}", display_path(&program)),
            (true, None) => {
                problems.push("there is no display and no Xvfb; install the package xvfb, or set DISPLAY".to_owned());
                "none".to_owned()
            }
        };
        problems.extend(launcher.check_home().err().map(|failure| failure.message));
        let driver_ready = problems.is_empty();
        let saved_logins = saved.list().map_err(|failure| problems.push(failure.message)).unwrap_or_default().len();
        for (program, loss) in
            [("ibsrv", "file bases open directly, which takes a local licence"), ("1cv8", "a base cannot be dumped and indexed")]
        {
            notes.extend(chosen.as_ref().is_ok_and(|one| !one.has(program)).then(|| format!("without {program}, {loss}")));
        }
        notes.extend(cfg!(target_os = "macos").then(|| "on macOS a screenshot is a wireframe".to_owned()));
        let platform = |one: Install| Platform {
            version: one.version.map(|version| version.to_string()),
            programs: ["1cv8c", "ibcmd", "ibsrv", "1cv8"].into_iter().filter(|name| one.has(name)).collect(),
            chosen: chosen.as_ref().is_ok_and(|chosen| chosen.folder == one.folder),
            folder: display_path(&one.folder),
        };
        Inventory {
            driver_ready,
            platforms: Install::all().into_iter().map(platform).collect(),
            searched: install::roots().iter().map(|root| display_path(root)).collect(),
            display,
            data_dir: display_path(&launcher.home),
            credentials_file: display_path(&saved.file),
            saved_logins,
            listed_bases: listed_bases().len(),
            problems,
            notes,
        }
    }
}

impl Render for Inventory {
    fn render(&self, page: &mut Page) {
        page.line("The index and rehearsals are ready: they need no platform.");
        page.line(format!(
            "The driver is {}.",
            if self.driver_ready { "ready; `onecarta doctor --live` tries it" } else { "not ready" }
        ));
        for one in &self.platforms {
            page.line(format!(
                "Platform: {} ({}){}",
                one.folder,
                one.programs.join(", "),
                if one.chosen { ", in use" } else { "" }
            ));
        }
        if self.platforms.is_empty() {
            page.line(format!("Platform: none in {}", self.searched.join(", ")));
        }
        page.line(format!("Display: {}", self.display));
        page.line(format!("Data folder: {}", self.data_dir));
        page.line(format!("Saved logins: {} in {}", self.saved_logins, self.credentials_file));
        page.line(format!("Bases in the launcher's list: {}", self.listed_bases));
        self.problems.iter().for_each(|problem| page.line(format!("Problem: {problem}.")));
        self.notes.iter().for_each(|note| page.line(format!("Note: {note}.")));
    }
}

impl Render for Verdict {
    fn render(&self, page: &mut Page) {
        self.failures.iter().for_each(|failure| page.line(format!("Failed: {failure}")));
        let client = if self.rehearsal { "a rehearsal, which is not 1C" } else { &self.platform };
        if self.checks > 0 {
            page.line(format!("{} checks on {client}; failures: {}.", self.checks, self.failures.len()));
        }
        page.line(match self.extension_checks {
            0 => "The live extension was not checked; that needs ibcmd and ibsrv.".to_owned(),
            count => format!("{count} checks of the live extension."),
        });
        page.line(format!("The report is {}; it has no secrets, and can go with a bug report.", self.report));
    }
}
