//! Bearer tokens, and the accounts that they stand for.

use std::path::Path;

use onecarta_indexer::disk::read_text;
use onecarta_query::{Code, Failure, Result};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use super::options::HttpOptions;

pub struct Accounts {
    known: Vec<Account>,
    /// The one that the discovery file gives.
    pub main_token: Option<String>,
}

struct Account {
    id: String,
    /// Digests are compared, so that a token's length does not show in the time either.
    digest: [u8; 32],
}

fn digest(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

/// The account of a token that has no id of its own.
pub fn account_of(token: &str) -> String {
    format!(
        "token-{}",
        digest(token)[..8]
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
    )
}

fn read(file: &Path) -> Result<String> {
    let text = read_text(file).map_err(|error| {
        Failure::of_file(
            &error,
            format!("cannot read {}: {error}; check the file", file.display()),
        )
    })?;
    Ok(text.trim().to_owned())
}

fn wrong(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

fn main_token(options: &HttpOptions) -> Result<Option<String>> {
    let given = options.http_token.as_deref().unwrap_or_default().trim();
    if !given.is_empty() {
        return Ok(Some(given.to_owned()));
    }
    if let Some(file) = &options.http_token_file {
        return read(file).map(Some);
    }
    // Clients learn a made-up token from the discovery file.
    let make_up = || format!("{}{}", Uuid::new_v4().simple(), Uuid::new_v4().simple());
    Ok(options.discovery_file.is_some().then(make_up))
}

impl Accounts {
    pub fn new(options: &HttpOptions) -> Result<Accounts> {
        let mut accounts = Accounts {
            known: Vec::new(),
            main_token: main_token(options)?,
        };
        if let Some(token) = accounts.main_token.clone() {
            let id = options
                .http_account_id
                .clone()
                .unwrap_or_else(|| account_of(&token));
            accounts.add(id, &token)?;
        }
        if let Some(file) = &options.http_accounts {
            accounts.add_listed(&read(file)?)?;
        }
        if accounts.known.is_empty() {
            return Err(wrong(
                "HTTP needs a token; set ONEC_MCP_HTTP_TOKEN, or give --http-token-file, \
                 --http-accounts or --discovery-file",
            ));
        }
        Ok(accounts)
    }

    fn add_listed(&mut self, list: &str) -> Result<()> {
        for (number, line) in (1..).zip(list.lines()) {
            if line.trim().is_empty() || line.starts_with('#') {
                continue;
            }
            let [id, token] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(wrong(format!(
                    "line {number} of --http-accounts is not an account's id and its token, with \
                     a space between them"
                )));
            };
            self.add(id.to_owned(), token)?;
        }
        Ok(())
    }

    fn add(&mut self, id: String, token: &str) -> Result<()> {
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(wrong(format!(
                "the token of {id} is empty, or cannot be sent in a header; use Latin letters, \
                 digits and signs, without spaces"
            )));
        }
        self.known.push(Account {
            id,
            digest: digest(token),
        });
        Ok(())
    }

    /// The account of an `Authorization` header.
    pub fn of(&self, authorization: &str) -> Option<&str> {
        let (scheme, token) = authorization.split_once(' ')?;
        if !scheme.eq_ignore_ascii_case("Bearer") {
            return None;
        }
        let offered = digest(token.trim());
        // Every token is compared, so that the time does not tell which one matches.
        let mut matching = None;
        for account in &self.known {
            if account.digest.ct_eq(&offered).into() {
                matching = Some(account.id.as_str());
            }
        }
        matching
    }
}
