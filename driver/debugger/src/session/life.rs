//! A debugger's start and its end. It leaves no client stopped, and no program of its own running.

use std::fs::File;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;

use onecarta_platform::secret::Secret;
use onecarta_platform::{Access, Machine, Observer, Target, digest, unwritable};
use onecarta_query::{Code, Failure, Result};
use uuid::Uuid;

use super::state::{Notice, Shared, lock};
use crate::programs::Program;
use crate::sources::Sources;
use crate::wire::{Identity, Link};

/// What a file base is called on a debug server.
const ALIAS_OF_FILE_BASE: &str = "DefAlias";
const PORT_OF_CLUSTER: u16 = 1550;

#[derive(Clone, Debug, PartialEq)]
pub enum Server {
    /// A `dbgs` that the debugger starts.
    Own,
    At(String),
}

pub struct Order {
    pub server: Server,
    /// What the debug server calls the base.
    pub alias: String,
    /// The debug server's.
    pub password: Secret,
    pub sources: Sources,
}

impl Order {
    /// A server base's code runs in its cluster, which has a debug server of its own. `url` and
    /// `alias` replace what the base implies.
    pub fn for_base(
        target: Option<&Target>,
        url: Option<&str>,
        alias: Option<&str>,
        sources: Sources,
    ) -> Result<Order> {
        let wrong = |message: &str| Err(Failure::new(Code::InvalidArgument, message));
        let (server, usual_alias) = match target {
            Some(Target::Server(address)) => {
                let (hosts, name) = address.split_once(['/', '\\']).unwrap_or_default();
                let host = hosts.split([':', ',']).next().unwrap_or_default();
                (Server::At(format!("http://{host}:{PORT_OF_CLUSTER}")), name)
            }
            Some(Target::Web(_)) if url.is_none() || alias.is_none() => {
                return wrong(
                    "a web address does not tell where its base is debugged; start the debugger with `url` and `alias`",
                );
            }
            _ => (Server::Own, ALIAS_OF_FILE_BASE),
        };
        if url.is_some_and(|url| !url.starts_with("http://") || url.contains(['@', '?', '"', ' ']))
        {
            return wrong("a debug server's address is written as http://host:1550");
        }
        Ok(Order {
            server: url.map_or(server, |url| {
                Server::At(url.trim_end_matches('/').to_owned())
            }),
            alias: alias.unwrap_or(usual_alias).to_owned(),
            password: Secret::default(),
            sources,
        })
    }
}

/// What goes when the debugger ends.
#[derive(Default)]
struct Held {
    client: Option<Program>,
    server: Option<Program>,
    _place: Option<File>,
}

pub struct Debugger {
    pub(super) shared: Arc<Shared>,
    held: Arc<Mutex<Held>>,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

/// A dead debugger keeps its place on a server, and only its own id takes that over. So the id is
/// kept in a file, which a living debugger holds locked.
fn claim_place(url: &str, alias: &str) -> Result<(Uuid, File)> {
    let folder = Machine::from_environment(None)?
        .folder("debuggers")
        .map_err(unwritable)?;
    let path = folder.join(digest(&format!("{url} {alias}")));
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)
        .map_err(unwritable)?;
    if file.try_lock().is_err() {
        return Err(Failure::new(
            Code::Refused,
            format!(
                "another onecarta on this machine is debugging {alias}; stop that debugger first"
            ),
        ));
    }
    let mut text = String::new();
    file.read_to_string(&mut text).map_err(unwritable)?;
    let id = text
        .lines()
        .rev()
        .find_map(|line| line.parse().ok())
        .unwrap_or_else(Uuid::new_v4);
    if !text.contains(&id.to_string()) {
        write!(file, "\n{id}").map_err(unwritable)?;
    }
    Ok((id, file))
}

impl Debugger {
    pub fn start(order: Order, observer: &dyn Observer) -> Result<Debugger> {
        order.sources.open()?;
        let mut held = Held::default();
        let (url, id) = match order.server {
            Server::Own => {
                let (program, url) = Program::debug_server(observer)?;
                held.server = Some(program);
                (url, Uuid::new_v4())
            }
            Server::At(url) => {
                let (id, place) = claim_place(&url, &order.alias)?;
                held._place = Some(place);
                (url, id)
            }
        };
        let link = Link::new(
            &url,
            Identity {
                alias: order.alias,
                debugger: id,
            },
        );
        let shared = Arc::new(Shared::new(link, order.password, order.sources));
        shared.attach()?;

        let held = Arc::new(Mutex::new(held));
        let (jobs, queue) = mpsc::channel();
        let (polled, judged, released) = (shared.clone(), shared.clone(), held.clone());
        let poller = std::thread::spawn(move || {
            if let Err(failure) = polled.poll_until_the_end(&jobs) {
                polled.leave(&failure.message);
                // The client is the user's to save their work in, so it stays until the debugger is closed.
                let mut held = lock(&released);
                (held.server, held._place) = (None, None);
            }
        });
        let judge = std::thread::spawn(move || queue.into_iter().for_each(|job| judged.work(job)));
        Ok(Debugger {
            shared,
            held,
            threads: Mutex::new(vec![poller, judge]),
        })
    }

    pub fn url(&self) -> &str {
        &self.shared.link.url
    }

    pub fn alias(&self) -> &str {
        &self.shared.link.identity.alias
    }

    /// What a client is started with to be debugged here.
    pub fn client_switches(&self) -> Vec<String> {
        ["/Debug", "-http", "-attach", "/DebuggerURL", self.url()]
            .map(str::to_owned)
            .to_vec()
    }

    /// Starts a thin client, which ends with the debugger.
    pub fn start_client(
        &self,
        access: &Access,
        is_hidden: bool,
        observer: &dyn Observer,
    ) -> Result<()> {
        self.shared.state().ensure_alive()?;
        let client = Program::client(access, self.client_switches(), is_hidden, observer)?;
        lock(&self.held).client = Some(client);
        Ok(())
    }

    /// Whether the client that it has started is gone.
    pub fn has_client_ended(&self) -> bool {
        lock(&self.held)
            .client
            .as_ref()
            .is_some_and(|client| client.watched.has_ended())
    }

    pub fn listen(&self) -> mpsc::Receiver<Notice> {
        let (sender, receiver) = mpsc::channel();
        self.shared.state().listeners.push(sender);
        receiver
    }

    /// Why it has ended, if it has.
    pub fn end(&self) -> Option<String> {
        self.shared.state().end.clone()
    }

    /// Clears the breakpoints, lets every target run, detaches, and stops its own programs.
    pub fn close(&self) {
        let mut threads = lock(&self.threads);
        self.shared.leave("it was stopped");
        *lock(&self.held) = Held::default();
        // The open poll is waited for, since one that is abandoned upsets the server.
        for thread in threads.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        self.close();
    }
}
