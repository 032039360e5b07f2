//! `ibsrv`, the standalone server. It needs its file base to itself, so all sessions on one base share one, across processes.

use std::path::Path;
use std::time::{Duration, Instant};

use onecarta_indexer::display_path;
use onecarta_query::{Code, Result};
use serde::{Deserialize, Serialize};

use super::logs::{self, Cause};
use super::ports::{Ports, is_open};
use super::process::{Identity, Spec};
use super::steps::{Stepped, Steps, path_word, unwritable};
use super::workspace::{self, Role, Workspace, read_record, write_json};
use super::{Launcher, PORT_ATTEMPTS, digest};
use crate::live;

const RECORD: &str = "server.json";
const NAME: &str = "onecarta";
const HTTP_PORTS: u16 = 8314;
const DIRECT_PORTS: u16 = 1560;
/// The registration port, and its range of eight.
const DIRECT_COUNT: u16 = 9;
/// It takes the base only after its port has opened.
const TAKING: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standalone {
    pub identity: Identity,
    pub port: u16,
    direct_port: u16,
    is_ready: bool,
}

#[derive(Serialize)]
struct Settings<'a> {
    server: Address,
    database: Database,
    infobase: Infobase<'a>,
    http: Http,
}

#[derive(Serialize)]
struct Address {
    address: &'static str,
    port: u16,
}

#[derive(Serialize)]
struct Database {
    path: String,
}

