//! The `credentials` command. A password is never one of its arguments.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use onecarta_indexer::display_path;
use onecarta_platform::credentials::{Credentials, Listed};
use onecarta_platform::secret::{Login, Secret};
use onecarta_query::{Code, Failure, Result};
use serde::Serialize;

use super::results::{remove, save};
use crate::operation::{CommandCall, Effect, Operation, Page, Render, Status, Whole};
use crate::state::account_of;

pub fn operation() -> Operation {
    Operation::command_only("credentials", Effect::WritesStore, run)
}

/// Save, list or remove the logins of infobases
#[derive(Args)]
struct CredentialsCommand {
    #[command(subcommand)]
    action: Action,

    /// The file of logins [default: ONEC_MCP_CREDENTIALS_FILE, else .answer42-credentials.json in
    /// the home folder]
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

fn run(asked: CredentialsCommand, call: &CommandCall) -> Result<Status> {
    let mut logins = Credentials::of_user();
    if let Some(file) = asked.file {
        logins.file = file;
    }
    if let Some(account) = asked.account {
        logins.account = account;
    } else if let Some(token) = asked.token {
        logins.account = account_of(token.trim());
    }
    match asked.action {
        Action::Add {
            url,
            username,
            title,
            alias,
            password_stdin,
        } => {
            let login = Login {
                user: username,
                password: password(password_stdin)?,
            };
            let saved = save(&logins, &absolute_if_folder(url), &login, &title, &alias)?;
            Ok(call.print(&Whole(saved)))
        }
        Action::List => Ok(call.print(&Whole(Entries {
            entries: logins.list()?,
            account: logins.account,
        }))),
        Action::Remove { url } => Ok(call.print(&Whole(remove(&logins, &url)?))),
    }
}

/// A relative folder would mean another one to the server.
fn absolute_if_folder(url: String) -> String {
    match Path::new(&url).canonicalize() {
        Ok(folder) if folder.is_dir() => display_path(&folder),
        _ => url,
    }
}

fn password(from_stdin: bool) -> Result<Secret> {
    let line = if from_stdin {
        std::io::stdin()
            .lines()
            .next()
            .unwrap_or(Err(std::io::Error::other("the input is empty")))
    } else {
        rpassword::prompt_password("Password: ")
    };
    let line = line.map_err(|error| {
        let message = format!(
            "cannot read the password: {error}; pipe it in as a line of UTF-8, with \
             --password-stdin"
        );
        Failure::new(Code::InvalidArgument, message)
    })?;
    // PowerShell puts a byte order mark before what it pipes.
    Ok(Secret::new(line.trim_start_matches('\u{feff}')))
}

#[derive(Serialize)]
struct Entries {
    account: String,
    entries: Vec<Listed>,
}

impl Render for Entries {
    fn render(&self, page: &mut Page) {
        page.line(format!(
            "Logins of the account {}: {}",
            self.account,
            self.entries.len()
        ));
        for entry in &self.entries {
            let mut names = vec![entry.title.clone()];
            names.extend(entry.aliases.iter().cloned());
            names.retain(|name| !name.is_empty());
            page.line(format!(
                "  {}  {}  {}",
                entry.url,
                entry.verification_status,
                names.join(", ")
            ));
        }
    }
}
