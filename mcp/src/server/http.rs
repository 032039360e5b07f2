//! The Streamable HTTP transport: `/mcp` behind a token, `/health`, and the links to screenshots.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path as Segment, Request, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use onecarta_query::{Code, Failure, Result};
use percent_encoding::percent_decode_str;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;

use super::accounts::Accounts;
use super::groups::{self, Client};
use super::handler::Handler;
use super::options::{Http, LogLevel, is_variable_off};
use crate::interrupt::stop_signal;
use crate::output::Failed;

const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_CLIENT_KEY_BYTES: usize = 200;
const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// A port that is held, before anything is built.
pub struct Listening {
    listener: std::net::TcpListener,
    accounts: Accounts,
    token: Option<String>,
    public_url: Option<String>,
    config: StreamableHttpServerConfig,
}

fn wrong(message: String) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

pub fn listen(options: &Http) -> Result<Listening> {
    let (accounts, token) = Accounts::new(options)?;
    let public = options.http_public_base_url.as_deref().filter(|url| !url.is_empty()).map(|url| {
        let host = url.parse::<Uri>().ok().filter(|uri| uri.scheme().is_some()).and_then(|uri| uri.host().map(str::to_owned));
        host.ok_or_else(|| wrong(format!("{url} is not a URL; give --http-public-base-url one like https://example.com")))
    });
    let bound =
        Some(options.http_host.clone()).filter(|host| !host.parse::<IpAddr>().is_ok_and(|address| address.is_unspecified()));
    let hosts = LOOPBACK
        .map(str::to_owned)
        .into_iter()
        .chain(bound)
        .chain(public.transpose()?)
        .chain(options.http_allowed_host.iter().cloned());
    let origins = LOOPBACK.map(|host| format!("http://{host}:*")).into_iter().chain(options.http_allowed_origin.iter().cloned());
    let is_stateful = options.http_stateful || !options.http_stateless && is_variable_off("ONEC_MCP_HTTP_STATELESS");
    let config = StreamableHttpServerConfig::default()
        .with_allowed_hosts(hosts)
        .with_allowed_origins(origins)
        .enforce_origin_validation()
        .with_legacy_session_mode(is_stateful)
        .with_json_response(true)
        .with_max_request_body_bytes(MAX_BODY_BYTES);
    let (host, port) = (options.http_host.trim_matches(['[', ']']), options.http_port);
    let listener =
        std::net::TcpListener::bind((host, port)).and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
    let listener = listener.map_err(|error| {
        wrong(format!("cannot listen on {host}:{port}: {error}; choose another --http-port, or 0 for a free one"))
    })?;
    let public_url =
        options.http_public_base_url.as_deref().filter(|url| !url.is_empty()).map(|url| url.trim_end_matches('/').to_owned());
    Ok(Listening { listener, accounts, token, public_url, config })
}

