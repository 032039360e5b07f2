//! The checks on the demo base, as a report that a user can attach to a bug report, and its replay.

use std::path::Path;
use std::sync::Arc;

use onecarta_indexer::disk::read_text;
use onecarta_indexer::display_path;
use onecarta_platform::secret::Login;
use onecarta_platform::{Access, Label, Target};
use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::check::Check;
use super::delivery::{self, Delivery};
use super::extension::run_checks;
use crate::launch::{Extras, Launcher, Order, Started};
use crate::named::{has, perform};
use crate::seam::trace::{Exchange, Replay, Trace};
use crate::session::{Caller, Knowledge, Session, Settings};

const FORMAT: u32 = 1;

/// It holds only the demo's data: no login, no address, and not the user's home folder.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub onecarta: String,
    pub system: String,
    /// As the manager reports it.
    pub platform: String,
    /// Why no session started.
    pub start_failure: Option<String>,
    pub checks: Vec<Check>,
    /// The picture's size, or why there is none.
    pub screenshot: Option<std::result::Result<String, String>>,
    pub trace: Vec<Exchange>,
    /// The live extension's checks, or why it could not be published. `None` if it was not tried.
    #[serde(default)]
    pub extension: Option<std::result::Result<Vec<Check>, String>>,
    /// The same, of deploys, builds and a repository.
    #[serde(default)]
    pub delivery: Option<std::result::Result<Delivery, String>>,
}

fn check_delivery(launcher: &Launcher, caller: &dyn Caller) -> Result<Delivery> {
    launcher.with_demo_sources(caller, |folder| {
        let found = json!(delivery::run_checks(folder, &caller)).to_string();
        // All that the checks make lies in the folder of workspaces.
        let workspaces = json!(display_path(folder.parent().unwrap_or(folder))).to_string();
        let found = anonymous(&found.replace(workspaces.trim_matches('"'), "<work>"));
        serde_json::from_str(&found)
            .map_err(|error| Failure::new(Code::Internal, error.to_string()))
    })
}

fn anonymous(text: &str) -> String {
    let home = std::env::home_dir()
        .map(|home| home.to_string_lossy().into_owned())
        .filter(|home| home.len() > 1);
    match home {
        Some(home) => text.replace(&home, "~"),
        None => text.to_owned(),
    }
}

/// A failure does not end the run, since each later check still tells something.
fn run(session: &mut Session, checks: &mut [Check], caller: &Arc<dyn Caller>) {
    for check in checks {
        caller.waiting(&check.tool);
        check.result = perform(
            session,
            &check.tool,
            check.arguments.clone(),
            caller.clone(),
        )
        .unwrap_or_else(|failure| json!({"error": failure}));
        check.passed = has(&check.result, &check.expected);
    }
}

impl Report {
    pub fn has_passed(&self) -> bool {
        self.start_failure.is_none()
            && !self.checks.is_empty()
            && self.checks.iter().all(|check| check.passed)
            && self.extension.iter().all(|checks| {
                checks
                    .as_ref()
                    .is_ok_and(|all| all.iter().all(|check| check.passed))
            })
            && self.delivery.iter().all(|delivery| {
                delivery
                    .as_ref()
                    .is_ok_and(|found| found.checks.iter().all(|check| check.passed))
            })
            && !matches!(self.screenshot, Some(Err(_)))
    }

    /// On a copy of the demo that is thrown away.
    pub fn make(launcher: &Launcher, caller: Arc<dyn Caller>) -> Result<Report> {
        let mut report = Report {
            format: FORMAT,
            onecarta: env!("CARGO_PKG_VERSION").to_owned(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            platform: String::new(),
            start_failure: None,
            checks: Vec::new(),
            screenshot: None,
            trace: Vec::new(),
            extension: launcher
                .with_published_demo(&*caller, run_checks)
                .map_err(|failure| anonymous(&failure.message))
                .transpose(),
            delivery: Some(
                check_delivery(launcher, &*caller).map_err(|failure| anonymous(&failure.message)),
            ),
        };
        let access = Access {
            target: Target::Demo,
            logins: vec![(Login::default(), None)],
        };
        let order = Order {
            access,
            version: None,
            extras: Extras::default(),
            is_throwaway: true,
            saved: None,
            label: Label::default(),
        };
        let Started {
            session,
            line,
            running,
        } = match launcher.start(
            order,
            Knowledge::of(launcher.demo_snapshot()?),
            Settings::default(),
            &*caller,
        ) {
            Ok(started) => started,
            Err(failure) => {
                return Ok(Report {
                    start_failure: Some(anonymous(&failure.message)),
                    ..report
                });
            }
        };
        let trace = Trace::default();
        let mut session = session.traced(trace.clone());
        report.platform = line.peer().map(|peer| peer.platform).unwrap_or_default();
        report.checks = serde_json::from_str(include_str!("driver.json"))
            .map_err(|error| Failure::new(Code::Internal, error.to_string()))?;
        run(&mut session, &mut report.checks, &caller);
        let size = |(_, place): (_, crate::camera::Geometry)| {
            format!("{} by {}", place.width, place.height)
        };
        report.screenshot = session.camera.as_ref().map(|camera| {
            camera
                .capture()
                .map(size)
                .map_err(|failure| anonymous(&failure.message))
        });
        report.trace = trace.lock().map(|trace| trace.clone()).unwrap_or_default();
        running.close_client(&mut session);
        session.detach();
        drop(running);
        Ok(report)
    }

    pub fn read(file: &Path) -> Result<Report> {
        let wrong = |cause: String| {
            Failure::new(
                Code::InvalidArgument,
                format!(
                    "{} is no report of `doctor --live`: {cause}",
                    file.display()
                ),
            )
        };
        let text = read_text(file).map_err(|error| {
            Failure::of_file(&error, format!("cannot read {}: {error}", file.display()))
        })?;
        let report: Report =
            serde_json::from_str(&text).map_err(|error| wrong(error.to_string()))?;
        if report.format > FORMAT {
            Err(wrong(
                "a later release wrote it; update onecarta".to_owned(),
            ))
        } else {
            Ok(report)
        }
    }

    /// Runs its checks again, with this release's driver and the answers in its trace. It needs no
    /// platform.
    pub fn replay(mut self, knowledge: Knowledge) -> Report {
        /// A report comes from someone else, and must not make us write files.
        struct Reader;
        impl Caller for Reader {
            fn check_write(&self, _: &Path) -> Result<()> {
                Err(Failure::new(Code::Refused, "a replay writes no files"))
            }
        }
        let mut session = Session::new(
            Box::new(Replay::new(self.platform.clone(), self.trace.clone())),
            knowledge,
            Settings::default(),
        );
        run(
            &mut session,
            &mut self.checks,
            &(Arc::new(Reader) as Arc<dyn Caller>),
        );
        Report {
            screenshot: None,
            ..self
        }
    }
}
