//! Saved logins, in Answer42's file. It is plain text that only its owner can read.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use onecarta_indexer::disk::{Replacement, read_text};
use onecarta_indexer::{display_path, write_advice};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::secret::{Login, Secret};
use crate::target::Target;

const VERSION: u64 = 2;
/// Where the entries of a file of version 1 go.
const LEGACY_ACCOUNT: &str = "legacy";

/// The keys that we do not know, which are kept.
type Rest = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Content {
    #[serde(default)]
    version: serde_json::Value,
    #[serde(default)]
    accounts: BTreeMap<String, Account>,
    #[serde(default, skip_serializing)]
    entries: Vec<Entry>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Account {
    #[serde(default)]
    entries: Vec<Entry>,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    url: String,
    username: String,
    password: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    aliases: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
    /// The last attempt with it was refused.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    failed: bool,
    #[serde(flatten)]
    rest: Rest,
}

/// An entry without its login.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Listed {
    pub url: String,
    pub title: String,
    pub aliases: Vec<String>,
    pub verified: bool,
    /// `verified`, `unverified` or `failed`.
    pub verification_status: &'static str,
}

/// One account's part of the file, which is read anew each time.
#[derive(Clone)]
pub struct Credentials {
    pub file: PathBuf,
    pub account: String,
}

fn bare(url: &str) -> &str {
    url.trim().trim_end_matches('/')
}

/// Whether a URL or a connection string may hold a password, and so must not be kept or repeated.
pub fn has_login(address: &str) -> bool {
    // The web client takes a login in its query too.
    address
        .split_once("://")
        .is_some_and(|(_, rest)| rest.contains(['@', '=']))
        || address.to_lowercase().replace(' ', "").contains("pwd=")
}

/// A pattern's scheme, host and path are matched each on its own, so that a `*` in one never
/// reaches into the next.
fn is_match(pattern: &str, url: &str) -> bool {
    fn parts(text: &str) -> [&str; 3] {
        let (scheme, rest) = bare(text).split_once("://").unwrap_or(("", bare(text)));
        let (host, path) = rest.split_once(['/', '\\']).unwrap_or((rest, ""));
        [scheme, host, path]
    }
    let fits = |(at, (pattern, text)): (usize, (&str, &str))| {
        // To the glob crate, two stars mean something else.
        let mut letters: Vec<char> = pattern.chars().collect();
        letters.dedup_by(|later, earlier| (*later, *earlier) == ('*', '*'));
        let options = glob::MatchOptions {
            case_sensitive: at == 2,
            ..Default::default()
        };
        glob::Pattern::new(&String::from_iter(letters))
            .is_ok_and(|pattern| pattern.matches_with(text, options))
    };
    parts(pattern)
        .into_iter()
        .zip(parts(url))
        .enumerate()
        .all(fits)
}

impl Entry {
    fn is_called(&self, label: &str) -> bool {
        let is_it = |known: &String| {
            !known.is_empty() && known.trim().to_lowercase() == label.trim().to_lowercase()
        };
        self.title
            .iter()
            .chain(self.aliases.iter().flatten())
            .any(is_it)
    }

    /// A URL is often saved as the browser shows it, with a locale at its end.
    fn address(&self) -> Option<String> {
        let no_paths = |_: &Path| Err(Failure::new(Code::Refused, ""));
        Target::parse(&self.url, &no_paths)
            .ok()
            .map(|(target, _)| target.address())
    }

    fn login(&self) -> Login {
        Login {
            user: self.username.clone(),
            password: Secret::new(&self.password),
        }
    }

    fn listed(&self) -> Listed {
        let verified = self.verified == Some(true) && !self.failed;
        let verification_status = if self.failed {
            "failed"
        } else if verified {
            "verified"
        } else {
            "unverified"
        };
        let title = self.title.clone().unwrap_or_default();
        let aliases = self.aliases.clone().unwrap_or_default();
        Listed {
            url: self.url.clone(),
            title,
            aliases,
            verified,
            verification_status,
        }
    }
}

