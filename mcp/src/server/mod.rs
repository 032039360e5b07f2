//! `serve`: the MCP server. Its state is shared by all requests, since over HTTP each may have a handler of its own.

mod accounts;
mod folders;
mod groups;
mod guidance;
mod handler;
mod http;
mod json_lines;
mod library;
mod links;
mod log;
mod options;
mod resources;
mod seats;
mod sources;
mod stdio;
mod tasks;
#[cfg(test)]
mod tests;
mod tool;
mod tools;
mod ui;
mod upkeep;
mod work;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use onecarta_indexer::store::Store;
use onecarta_query::memory::{Notebook, Notes};
use onecarta_query::{Code, Failure, Result};
use tokio::sync::broadcast;

pub use self::accounts::account_of;
use self::folders::Folders;
use self::groups::{Client, Offer};
use self::handler::Handler;
use self::library::Library;
use self::log::Log;
pub use self::options::Serve;
use self::seats::Seats;
use self::sources::Source;
use self::tasks::Tasks;
use self::tool::{Object, Tool};
use self::tools::{COMPACT_GROUP, MEMORY_GROUP, Rag};
use crate::output::Status;

/// Each call that blocks takes one; further calls wait for it.
const CALL_THREADS: usize = 32 + ui::MAX_SESSIONS;

struct Server {
    tools: Vec<Tool>,
    offer: Offer,
    library: Library,
    notebook: Notebook,
    tasks: Tasks,
    rag: Rag,
    ui: ui::Sessions,
    links: links::Links,
    log: Arc<Log>,
    /// The one client of stdio.
    local_client: Client,
    /// The account and the key of each client whose tools have changed.
    tool_changes: broadcast::Sender<(String, String)>,
}

/// A panic in one request must not lock the others out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn crashed() -> Failure {
    Failure::new(
        Code::Internal,
        "onecarta failed on this request, which is a bug; the server goes on, and its stderr has the details to report",
    )
}

pub fn check_source_flags(sources: &[PathBuf], extensions: &[PathBuf], code: bool) -> Result<()> {
    if sources.len() != 1 && !extensions.is_empty() || sources.is_empty() && code {
        return Err(Failure::new(Code::InvalidArgument, "--code goes with --source, and --extension with exactly one"));
    }
    Ok(())
}

pub fn serve(store: Store, notebook: Notebook, sources: &[PathBuf], snapshot: Option<&str>, options: &Serve) -> Result<Status> {
    let listening = options.http.is_on.then(|| http::listen(&options.http)).transpose()?;
    let server = Arc::new(Server::new(store, notebook, sources, snapshot, options)?);
    upkeep::begin(&server);
    let handler = Handler(server.clone());
    // The runtime only moves bytes; all work is on other threads.
    let mut builder = if listening.is_some() {
        tokio::runtime::Builder::new_multi_thread()
    } else {
        tokio::runtime::Builder::new_current_thread()
    };
    let runtime = builder.worker_threads(2).max_blocking_threads(CALL_THREADS).enable_all().build();
    let runtime = runtime.map_err(|error| Failure::new(Code::Internal, format!("cannot start the server's threads: {error}")))?;
    let served = match listening {
        Some(listening) => runtime.block_on(listening.serve(handler, options.http.discovery_file.as_deref())),
        None => runtime.block_on(stdio::serve(handler)),
    };
    server.ui.close();
    // A build that is cut short leaves the snapshot before it whole.
    runtime.shutdown_background();
    served.map(|()| Status::Done)
}

