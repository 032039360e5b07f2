//! The client's windows on Windows, on the user's desktop or on a hidden one.
#![allow(unsafe_code, reason = "desktops and windows have no safe interface")]

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::ptr::null_mut;

use onecarta_platform::Desktop;
use onecarta_platform::display::Display;
use windows_sys::Win32::Foundation::{HWND, LPARAM, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    BI_RGB, BITMAPINFO, BITMAPINFOHEADER, CreateCompatibleBitmap, CreateCompatibleDC,
    DIB_RGB_COLORS, DeleteDC, DeleteObject, GetDC, GetDIBits, ReleaseDC, SelectObject,
};
use windows_sys::Win32::Storage::Xps::PrintWindow;
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetThreadDpiAwarenessContext,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumWindows, GetWindowRect, GetWindowThreadProcessId, IsHungAppWindow, IsIconic,
    IsWindowVisible, PW_RENDERFULLCONTENT, SW_MAXIMIZE, SWP_ASYNCWINDOWPOS, SWP_FRAMECHANGED,
    SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER, SetWindowPos, ShowWindowAsync,
};
use windows_sys::core::BOOL;

use super::layer::{Geometry, Layer};

/// With its closing zero.
pub fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// Only a thread without windows can move to another desktop, so each piece of work gets a new one.
fn on_desktop<T: Send>(
    display: &Display,
    pid: u32,
    work: impl FnOnce(Vec<(HWND, Geometry)>) -> T + Send,
) -> io::Result<T> {
    let desktop = match display {
        Display::Desktop(name) => Some(Desktop::open(name)?),
        _ => None,
    };
    let run = || {
        if let Some(desktop) = &desktop {
            desktop.enter()?;
        }
        // SAFETY: it changes only this thread's own setting.
        unsafe {
            SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
        }
        Ok(work(windows_of(pid)))
    };
    std::thread::scope(|scope| {
        scope
            .spawn(run)
            .join()
            .unwrap_or_else(|_| Err(io::Error::other("the capture failed")))
    })
}

/// From the bottom up.
fn windows_of(pid: u32) -> Vec<(HWND, Geometry)> {
    unsafe extern "system" fn note(window: HWND, all: LPARAM) -> BOOL {
        // SAFETY: `all` is the list below, which nothing else uses during the enumeration.
        unsafe { (*(all as *mut Vec<HWND>)).push(window) };
        1
    }
    let mut all: Vec<HWND> = Vec::new();
    // SAFETY: the list outlives the call.
    unsafe { EnumWindows(Some(note), &raw mut all as LPARAM) };
    let placed = |window: HWND| {
        let mut owner = 0;
        let mut area = RECT::default();
        // SAFETY: both places are ours, and these calls only fail on a window that has gone.
        let is_shown = unsafe {
            GetWindowThreadProcessId(window, &mut owner);
            owner == pid
                && IsWindowVisible(window) != 0
                && IsIconic(window) == 0
                && GetWindowRect(window, &mut area) != 0
        };
        let width = u32::try_from(area.right - area.left).ok()?;
        let height = u32::try_from(area.bottom - area.top).ok()?;
        (is_shown && width > 0 && height > 0).then_some((
            window,
            Geometry {
                x: area.left,
                y: area.top,
                width,
                height,
            },
        ))
    };
    all.into_iter().rev().filter_map(placed).collect()
}

/// Copying from a hidden desktop's screen gives black, so the window is asked to draw itself.
fn print((window, place): (HWND, Geometry)) -> Option<Layer> {
    let width = place.width as i32;
    let height = place.height as i32;
    // A negative height puts the top row first.
    let header = BITMAPINFOHEADER {
        biSize: size_of::<BITMAPINFOHEADER>() as u32,
        biWidth: width,
        biHeight: -height,
        biPlanes: 1,
        biBitCount: 32,
        biCompression: BI_RGB,
        ..Default::default()
    };
    let mut format = BITMAPINFO {
        bmiHeader: header,
        ..Default::default()
    };
    let mut pixels = vec![0_u8; place.width as usize * place.height as usize * 4];
    // SAFETY: the buffer has room for all the rows in that format, and each object is released
    // after its last use.
    let is_drawn = unsafe {
        // Drawing waits for the window's thread.
        if IsHungAppWindow(window) != 0 {
            return None;
        }
        let screen = GetDC(null_mut());
        let canvas = CreateCompatibleDC(screen);
        let bitmap = CreateCompatibleBitmap(screen, width, height);
        let earlier = SelectObject(canvas, bitmap);
        let is_printed = PrintWindow(window, canvas, PW_RENDERFULLCONTENT) != 0;
        SelectObject(canvas, earlier);
        let rows = GetDIBits(
            canvas,
            bitmap,
            0,
            place.height,
            pixels.as_mut_ptr().cast(),
            &mut format,
            DIB_RGB_COLORS,
        );
        DeleteObject(bitmap);
        DeleteDC(canvas);
        ReleaseDC(null_mut(), screen);
        // After it has printed, the client does not answer the manager until its window is laid out
        // again.
        SetWindowPos(
            window,
            null_mut(),
            0,
            0,
            0,
            0,
            SWP_FRAMECHANGED
                | SWP_NOMOVE
                | SWP_NOSIZE
                | SWP_NOZORDER
                | SWP_NOACTIVATE
                | SWP_ASYNCWINDOWPOS,
        );
        is_printed && rows == height
    };
    is_drawn.then_some(Layer { place, pixels })
}

pub fn layers(display: &Display, pid: u32) -> io::Result<Vec<Layer>> {
    on_desktop(display, pid, |windows| {
        windows.into_iter().filter_map(print).collect()
    })
}

pub fn enlarge(display: &Display, pid: u32) -> io::Result<()> {
    on_desktop(display, pid, |windows| {
        let largest = windows
            .into_iter()
            .filter(|(_, place)| place.is_window())
            .max_by_key(|(_, place)| place.width * place.height);
        // SAFETY: the call only fails on a window that has gone.
        for (window, _) in largest.into_iter() {
            unsafe { ShowWindowAsync(window, SW_MAXIMIZE) };
        }
    })
}
