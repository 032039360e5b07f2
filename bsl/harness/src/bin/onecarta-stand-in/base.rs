//! A stand-in's infobase: a folder with the loaded sources, the applied ones and their snapshot, and
//! `users.txt` with a `name:password` on each line.

use std::fs::File;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};

use crate::line::Line;
use crate::script::{Done, LOCKED};

pub const DATABASE: &str = "1Cv8.1CD";
pub const CONFIGURATION: &str = "configuration";
pub const EXTENSIONS: &str = "extensions";
/// What the database has, laid out as the base's own folder is.
pub const APPLIED: &str = "applied";
pub const STORE: &str = "store";
/// What precedes the base's folder in a server's answer.
pub const SERVED: &str = "base: ";

pub struct Base {
    pub folder: PathBuf,
    _lock: Option<File>,
}

impl Base {
    /// Clients share a file base; every other program needs it to itself.
    pub fn open(folder: &str, is_shared: bool) -> Done<Base> {
        let file = File::open(Path::new(folder).join(DATABASE))
            .map_err(|_| format!("Информационная база не обнаружена: {folder}"))?;
        if is_shared {
            file.try_lock_shared()
        } else {
            file.try_lock()
        }
        .map_err(|_| LOCKED)?;
        Ok(Base {
            folder: folder.into(),
            _lock: Some(file),
        })
    }

    /// By its one connection switch, with its login.
    pub fn enter(line: &Line, is_shared: bool) -> Done<Base> {
        let base = match ["/F", "/WS", "/S"].map(|switch| line.has(switch)) {
            [true, false, false] => Base::open(line.get("/F"), is_shared)?,
            [false, true, false] => Base::served(
                line.get("/WS")
                    .strip_prefix("http://")
                    .ok_or("/WS takes an http:// address")?,
            )?,
            [false, false, true] => Base::served(line.get("/S"))?,
            _ => return Err("give one of /F, /WS and /S".into()),
        };
        let login = format!("{}:{}", line.get("/N"), line.get("/P"));
        if !base.admits(line.get("/N"), line.get("/P")) {
            // The password is there to be scrubbed.
            return Err(format!("Пользователь ИБ не идентифицирован ({login})").into());
        }
        Ok(base)
    }

    pub fn admits(&self, user: &str, password: &str) -> bool {
        admits(&self.folder, user, password)
    }

    pub fn extensions(&self) -> Vec<String> {
        let entries = self
            .folder
            .join(EXTENSIONS)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .collect()
    }

    fn served(address: &str) -> Done<Base> {
        let port = address
            .strip_prefix("127.0.0.1:")
            .and_then(|rest| rest.split(['/', '\\']).next())
            .ok_or("a stand-in calls only 127.0.0.1")?;
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port.parse()?))?;
        let mut page = String::new();
        stream
            .write_all(b"GET / HTTP/1.1\r\n\r\n")
            .and_then(|()| stream.read_to_string(&mut page))?;
        Ok(Base {
            folder: page
                .split_once(SERVED)
                .ok_or("that is no stand-in server")?
                .1
                .into(),
            _lock: None,
        })
    }
}

/// By the `users.txt` in a folder. Without that file, anyone.
pub fn admits(folder: &Path, user: &str, password: &str) -> bool {
    let users = std::fs::read_to_string(folder.join("users.txt")).ok();
    users.is_none_or(|users| {
        users
            .lines()
            .any(|line| line == format!("{user}:{password}"))
    })
}