impl Server {
    fn new(store: Store, notebook: Notebook, sources: &[PathBuf], snapshot: Option<&str>, options: &Serve) -> Result<Server> {
        check_source_flags(sources, &options.extensions, options.code)?;
        let (offer, rag) = (Offer::new(options)?, Rag::new(options));
        let named =
            sources.iter().chain(&options.extensions).cloned().chain(rag.roots.iter().map(|root| PathBuf::from(&root.path)));
        let folders =
            if options.http.is_on { Folders::only(&named.collect::<Vec<_>>(), &options.http.allow_dir)? } else { Folders::Any };
        folders.confine_builds();
        let log = Arc::new(Log { level: options.log_level, calls: options.tool_log.clone().map(Mutex::new) });
        // With one source, --snapshot names its snapshot, as it does for the other commands.
        let (own_name, default) = if sources.len() == 1 { (snapshot, None) } else { (None, snapshot) };
        let paths = sources.iter().map(|source| {
            let mut paths = store.paths_of(source, own_name)?;
            paths.code |= options.code;
            if !options.extensions.is_empty() {
                paths.extensions.clone_from(&options.extensions);
            }
            Ok(paths.canonical()?)
        });
        let paths = paths.collect::<Result<Vec<_>>>()?;
        let sources = paths
            .into_iter()
            .map(|paths| Source::watch(paths, own_name.map(str::to_owned), store.clone(), log.clone()))
            .collect();
        let account = options.http.http_account_id.clone().unwrap_or_else(|| "default".to_owned());
        Ok(Server {
            tools: tools::all(),
            ui: ui::Sessions::new(options, (!offer.is_disabled(MEMORY_GROUP)).then(|| notebook.clone()))?,
            offer,
            notebook,
            library: Library {
                store,
                folders,
                default: default.map(str::to_owned),
                sources,
                idle: Mutex::default(),
                seats: Seats::new(library::READERS),
            },
            tasks: Tasks::default(),
            rag,
            links: links::Links::new()?,
            log,
            local_client: Client { account, scope: "process", ..Client::default() },
            tool_changes: broadcast::channel(64).0,
        })
    }

    /// With their group disabled, no answer carries them.
    fn notes(&self) -> Notes {
        if self.offer.is_disabled(MEMORY_GROUP) { Notes::default() } else { self.notebook.read() }
    }

    /// What `tools/list` gives this client.
    fn shown(&self, client: &Client) -> impl Iterator<Item = &Tool> + use<'_> {
        let view = self.offer.view(client);
        self.tools.iter().filter(move |tool| match tool.group {
            COMPACT_GROUP => view.is_compact,
            _ if view.is_compact || tool.name == "tool_groups" && !self.offer.is_adjustable => false,
            group => view.shown.contains(group),
        })
    }

    /// What the `compact` profile's dispatchers can run for this client.
    fn operations(&self, client: &Client) -> impl Iterator<Item = &Tool> + use<'_> {
        let shown = self.offer.view(client).shown;
        self.tools
            .iter()
            .filter(move |tool| shown.contains(tool.group) && tool.group != COMPACT_GROUP && tool.name != "tool_groups")
    }

    /// The queue of the UI session that a call is for, if it is to wait its turn there.
    fn queue_of(&self, tool: &Tool, arguments: Option<&Object>, client: &Client) -> Option<Arc<tokio::sync::Mutex<()>>> {
        let argument = |name: &str| arguments?.get(name);
        if tool.group == COMPACT_GROUP {
            let operation = self
                .tools
                .iter()
                .find(|known| known.group != COMPACT_GROUP && argument("operation").is_some_and(|name| *name == known.name))?;
            return self.queue_of(operation, argument("arguments").and_then(|inner| inner.as_object()), client);
        }
        let id = self
            .ui
            .id(argument("session_id").and_then(|id| id.as_str()), client)
            .ok()
            .filter(|_| tool.group != tools::LIVE_GROUP);
        Some(self.ui.queue(&client.account, &id.filter(|_| tool.risk.is_live() && !tools::OUT_OF_TURN.contains(&&*tool.name))?))
    }

    fn check_callable(&self, tool: &Tool, client: &Client) -> Result<()> {
        let (view, Tool { name, group, .. }) = (self.offer.view(client), tool);
        let is_hidden_only = !view.is_compact && *group != "core" && view.callable.contains(group);
        let message = match *group {
            _ if is_hidden_only || self.shown(client).any(|shown| shown.name == *name) => return Ok(()),
            COMPACT_GROUP => format!("{name} belongs to the compact profile, which is not in use"),
            _ if self.operations(client).any(|operation| operation.name == *name) => {
                format!("{name} is an operation of {}", tools::dispatcher(tool.risk))
            }
            _ if self.offer.is_adjustable && !view.is_compact && !self.offer.is_disabled(group) => {
                format!("{name} is in the group {group}, which is off; tool_groups can enable it")
            }
            _ => format!("the server's operator has turned {name} off"),
        };
        Err(Failure::new(Code::Refused, message))
    }
}