/// Removes the drafts of `file` that killed runs have left, since they hold passwords. The first
/// release gave them random names.
fn remove_drafts(file: &Path) {
    let _ = std::fs::remove_file(file.with_added_extension("draft"));
    let Some(Ok(entries)) = file.parent().map(std::fs::read_dir) else {
        return;
    };
    for entry in entries.flatten() {
        let has_random_name = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(".tmp") && name.len() == 10);
        if !has_random_name || !entry.file_type().is_ok_and(|kind| kind.is_file()) {
            continue;
        }
        // Other programs name their temporary files so too.
        let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
        let start: String = text
            .chars()
            .filter(|letter| !letter.is_whitespace())
            .take(30)
            .collect();
        if start.starts_with(&format!(r#"{{"version":{VERSION},"accounts":"#)) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}

impl Credentials {
    /// Those of the user at the command line, which are also those of a server on stdio.
    pub fn of_user() -> Credentials {
        let account = std::env::var("ONEC_MCP_ACCOUNT_ID")
            .ok()
            .filter(|id| !id.is_empty());
        Credentials {
            file: Credentials::usual_file(),
            account: account.unwrap_or_else(|| "default".to_owned()),
        }
    }

    pub fn usual_file() -> PathBuf {
        let given = std::env::var_os("ONEC_MCP_CREDENTIALS_FILE").filter(|file| !file.is_empty());
        given.map_or_else(
            || {
                std::env::home_dir()
                    .unwrap_or_default()
                    .join(".answer42-credentials.json")
            },
            PathBuf::from,
        )
    }

    fn load(&self) -> Result<Content> {
        let unreadable = |cause: String| {
            Failure::new(
                Code::Store,
                format!(
                    "the credentials file {} {cause}, and is left as it is; correct it or move it \
                     away",
                    display_path(&self.file)
                ),
            )
        };
        let text = match read_text(&self.file) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| unreadable(format!("cannot be read ({error})")))?,
        };
        let mut content = Content::default();
        if !text.trim().is_empty() {
            // The parser's own message may quote a password.
            content = serde_json::from_str(&text).map_err(|error| {
                unreadable(format!(
                    "is wrong at line {}, column {}",
                    error.line(),
                    error.column()
                ))
            })?;
        }
        if content.version.as_u64() > Some(VERSION) && content.entries.is_empty() {
            return Err(unreadable("is of a later version".to_owned()));
        }
        if !content.entries.is_empty() {
            content
                .accounts
                .entry(LEGACY_ACCOUNT.to_owned())
                .or_default()
                .entries
                .append(&mut content.entries);
        }
        Ok(Content {
            version: VERSION.into(),
            ..content
        })
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        Ok(self
            .load()?
            .accounts
            .remove(&self.account)
            .unwrap_or_default()
            .entries)
    }

    /// In one step, with other writers kept out meanwhile.
    fn change<T>(&self, change: impl FnOnce(&mut Vec<Entry>) -> T) -> Result<T> {
        let file = self
            .file
            .canonicalize()
            .or_else(|_| std::path::absolute(&self.file))
            .unwrap_or(self.file.clone());
        let unwritable = |error: std::io::Error| {
            Failure::new(
                Code::Store,
                format!(
                    "cannot write {}: {error}; {}",
                    display_path(&file),
                    write_advice(&error)
                ),
            )
        };
        let folder = file.parent().unwrap_or(&file);
        let guard = std::fs::create_dir_all(folder)
            .and_then(|()| File::create(file.with_added_extension("lock")))
            .map_err(unwritable)?;
        guard.lock().map_err(unwritable)?;
        remove_drafts(&file);
        let mut content = self.load()?;
        let entries = &mut content
            .accounts
            .entry(self.account.clone())
            .or_default()
            .entries;
        let before = entries.clone();
        let result = change(entries);
        if *entries == before {
            return Ok(result);
        }
        let text = serde_json::to_vec_pretty(&content).map_err(|error| unwritable(error.into()))?;
        Replacement::of(&file)
            .private()
            .write(&text)
            .map_err(unwritable)?;
        Ok(result)
    }

    pub fn list(&self) -> Result<Vec<Listed>> {
        Ok(self.entries()?.iter().map(Entry::listed).collect())
    }

    /// The entry that has this title or alias, with its login.
    pub fn labelled(&self, label: &str) -> Result<Option<(Listed, Login)>> {
        Ok(self
            .entries()?
            .iter()
            .find(|entry| entry.is_called(label))
            .map(|entry| (entry.listed(), entry.login())))
    }

    /// Those for exactly one of these spellings of an address, then those whose pattern fits the
    /// first.
    pub fn matching(&self, spellings: &[&str]) -> Result<Vec<(Listed, Login)>> {
        let (exact, others): (Vec<_>, Vec<_>) = self.entries()?.into_iter().partition(|entry| {
            spellings.iter().any(|url| {
                bare(&entry.url) == bare(url) || entry.address().is_some_and(|own| own == *url)
            })
        });
        let patterns = others.iter().filter(|entry| {
            spellings
                .first()
                .is_some_and(|url| is_match(&entry.url, url))
        });
        Ok(exact
            .iter()
            .chain(patterns)
            .map(|entry| (entry.listed(), entry.login()))
            .collect())
    }

    /// Gives the entry, and whether it was there before.
    pub fn save(
        &self,
        url: &str,
        login: &Login,
        title: &str,
        aliases: &[String],
    ) -> Result<(Listed, bool)> {
        login.password.check_is_real()?;
        if bare(url).is_empty() || has_login(url) {
            return Err(Failure::new(
                Code::InvalidArgument,
                "give the base's address, path or server/base as the url, with no login inside it",
            ));
        }
        self.change(|entries| {
            let is_titled = |entry: &Entry| {
                !title.is_empty()
                    && entry
                        .title
                        .as_ref()
                        .is_some_and(|own| own.to_lowercase() == title.to_lowercase())
            };
            // A label for one base of a pattern's needs that base's own address.
            let position = entries
                .iter()
                .position(|entry| bare(&entry.url) == bare(url))
                .or_else(|| entries.iter().position(is_titled));
            let entry = match position {
                Some(at) => &mut entries[at],
                None => entries.push_mut(Entry::default()),
            };
            entry.url = url.trim().to_owned();
            entry.username = login.user.clone();
            entry.password = login.password.reveal().to_owned();
            entry.verified = Some(false);
            entry.failed = false;
            if !title.is_empty() {
                entry.title = Some(title.to_owned());
            }
            for alias in aliases
                .iter()
                .map(|alias| alias.trim())
                .filter(|alias| !alias.is_empty())
            {
                if !entry.is_called(alias) {
                    entry.aliases.get_or_insert_default().push(alias.to_owned());
                }
            }
            (entry.listed(), position.is_some())
        })
    }

    pub fn remove(&self, url: &str) -> Result<bool> {
        self.change(|entries| {
            entries
                .extract_if(.., |entry| bare(&entry.url) == bare(url))
                .count()
                > 0
        })
    }

    /// Notes how a login went. An entry is never deleted for a refusal, which may be one base's of
    /// many.
    pub fn note(&self, url: &str, login: &Login, has_worked: bool) -> Result<()> {
        self.change(|entries| {
            for entry in entries
                .iter_mut()
                .filter(|entry| entry.url == url && entry.login() == *login)
            {
                let has_ever_worked = has_worked || entry.verified == Some(true);
                entry.verified = Some(has_ever_worked);
                entry.failed = !has_ever_worked;
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::is_match;

    #[test]
    fn a_wildcard_in_the_host_stays_in_the_host() {
        for (pattern, url, expected) in [
            (
                "https://*.example.invalid/*",
                "https://A.example.invalid/trade/ru/",
                true,
            ),
            (
                "https://*.example.invalid/*",
                "https://other.invalid/x.example.invalid/y",
                false,
            ),
            (
                "https://*.example.invalid/*",
                "https://other.invalid\\x.example.invalid/y",
                false,
            ),
            (
                "https://*.example.invalid/*",
                "http://a.example.invalid/y",
                false,
            ),
            ("*://host/b?se[0-9]", "http://host/base7", true),
            ("*host/base", "https://other/host/base", false),
            ("srv*/**", "srv1:1541/trade", true),
        ] {
            assert_eq!(is_match(pattern, url), expected, "{pattern} {url}");
        }
    }
}
