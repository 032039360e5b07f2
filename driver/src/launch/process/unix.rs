//! Processes on Linux and macOS, where each child leads a group of its own.

use std::io;
use std::os::unix::process::CommandExt;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::{Identity, Spec};

pub struct Child(std::process::Child);

fn signal(pid: u32, signal: Signal) -> bool {
    i32::try_from(pid)
        .ok()
        .filter(|&pid| pid > 1)
        .and_then(Pid::from_raw)
        .is_some_and(|group| kill_process_group(group, signal).is_ok())
}

pub fn add_arguments(command: &mut std::process::Command, spec: &Spec) {
    command.args(&spec.args);
}

impl Child {
    pub fn start(spec: &Spec) -> io::Result<Child> {
        spec.command()?.process_group(0).spawn().map(Child)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// What it has left behind is killed while its id cannot yet be another's.
    pub fn wait(mut self) -> Option<i32> {
        let ended = || waitid(WaitId::Pid(Pid::from_child(&self.0)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        if rustix::io::retry_on_intr(ended).is_ok() {
            signal(self.id(), Signal::KILL);
        }
        self.0.wait().ok()?.code()
    }
}

/// Its start time, and whether it still runs.
#[cfg(target_os = "linux")]
pub fn look_up(pid: u32) -> Option<(String, bool)> {
    let (status, boot) =
        (std::fs::read(format!("/proc/{pid}/stat")).ok()?, std::fs::read_to_string("/proc/sys/kernel/random/boot_id"));
    // The name, in parentheses, may have spaces and parentheses of its own.
    let status = String::from_utf8_lossy(&status);
    let fields: Vec<&str> = status.rsplit_once(") ")?.1.split(' ').collect();
    let (state, threads, ticks) = (fields.first()?, fields.get(17)?, fields.get(19)?);
    Some((
        format!("{} {ticks}", boot.unwrap_or_default().trim()),
        !["Z", "X"].contains(state) || threads.parse().is_ok_and(|count: u32| count > 1),
    ))
}

#[cfg(not(target_os = "linux"))]
pub fn look_up(pid: u32) -> Option<(String, bool)> {
    let mut ps = std::process::Command::new("/bin/ps");
    let line = String::from_utf8(
        ps.args(["-o", "stat=,lstart=", "-p", &pid.to_string()]).env("LC_ALL", "C").env("TZ", "UTC").output().ok()?.stdout,
    )
    .ok()?;
    line.trim().split_once(' ').map(|(state, started)| (started.trim().to_owned(), !state.starts_with('Z')))
}

pub fn ask_to_end(pid: u32) -> bool {
    signal(pid, Signal::TERM)
}

/// Also just after its leader has ended: a group's id is no one else's while it has members.
pub fn kill(identity: &Identity) {
    signal(identity.pid, Signal::KILL);
}
