//! The `credentials` group. No tool gives a user's name or password back.

use onecarta_driver::credentials::{Credentials, Listed};
use onecarta_driver::launch::Target;
use onecarta_driver::secret::{Login, Secret};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rag_sources;
use crate::server::tool::{Call, Reply, Risk, Shared, Tool};

const READ: (&str, Risk, Shared) = ("credentials", Risk::Read, Shared::NOTHING);
const WRITE: (&str, Risk, Shared) = (READ.0, Risk::Write, READ.2);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new::<_, Checked, _>("credentials_check", READ, check),
        Tool::new::<List, rag_sources::Listed<Listed>, _>("credentials_list", READ, |_, call| {
            Ok(rag_sources::listed(store(call).map_or(Ok(Vec::new()), |saved| saved.list())?))
        }),
        Tool::new::<_, crate::credentials::Saved, _>("credentials_save", WRITE, save),
        Tool::new::<Remove, crate::credentials::Removed, _>("credentials_remove", WRITE, |asked, call| {
            Ok(Reply::plain(&crate::credentials::remove(&store(call)?, &asked.url)?))
        }),
    ]
}

fn store(call: &Call) -> Result<Credentials> {
    let off = || Failure::new(Code::Refused, "the server's operator has turned saved logins off");
    call.server.ui.credentials(&call.client.account).ok_or_else(off)
}

/// List the bases that have a saved login
#[derive(Deserialize, JsonSchema)]
struct List {}

/// Delete a saved login
#[derive(Deserialize, JsonSchema)]
struct Remove {
    /// As credentials_list gives it
    url: String,
}

/// Tell whether a base's address, title or alias has a saved login
#[derive(Deserialize, JsonSchema)]
struct Check {
    base_url: String,
}

#[derive(Serialize, JsonSchema)]
struct Checked {
    base_url: String,
    found: bool,
    url: Option<String>,
    title: Option<String>,
    account_id: String,
    disabled: bool,
}

fn check(Check { base_url }: Check, call: &Call) -> Result<Reply> {
    let saved = store(call).ok();
    let target = Target::parse(&base_url, &|path| call.server.library.folders.check_read(path)).ok();
    let address = target.map(|(target, _)| target.address());
    let find = |saved: &Credentials| {
        let matching = saved.matching(&[address.as_deref().unwrap_or(&base_url), &base_url])?;
        Ok::<_, Failure>(saved.labelled(&base_url)?.into_iter().chain(matching).map(|(entry, _)| (entry.url, entry.title)).next())
    };
    let (url, title) = saved.as_ref().map(find).transpose()?.flatten().unzip();
    let base_url = if onecarta_driver::credentials::has_login(&base_url) { address.unwrap_or_default() } else { base_url };
    let account_id = call.client.account.clone();
    Ok(Reply::plain(&Checked { base_url, found: url.is_some(), url, title, account_id, disabled: saved.is_none() }))
}

/// Save a base's login. Better, have the user run `onecarta credentials add`, which keeps the password out of the chat
#[derive(Deserialize, JsonSchema)]
struct Save {
    /// A URL, which may have wildcards; a folder; or server/base
    url: String,
    username: String,
    password: Secret,
    #[serde(default)]
    title: String,
    /// More names, with commas between them
    #[serde(default)]
    aliases: String,
}

fn save(asked: Save, call: &Call) -> Result<Reply> {
    let (login, aliases) = (
        Login { user: asked.username, password: asked.password },
        asked.aliases.split(',').map(str::to_owned).collect::<Vec<_>>(),
    );
    Ok(Reply::plain(&crate::credentials::save(&store(call)?, &asked.url, &login, &asked.title, &aliases)?))
}
