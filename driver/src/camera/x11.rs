//! The client's windows on X11.

use std::error::Error;
use std::os::unix::net::UnixStream;

use onecarta_platform::display::{COOKIE_NAME, Display, SCREEN};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::composite::{self, ConnectionExt as _, Redirect};
use x11rb::protocol::xproto::{
    AtomEnum, ConfigureWindowAux, ConnectionExt, ImageFormat, MapState, Window, WindowClass,
};
use x11rb::rust_connection::{DefaultStream, RustConnection};

use super::layer::{Geometry, Layer};

const COOKIE_BYTES: usize = 16;
/// A window manager puts a client's window in a frame or two.
const FRAMES: u32 = 3;

type Done<T> = Result<T, Box<dyn Error>>;

struct Server {
    connection: RustConnection,
    root: Window,
    size: (u16, u16),
}

impl Server {
    fn of(display: &Display) -> Done<Server> {
        let (connection, screen) = match display {
            Display::Xvfb { number, authority } => {
                let (stream, _) = DefaultStream::from_unix_stream(UnixStream::connect(format!(
                    "/tmp/.X11-unix/X{number}"
                ))?)?;
                let cookie = *std::fs::read(authority)?
                    .last_chunk::<COOKIE_BYTES>()
                    .ok_or("the display's cookie is lost")?;
                (
                    RustConnection::connect_to_stream_with_auth_info(
                        stream,
                        0,
                        COOKIE_NAME.to_vec(),
                        cookie.to_vec(),
                    )?,
                    0,
                )
            }
            _ => RustConnection::connect(None)?,
        };
        let screen = connection
            .setup()
            .roots
            .get(screen)
            .ok_or("the display has no screen")?;
        Ok(Server {
            root: screen.root,
            size: (screen.width_in_pixels, screen.height_in_pixels),
            connection,
        })
    }

    /// From the bottom up. On a display that others use, a window is the client's only if it names
    /// the client's process.
    fn windows(
        &self,
        display: &Display,
        pid: u32,
        parent: Window,
        levels: u32,
        found: &mut Vec<(Window, Geometry)>,
    ) -> Done<()> {
        let link = &self.connection;
        let owner = self
            .connection
            .intern_atom(false, b"_NET_WM_PID")?
            .reply()?
            .atom;
        for window in link.query_tree(parent)?.reply()?.children {
            // It may be gone by now.
            let Ok(state) = link.get_window_attributes(window)?.reply() else {
                continue;
            };
            if state.map_state != MapState::VIEWABLE || state.class != WindowClass::INPUT_OUTPUT {
                continue;
            }
            let its_pid = link
                .get_property(false, window, owner, AtomEnum::CARDINAL, 0, 1)?
                .reply()
                .ok()
                .and_then(|reply| reply.value32()?.next());
            if *display != Display::Shared || its_pid == Some(pid) {
                let size = link.get_geometry(window)?.reply();
                let corner = link.translate_coordinates(window, self.root, 0, 0)?.reply();
                let Ok((size, corner)) = size.and_then(|size| Ok((size, corner?))) else {
                    continue;
                };
                found.push((
                    window,
                    Geometry {
                        x: corner.dst_x.into(),
                        y: corner.dst_y.into(),
                        width: size.width.into(),
                        height: size.height.into(),
                    },
                ));
            } else if levels > 0 && its_pid.is_none() {
                self.windows(display, pid, window, levels - 1, found)?;
            }
        }
        Ok(())
    }
}

pub fn layers(display: &Display, pid: u32) -> Done<Vec<Layer>> {
    let server = Server::of(display)?;
    let mut windows = Vec::new();
    let mut layers = Vec::new();
    server.windows(display, pid, server.root, FRAMES, &mut windows)?;
    // A covered part of a window reads as what covers it, unless the window is drawn apart.
    let is_apart = *display == Display::Shared
        && server
            .connection
            .extension_information(composite::X11_EXTENSION_NAME)?
            .is_some();
    for (window, place) in windows {
        // Only what is on the screen can be read.
        let x = place.x.max(0);
        let y = place.y.max(0);
        let right = (place.x + place.width as i32).min(server.size.0.into());
        let bottom = (place.y + place.height as i32).min(server.size.1.into());
        let (Ok(width @ 1..), Ok(height @ 1..)) =
            (u16::try_from(right - x), u16::try_from(bottom - y))
        else {
            continue;
        };
        if is_apart {
            server
                .connection
                .composite_redirect_window(window, Redirect::AUTOMATIC)?
                .ignore_error();
        }
        let asked = server.connection.get_image(
            ImageFormat::Z_PIXMAP,
            window,
            (x - place.x) as i16,
            (y - place.y) as i16,
            width,
            height,
            !0,
        )?;
        let Ok(image) = asked.reply() else { continue };
        if image.data.len() != usize::from(width) * usize::from(height) * 4 {
            return Err("the display does not have 24-bit colour".into());
        }
        layers.push(Layer {
            place: Geometry {
                x,
                y,
                width: width.into(),
                height: height.into(),
            },
            pixels: image.data,
        });
    }
    Ok(layers)
}

/// There is no window manager to ask.
pub fn enlarge(display: &Display, pid: u32) -> Done<()> {
    let server = Server::of(display)?;
    let mut windows = Vec::new();
    server.windows(display, pid, server.root, 0, &mut windows)?;
    let (window, _) = windows
        .into_iter()
        .filter(|(_, place)| place.is_window())
        .max_by_key(|(_, place)| place.width * place.height)
        .ok_or("no window")?;
    let whole = ConfigureWindowAux::new()
        .x(0)
        .y(0)
        .width(u32::from(SCREEN.0))
        .height(u32::from(SCREEN.1));
    Ok(server
        .connection
        .configure_window(window, &whole)?
        .check()?)
}
