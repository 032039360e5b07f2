//! Bearer tokens, and the accounts that they stand for.

use std::path::Path;

use onecarta_query::{Code, Failure, Result};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::options::Http;

pub struct Accounts {
    /// Digests are compared, so that a token's length does not show in the time either.
    known: Vec<(String, [u8; 32])>,
}

fn digest(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

/// The account of a token that has no id of its own.
pub fn account_of(token: &str) -> String {
    format!("token-{}", digest(token)[..8].iter().map(|byte| format!("{byte:02x}")).collect::<String>())
}

fn read(file: &Path) -> Result<String> {
    let text = std::fs::read_to_string(file)
        .map_err(|error| wrong(format!("cannot read {}: {error}; check the path, and save it as UTF-8", file.display())))?;
    Ok(text.trim_start_matches('\u{feff}').trim().to_owned())
}

fn wrong(message: impl Into<String>) -> Failure {
    Failure::new(Code::InvalidArgument, message)
}

impl Accounts {
    /// Also gives the main token, if there is one.
    pub fn new(options: &Http) -> Result<(Accounts, Option<String>)> {
        let given =
            options.http_token.as_deref().map(str::trim).filter(|token| !token.is_empty()).map(|token| Ok(token.to_owned()));
        let made_up = || {
            options
                .discovery_file
                .as_ref()
                .map(|_| Ok([uuid::Uuid::new_v4(), uuid::Uuid::new_v4()].map(|id| id.simple().to_string()).concat()))
        };
        let main = given.or_else(|| options.http_token_file.as_deref().map(read)).or_else(made_up).transpose()?;
        let mut tokens: Vec<_> = main
            .iter()
            .map(|token| (options.http_account_id.clone().unwrap_or_else(|| account_of(token)), token.clone()))
            .collect();
        let listed = options.http_accounts.as_deref().map(read).transpose()?.unwrap_or_default();
        for (number, line) in (1..).zip(listed.lines()).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#')) {
            let [id, token] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(wrong(format!(
                    "line {number} of --http-accounts is not an account's id and its token, with a space between them"
                )));
            };
            tokens.push((id.to_owned(), token.to_owned()));
        }
        if tokens.is_empty() {
            return Err(wrong(
                "HTTP needs a token; set ONEC_MCP_HTTP_TOKEN, or give --http-token-file, --http-accounts or --discovery-file",
            ));
        }
        if let Some((id, _)) =
            tokens.iter().find(|(_, token)| token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()))
        {
            return Err(wrong(format!(
                "the token of {id} is empty, or cannot be sent in a header; use Latin letters, digits and signs, without spaces"
            )));
        }
        Ok((Accounts { known: tokens.iter().map(|(id, token)| (id.clone(), digest(token))).collect() }, main))
    }

    /// The account of an `Authorization` header. Every token is compared, whichever matches.
    pub fn of(&self, authorization: &str) -> Option<&str> {
        let (_, token) = authorization.split_once(' ').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("Bearer"))?;
        let offered = digest(token.trim());
        self.known.iter().fold(None, |found, (id, known)| if known.ct_eq(&offered).into() { Some(id.as_str()) } else { found })
    }
}
