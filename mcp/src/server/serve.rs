//! `serve`: starting the server, and ending it.

use std::sync::Arc;

use onecarta_query::{Code, Failure, Result};
use tokio::runtime::{Builder, Runtime};

use super::choosing::toolbox;
use super::handler::Handler;
use super::{http, stdio, upkeep};
use crate::operation::{CommandCall, Operation, Status};
use crate::state::{Client, MAX_SESSIONS, Scope, ServeOptions, State};

/// Each call that blocks takes one, and further calls wait.
const CALL_THREADS: usize = 32 + MAX_SESSIONS;

pub fn serve(
    operations: Vec<Operation>,
    options: &ServeOptions,
    call: &CommandCall,
) -> Result<Status> {
    let listening = if options.http.is_on {
        Some(http::listen(&options.http)?)
    } else {
        None
    };
    let store = call.store().clone();
    let notebook = call.notebook().clone();
    let state = Arc::new(State::new(
        store,
        notebook,
        &call.sources,
        call.snapshot.as_deref(),
        options,
    )?);
    upkeep::begin(&state);

    let account = options
        .http
        .http_account_id
        .clone()
        .unwrap_or_else(|| "default".to_owned());
    let handler = Handler::new(
        state.clone(),
        toolbox(operations),
        Client::new(account, Scope::Process),
    );
    let runtime = runtime(options.http.is_on)?;
    let served = match listening {
        Some(listening) => runtime.block_on(listening.serve(handler)),
        None => runtime.block_on(stdio::serve(handler)),
    };
    // A client that is stopped could not be asked to close.
    state.debuggers.close();
    state.sessions.close();
    // One may have been starting.
    state.debuggers.close();
    // A build that is cut short leaves the snapshot before it whole.
    runtime.shutdown_background();
    served.map(|()| Status::Done)
}

/// The runtime only moves bytes. All work is on other threads.
fn runtime(is_http: bool) -> Result<Runtime> {
    let mut builder = if is_http {
        Builder::new_multi_thread()
    } else {
        Builder::new_current_thread()
    };
    builder
        .worker_threads(2)
        .max_blocking_threads(CALL_THREADS)
        .enable_all();
    builder.build().map_err(|error| {
        Failure::new(
            Code::Internal,
            format!("cannot start the server's threads: {error}"),
        )
    })
}
