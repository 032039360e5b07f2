//! From what a user calls a base to its address.

use std::path::{Path, PathBuf};
use std::time::Duration;

use onecarta_indexer::display_path;
use onecarta_indexer::model::name::{nearest, same, strip_prefix};
use onecarta_query::{Code, Failure, Result};
use percent_encoding::percent_decode_str;

use crate::base_list::listed_bases;
use crate::install::Version;
use crate::secret::{Login, Secret};
use crate::tls::tls;

const PROBE_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// With one slash at its end.
    Web(String),
    /// `server/base`.
    Server(String),
    File(PathBuf),
    Demo,
}

/// The text itself is never repeated, since a password may be in it.
fn wrong<T>(why: &str) -> Result<T> {
    Err(Failure::new(
        Code::InvalidArgument,
        format!("the base's address {why}"),
    ))
}

/// The host and the path keep their spelling, which a URL parser would change: saved logins and
/// bases are found by it.
fn web(url: &str) -> Result<(Target, Option<Login>)> {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let without_query = rest.split(['?', '#']).next().unwrap_or_default();
    let (authority, path) = without_query.split_once('/').unwrap_or((without_query, ""));
    let (login, host) = match authority.rsplit_once('@') {
        Some((login, host)) => (Some(login_in_url(login)), host),
        None => (None, authority),
    };
    let has_odd_letter = |part: &str| part.contains(['*', '\\', '"', ' ']);
    if host.is_empty() || has_odd_letter(host) || has_odd_letter(path) || authority.contains('\\') {
        return wrong(
            "has no host, or has a wildcard, a backslash, a quote or a space; give one base's URL",
        );
    }

    // A browser shows the address with the web client's locale at its end.
    let mut segments: Vec<&str> = path
        .split('/')
        .filter(|segment| !segment.is_empty())
        .collect();
    let is_locale = |segment: &str| {
        matches!(
            segment.as_bytes(),
            [b'a'..=b'z', b'a'..=b'z', b'_', b'A'..=b'Z', b'A'..=b'Z']
        )
    };
    let has_base = segments.len() > 1;
    segments.pop_if(|last| is_locale(last) || has_base && ["ru", "en"].contains(last));

    let mut url = format!("{}://{}/", scheme.to_lowercase(), host.to_lowercase());
    for segment in segments {
        url += segment;
        url.push('/');
    }
    Ok((Target::Web(url), login))
}

fn login_in_url(written: &str) -> Login {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let (user, password) = written.split_once(':').unwrap_or((written, ""));
    Login {
        user: decoded(user),
        password: Secret::new(decoded(password)),
    }
}

/// `Key="value";`, where a quote is doubled. `None` if it is something else.
fn pairs(mut text: &str) -> Option<Vec<(String, String)>> {
    let mut pairs = Vec::new();
    while !text.trim().is_empty() {
        let (key, rest) = text.split_once('=').filter(|(key, _)| {
            key.trim()
                .bytes()
                .all(|letter| letter.is_ascii_alphabetic())
        })?;
        let mut value = String::new();
        let mut is_quoted = false;
        let mut letters = rest.char_indices().peekable();
        text = "";
        while let Some((at, letter)) = letters.next() {
            match letter {
                '"' if is_quoted && letters.next_if(|(_, next)| *next == '"').is_some() => {
                    value.push('"')
                }
                '"' => is_quoted = !is_quoted,
                ';' if !is_quoted => {
                    text = &rest[at + 1..];
                    break;
                }
                _ => value.push(letter),
            }
        }
        pairs.push((key.trim().to_lowercase(), value));
    }
    Some(pairs)
}

fn file(path: &Path) -> Result<Target> {
    let is_database = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("1Cv8.1CD"))
    };
    let folder = if is_database(path) {
        path.parent().unwrap_or(path)
    } else {
        path
    };
    if let Ok(folder) = folder.canonicalize()
        && let Ok(entries) = folder.read_dir()
        && entries.flatten().any(|entry| is_database(&entry.path()))
    {
        return Ok(Target::File(folder));
    }
    wrong("is a path with no 1Cv8.1CD in it; give a file base's folder")
}

fn value_of<'p>(pairs: &'p [(String, String)], key: &str) -> Option<&'p str> {
    let (_, value) = pairs.iter().find(|(known, _)| known == key)?;
    Some(value)
}

fn login_of(pairs: &[(String, String)]) -> Option<Login> {
    Some(Login {
        user: value_of(pairs, "usr")?.to_owned(),
        password: Secret::new(value_of(pairs, "pwd").unwrap_or_default()),
    })
}

fn connection_string(
    pairs: &[(String, String)],
    may_touch: &dyn Fn(&Path) -> Result<()>,
) -> Result<(Target, Option<Login>)> {
    let value = |key| value_of(pairs, key);
    let login = login_of(pairs);
    if let Some(path) = value("file").map(Path::new) {
        may_touch(path)?;
        return Ok((file(path)?, login));
    }
    if let Some(url) = value("ws") {
        let (target, login_of_url) = web(url)?;
        return Ok((target, login.or(login_of_url)));
    }
    if let (Some(host), Some(base)) = (value("srvr"), value("ref"))
        && let Some(target) = server(&format!("{host}/{base}"))
    {
        return Ok((target, login));
    }
    wrong("is a connection string without File, ws, or Srvr and Ref")
}

fn server(text: &str) -> Option<Target> {
    // TCP is the only protocol, and each server of a list may name it.
    let text = text
        .split(',')
        .map(|part| strip_prefix(part, "tcp://").unwrap_or(part))
        .collect::<Vec<_>>()
        .join(",");
    let (host, base) = text.split_once(['/', '\\'])?;
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part.starts_with(['-', '.'])
            && !part.contains(['/', '\\', '"', '*', ';', '='])
    };
    (is_plain(host) && is_plain(base)).then(|| Target::Server(text.clone()))
}

