//! The `credentials` command, which keeps a password out of the chat and off the command line.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use onecarta_driver::credentials::{Credentials, Listed, has_login};
use onecarta_driver::secret::{Login, Secret};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::Serialize;

use crate::output::{Output, Status};
use crate::render::{Page, Render};

/// Save, list or remove the logins of infobases
#[derive(Args)]
pub struct CredentialsCommand {
    #[command(subcommand)]
    action: Action,

    /// [default: ONEC_MCP_CREDENTIALS_FILE, else .answer42-credentials.json in the home folder]
    #[arg(long, global = true)]
    file: Option<PathBuf>,

    /// Whose logins [default: ONEC_MCP_ACCOUNT_ID, else the account of stdio]
    #[arg(long, global = true, value_name = "ID")]
    account: Option<String>,

    /// The logins of this HTTP token's account
    #[arg(long, global = true, conflicts_with = "account")]
    token: Option<String>,
}

#[derive(Subcommand)]
enum Action {
    /// Save a login; the password is asked for
    Add {
        /// A URL, which may have wildcards; a folder; or server/base
        #[arg(long)]
        url: String,
        #[arg(long)]
        username: String,
        /// A name that start_session takes in place of the address
        #[arg(long, default_value = "", hide_default_value = true)]
        title: String,
        /// Another such name; may be repeated
        #[arg(long)]
        alias: Vec<String>,
        /// Read the password from the first line of standard input
        #[arg(long)]
        password_stdin: bool,
    },
    /// List the bases, without their logins
    List,
    /// Delete a login; exits with 1 if there is none
    Remove {
        #[arg(long)]
        url: String,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    url: String,
    saved: bool,
    updated: bool,
    account_id: String,
    title: String,
    aliases: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Removed {
    url: String,
    removed: bool,
    account_id: String,
}

#[derive(Serialize)]
struct Entries {
    account: String,
    entries: Vec<Listed>,
}

/// Those of the user at this command line, which are also those of a server on stdio.
pub fn own() -> Credentials {
    let account = std::env::var("ONEC_MCP_ACCOUNT_ID").ok().filter(|id| !id.is_empty());
    Credentials { file: Credentials::usual_file(), account: account.unwrap_or_else(|| "default".to_owned()) }
}

pub fn save(saved: &Credentials, url: &str, login: &Login, title: &str, aliases: &[String]) -> Result<Saved> {
    let (Listed { url, title, aliases, .. }, updated) = saved.save(url, login, title, aliases)?;
    Ok(Saved { url, saved: true, updated, account_id: saved.account.clone(), title, aliases })
}

pub fn remove(saved: &Credentials, url: &str) -> Result<Removed> {
    let shown = if has_login(url) { "***" } else { url };
    Ok(Removed { url: shown.to_owned(), removed: saved.remove(url)?, account_id: saved.account.clone() })
}

fn password(from_stdin: bool) -> Result<Secret> {
    let piped = || std::io::stdin().lines().next().unwrap_or_else(|| Err(std::io::Error::other("the input is empty")));
    let unread = |error| {
        Failure::new(
            Code::InvalidArgument,
            format!("cannot read the password: {error}; pipe it in as a line of UTF-8, with --password-stdin"),
        )
    };
    let line = if from_stdin { piped() } else { rpassword::prompt_password("Password: ") }.map_err(unread)?;
    // PowerShell puts a byte order mark before what it pipes.
    Ok(Secret::new(line.trim_start_matches('\u{feff}')))
}

pub fn run(asked: &CredentialsCommand, output: Output) -> Result<Status> {
    let Credentials { file, account } = own();
    let given = asked.account.clone().or(asked.token.as_deref().map(|token| crate::server::account_of(token.trim())));
    let saved = Credentials { file: asked.file.clone().unwrap_or(file), account: given.unwrap_or(account) };
    Ok(match &asked.action {
        Action::Add { url, username, title, alias, password_stdin } => {
            // A relative folder would mean another one to the server.
            let folder = std::path::Path::new(url).canonicalize().ok().filter(|folder| folder.is_dir());
            let url = folder.map_or(url.clone(), |folder| onecarta_indexer::display_path(&folder));
            output.answer(&save(
                &saved,
                &url,
                &Login { user: username.clone(), password: password(*password_stdin)? },
                title,
                alias,
            )?)
        }
        Action::List => output.answer(&Entries { entries: saved.list()?, account: saved.account }),
        Action::Remove { url } => remove(&saved, url).map(|removed| output.answer(&removed).or_findings(!removed.removed))?,
    })
}

impl Render for Saved {
    fn render(&self, page: &mut Page) {
        page.line(format!(
            "{} the login for {}, in the account {}.",
            if self.updated { "Replaced" } else { "Saved" },
            self.url,
            self.account_id
        ));
    }
}

impl Render for Removed {
    fn render(&self, page: &mut Page) {
        let (url, account) = (&self.url, &self.account_id);
        page.line(if self.removed {
            format!("Removed the login for {url}.")
        } else {
            format!("The account {account} has no login for {url}.")
        });
    }
}

impl Render for Entries {
    fn render(&self, page: &mut Page) {
        page.line(format!("Logins of the account {}: {}", self.account, self.entries.len()));
        for entry in &self.entries {
            let names: Vec<&str> =
                std::iter::once(&entry.title).chain(&entry.aliases).map(String::as_str).filter(|name| !name.is_empty()).collect();
            page.line(format!("  {}  {}  {}", entry.url, entry.verification_status, names.join(", ")).trim_end());
        }
    }
}
