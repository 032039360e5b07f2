//! Processes on Windows, where each child is in a job of its own.
#![allow(unsafe_code, reason = "jobs and desktops have no safe interface")]

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, CREATE_SUSPENDED, CreateProcessW,
    GetExitCodeProcess, GetProcessTimes, INFINITE, OpenProcess, PROCESS_INFORMATION,
    PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_TERMINATE, ResumeThread,
    STARTUPINFOW, TerminateProcess, WaitForSingleObject,
};

use super::spec::{Spec, quoted};

/// With its closing zero.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

pub struct Child {
    pid: u32,
    process: OwnedHandle,
    job: OwnedHandle,
}

fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: each caller passes a handle that it has just been given and that nothing else closes.
    if handle.is_null() {
        Err(io::Error::last_os_error())
    } else {
        Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
    }
}

fn job(dies_with_us: bool) -> io::Result<OwnedHandle> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = if dies_with_us {
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
    } else {
        0
    };
    // SAFETY: the structure is the one that the class names, and outlives the call.
    unsafe {
        let job = owned(CreateJobObjectW(null(), null()))?;
        let is_set = SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        );
        if is_set == 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(job)
        }
    }
}

/// The standard library cannot name a desktop. Only windowed programs start there, and they log
/// with `/Out`. Gives the process, and its suspended thread.
fn start_on_desktop(spec: &Spec, desktop: &str) -> io::Result<(u32, OwnedHandle, OwnedHandle)> {
    let words =
        std::iter::once(spec.program.as_os_str()).chain(spec.args.iter().map(AsRef::as_ref));
    let mut line = wide(
        words
            .map(|word| quoted(&word.to_string_lossy()))
            .collect::<Vec<_>>()
            .join(" "),
    );
    let program = wide(&spec.program);
    let folder = wide(&spec.folder);
    let mut desktop = wide(format!("WinSta0\\{desktop}"));
    let startup = STARTUPINFOW {
        cb: size_of::<STARTUPINFOW>() as u32,
        lpDesktop: desktop.as_mut_ptr(),
        ..Default::default()
    };
    let mut started = PROCESS_INFORMATION::default();
    let flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
    // SAFETY: every string ends with a zero and outlives the call, and the command line may be
    // written to.
    if unsafe {
        CreateProcessW(
            program.as_ptr(),
            line.as_mut_ptr(),
            null(),
            null(),
            0,
            flags,
            null_mut(),
            folder.as_ptr(),
            &startup,
            &mut started,
        )
    } == 0
    {
        return Err(io::Error::last_os_error());
    }
    Ok((
        started.dwProcessId,
        owned(started.hProcess)?,
        owned(started.hThread)?,
    ))
}

/// `ibcmd` and `ibsrv` read their arguments as the C runtime does, which is how the standard
/// library writes them.
fn add_arguments(command: &mut std::process::Command, spec: &Spec) {
    let reads_its_own_line = spec
        .program
        .file_stem()
        .is_some_and(|name| name == "1cv8" || name == "1cv8c");
    for argument in &spec.args {
        if reads_its_own_line {
            command.raw_arg(quoted(&argument.to_string_lossy()));
        } else {
            command.arg(argument);
        }
    }
}

impl Child {
    pub fn start(spec: &Spec) -> io::Result<Child> {
        let job = job(!spec.outlives)?;
        let (pid, process, thread) = match &spec.desktop {
            Some(desktop) => start_on_desktop(spec, desktop)
                .map(|(pid, process, thread)| (pid, process, Some(thread)))?,
            None => {
                let mut command = spec.command()?;
                add_arguments(&mut command, spec);
                let child = command
                    .creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW)
                    .spawn()?;
                (child.id(), child.into(), None)
            }
        };
        // SAFETY: all three handles are open.
        unsafe {
            if AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle()) == 0 {
                let error = io::Error::last_os_error();
                TerminateProcess(process.as_raw_handle(), 1);
                return Err(error);
            }
            if let Some(thread) = &thread {
                ResumeThread(thread.as_raw_handle());
            }
        }
        Ok(Child { pid, process, job })
    }

    pub fn id(&self) -> u32 {
        self.pid
    }

    /// What it has left behind is killed.
    pub fn wait(self) -> Option<i32> {
        let mut code = 0;
        // SAFETY: both handles are open.
        unsafe {
            WaitForSingleObject(self.process.as_raw_handle(), INFINITE);
            TerminateJobObject(self.job.as_raw_handle(), 1);
            (GetExitCodeProcess(self.process.as_raw_handle(), &mut code) != 0)
                .then_some(code as i32)
        }
    }
}

fn open(pid: u32, rights: u32) -> Option<(OwnedHandle, String)> {
    let mut times = [FILETIME::default(); 4];
    let [created, exited, kernel, user] = &mut times;
    // SAFETY: the four places are ours, and the handle is open.
    unsafe {
        let process = owned(OpenProcess(
            rights | PROCESS_QUERY_LIMITED_INFORMATION,
            0,
            pid,
        ))
        .ok()?;
        let is_read = GetProcessTimes(process.as_raw_handle(), created, exited, kernel, user) != 0;
        is_read.then(|| {
            (
                process,
                format!("{}.{}", times[0].dwHighDateTime, times[0].dwLowDateTime),
            )
        })
    }
}

/// Its start time, and whether it still runs. One that we may not open is not one that we started.
pub fn look_up(pid: u32) -> Option<(String, bool)> {
    // SAFETY: the handle is open.
    open(pid, PROCESS_SYNCHRONIZE).map(|(process, started)| {
        (
            started,
            unsafe { WaitForSingleObject(process.as_raw_handle(), 0) } == WAIT_TIMEOUT,
        )
    })
}

/// There is no signal for it. A client is asked through the testing API, which can also answer its
/// question about leaving.
pub fn ask_to_end(_: u32) -> bool {
    false
}

pub fn kill(pid: u32, started: &str) {
    if let Some((process, its_start)) = open(pid, PROCESS_TERMINATE)
        && its_start == started
    {
        // SAFETY: the handle is open.
        unsafe { TerminateProcess(process.as_raw_handle(), 1) };
    }
}
