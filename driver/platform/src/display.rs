//! Where the platform's windows go: the user's own screen, a private Xvfb, or a hidden desktop.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::process::Spec;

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
    std::env::split_paths(&std::env::var_os("PATH")?)
        .map(|folder| folder.join("Xvfb"))
        .find(|program| program.is_file())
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
