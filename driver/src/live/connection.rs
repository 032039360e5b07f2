//! Calling the extension's tools over HTTP, and saying what to fix when that fails.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use onecarta_platform::secret::Login;
use onecarta_platform::{Access, CA_FILE, Target, decode, tls};
use onecarta_query::{Code, Failure, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use url::Url;

use super::extension::ROLE;
use super::{ROOT_URL, SERVICE};

const MOST_BYTES: u64 = 8 << 20;
const MOST_REDIRECTS: usize = 3;

pub struct Connection {
    agent: ureq::Agent,
    endpoint: String,
    /// Its first login is the one in use; those that were refused are dropped.
    access: Access,
    timeout: Duration,
}

#[derive(Deserialize)]
struct Message<T> {
    result: Option<T>,
    error: Option<Remark>,
}

#[derive(Deserialize)]
struct Remark {
    #[serde(alias = "text")]
    message: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Called<T> {
    content: Vec<Remark>,
    structured_content: Option<T>,
}

/// Where a redirect may be followed with the login: on the same server, or on it over TLS.
fn redirected(from: &str, location: &str) -> Option<String> {
    let from = Url::parse(from).ok()?;
    let to = from.join(location).ok()?;
    let is_upgrade = from.scheme() == "http"
        && to.scheme() == "https"
        && to.port().is_none()
        && from.host() == to.host();
    (from.origin() == to.origin() || is_upgrade).then(|| to.into())
}

impl Connection {
    pub fn open(access: Access, timeout: Duration) -> Result<Connection> {
        let Target::Web(base) = &access.target else {
            let message = "live data needs the address of a published base, like \
                           http://host/base; `onecarta live export` tells how to publish one";
            return Err(Failure::new(Code::InvalidArgument, message));
        };
        let endpoint = Url::parse(&format!("{base}hs/{ROOT_URL}/mcp")).map_err(|error| {
            Failure::new(
                Code::InvalidArgument,
                format!("{base} is not a URL: {error}; correct it"),
            )
        })?;
        let is_local = matches!(
            endpoint.host_str(),
            Some("localhost" | "127.0.0.1" | "[::1]")
        );
        let config = ureq::Agent::config_builder()
            .timeout_global(Some(timeout))
            .tls_config(tls()?)
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(if is_local {
                None
            } else {
                ureq::Proxy::try_from_env()
            });
        Ok(Connection {
            agent: config.build().new_agent(),
            endpoint: endpoint.into(),
            access,
            timeout,
        })
    }

    pub fn address(&self) -> String {
        self.access.target.address()
    }

    pub(crate) fn call<T: DeserializeOwned>(
        &mut self,
        tool: &str,
        arguments: &impl Serialize,
    ) -> Result<T> {
        let called: Called<T> =
            self.request("tools/call", &json!({"name": tool, "arguments": arguments}))?;
        let said = called
            .content
            .into_iter()
            .next()
            .map(|remark| remark.message)
            .unwrap_or_default();
        called
            .structured_content
            .ok_or_else(|| Failure::new(Code::Client, format!("the base refused: {said}")))
    }

    /// The extension keeps no sessions, so it needs no `initialize` first.
    pub(crate) fn request<T: DeserializeOwned>(
        &mut self,
        method: &str,
        params: &impl Serialize,
    ) -> Result<T> {
        let body = self.post(
            &json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string(),
        )?;
        let outdated = "load the extension from this release's `onecarta live export`";
        match serde_json::from_str(&decode(&body)) {
            Ok(Message {
                result: Some(result),
                ..
            }) => Ok(result),
            Ok(Message {
                error: Some(error), ..
            }) => Err(self.failure(
                Code::Client,
                &format!("said \"{}\"; {outdated}", error.message),
            )),
            _ => Err(self.failure(
                Code::Client,
                &format!("did not answer as the extension does; check the address, or {outdated}"),
            )),
        }
    }

    fn failure(&self, code: Code, what: &str) -> Failure {
        Failure::new(code, format!("the base {} {what}", self.address()))
    }

    fn post(&mut self, body: &str) -> Result<Vec<u8>> {
        let mut redirects = 0;
        loop {
            let login = self
                .access
                .logins
                .first()
                .map(|(login, _)| login)
                .filter(|login| !login.user.is_empty());
            let mut request = self
                .agent
                .post(&self.endpoint)
                .content_type("application/json")
                .header("Accept", "application/json");
            if let Some(Login { user, password }) = login {
                request = request.header(
                    "Authorization",
                    format!(
                        "Basic {}",
                        BASE64_STANDARD.encode(format!("{user}:{}", password.reveal()))
                    ),
                );
            }
            let mut response = request.send(body).map_err(|error| self.unreached(error))?;
            let location = response
                .headers()
                .get("location")
                .map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned());
            match (response.status().as_u16(), location) {
                (200, _) => {
                    return response
                        .body_mut()
                        .with_config()
                        .limit(MOST_BYTES)
                        .read_to_vec()
                        .map_err(|error| self.unreached(error));
                }
                (401, _) if self.access.logins.len() > 1 => drop(self.access.logins.remove(0)),
                (300..=399, Some(location)) => {
                    redirects += 1;
                    let next = if redirects <= MOST_REDIRECTS {
                        redirected(&self.endpoint, &location)
                    } else {
                        None
                    };
                    let place: String = location
                        .chars()
                        .take_while(|letter| *letter != '?')
                        .take(200)
                        .collect();
                    let advice = "which is not followed, and gets no login; if the base is there, \
                                  use and save that address";
                    self.endpoint = next.ok_or_else(|| {
                        self.failure(Code::Refused, &format!("redirects to {place}, {advice}"))
                    })?;
                }
                (status, _) => return Err(self.refusal(status, login.is_some())),
            }
        }
    }

    /// The body is never repeated, since the platform puts module text there.
    fn refusal(&self, status: u16, has_login: bool) -> Failure {
        let save = format!(
            "have the user run `onecarta credentials add --url {}`",
            self.address()
        );
        let (code, advice) = match status {
            401 if has_login => (
                Code::Refused,
                format!(
                    "the saved login is wrong, or 1C authentication is off for that user; {save}"
                ),
            ),
            401 => (
                Code::Refused,
                format!("it needs a login, and none is saved; {save}"),
            ),
            403 => (
                Code::Refused,
                format!(
                    "the user lacks the role {ROLE}; with the Standard Subsystems Library, grant \
                     it in an access group's profile"
                ),
            ),
            404 | 405 => {
                let publish = "and publish its service as `onecarta live export` prints";
                (
                    Code::Unavailable,
                    format!(
                        "there is no service {ROOT_URL}; check the address with its letter case, \
                         load the extension, {publish}"
                    ),
                )
            }
            502 | 503 => {
                let named =
                    format!("with ibsrv, list the service {SERVICE} by name in its settings");
                (
                    Code::Unavailable,
                    format!(
                        "it could not start a session; check that the server runs and has a free \
                         licence and, {named}"
                    ),
                )
            }
            408 | 504 => (
                Code::Timeout,
                "the web server gave up waiting; narrow the query or the period, or raise that \
                 server's limit"
                    .to_owned(),
            ),
            413 => (
                Code::InvalidArgument,
                "the request is too large for the web server; shorten the query or its lists"
                    .to_owned(),
            ),
            _ => (
                Code::Client,
                "see its event log and the web server's log; no free licence and a locked base \
                 also end so"
                    .to_owned(),
            ),
        };
        self.failure(code, &format!("answered {status}: {advice}"))
    }

    fn unreached(&self, error: ureq::Error) -> Failure {
        match error {
            ureq::Error::Timeout(_) => {
                let advice = "narrow the query or the period, or raise `timeout`. It may still be \
                              running there, so do not repeat it at once";
                self.failure(
                    Code::Timeout,
                    &format!("did not answer in {} s; {advice}", self.timeout.as_secs()),
                )
            }
            ureq::Error::BodyExceedsLimit(_) => {
                let what = format!(
                    "answered with over {} MiB; lower `limit`, or select fewer and shorter columns",
                    MOST_BYTES >> 20
                );
                self.failure(Code::InvalidArgument, &what)
            }
            error if error.to_string().contains("certificate") => self.failure(
                Code::Unavailable,
                &format!("is not trusted ({error}); put its authority's PEM file in {CA_FILE}"),
            ),
            error => self.failure(
                Code::Unavailable,
                &format!(
                    "cannot be reached ({error}); check the address, and that its web server runs"
                ),
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::redirected;

    #[test]
    fn a_redirect_is_followed_only_on_the_same_server() {
        for (from, location, expected) in [
            (
                "http://a.invalid:81/x",
                "/X/y",
                Some("http://a.invalid:81/X/y"),
            ),
            (
                "http://a.invalid/x",
                "https://A.invalid/x",
                Some("https://a.invalid/x"),
            ),
            ("https://a.invalid/x", "http://a.invalid/x", None),
            ("http://a.invalid/x", "http://a.invalid:81/x", None),
            ("http://a.invalid/x", "//b.invalid/x", None),
            ("http://a.invalid/x", "http://a.invalid@b.invalid/x", None),
            ("http://a.invalid/x", "http://a.invalid.b.invalid/x", None),
        ] {
            assert_eq!(
                redirected(from, location).as_deref(),
                expected,
                "{location}"
            );
        }
    }
}