impl Target {
    /// With the login that the text holds, if any. `may_touch` is asked before a path is looked at.
    pub fn parse(
        text: &str,
        may_touch: &dyn Fn(&Path) -> Result<()>,
    ) -> Result<(Target, Option<Login>)> {
        let text = text.trim();
        if text.is_empty() {
            return Ok((Target::Demo, None));
        }
        if text
            .split_once("://")
            .is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_lowercase()))
        {
            return web(text);
        }
        if let Some(pairs) = pairs(text) {
            return connection_string(&pairs, may_touch);
        }
        let path = Path::new(text);
        if path.is_absolute() {
            may_touch(path)?;
            return Ok((file(path)?, None));
        }
        let bases = listed_bases();
        if let Some((_, listed)) = bases
            .iter()
            .find(|(name, listed)| same(name, text) && pairs(listed).is_some())
        {
            return Target::parse(listed, may_touch);
        }
        if may_touch(path).is_ok()
            && let Ok(target) = file(path)
        {
            return Ok((target, None));
        }
        if let Some(target) = server(text) {
            return Ok((target, None));
        }
        let near = nearest(text, bases.iter().map(|(name, _)| (name, name.clone())));
        wrong(
            "is no URL, folder, server/base, connection string, saved title or name in the \
             launcher's list",
        )
        .map_err(|failure| failure.suggesting(near))
    }

    /// Like `parse`, but a file base need not be there. A relative path starts at `folder`.
    pub fn unopened(text: &str, folder: &Path) -> Result<(Target, Option<Login>)> {
        let text = text.trim();
        let at = |path: &str| {
            let path = folder.join(path);
            let path = path
                .canonicalize()
                .or_else(|_| std::path::absolute(&path))
                .unwrap_or(path);
            file(&path).unwrap_or(Target::File(path))
        };
        if let Some(pairs) = pairs(text)
            && let Some(path) = value_of(&pairs, "file")
        {
            return Ok((at(path), login_of(&pairs)));
        }
        let is_path =
            Path::new(text).is_absolute() || text.starts_with('.') || folder.join(text).is_dir();
        if is_path && !text.is_empty() {
            return Ok((at(text), None));
        }
        Target::parse(text, &|_| Ok(()))
    }

    /// As a connection string, without a login.
    pub fn connection(&self) -> String {
        let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        match self {
            Target::Web(url) => url.clone(),
            Target::Server(text) => {
                let (host, base) = text.split_once(['/', '\\']).unwrap_or_default();
                format!("Srvr={};Ref={}", quoted(host), quoted(base))
            }
            Target::File(folder) => format!("File={}", quoted(&display_path(folder))),
            Target::Demo => String::new(),
        }
    }

    /// The same for every spelling, and without a login. A URL's path keeps its letter case, which
    /// a web server may mind.
    pub fn address(&self) -> String {
        match self {
            Target::Web(text) => text.clone(),
            Target::Server(text) => text.replace('\\', "/").to_lowercase(),
            Target::File(folder) => display_path(folder),
            Target::Demo => String::new(),
        }
    }

    /// From the web client's page, which needs no login. `None` if that does not tell.
    pub fn published_version(&self) -> Option<Version> {
        let Target::Web(url) = self else { return None };
        let tls = tls().ok()?;
        let agent = ureq::Agent::config_builder()
            .timeout_global(Some(PROBE_TIMEOUT))
            .tls_config(tls)
            .build()
            .new_agent();
        let page = agent
            .get(url)
            .call()
            .ok()?
            .body_mut()
            .with_config()
            .limit(1 << 20)
            .lossy_utf8(true)
            .read_to_string()
            .ok()?;
        Version::parse(
            page.split_once("var VERSION")?
                .1
                .split(['"', '\''])
                .nth(1)?,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_one_address_without_its_login() {
        let parse = |text: &str| {
            Target::parse(text, &|_| Ok(())).map(|(target, login)| {
                (
                    target.address(),
                    login.map(|login| login.password.reveal().to_owned()),
                )
            })
        };
        for (text, address, password) in [
            (
                "HTTPS://Host.invalid/Trade/ru_RU/?N=a#e1cib/list/X",
                "https://host.invalid/Trade/",
                None,
            ),
            (
                "http://a:p%40ss@host.invalid:81",
                "http://host.invalid:81/",
                Some("p@ss"),
            ),
            (
                "http://host.invalid?x=/y.example.invalid/",
                "http://host.invalid/",
                None,
            ),
            (
                r#"Srvr="srv:1541";Ref="trade";Usr="a";Pwd="x;""y";"#,
                "srv:1541/trade",
                Some("x;\"y"),
            ),
            (
                r#"ws="http://host.invalid/a";"#,
                "http://host.invalid/a/",
                None,
            ),
            ("SRV\\Trade", "srv/trade", None),
            (
                r#"Srvr="tcp://Srv:1541,TCP://spare";Ref="Торговля";"#,
                "srv:1541,spare/торговля",
                None,
            ),
            ("tcp://srv/trade", "srv/trade", None),
            (" ", "", None),
        ] {
            assert_eq!(
                parse(text).unwrap(),
                (address.to_owned(), password.map(str::to_owned)),
                "{text}"
            );
        }
        for text in [
            "https://*.invalid/a",
            "http://a.invalid\\@b.invalid/",
            "Usr=a;Pwd=hidden",
            "-x/y",
            "File=\"no such folder\";Pwd=hidden",
        ] {
            assert!(
                !parse(text).unwrap_err().message.contains("hidden"),
                "{text}"
            );
        }
    }
}
