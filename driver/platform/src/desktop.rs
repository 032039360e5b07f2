//! Hidden desktops, which only Windows has.
#![cfg_attr(
    windows,
    allow(unsafe_code, reason = "desktops have no safe interface")
)]

use std::io;

/// An open desktop. It lasts only while something has it open.
pub struct Desktop {
    /// As a number, so that it can go to another thread.
    #[cfg(windows)]
    handle: usize,
}

#[cfg(not(windows))]
impl Desktop {
    pub fn create(_name: &str) -> io::Result<Desktop> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(windows)]
mod windows {
    use std::ptr::null;

    use windows_sys::Win32::Foundation::GENERIC_ALL;
    use windows_sys::Win32::System::StationsAndDesktops::{
        CloseDesktop, CreateDesktopW, OpenDesktopW, SetThreadDesktop,
    };

    use super::{Desktop, io};
    use crate::process::wide;

    impl Desktop {
        fn of(handle: *mut std::ffi::c_void) -> io::Result<Desktop> {
            if handle.is_null() {
                Err(io::Error::last_os_error())
            } else {
                Ok(Desktop {
                    handle: handle as usize,
                })
            }
        }

        pub fn create(name: &str) -> io::Result<Desktop> {
            // SAFETY: the name ends with a zero and outlives the call.
            Desktop::of(unsafe {
                CreateDesktopW(wide(name).as_ptr(), null(), null(), 0, GENERIC_ALL, null())
            })
        }

        pub fn open(name: &str) -> io::Result<Desktop> {
            // SAFETY: the name ends with a zero and outlives the call.
            Desktop::of(unsafe { OpenDesktopW(wide(name).as_ptr(), 0, 0, GENERIC_ALL) })
        }

        /// Moves the calling thread there. Only a thread without windows can move.
        pub fn enter(&self) -> io::Result<()> {
            // SAFETY: the handle is open, and Windows refuses to close a desktop that a thread is
            // on.
            if unsafe { SetThreadDesktop(self.handle as _) } == 0 {
                Err(io::Error::last_os_error())
            } else {
                Ok(())
            }
        }
    }

    impl Drop for Desktop {
        fn drop(&mut self) {
            // SAFETY: the handle is open, and ours alone.
            unsafe { CloseDesktop(self.handle as _) };
        }
    }
}
