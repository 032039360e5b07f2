//! From what a user calls a base to its address and the logins to try.

use std::path::{Path, PathBuf};
use std::time::Duration;

use onecarta_indexer::display_path;
use onecarta_indexer::model::name::{nearest, same, strip_prefix};
use onecarta_query::{Code, Failure, Result};
use percent_encoding::percent_decode_str;

use super::install::Version;
use super::logs::decode;
use crate::credentials::Credentials;
use crate::secret::{Login, Secret};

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

/// A base, and how to get into it.
#[derive(Clone)]
pub struct Access {
    pub target: Target,
    /// In the order to try them, each with the address of the saved entry that it comes from.
    pub logins: Vec<(Login, Option<String>)>,
}

/// The text itself is never repeated, since a password may be in it.
fn wrong<T>(why: &str) -> Result<T> {
    Err(Failure::new(Code::InvalidArgument, format!("the base's address {why}")))
}

fn web(url: &str) -> Result<(Target, Option<Login>)> {
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let (authority, path) = rest.split(['?', '#']).next().map_or(("", ""), |rest| rest.split_once('/').unwrap_or((rest, "")));
    let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
    if host.is_empty() || [host, path].iter().any(|part| part.contains(['*', '\\', '"', ' '])) || authority.contains('\\') {
        return wrong("has no host, or has a wildcard, a backslash, a quote or a space; give one base's URL");
    }
    let mut segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    let is_locale = |segment: &str| matches!(segment.as_bytes(), [b'a'..=b'z', b'a'..=b'z', b'_', b'A'..=b'Z', b'A'..=b'Z']);
    let has_base = segments.len() > 1;
    segments.pop_if(|last| is_locale(last) || has_base && ["ru", "en"].contains(last));
    let plain = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let login = user
        .map(|user| user.split_once(':').unwrap_or((user, "")))
        .map(|(user, password)| Login { user: plain(user), password: Secret::new(plain(password)) });
    let url =
        segments.iter().fold(format!("{}://{}/", scheme.to_lowercase(), host.to_lowercase()), |url, segment| url + segment + "/");
    Ok((Target::Web(url), login))
}

/// `Key="value";`, where a quote is doubled. `None` if it is something else.
fn pairs(mut text: &str) -> Option<Vec<(String, String)>> {
    let mut pairs = Vec::new();
    while !text.trim().is_empty() {
        let (key, rest) =
            text.split_once('=').filter(|(key, _)| key.trim().bytes().all(|letter| letter.is_ascii_alphabetic()))?;
        let (mut value, mut is_quoted, mut letters) = (String::new(), false, rest.char_indices().peekable());
        text = "";
        while let Some((at, letter)) = letters.next() {
            match letter {
                '"' if is_quoted && letters.next_if(|(_, next)| *next == '"').is_some() => value.push('"'),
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
    let is_database = |path: &Path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("1Cv8.1CD"));
    let folder = if is_database(path) { path.parent().unwrap_or(path) } else { path };
    match folder.canonicalize().ok().filter(|folder| {
        folder.read_dir().is_ok_and(|mut entries| entries.any(|entry| entry.is_ok_and(|entry| is_database(&entry.path()))))
    }) {
        Some(folder) => Ok(Target::File(folder)),
        None => wrong("is a path with no 1Cv8.1CD in it; give a file base's folder"),
    }
}

fn server(text: &str) -> Option<Target> {
    // TCP is the only protocol, and each server of a list may name it.
    let text = text.split(',').map(|part| strip_prefix(part, "tcp://").unwrap_or(part)).collect::<Vec<_>>().join(",");
    let (host, base) = text.split_once(['/', '\\'])?;
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('-') && !part.contains(['/', '\\', '"', '*', ';', '=']);
    (is_plain(host) && is_plain(base)).then(|| Target::Server(text.clone()))
}

/// Each base in the launcher's list, with its connection string.
pub fn listed_bases() -> Vec<(String, String)> {
    let windows = std::env::var_os("APPDATA").map(|folder| Path::new(&folder).join("1C/1CEStart/ibases.v8i"));
    let lists = windows.into_iter().chain(std::env::home_dir().map(|home| home.join(".1C/1cestart/ibases.v8i")));
    let (mut bases, mut name) = (Vec::new(), String::new());
    for line in lists
        .filter_map(|list| std::fs::read(list).ok())
        .map(|bytes| decode(&bytes))
        .collect::<Vec<_>>()
        .iter()
        .flat_map(|text| text.lines())
    {
        if let Some(section) = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            section.clone_into(&mut name);
        }
        bases.extend(line.strip_prefix("Connect=").map(|text| (name.clone(), text.to_owned())));
    }
    bases
}

impl Target {
    /// With the login that the text holds, if any. `may_touch` is asked before a path is looked at.
    pub fn parse(text: &str, may_touch: &dyn Fn(&Path) -> Result<()>) -> Result<(Target, Option<Login>)> {
        let text = text.trim();
        if text.is_empty() {
            return Ok((Target::Demo, None));
        }
        if text.split_once("://").is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_lowercase())) {
            return web(text);
        }
        if let Some(pairs) = pairs(text) {
            let value = |key: &str| pairs.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str());
            let login =
                value("usr").map(|user| Login { user: user.to_owned(), password: Secret::new(value("pwd").unwrap_or_default()) });
            let on_server = value("srvr").zip(value("ref")).and_then(|(host, base)| server(&format!("{host}/{base}")));
            return match (value("file"), value("ws"), on_server) {
                (Some(path), ..) => may_touch(Path::new(path)).and_then(|()| file(Path::new(path))).map(|target| (target, login)),
                (_, Some(url), _) => web(url).map(|(target, own)| (target, login.or(own))),
                (.., Some(target)) => Ok((target, login)),
                _ => wrong("is a connection string without File, ws, or Srvr and Ref"),
            };
        }
        let path = Path::new(text);
        if path.is_absolute() {
            return may_touch(path).and_then(|()| file(path)).map(|target| (target, None));
        }
        let bases = listed_bases();
        if let Some((_, listed)) = bases.iter().find(|(name, listed)| same(name, text) && pairs(listed).is_some()) {
            return Target::parse(listed, may_touch);
        }
        let near = || nearest(text, bases.iter().map(|(name, _)| (name, name.clone())));
        let advice = "is no URL, folder, server/base, connection string, saved title or name in the launcher's list";
        let target = may_touch(path).and_then(|()| file(path)).ok().or_else(|| server(text));
        target.map_or_else(|| wrong(advice).map_err(|failure| failure.suggesting(near())), |target| Ok((target, None)))
    }

    /// The same for every spelling, and without a login. A URL's path keeps its letter case, which a web server may mind.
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
        let tls = crate::live::tls().ok()?;
        let agent = ureq::Agent::config_builder().timeout_global(Some(PROBE_TIMEOUT)).tls_config(tls).build().new_agent();
        let page = agent.get(url).call().ok()?.body_mut().with_config().limit(1 << 20).lossy_utf8(true).read_to_string().ok()?;
        Version::parse(page.split_once("var VERSION")?.1.split(['"', '\'']).nth(1)?)
    }
}

