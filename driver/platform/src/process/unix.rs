//! Processes on Linux and macOS, where each child leads a group of its own.

use std::io;
use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::spec::Spec;

pub struct Child(std::process::Child);

fn signal(pid: u32, signal: Signal) -> bool {
    // The groups 0 and 1 would mean our own, and every process.
    match i32::try_from(pid) {
        Ok(pid @ 2..) => {
            Pid::from_raw(pid).is_some_and(|group| kill_process_group(group, signal).is_ok())
        }
        _ => false,
    }
}

impl Child {
    pub fn start(spec: &Spec) -> io::Result<Child> {
        spec.command()?
            .args(&spec.args)
            .process_group(0)
            .spawn()
            .map(Child)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// What it has left behind is killed while its id cannot yet be another's.
    pub fn wait(mut self) -> Option<i32> {
        let ended = || {
            waitid(
                WaitId::Pid(Pid::from_child(&self.0)),
                WaitIdOptions::EXITED | WaitIdOptions::NOWAIT,
            )
        };
        if rustix::io::retry_on_intr(ended).is_ok() {
            signal(self.id(), Signal::KILL);
        }
        self.0.wait().ok()?.code()
    }
}

/// Its start time, and whether it still runs.
#[cfg(target_os = "linux")]
pub fn look_up(pid: u32) -> Option<(String, bool)> {
    let status = std::fs::read(format!("/proc/{pid}/stat")).ok()?;
    let boot = std::fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default();
    // The name, in parentheses, may have spaces and parentheses of its own.
    let status = String::from_utf8_lossy(&status);
    let fields: Vec<&str> = status.rsplit_once(") ")?.1.split(' ').collect();
    let is_zombie = ["Z", "X"].contains(fields.first()?);
    // The main thread of a process can end before the others.
    let has_other_threads = fields
        .get(17)?
        .parse()
        .is_ok_and(|threads: u32| threads > 1);
    let start_ticks = fields.get(19)?;
    Some((
        format!("{} {start_ticks}", boot.trim()),
        !is_zombie || has_other_threads,
    ))
}

#[cfg(not(target_os = "linux"))]
pub fn look_up(pid: u32) -> Option<(String, bool)> {
    let mut ps = std::process::Command::new("/bin/ps");
    let line = String::from_utf8(
        ps.args(["-o", "stat=,lstart=", "-p", &pid.to_string()])
            .env("LC_ALL", "C")
            .env("TZ", "UTC")
            .output()
            .ok()?
            .stdout,
    )
    .ok()?;
    line.trim()
        .split_once(' ')
        .map(|(state, started)| (started.trim().to_owned(), !state.starts_with('Z')))
}

pub fn ask_to_end(pid: u32) -> bool {
    signal(pid, Signal::TERM)
}

/// Also just after its leader has ended: a group's id is no one else's while it has members.
pub fn kill(pid: u32, _started: &str) {
    signal(pid, Signal::KILL);
}
