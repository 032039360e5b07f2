//! Starting `ibsrv`, the standalone server, which offers a file base over HTTP.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use onecarta_indexer::display_path;
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;

use crate::arguments::path_argument;
use crate::logs::{self, Cause};
use crate::machine::{digest, remove_folder, unwritable};
use crate::ports::{PORT_ATTEMPTS, Ports, is_open};
use crate::process::Spec;
use crate::record::{Role, write_json};
use crate::runner::{ProgramError, Runner, Watched};
use crate::shared_server::{BASE_NAME, SERVER_FILE, SERVERS, Standalone};

const FIRST_HTTP_PORT: u16 = 8314;
const FIRST_DIRECT_PORT: u16 = 1560;
/// The registration port, and its range of eight.
const DIRECT_PORTS: u16 = 9;
/// It takes the base only after its port has opened. If it never says that it is ready, it is taken
/// to be after this time.
const TIME_TO_TAKE_BASE: Duration = Duration::from_secs(10);

/// An extension's HTTP service.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct HttpService {
    pub name: &'static str,
    pub extension_name: &'static str,
    pub root: &'static str,
}

/// Who stops a server.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Workspace,
    /// The last of the workspaces that use it. Its record is in this folder.
    Shared(&'a Path),
}

struct Order<'a> {
    base: &'a Path,
    /// The folder for its settings and its own data.
    data: &'a Path,
    service: Option<HttpService>,
    owner: Owner<'a>,
}

impl Runner<'_> {
    /// A server that ends with the workspace, which can have one.
    pub fn start_own_server(
        &mut self,
        base: &Path,
        service: Option<HttpService>,
    ) -> Result<Standalone> {
        let data = self.workspace.folder.join("own-server");
        Ok(self.serve(&Order {
            base,
            data: &data,
            service,
            owner: Owner::Workspace,
        })?)
    }

    /// The server that all processes share for this base; `may_start` allows a new one.
    /// `None` if there is none, or if another program has the base open.
    pub fn share_server(&mut self, base: &Path, may_start: bool) -> Result<Option<Standalone>> {
        let key = digest(&format!("{base:?} {}", self.install.key()));
        let folder = self.machine.folder(SERVERS).map_err(unwritable)?.join(&key);
        let guard = self.lock(&key)?;
        self.workspace.record.shared = Some(key);
        self.workspace.save().map_err(unwritable)?;
        if let Some(earlier) = Standalone::read(&folder) {
            if earlier.is_ready && earlier.identity.is_alive() {
                return Ok(Some(earlier));
            }
            earlier.identity.stop();
        }
        if may_start {
            match self.serve(&Order {
                base,
                data: &folder.join("data"),
                service: None,
                owner: Owner::Shared(&folder),
            }) {
                Ok(server) => return Ok(Some(server)),
                Err(ProgramError {
                    cause: Some(Cause::Lock | Cause::Configuring),
                    ..
                }) => {}
                Err(error) => return Err(error.failure),
            }
        }
        drop(guard);
        self.workspace.release_shared_server();
        Ok(None)
    }

    fn serve(&mut self, order: &Order<'_>) -> std::result::Result<Standalone, ProgramError> {
        // Another program may take a port after it was found free. Holding those tried keeps them
        // from being offered again.
        let mut tried = Vec::new();
        loop {
            let http = Ports::reserve(FIRST_HTTP_PORT, 1)?;
            let direct = Ports::reserve(FIRST_DIRECT_PORT, DIRECT_PORTS)?;
            let served = self.serve_on(order, http.first, direct.first);
            tried.push([http, direct]);
            match served {
                Err(ProgramError {
                    cause: Some(Cause::Port),
                    ..
                }) if tried.len() < PORT_ATTEMPTS => {}
                served => return served,
            }
        }
    }

    fn serve_on(
        &mut self,
        order: &Order<'_>,
        port: u16,
        direct_port: u16,
    ) -> std::result::Result<Standalone, ProgramError> {
        let config = order.data.join("standalone.yaml");
        write_settings(order, port, &config).map_err(unwritable)?;
        let args = vec![
            path_argument("--data=", order.data),
            path_argument("--config=", &config),
            format!("--name={BASE_NAME}").into(),
            format!("--direct-regport={direct_port}").into(),
            format!(
                "--direct-range={}:{}",
                direct_port + 1,
                direct_port + DIRECT_PORTS - 1
            )
            .into(),
        ];
        let mut spec = Spec {
            folder: order.data.to_owned(),
            output: order.data.join("ibsrv.out"),
            ..self.spec("ibsrv", args, "ibsrv")
        };
        spec.outlives |= matches!(order.owner, Owner::Shared(_));

        self.check_cancelled()?;
        let watched = Watched::start("ibsrv", &spec, None)?;
        let mut server = Standalone {
            identity: watched.process.identity.clone(),
            port,
            direct_port,
            is_ready: false,
        };
        if let Err(error) = self.record_and_await(order.owner, &watched, &mut server) {
            server.identity.stop();
            return Err(error);
        }
        Ok(server)
    }

    fn record_and_await(
        &mut self,
        owner: Owner<'_>,
        watched: &Watched,
        server: &mut Standalone,
    ) -> std::result::Result<(), ProgramError> {
        let recorded = match owner {
            Owner::Workspace => self.workspace.add(Role::OwnServer, &server.identity),
            Owner::Shared(folder) => write_json(&folder.join(SERVER_FILE), server),
        };
        recorded.map_err(unwritable)?;

        let mut opened = None;
        let mut has_error = false;
        self.await_ready(watched, self.machine.step_limit, || {
            let log = logs::recent_lines(&watched.logs).join("\n").to_lowercase();
            has_error = log.contains("[fatal]") || log.contains("[error]");
            if opened.is_none() && is_open(server.port) {
                opened = Some(Instant::now());
            }
            has_error
                || opened.is_some_and(|since| {
                    log.contains("server ready") || since.elapsed() > TIME_TO_TAKE_BASE
                })
        })?;
        if has_error {
            return Err(self.error_of(
                watched,
                Failure::new(Code::Unavailable, "reported an error"),
            ));
        }

        server.is_ready = true;
        if let Owner::Shared(folder) = owner {
            write_json(&folder.join(SERVER_FILE), server).map_err(unwritable)?;
        }
        Ok(())
    }
}

fn write_settings(order: &Order<'_>, port: u16, file: &Path) -> io::Result<()> {
    let http = match order.service {
        None => Http::Plain { base: "/" },
        Some(service) => {
            let http_services = Services {
                publish_extensions_by_default: true,
                service: [Service {
                    service,
                    publish: true,
                }],
            };
            Http::Publications([Publication {
                base: "/",
                http_services,
            }])
        }
    };
    let settings = Settings {
        server: Address {
            address: "127.0.0.1",
            port,
        },
        database: Database {
            path: display_path(order.base),
        },
        infobase: Infobase { name: BASE_NAME },
        http,
    };
    remove_folder(order.data);
    std::fs::create_dir_all(order.data)?;
    std::fs::write(
        file,
        serde_saphyr::to_string(&settings).map_err(io::Error::other)?,
    )
}

/// The file of settings that `ibsrv` reads.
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
struct Service {
    #[serde(flatten)]
    service: HttpService,
    publish: bool,
}
