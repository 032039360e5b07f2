//! Making the displays that a runner's programs get.

use std::path::Path;

use onecarta_query::{Code, Failure, Result};

use crate::arguments::{path_argument, words};
use crate::desktop::Desktop;
use crate::display::{COOKIE_NAME, Display, SCREEN, find_xvfb, needs_xvfb};
use crate::machine::unwritable;
use crate::process::Spec;
use crate::record::Role;
use crate::runner::{Runner, Watched};

impl Runner<'_> {
    /// One for each program, so that one never covers another's windows.
    pub fn displays<const N: usize>(&mut self) -> Result<[Display; N]> {
        let mut displays = std::array::from_fn(|_| Display::Shared);
        if cfg!(windows) && self.machine.hides_windows {
            for display in &mut displays {
                *display = self.hidden_desktop()?;
            }
        } else if needs_xvfb() {
            let authority = self.fresh_file("Xauthority");
            std::fs::write(&authority, new_authority()).map_err(unwritable)?;
            // All are started before any is waited for.
            let servers = (0..N)
                .map(|position| self.start_xvfb(position, &authority))
                .collect::<Result<Vec<_>>>()?;
            for (display, server) in displays.iter_mut().zip(servers) {
                self.await_ready(&server, self.machine.step_limit, || {
                    display_number(&server).is_some()
                })?;
                *display = Display::Xvfb {
                    number: display_number(&server).unwrap_or_default(),
                    authority: authority.clone(),
                };
            }
        }
        Ok(displays)
    }

    fn hidden_desktop(&mut self) -> Result<Display> {
        let name = format!("onecarta-{}", uuid::Uuid::new_v4().simple());
        let desktop = Desktop::create(&name).map_err(|error| {
            Failure::new(
                Code::Unavailable,
                format!("cannot make a hidden desktop: {error}"),
            )
        })?;
        self.desktops.push(desktop);
        Ok(Display::Desktop(name))
    }

    fn start_xvfb(&mut self, position: usize, authority: &Path) -> Result<Watched> {
        let Some(program) = find_xvfb() else {
            return Err(Failure::new(
                Code::Unavailable,
                "there is no display and no Xvfb; install the package xvfb, or set DISPLAY",
            ));
        };
        let (width, height) = SCREEN;
        let mut args = words([
            "-displayfd",
            "1",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        args.extend(words([
            "-nolisten",
            "tcp",
            "+extension",
            "GLX",
            "+render",
            "-noreset",
        ]));
        args.extend(["-auth".into(), path_argument("", authority)]);
        let spec = Spec {
            program,
            ..self.spec("Xvfb", args, &format!("display{position}"))
        };
        let server = self.start(Role::Display, "Xvfb", &spec, None)?;
        Ok(Watched {
            is_chatty: true,
            ..server
        })
    }
}

/// Xvfb picks a free number itself, and prints it on a line once it is ready.
fn display_number(server: &Watched) -> Option<u32> {
    let output = std::fs::read_to_string(server.logs.first()?).ok()?;
    output
        .split_inclusive('\n')
        .find_map(|line| line.strip_suffix('\n')?.parse().ok())
}

/// An X authority file with one entry, for any host and any display, and a random cookie.
fn new_authority() -> Vec<u8> {
    let any_family = vec![0xff, 0xff];
    let counted = |bytes: &[u8]| [&(bytes.len() as u16).to_be_bytes(), bytes].concat();
    let cookie = uuid::Uuid::new_v4();
    [
        any_family,
        counted(b""),
        counted(b""),
        counted(COOKIE_NAME),
        counted(cookie.as_bytes()),
    ]
    .concat()
}
