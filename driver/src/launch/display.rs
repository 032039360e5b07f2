//! Where the platform's windows go: the user's own screen, a private Xvfb, or a hidden desktop.

use std::path::PathBuf;

use onecarta_query::{Code, Failure, Result};
use serde::{Deserialize, Serialize};

use super::process::Spec;
use super::steps::{Steps, Watched, path_word, unwritable, words};
use super::workspace::Role;

pub const SCREEN: (u16, u16) = (1920, 1200);
pub const COOKIE_NAME: &[u8] = b"MIT-MAGIC-COOKIE-1";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Display {
    /// Other programs are on it.
    #[default]
    Shared,
    /// The file ends with the cookie that lets a client in.
    Xvfb {
        number: u32,
        authority: PathBuf,
    },
    Desktop(String),
}

pub fn needs_xvfb() -> bool {
    cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty())
}

pub fn find_xvfb() -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join("Xvfb")).find(|program| program.is_file())
}

impl Display {
    pub fn name(&self) -> String {
        match self {
            Display::Shared => std::env::var("DISPLAY").unwrap_or_default(),
            Display::Xvfb { number, .. } => format!(":{number}"),
            Display::Desktop(name) => name.clone(),
        }
    }

    pub fn place(&self, mut spec: Spec) -> Spec {
        match self {
            Display::Shared => {}
            Display::Xvfb { authority, .. } => spec.env.extend([
                ("DISPLAY", self.name().into()),
                ("XAUTHORITY", authority.into()),
                ("GDK_BACKEND", "x11".into()),
            ]),
            Display::Desktop(name) => spec.desktop = Some(name.clone()),
        }
        spec
    }
}

/// One entry, for any host and any display.
fn authority() -> Vec<u8> {
    let counted = |bytes: &[u8]| [&(bytes.len() as u16).to_be_bytes(), bytes].concat();
    [vec![0xff, 0xff], counted(b""), counted(b""), counted(COOKIE_NAME), counted(uuid::Uuid::new_v4().as_bytes())].concat()
}

impl Steps<'_> {
    /// One for each program, so that the manager never covers the client.
    pub fn displays<const N: usize>(&mut self) -> Result<[Display; N]> {
        let mut displays = std::array::from_fn(|_| Display::Shared);
        if cfg!(windows) && self.launcher.is_hidden {
            for display in &mut displays {
                let name = format!("onecarta-{}", uuid::Uuid::new_v4().simple());
                self.desktops.push(
                    crate::camera::Desktop::create(&name)
                        .map_err(|error| Failure::new(Code::Unavailable, format!("cannot make a hidden desktop: {error}")))?,
                );
                *display = Display::Desktop(name);
            }
        }
        if !needs_xvfb() {
            return Ok(displays);
        }
        let missing =
            || Failure::new(Code::Unavailable, "there is no display and no Xvfb; install the package xvfb, or set DISPLAY");
        let (program, file) = (find_xvfb().ok_or_else(missing)?, self.fresh("Xauthority"));
        std::fs::write(&file, authority()).map_err(unwritable)?;
        let mut servers = Vec::new();
        for at in 0..N {
            // It picks a free number itself, and prints it once it is ready.
            let screen = format!("{}x{}x24", SCREEN.0, SCREEN.1);
            let mut args = words([
                "-displayfd",
                "1",
                "-screen",
                "0",
                &screen,
                "-nolisten",
                "tcp",
                "+extension",
                "GLX",
                "+render",
                "-noreset",
                "-auth",
            ]);
            args.push(path_word("", &file));
            let spec = Spec { program: program.clone(), ..self.spec("Xvfb", args, &format!("display{at}")) };
            servers.push(Watched { is_chatty: true, ..self.start(Role::Display, "Xvfb", &spec, None)? });
        }
        for (display, server) in displays.iter_mut().zip(servers) {
            let number = || {
                std::fs::read_to_string(&server.logs[0])
                    .ok()?
                    .split_inclusive('\n')
                    .find_map(|line| line.strip_suffix('\n')?.parse().ok())
            };
            self.await_ready(&server, self.launcher.timeouts.step, || number().is_some())?;
            *display = Display::Xvfb { number: number().unwrap_or_default(), authority: file.clone() };
        }
        Ok(displays)
    }
}
