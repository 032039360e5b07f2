//! The Streamable HTTP transport: `/mcp` behind a token, `/health`, and the links to screenshots.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::{self, Request};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use onecarta_indexer::disk::Replacement;
use onecarta_query::{Code, Failure, Result};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde_json::json;
use url::{Url, form_urlencoded};

use super::handler::Handler;
use crate::console::{Failed, stop_signal};
use crate::state::{
    Accounts, Client, Group, HttpOptions, LogLevel, SCREENSHOT_ROUTE, Scope, State, is_variable_off,
};

const MAX_BODY_BYTES: usize = 4 << 20;
const MAX_CLIENT_KEY_BYTES: usize = 200;
const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// A port that is held, so that a wrong one is found out before anything is built.
pub struct Listening {
    listener: TcpListener,
    accounts: Accounts,
    public_url: Option<String>,
    discovery_file: Option<PathBuf>,
    config: StreamableHttpServerConfig,
}

fn wrong(message: String) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

pub fn listen(options: &HttpOptions) -> Result<Listening> {
    let accounts = Accounts::new(options)?;
    let public_url = options
        .http_public_base_url
        .as_deref()
        .filter(|url| !url.is_empty());
    let mut origins = LOOPBACK.map(|host| format!("http://{host}:*")).to_vec();
    origins.extend(options.http_allowed_origin.iter().cloned());
    let is_stateful = options.http_stateful
        || (!options.http_stateless && is_variable_off("ONEC_MCP_HTTP_STATELESS"));
    let config = StreamableHttpServerConfig::default()
        .with_allowed_hosts(allowed_hosts(options, public_url)?)
        .with_allowed_origins(origins)
        .enforce_origin_validation()
        .with_legacy_session_mode(is_stateful)
        .with_json_response(true)
        .with_max_request_body_bytes(MAX_BODY_BYTES);

    let host = options.http_host.trim_matches(['[', ']']);
    let port = options.http_port;
    let cannot_listen = |error| {
        wrong(format!(
            "cannot listen on {host}:{port}: {error}; choose another --http-port, or 0 for a free \
             one"
        ))
    };
    let listener = TcpListener::bind((host, port)).map_err(cannot_listen)?;
    listener.set_nonblocking(true).map_err(cannot_listen)?;
    Ok(Listening {
        listener,
        accounts,
        public_url: public_url.map(|url| url.trim_end_matches('/').to_owned()),
        discovery_file: options.discovery_file.clone(),
        config,
    })
}

fn allowed_hosts(options: &HttpOptions, public_url: Option<&str>) -> Result<Vec<String>> {
    let mut hosts = LOOPBACK.map(str::to_owned).to_vec();
    let listens_everywhere = options
        .http_host
        .parse::<IpAddr>()
        .is_ok_and(|address| address.is_unspecified());
    if !listens_everywhere {
        hosts.push(options.http_host.clone());
    }
    if let Some(url) = public_url {
        let parsed = Url::parse(url).ok();
        let Some(host) = parsed.as_ref().and_then(Url::host_str) else {
            return Err(wrong(format!(
                "{url} is not a URL; give --http-public-base-url one like https://example.com"
            )));
        };
        hosts.push(host.to_owned());
    }
    hosts.extend(options.http_allowed_host.iter().cloned());
    Ok(hosts)
}

impl Listening {
    pub async fn serve(self, handler: Handler) -> Result<()> {
        let failed = |error: std::io::Error| wrong(format!("the HTTP server failed: {error}"));
        let state = handler.state.clone();
        let listener = tokio::net::TcpListener::from_std(self.listener).map_err(failed)?;
        let bound = listener.local_addr().map_err(failed)?;
        let reachable = if bound.ip().is_unspecified() {
            SocketAddr::new(Ipv4Addr::LOCALHOST.into(), bound.port())
        } else {
            bound
        };
        let url = format!("http://{reachable}/mcp");
        state.links.base.get_or_init(|| {
            self.public_url
                .unwrap_or_else(|| format!("http://{reachable}"))
        });

        let stopped = stop_signal()?;
        let discovery =
            json!({"url": url, "token": self.accounts.main_token, "pid": std::process::id()})
                .to_string();
        if let Some(file) = &self.discovery_file {
            write_discovery(file, &discovery)?;
        }
        state
            .log
            .say(LogLevel::Info, &format!("Serving MCP at {url}"));
        if !bound.ip().is_loopback() {
            let warning =
                "There is no TLS, so tokens cross the network in clear; put a TLS proxy in front.";
            state.log.say(LogLevel::Warning, warning);
        }

        let router = router(handler, self.accounts, self.config);
        let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
        let served = tokio::select! {
            served = axum::serve(listener, router).into_future() => served.map_err(failed),
            () = stopped => Ok(()),
        };
        // Another server may have taken the file over.
        if let Some(file) = &self.discovery_file
            && std::fs::read_to_string(file).is_ok_and(|text| text == discovery)
        {
            let _ = std::fs::remove_file(file);
        }
        served
    }
}