impl Listening {
    pub async fn serve(self, handler: Handler, discovery_file: Option<&Path>) -> Result<()> {
        let failed = |error: std::io::Error| wrong(format!("the HTTP server failed: {error}"));
        let listener = tokio::net::TcpListener::from_std(self.listener).map_err(failed)?;
        let (log, bound) = (handler.0.log.clone(), listener.local_addr().map_err(failed)?);
        let reachable =
            if bound.ip().is_unspecified() { SocketAddr::new(Ipv4Addr::LOCALHOST.into(), bound.port()) } else { bound };
        let url = format!("http://{reachable}/mcp");
        handler.0.links.base.get_or_init(|| self.public_url.unwrap_or_else(|| format!("http://{reachable}")));
        let pictures = axum::routing::get(picture).with_state(handler.clone());
        let service =
            StreamableHttpService::new(move || Ok(handler.clone()), Arc::new(LocalSessionManager::default()), self.config);
        let health = || async { json_response(StatusCode::OK, &json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")})) };
        let router = Router::new()
            .route_service("/mcp", service)
            .route_layer(axum::middleware::from_fn_with_state(Arc::new(self.accounts), admit))
            .route("/health", axum::routing::get(health))
            .route(&format!("{}/{{token}}", super::links::ROUTE), pictures);

        let stopped = stop_signal().map_err(failed)?;
        let discovery = json!({"url": url, "token": self.token, "pid": std::process::id()}).to_string();
        discovery_file.map(|file| write_private(file, &discovery)).transpose()?;
        log.say(LogLevel::Info, &format!("Serving MCP at {url}"));
        if !bound.ip().is_loopback() {
            log.say(LogLevel::Warning, "There is no TLS, so tokens cross the network in clear; put a TLS proxy in front.");
        }
        let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
        let served = tokio::select! {
            served = axum::serve(listener, router).into_future() => served.map_err(failed),
            () = stopped => Ok(()),
        };
        // Another server may have taken the file over.
        discovery_file.filter(|file| std::fs::read_to_string(file).is_ok_and(|text| text == discovery)).map(std::fs::remove_file);
        served
    }
}

/// Only GET spends a link, since a chat's preview may ask for its HEAD.
async fn picture(State(handler): State<Handler>, method: Method, Segment(token): Segment<String>) -> Response {
    if method != Method::GET {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    let Some(content) = handler.0.links.take(&token) else {
        let error = &Failure::new(Code::NotFound, "this link has been used or has expired; take another screenshot");
        return json_response(StatusCode::NOT_FOUND, &Failed { error });
    };
    let kind = if content.starts_with(b"\x89PNG") { "image/png" } else { "image/svg+xml" };
    ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-store"), (header::CONTENT_SECURITY_POLICY, "sandbox")], content)
        .into_response()
}

/// A temporary file has mode 0600 from the start, and takes the name in one step.
fn write_private(file: &Path, text: &str) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(Path::new("")))?;
        draft.write_all(text.as_bytes())?;
        Ok(draft.persist(file).map(drop)?)
    };
    write().map_err(|error| wrong(format!("cannot write {}: {error}; give another --discovery-file", file.display())))
}

fn json_response(status: StatusCode, body: &impl serde::Serialize) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], json!(body).to_string()).into_response()
}

async fn admit(State(accounts): State<Arc<Accounts>>, mut request: Request, next: Next) -> Response {
    let client = {
        let header = |name: &str| request.headers().get(name).and_then(|value| value.to_str().ok()).map(str::to_owned);
        let Some(account) = header("authorization").and_then(|value| accounts.of(&value)) else {
            let error = &Failure::new(Code::Refused, "the token is missing or wrong; send it as `Authorization: Bearer TOKEN`");
            return ([(header::WWW_AUTHENTICATE, "Bearer")], json_response(StatusCode::UNAUTHORIZED, &Failed { error }))
                .into_response();
        };
        let parameter = |name: &str| {
            let value = request.uri().query()?.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
            Some(percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned())
        };
        let profile =
            match parameter("tools").or_else(|| header("x-answer42-tools")).map(|names| groups::parse(&names)).transpose() {
                Ok(profile) => profile.filter(|profile| !profile.is_empty()),
                Err(failure) => return json_response(StatusCode::BAD_REQUEST, &Failed { error: &failure }),
            };
        let named = || parameter("client").or_else(|| header("x-answer42-client")).map(|key| ("client", key));
        let (scope, mut key) =
            header("mcp-session-id").map(|key| ("session", key)).or_else(named).unwrap_or(("account", String::new()));
        key.truncate(key.floor_char_boundary(MAX_CLIENT_KEY_BYTES));
        Client { account: account.to_owned(), key, scope, profile }
    };
    request.extensions_mut().insert(client);
    let ends_session = request.method() == Method::DELETE;
    let mut response = next.run(request).await;
    // The Python SDK takes rmcp's 202 for a failure.
    if ends_session && response.status() == StatusCode::ACCEPTED {
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    response
}