#[derive(Serialize)]
struct Infobase<'a> {
    name: &'a str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Http {
    Plain { base: &'static str },
    Publications([Publication; 1]),
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Publication {
    base: &'static str,
    http_services: Services,
}

/// An extension's service must also be listed: the flag alone is reported to give 503.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Services {
    publish_extensions_by_default: bool,
    service: [Service; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Service {
    name: &'static str,
    extension_name: &'static str,
    root: &'static str,
    publish: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Manager,
    SharedBase,
    LiveExtension,
}

impl Duty {
    fn http(self) -> Http {
        let service = [Service { name: live::SERVICE, extension_name: live::EXTENSION, root: live::ROOT_URL, publish: true }];
        let http_services = Services { publish_extensions_by_default: true, service };
        match self {
            Duty::LiveExtension => Http::Publications([Publication { base: "/", http_services }]),
            _ => Http::Plain { base: "/" },
        }
    }
}

impl Standalone {
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// For the Designer, which cannot use HTTP.
    pub fn direct_address(&self) -> String {
        format!("127.0.0.1:{}/{NAME}", self.direct_port)
    }

    fn read(folder: &Path) -> Option<Standalone> {
        serde_json::from_slice(&std::fs::read(folder.join(RECORD)).ok()?).ok()
    }
}

impl Steps<'_> {
    /// `note` is called as soon as there is a process, and again when it is ready.
    fn serve(
        &mut self,
        base: &Path,
        data: &Path,
        duty: Duty,
        note: impl Fn(&mut Workspace, &Standalone) -> std::io::Result<()>,
    ) -> Stepped<Standalone> {
        let mut tried = Vec::new();
        loop {
            let (http, direct) = (Ports::reserve(HTTP_PORTS, 1)?, Ports::reserve(DIRECT_PORTS, DIRECT_COUNT)?);
            let (server, database) = (Address { address: "127.0.0.1", port: http.first }, Database { path: display_path(base) });
            let settings =
                serde_saphyr::to_string(&Settings { server, database, infobase: Infobase { name: NAME }, http: duty.http() });
            let config = data.join("standalone.yaml");
            workspace::remove(data);
            std::fs::create_dir_all(data)
                .and_then(|()| std::fs::write(&config, settings.map_err(std::io::Error::other)?))
                .map_err(unwritable)?;
            let rest = [
                format!("--name={NAME}"),
                format!("--direct-regport={}", direct.first),
                format!("--direct-range={}:{}", direct.first + 1, direct.first + DIRECT_COUNT - 1),
            ];
            let args =
                [path_word("--data=", data), path_word("--config=", &config)].into_iter().chain(rest.map(Into::into)).collect();
            let spec = self.spec("ibsrv", args, "ibsrv");
            let spec = Spec {
                folder: data.to_owned(),
                output: data.join("ibsrv.out"),
                outlives: spec.outlives || duty == Duty::SharedBase,
                ..spec
            };

            self.go_on()?;
            let watched = Steps::launch("ibsrv", &spec, None)?;
            let mut server = Standalone {
                identity: watched.process.identity.clone(),
                port: http.first,
                direct_port: direct.first,
                is_ready: false,
            };
            let said = |signs: &[&str]| {
                logs::lines(&watched.logs).iter().any(|line| signs.iter().any(|sign| line.to_lowercase().contains(sign)))
            };
            let (mut opened, mut is_fatal) = (None, false);
            let waited = note(&mut self.workspace, &server).map_err(|error| unwritable(error).into()).and_then(|()| {
                self.await_ready(&watched, self.launcher.timeouts.step, || {
                    is_fatal = said(&["[fatal]", "[error]"]);
                    opened = opened.or_else(|| is_open(server.port).then(Instant::now));
                    is_fatal || opened.is_some_and(|since| said(&["server ready"]) || since.elapsed() > TAKING)
                })
            });
            let setback = match waited {
                Ok(()) if !is_fatal => {
                    server.is_ready = true;
                    return Ok(note(&mut self.workspace, &server).map(|()| server).map_err(unwritable)?);
                }
                Ok(()) => self.setback(&watched, (Code::Unavailable, "reported an error")),
                Err(setback) => setback,
            };
            server.identity.stop();
            // Another program took a port after it was found free. Holding these keeps them from being offered again.
            tried.push((http, direct));
            if setback.cause != Some(Cause::Port) || tried.len() == PORT_ATTEMPTS {
                return Err(setback);
            }
        }
    }

    pub fn serve_manager(&mut self, base: &Path) -> Result<Standalone> {
        self.serve_own(base, Duty::Manager)
    }

    pub fn serve_extension(&mut self, base: &Path) -> Result<Standalone> {
        self.serve_own(base, Duty::LiveExtension)
    }

    /// It ends with the workspace.
    fn serve_own(&mut self, base: &Path, duty: Duty) -> Result<Standalone> {
        let note = |workspace: &mut Workspace, server: &Standalone| {
            workspace.record.processes.extend((!server.is_ready).then(|| (Role::ManagerServer, server.identity.clone())));
            workspace.save()
        };
        Ok(self.serve(base, &self.workspace.folder.join("manager-server"), duty, note)?)
    }

    /// The base's server; `may_start` allows a new one. `None` if there is none, or another program has the base open.
    pub fn share_server(&mut self, base: &Path, may_start: bool) -> Result<Option<Standalone>> {
        let key = digest(&format!("{base:?} {}", self.install.key()));
        let (folder, guard) = (self.launcher.folder("servers").map_err(unwritable)?.join(&key), self.lock(&key)?);
        self.workspace.record.shared = Some(key);
        self.workspace.save().map_err(unwritable)?;
        match Standalone::read(&folder) {
            Some(server) if server.is_ready && server.identity.is_alive() => return Ok(Some(server)),
            earlier => earlier.into_iter().for_each(|server| server.identity.stop()),
        }
        let note = |_: &mut Workspace, server: &Standalone| write_json(&folder.join(RECORD), server);
        let served = may_start.then(|| self.serve(base, &folder.join("data"), Duty::SharedBase, note));
        drop(guard);
        match served {
            Some(Err(setback)) if !matches!(setback.cause, Some(Cause::Lock | Cause::Configuring)) => Err(setback.failure),
            Some(Ok(server)) => Ok(Some(server)),
            _ => {
                release(self.launcher.clone(), &mut self.workspace);
                Ok(None)
            }
        }
    }
}

/// Its users are the workspaces that name it. The last one stops it, and deletes its data, which grows to gigabytes.
pub fn release(launcher: Launcher, workspace: &mut Workspace) {
    let Some(key) =
        workspace.record.shared.take().filter(|key| key.bytes().all(|letter| letter.is_ascii_hexdigit()) && !key.is_empty())
    else {
        return;
    };
    let guard = launcher.lock_file(&key).and_then(|file| file.lock().map(|()| file));
    let _ = workspace.save();
    let uses = |folder: std::path::PathBuf| {
        folder != workspace.folder && read_record(&folder).is_some_and(|record| record.shared.as_ref() == Some(&key))
    };
    if !Workspace::folders(&launcher).any(uses) {
        let folder = launcher.home.join("servers").join(&key);
        Standalone::read(&folder).into_iter().for_each(|server| server.identity.stop());
        workspace::remove(&folder);
    }
    drop(guard);
}
