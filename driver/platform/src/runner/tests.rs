//! The runner, with shell scripts in place of the platform's programs.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::arguments::words;

/// Cancels as soon as it is told of a wait, and lets the script go on once it is told that this
/// will not stop it.
struct Impatient {
    is_cancelled: AtomicBool,
    go_on: PathBuf,
}

impl Observer for Impatient {
    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    fn waiting(&self, what: &str) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        if what.contains("must not be stopped") {
            std::fs::write(&self.go_on, "").unwrap();
        }
    }
}

struct Patient;

impl Observer for Patient {
    fn is_cancelled(&self) -> bool {
        false
    }

    fn waiting(&self, _: &str) {}
}

const WAITS_FOR_A_FILE: &str = "until [ -e ../../go-on ]; do sleep 0.01; done; echo done";

fn machine(home: &Path) -> Machine {
    Machine {
        home: home.to_owned(),
        ..Machine::from_environment(None).unwrap()
    }
}

fn runner<'a>(home: &Path, observer: &'a dyn Observer) -> Runner<'a> {
    Runner::new(machine(home), Install::at(Path::new("/bin")), observer).unwrap()
}

fn job<'a>(runner: &Runner<'_>, script: &str, interruption: Interruption) -> Job<'a> {
    Job {
        name: "the script",
        spec: runner.spec("sh", words(["-c", script]), "sh"),
        log: None,
        answers: &[],
        interruption,
    }
}

#[test]
fn a_job_gets_only_the_caller_s_answers_and_leaves_its_status_and_whole_log() {
    let home = tempfile::tempdir().unwrap();
    let mut runner = runner(home.path(), &Patient);
    runner.secrets.push(Secret::new("тайна"));
    let script = "read answer; echo \"got $answer\"; seq 20000; echo тайна > own.log; exit 3";
    let log = Some(runner.fresh_file("own.log"));
    let finished = runner
        .run(Job {
            answers: &["y"],
            log,
            ..job(&runner, script, Interruption::Never)
        })
        .unwrap();
    assert_eq!(
        (finished.exit, finished.log.len()),
        (Exit::Status(3), 20_002)
    );
    assert_eq!([&finished.log[0], &finished.log[20_001]], ["got y", "***"]);
    assert!(
        finished
            .check()
            .unwrap_err()
            .failure
            .message
            .contains("status 3")
    );

    let unanswered = runner
        .run(job(
            &runner,
            "read answer || echo no input",
            Interruption::Never,
        ))
        .unwrap();
    assert_eq!(unanswered.log, ["no input"]);
}

#[test]
fn cancelling_stops_a_job_unless_it_must_not_be_interrupted() {
    let home = tempfile::tempdir().unwrap();
    let observer = Impatient {
        is_cancelled: AtomicBool::new(false),
        go_on: home.path().join("go-on"),
    };
    let mut runner = runner(home.path(), &observer);
    let stoppable = job(
        &runner,
        WAITS_FOR_A_FILE,
        Interruption::After(runner.machine.step_limit),
    );
    assert_eq!(
        runner.run(stoppable).unwrap_err().failure.code,
        Code::Cancelled
    );
    assert_eq!(
        runner
            .run(job(&runner, "true", Interruption::Never))
            .unwrap_err()
            .failure
            .code,
        Code::Cancelled
    );

    observer.is_cancelled.store(false, Ordering::Relaxed);
    let finished = runner
        .run(job(&runner, WAITS_FOR_A_FILE, Interruption::Never))
        .unwrap();
    assert_eq!(
        (finished.exit, finished.log),
        (Exit::Status(0), vec!["done".to_owned()])
    );
}

#[test]
fn a_sweep_spares_an_ownerless_job_that_must_not_be_interrupted_until_it_has_ended() {
    let home = tempfile::tempdir().unwrap();
    let mut runner = runner(home.path(), &Patient);
    let spec = runner.spec("sh", words(["-c", WAITS_FOR_A_FILE]), "sh");
    let watched = runner
        .start(Role::UninterruptibleTool, "the script", &spec, None)
        .unwrap();
    let folder = runner.workspace.folder.clone();
    runner.workspace.leave();

    Workspace::sweep(&machine(home.path()));
    assert!(!watched.has_ended() && folder.exists());
    std::fs::write(home.path().join("go-on"), "").unwrap();
    // A child that another test is starting holds a copy of the lock for a moment.
    while folder.exists() || !watched.has_ended() {
        Workspace::sweep(&machine(home.path()));
    }
    assert_eq!(watched.process.exit(), Some(Exit::Status(0)));
}

#[test]
fn only_a_locale_that_is_not_utf8_is_replaced() {
    let is_replaced = |variables: &[(&str, &str)]| {
        utf8_locale(|name| {
            variables
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, value)| (*value).to_owned())
        })
        .is_some()
    };
    assert!(is_replaced(&[]) && is_replaced(&[("LC_ALL", "C"), ("LANG", "ru_RU.UTF-8")]));
    assert!(!is_replaced(&[("LC_ALL", ""), ("LANG", "ru_RU.utf8")]));
}