impl Access {
    /// A login that is given is the only one tried.
    pub fn find(
        text: &str,
        given: Login,
        saved: Option<&Credentials>,
        may_touch: &dyn Fn(&Path) -> Result<()>,
    ) -> Result<Access> {
        given.password.check_is_real()?;
        let has_own = !given.user.is_empty() && given.password != Secret::default();
        // A broken file must not keep out someone who needs nothing from it.
        let labelled = saved
            .map_or(Ok(None), |saved| saved.labelled(text))
            .or_else(|failure| if has_own || text.trim().is_empty() { Ok(None) } else { Err(failure) })?;
        let text = labelled.as_ref().map_or(text, |(entry, _)| &entry.url);
        let (target, inner) = Target::parse(text, may_touch)?;
        let mut logins: Vec<_> = labelled.iter().map(|(entry, login)| (login.clone(), Some(entry.url.clone()))).collect();
        if let Some(saved) = saved.filter(|_| logins.is_empty() && !has_own && inner.is_none() && target != Target::Demo) {
            logins =
                saved.matching(&[&target.address(), text])?.into_iter().map(|(entry, login)| (login, Some(entry.url))).collect();
        }
        logins.retain(|(login, _)| !has_own && (given.user.is_empty() || login.user == given.user));
        if logins.is_empty() {
            logins.push((if given.user.is_empty() { inner.unwrap_or_default() } else { given }, None));
        }
        Ok(Access { target, logins })
    }

    pub fn scrub(&self, mut failure: Failure) -> Failure {
        self.logins.iter().for_each(|(login, _)| failure.message = login.password.scrub(&failure.message));
        failure
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_gives_one_address_without_its_login() {
        let parse = |text: &str| {
            Target::parse(text, &|_| Ok(()))
                .map(|(target, login)| (target.address(), login.map(|login| login.password.reveal().to_owned())))
        };
        for (text, address, password) in [
            ("HTTPS://Host.invalid/Trade/ru_RU/?N=a#e1cib/list/X", "https://host.invalid/Trade/", None),
            ("http://a:p%40ss@host.invalid:81", "http://host.invalid:81/", Some("p@ss")),
            ("http://host.invalid?x=/y.example.invalid/", "http://host.invalid/", None),
            (r#"Srvr="srv:1541";Ref="trade";Usr="a";Pwd="x;""y";"#, "srv:1541/trade", Some("x;\"y")),
            (r#"ws="http://host.invalid/a";"#, "http://host.invalid/a/", None),
            ("SRV\\Trade", "srv/trade", None),
            (r#"Srvr="tcp://Srv:1541,TCP://spare";Ref="Торговля";"#, "srv:1541,spare/торговля", None),
            ("tcp://srv/trade", "srv/trade", None),
            (" ", "", None),
        ] {
            assert_eq!(parse(text).unwrap(), (address.to_owned(), password.map(str::to_owned)), "{text}");
        }
        for text in [
            "https://*.invalid/a",
            "http://a.invalid\\@b.invalid/",
            "Usr=a;Pwd=hidden",
            "-x/y",
            "File=\"no such folder\";Pwd=hidden",
        ] {
            assert!(!parse(text).unwrap_err().message.contains("hidden"), "{text}");
        }
    }
}