fn write_discovery(file: &Path, text: &str) -> Result<()> {
    // It is disposable, since two servers may write it at once and it is of no use after a crash.
    Replacement::of(file)
        .private()
        .disposable()
        .write(text.as_bytes())
        .map_err(|error| {
            Failure::of_file(
                &error,
                format!(
                    "cannot write {}: {error}; give another --discovery-file",
                    file.display()
                ),
            )
        })
}

fn router(handler: Handler, accounts: Accounts, config: StreamableHttpServerConfig) -> Router {
    let screenshots = get(screenshot).with_state(handler.state.clone());
    let sessions = Arc::new(LocalSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(handler.clone()), sessions, config);
    Router::new()
        .route_service("/mcp", service)
        .route_layer(middleware::from_fn_with_state(Arc::new(accounts), admit))
        .route("/health", get(health))
        .route(&format!("{SCREENSHOT_ROUTE}/{{token}}"), screenshots)
}

async fn health() -> Response {
    json_response(
        StatusCode::OK,
        &json!({"status": "ok", "version": env!("CARGO_PKG_VERSION")}),
    )
}

/// Only GET spends a link, since a chat's preview may ask for its HEAD.
async fn screenshot(
    extract::State(state): extract::State<Arc<State>>,
    method: Method,
    extract::Path(token): extract::Path<String>,
) -> Response {
    if method != Method::GET {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    let Some(content) = state.links.take(&token) else {
        let error = &Failure::new(
            Code::NotFound,
            "this link has been used or has expired; take another screenshot",
        );
        return json_response(StatusCode::NOT_FOUND, &Failed { error });
    };
    let kind = if content.starts_with(b"\x89PNG") {
        "image/png"
    } else {
        "image/svg+xml"
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, "sandbox"),
    ];
    (headers, content).into_response()
}

fn json_response(status: StatusCode, body: &impl serde::Serialize) -> Response {
    (
        status,
        [(header::CONTENT_TYPE, "application/json")],
        json!(body).to_string(),
    )
        .into_response()
}

/// Lets in a request that has a known token, and notes on it who its client is.
async fn admit(
    extract::State(accounts): extract::State<Arc<Accounts>>,
    mut request: Request,
    next: Next,
) -> Response {
    let Some(account) =
        header_value(&request, "authorization").and_then(|value| accounts.of(&value))
    else {
        let error = &Failure::new(
            Code::Refused,
            "the token is missing or wrong; send it as `Authorization: Bearer TOKEN`",
        );
        let refusal = json_response(StatusCode::UNAUTHORIZED, &Failed { error });
        return ([(header::WWW_AUTHENTICATE, "Bearer")], refusal).into_response();
    };
    let client = match client_of(&request, account) {
        Ok(client) => client,
        Err(failure) => return json_response(StatusCode::BAD_REQUEST, &Failed { error: &failure }),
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

fn client_of(request: &Request, account: &str) -> Result<Client> {
    let mut client = Client::new(account.to_owned(), Scope::Account);
    if let Some(list) = parameter(request, "tools").or(header_value(request, "x-answer42-tools")) {
        let groups = Group::parse_list(&list)?;
        if !groups.is_empty() {
            client.profile = Some(groups);
        }
    }
    if let Some(session) = header_value(request, "mcp-session-id") {
        client.scope = Scope::Session;
        client.key = session;
    } else if let Some(name) =
        parameter(request, "client").or(header_value(request, "x-answer42-client"))
    {
        client.scope = Scope::Client;
        client.key = name;
    }
    client
        .key
        .truncate(client.key.floor_char_boundary(MAX_CLIENT_KEY_BYTES));
    Ok(client)
}

fn header_value(request: &Request, name: &str) -> Option<String> {
    Some(request.headers().get(name)?.to_str().ok()?.to_owned())
}

fn parameter(request: &Request, name: &str) -> Option<String> {
    let mut pairs = form_urlencoded::parse(request.uri().query()?.as_bytes());
    pairs
        .find(|(key, _)| key == name)
        .map(|(_, value)| value.into_owned())
}
