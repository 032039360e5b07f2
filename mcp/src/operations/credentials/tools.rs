//! The `credentials` group. No tool gives a user's name or password back.

use onecarta_platform::Target;
use onecarta_platform::credentials::{Credentials, Listed, has_login};
use onecarta_platform::secret::{Login, Secret};
use onecarta_query::{Code, Failure, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::results::{self, Removed, Saved};
use crate::operation::{AsJson, Effect, Group, Operation, ToolCall};
use crate::outcome::JsonList;

pub fn operations() -> Vec<Operation> {
    vec![
        Operation::tool_only(
            "credentials_check",
            Group::Credentials,
            Effect::Reads,
            check,
        ),
        Operation::tool_only("credentials_list", Group::Credentials, Effect::Reads, list),
        Operation::tool_only(
            "credentials_save",
            Group::Credentials,
            Effect::WritesStore,
            save,
        ),
        Operation::tool_only(
            "credentials_remove",
            Group::Credentials,
            Effect::WritesStore,
            remove,
        ),
    ]
}

fn logins(call: &ToolCall) -> Result<Credentials> {
    let message = "the server's operator has turned saved logins off";
    call.credentials()
        .ok_or_else(|| Failure::new(Code::Refused, message))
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

fn check(asked: Check, call: &ToolCall) -> Result<AsJson<Checked>> {
    let given = asked.base_url;
    let parsed = Target::parse(&given, &|folder| call.check_base_folder(folder));
    let address = parsed.ok().map(|(target, _)| target.address());
    let logins = call.credentials();
    let mut entry = None;
    if let Some(logins) = &logins {
        let by_title = logins.labelled(&given)?;
        let by_address = logins.matching(&[address.as_deref().unwrap_or(&given), &given])?;
        entry = by_title
            .into_iter()
            .chain(by_address)
            .map(|(entry, _)| entry)
            .next();
    }
    Ok(AsJson(Checked {
        base_url: if has_login(&given) {
            address.unwrap_or_default()
        } else {
            given
        },
        found: entry.is_some(),
        url: entry.as_ref().map(|entry| entry.url.clone()),
        title: entry.map(|entry| entry.title),
        account_id: call.account().to_owned(),
        disabled: logins.is_none(),
    }))
}

/// List the bases that have a saved login
#[derive(Deserialize, JsonSchema)]
struct List {}

fn list(_: List, call: &ToolCall) -> Result<JsonList<Listed>> {
    let result = match call.credentials() {
        Some(logins) => logins.list()?,
        None => Vec::new(),
    };
    Ok(JsonList { result })
}

/// Save a base's login. Better, have the user run `onecarta credentials add`, which keeps the
/// password out of the chat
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

fn save(asked: Save, call: &ToolCall) -> Result<AsJson<Saved>> {
    let login = Login {
        user: asked.username,
        password: asked.password,
    };
    let aliases: Vec<_> = asked.aliases.split(',').map(str::to_owned).collect();
    results::save(&logins(call)?, &asked.url, &login, &asked.title, &aliases).map(AsJson)
}

/// Delete a saved login
#[derive(Deserialize, JsonSchema)]
struct Remove {
    /// As credentials_list gives it
    url: String,
}

fn remove(asked: Remove, call: &ToolCall) -> Result<AsJson<Removed>> {
    results::remove(&logins(call)?, &asked.url).map(AsJson)
}
